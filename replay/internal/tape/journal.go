package tape

import (
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/replay/internal/blocks"
)

// The sections of ticks.
const (
	tickCommands section = iota + 1
	tickMoves
	tickShots
	tickRequests
	tickVerdicts
	tickEnd
	tickPause
	tickObjects    // of the last command
	tickBlueprints // of the last command
	tickEffects    // commands of the next call
	tickCalls
)

// Outcome is what a tick came to, which its replay must come to as well.
type Outcome struct {
	Hash   uint64
	Events uint64 // how many
	Digest uint64 // of the events, if there are any
}

func (o *Outcome) visit(c *codec.Coder) {
	codec.Word(c, "hash", &o.Hash)
	if codec.Uint(c, "events", &o.Events); o.Events > 0 {
		codec.Word(c, "digest", &o.Digest)
	}
}

// outcome sums up the tick just run, with the help of a scratch buffer.
func (v Version) outcome(s *server.State, events []components.Event, scratch *codec.Coder) Outcome {
	o := Outcome{Hash: s.Hash(), Events: uint64(len(events))}
	scratch.Buf = scratch.Buf[:0]
	for i := range events {
		v.Event(scratch, &events[i])
	}
	if len(events) > 0 {
		o.Digest = xxhash.Sum64(scratch.Buf)
	}
	return o
}

// TickWriter is the [server.Journal] that writes a state's ticks. A steady tick allocates nothing.
type TickWriter struct {
	sectionWriter
	s       *server.State
	scratch codec.Coder
	bare    server.Command // scratch
	trail   trail
}

// NewTickWriter returns a writer for the ticks of s.
func NewTickWriter(out *blocks.Writer, s *server.State) *TickWriter {
	return &TickWriter{sectionWriter: sectionWriter{out: out, kind: blocks.Ticks, tick: s.Tick}, s: s}
}

// Command writes a command that has been applied between ticks.
func (w *TickWriter) Command(command *server.Command) { w.command(tickCommands, command) }

// Effect writes a command that the game's code has given within the tick.
func (w *TickWriter) Effect(command *server.Command) { w.command(tickEffects, command) }

// command writes a command's lists as records of their own, since they may not fit in a block.
func (w *TickWriter) command(of section, command *server.Command) {
	w.bare = *command
	w.bare.Blueprints = nil
	Latest.Command(w.record(of), &w.bare)
	w.bare = server.Command{}
	writeAll(&w.sectionWriter, tickObjects, command.Objects, Latest.Object)
	writeAll(&w.sectionWriter, tickBlueprints, command.Blueprints, visitBlueprint)
}

// Call writes what came of a call of the game's code.
func (w *TickWriter) Call(site server.Site, reason components.Reason) {
	VisitCall(w.record(tickCalls), &server.Call{Site: site, Reason: reason})
}

// Begin writes the moves and shots that are queued. Requests wait for their outcomes.
func (w *TickWriter) Begin(in *server.Inputs) {
	for moves := range slices.Chunk(in.Moves, movesPerEntry) {
		c := w.record(tickMoves)
		c.Buf = w.trail.appendMoves(c.Buf, moves)
	}
	writeAll(&w.sectionWriter, tickShots, in.Shots, Latest.Shot)
}

// Verdict writes what a hook said.
func (w *TickWriter) Verdict(v server.Verdict) { VisitVerdict(w.record(tickVerdicts), &v) }

// End writes the requests and the outcome of the tick just run.
func (w *TickWriter) End(events []components.Event) {
	for i := range w.s.Served {
		r := Stripped(w.s.Served[i])
		Latest.Request(w.record(tickRequests), &r)
	}
	outcome := Latest.outcome(w.s, events, &w.scratch)
	outcome.visit(w.record(tickEnd))
	w.tick = w.s.Tick
}

// Pause writes what is queued between two ticks, so that a world can be resumed from this very moment.
func (w *TickWriter) Pause() {
	w.Begin(&w.s.Inputs)
	writeAll(&w.sectionWriter, tickRequests, w.s.Inputs.Requests, Latest.Request)
	codec.Word(w.record(tickPause), "hash", new(w.s.Hash()))
}

// Flush writes the block being filled.
func (w *TickWriter) Flush() { w.seal() }

// Restart comes between End and a keyframe. What follows can be read without what came before.
func (w *TickWriter) Restart() {
	w.seal()
	w.trail = trail{}
}
