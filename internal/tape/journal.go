package tape

import (
	"encoding/binary"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/blocks"
	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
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

const (
	movesPerEntry = 4096
	motionBits    = 2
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
	if len(events) > 0 {
		var digest xxhash.Digest
		digest.Reset()
		for i := range events {
			scratch.Buf = scratch.Buf[:0]
			VisitEvent(scratch, &events[i])
			_, _ = digest.Write(scratch.Buf) // it never fails
		}
		o.Digest = digest.Sum64()
	}
	return o
}

// TickWriter is the [server.Journal] that writes a state's ticks. A steady tick allocates nothing.
type TickWriter struct {
	out     *blocks.Writer
	s       *server.State
	scratch codec.Coder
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
		c.Buf = appendMoves(c.Buf, w.s, moves)
	}
	for i := range in.Shots {
		VisitShot(w.start(entryShot), &in.Shots[i])
	}
	for i := range in.Requests {
		VisitRequest(w.start(entryRequest), &in.Requests[i])
	}
}

// appendMoves is the hot path of a recording. Each actor is given relative to
// the one before, and each destination relative to where its actor stands.
func appendMoves(dst []byte, s *server.State, moves []server.Move) []byte {
	dst = binary.AppendUvarint(dst, uint64(len(moves)))
	var last components.ID
	for i := range moves {
		m := &moves[i]
		dst = binary.AppendVarint(dst, (int64(m.Actor)-int64(last))<<motionBits|int64(m.Motion))
		if last = m.Actor; m.Motion == server.Turn {
			dst = binary.AppendVarint(dst, int64(m.Yaw))
			continue
		}
		by := m.To.Sub(origin(s, m.Actor))
		dst = binary.AppendVarint(dst, int64(by.X))
		dst = binary.AppendVarint(dst, int64(by.Y))
		dst = binary.AppendVarint(dst, int64(by.Z))
	}
	return dst
}

func origin(s *server.State, actor components.ID) components.Vec {
	if a, ok := s.Actor(actor); ok {
		return a.Body().At
	}
	return components.Vec{}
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
