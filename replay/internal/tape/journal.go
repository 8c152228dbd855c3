package tape

import (
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/replay/internal/blocks"
)

// entry is the first byte of each entry in the blocks of ticks.
type entry uint8

const (
	entryCommand entry = iota + 1
	entryMoves
	entryShot
	entryRequest
	entryVerdict
	entryTick
	entryPause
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

// outcomeOf sums up the tick just run, with the help of a scratch buffer.
func outcomeOf(s *server.State, events []components.Event, scratch *codec.Coder) Outcome {
	o := Outcome{Hash: s.Hash(), Events: uint64(len(events))}
	scratch.Buf = scratch.Buf[:0]
	for i := range events {
		VisitEvent(scratch, &events[i])
	}
	if len(events) > 0 {
		o.Digest = xxhash.Sum64(scratch.Buf)
	}
	return o
}

// TickWriter is the [server.Journal] that writes a state's ticks. A steady tick allocates nothing.
type TickWriter struct {
	out     *blocks.Writer
	s       *server.State
	scratch codec.Coder
	trail   trail
}

// NewTickWriter returns a writer for the ticks of s.
func NewTickWriter(out *blocks.Writer, s *server.State) *TickWriter {
	return &TickWriter{out: out, s: s}
}

func (w *TickWriter) start(e entry) *codec.Coder {
	w.out.Break(blocks.Ticks, w.s.Tick)
	codec.Uint(&w.out.Body, "entry", &e)
	return &w.out.Body
}

// Command writes a command that has been applied.
func (w *TickWriter) Command(command *server.Command) {
	VisitCommand(w.start(entryCommand), command)
	if command.Op == server.OpLoad || command.Op == server.OpSpawn {
		writeList(listWriter{w.out, blocks.Ticks, w.s.Tick}, command.Objects, visitObject)
	}
}

func visitObject(c *codec.Coder, r *store.ObjectRecord) { r.Visit(c) }

// Begin writes all that is queued.
func (w *TickWriter) Begin(in *server.Inputs) {
	for moves := range slices.Chunk(in.Moves, movesPerEntry) {
		c := w.start(entryMoves)
		c.Buf = w.trail.appendMoves(c.Buf, moves)
	}
	for i := range in.Shots {
		VisitShot(w.start(entryShot), &in.Shots[i])
	}
	for i := range in.Requests {
		VisitRequest(w.start(entryRequest), &in.Requests[i])
	}
}

// Verdict writes what a hook said.
func (w *TickWriter) Verdict(v server.Verdict) { VisitVerdict(w.start(entryVerdict), &v) }

// End writes the outcome of the tick just run. It opens no new block, since the
// one that it would seal is of the tick before.
func (w *TickWriter) End(events []components.Event) {
	e, outcome := entryTick, outcomeOf(w.s, events, &w.scratch)
	codec.Uint(&w.out.Body, "entry", &e)
	outcome.visit(&w.out.Body)
}

// Pause writes what is queued between two ticks, so that a world can be resumed from this very moment.
func (w *TickWriter) Pause() {
	w.Begin(&w.s.Inputs)
	hash := w.s.Hash()
	codec.Word(w.start(entryPause), "hash", &hash)
}

// Keyframe writes the whole state, right after End. What follows can be read without what came before.
func (w *TickWriter) Keyframe() {
	w.out.Seal(blocks.Ticks, w.s.Tick)
	WriteState(w.out, w.s)
	w.trail = trail{}
}
