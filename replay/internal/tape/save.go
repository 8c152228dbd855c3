package tape

import (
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
	stateManifest
	stateActors
	stateRetired
	stateGuessers
	stateTags
	stateMoves
	stateShots
	stateRequests
	stateEvents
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
	objects uint32 // how many
	added   []store.NamedRule
}

func (v Version) head(c *codec.Coder, h *head) {
	h.rules.Visit(c)
	codec.Int(c, "tick", &h.tick)
	codec.Uint(c, "commands", &h.commands)
	if codec.Uint(c, "ids_used_through", &h.through); v > 1 {
		codec.Uint(c, "objects", &h.objects)
		store.VisitNamedRules(c, &h.added)
	}
}

// idRun is some consecutive ids.
type idRun struct {
	first components.ID
	more  uint8 // after the first; small, so that reading a file costs in proportion to its size
}

func (v Version) idRun(c *codec.Coder, run *idRun) {
	if codec.Uint(c, "id", &run.first); v > 1 {
		codec.Uint(c, "more", &run.more)
	}
}

func runsOf(ids []components.ID) (runs []idRun) {
	for _, id := range ids {
		if last := len(runs) - 1; last >= 0 && runs[last].more < 255 && id == runs[last].first+components.ID(runs[last].more)+1 {
			runs[last].more++
		} else {
			runs = append(runs, idRun{first: id})
		}
	}
	return runs
}

func visitTag(c *codec.Coder, tag *string, carried *bool) {
	codec.String(c, "tag", tag)
	codec.Bool(c, "carried", carried)
}

// WriteState writes the whole of a state, and leaves it as it was. Equal states give equal records.
func WriteState(out *blocks.Writer, s *server.State) {
	w := stateWriter{sectionWriter: sectionWriter{out: out}}
	w.begin(s)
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
	hash uint64
}

// begin writes all but the objects.
func (w *stateWriter) begin(s *server.State) {
	w.kind, w.tick, w.hash = blocks.StateStart, s.Tick, s.Hash()
	objects, _ := s.Counts()
	c := w.record(stateHead)
	codec.Uint(c, "version", new(Latest))
	Latest.head(c, &head{s.Rules, s.Tick, s.Inputs.Commands, s.IDs.Through, uint32(objects), s.Rules.Added()})
	for _, id := range s.AppendActorIDs(nil) {
		a, _ := s.Actor(id)
		record := a.Record()
		Latest.Actor(w.record(stateActors), &record)
	}
	writeAll(&w.sectionWriter, stateRetired, runsOf(s.IDs.Retired()), Latest.idRun)
	writeAll(&w.sectionWriter, stateGuessers, s.Guesses.Records(), func(c *codec.Coder, r *server.GuessRecord) { r.Visit(c) })
	for _, tag := range slices.Sorted(maps.Keys(s.Tags)) {
		visitTag(w.record(stateTags), &tag, new(s.Tags[tag]))
	}
	writeAll(&w.sectionWriter, stateMoves, s.Inputs.Moves, VisitMove)
	writeAll(&w.sectionWriter, stateShots, s.Inputs.Shots, VisitShot)
	writeAll(&w.sectionWriter, stateRequests, s.Inputs.Requests, Latest.Request)
	writeAll(&w.sectionWriter, stateEvents, s.Events, Latest.Event)
	w.seal()
}

func (w *stateWriter) object(o store.Object) {
	record := o.Record()
	Latest.Object(w.record(stateObjects), &record)
}

func (w *stateWriter) end() {
	codec.Word(w.record(stateHash), "hash", &w.hash)
	w.kind = blocks.StateEnd
	w.seal()
}
