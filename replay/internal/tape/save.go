package tape

import (
	"fmt"
	"maps"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/replay/internal/blocks"
)

// The sections of a state, in their order.
const (
	stateHead section = iota + 1
	stateDeclarations
	stateBlueprints
	stateActors
	stateRetired
	stateGuessers
	stateTags
	stateMoves
	stateShots
	stateRequests
	stateEvents
	stateBacklog
	stateObjects
	stateHash
)

// head is the first record of a state.
type head struct {
	rules    store.Rules
	tick     components.Tick
	commands uint64
	through  components.ID

	// From version 2.
	objects      uint32 // how many
	retiredShare uint64
	heard        [len(server.Backlog{}.Heard)]uint32
	added        []store.NamedRule
}

func (v Version) head(c *codec.Coder, h *head) {
	h.rules.Visit(c)
	codec.Int(c, "tick", &h.tick)
	codec.Uint(c, "commands", &h.commands)
	if codec.Uint(c, "ids_used_through", &h.through); v == 1 {
		return
	}
	codec.Uint(c, "objects", &h.objects)
	codec.Word(c, "retired_share", &h.retiredShare)
	for stage := components.BeforeMoves; stage <= components.AfterTriggers; stage++ {
		codec.Uint(c, "heard", &h.heard[stage])
	}
	store.VisitNamedRules(c, &h.added)
}

// maxRange is the most ids in one stored range. A world that uses the id before
// a range walks it, and that must cost in proportion to the file's size.
const maxRange = 1 << 20

func (v Version) idRange(c *codec.Coder, r *server.IDRange) {
	more := r.Last - r.First
	if codec.Uint(c, "id", &r.First); v > 1 {
		codec.Uint(c, "more", &more)
	}
	if r.Last = r.First + more; more >= maxRange {
		c.Check(fmt.Errorf("a range has more than %d ids", maxRange))
	}
}

func visitTag(c *codec.Coder, tag *string, carried *bool) {
	codec.String(c, "tag", tag)
	codec.Bool(c, "carried", carried)
}

// WriteState writes the whole of a state, and leaves it as it was. Equal states give equal records.
func WriteState(out *blocks.Writer, s *server.State) {
	w := stateWriter{sectionWriter: sectionWriter{out: out}, s: s}
	w.begin()
	for _, id := range s.AppendObjectIDs(nil) {
		if o, _ := s.Object(id); out.Err() == nil {
			w.object(o)
		}
	}
	w.end()
}

// stateWriter writes a state in three steps, so that its objects can be written over time.
type stateWriter struct {
	sectionWriter
	s      *server.State
	hash   uint64
	values []store.Value // scratch
}

// begin writes all but the objects.
func (w *stateWriter) begin() {
	s, out := w.s, &w.sectionWriter
	w.kind, w.tick, w.hash = blocks.StateStart, s.Tick, s.Hash()
	objects, _ := s.Counts()
	retired, share := s.IDs.RetiredRanges()
	c := w.record(stateHead)
	codec.Uint(c, "version", new(Latest))
	Latest.head(c, &head{s.Rules, s.Tick, s.Inputs.Commands, s.IDs.Through, uint32(objects), share, s.Backlog.Heard, s.Rules.Added()})
	for _, d := range s.Declarations() {
		d.Visit(w.record(stateDeclarations))
	}
	writeAll(out, stateBlueprints, s.Manifest.Blueprints, visitBlueprint)
	for _, id := range s.AppendActorIDs(nil) {
		a, _ := s.Actor(id)
		record := a.Record()
		record.With = w.valuesOf(id)
		Latest.Actor(w.record(stateActors), &record)
	}
	for _, r := range retired {
		for ; r.Last-r.First >= maxRange; r.First += maxRange {
			Latest.idRange(w.record(stateRetired), &server.IDRange{First: r.First, Last: r.First + maxRange - 1})
		}
		Latest.idRange(w.record(stateRetired), &r)
	}
	for _, r := range s.Guesses.Records() {
		r.Visit(w.record(stateGuessers))
	}
	for _, tag := range slices.Sorted(maps.Keys(s.Tags)) {
		visitTag(w.record(stateTags), &tag, new(s.Tags[tag]))
	}
	writeAll(out, stateMoves, s.Inputs.Moves, VisitMove)
	writeAll(out, stateShots, s.Inputs.Shots, Latest.Shot)
	writeAll(out, stateRequests, s.Inputs.Requests, Latest.Request)
	writeAll(out, stateEvents, s.Events, Latest.Event)
	writeAll(out, stateBacklog, s.Backlog.Events, Latest.Event)
	w.seal()
}

func visitBlueprint(c *codec.Coder, b *store.Blueprint) { b.Visit(c) }

func (w *stateWriter) valuesOf(id components.ID) []store.Value {
	w.values = w.s.AppendValues(w.values[:0], id)
	return w.values
}

func (w *stateWriter) object(o store.Object) {
	record := o.Record()
	record.With = w.valuesOf(record.ID)
	Latest.Object(w.record(stateObjects), &record)
}

func (w *stateWriter) end() {
	codec.Word(w.record(stateHash), "hash", &w.hash)
	w.kind = blocks.StateEnd
	w.seal()
}
