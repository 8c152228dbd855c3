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

// head is the first item of a state.
type head struct {
	rules    store.Rules
	tick     components.Tick
	commands uint64
	through  components.ID
}

func (h *head) visit(c *codec.Coder) {
	h.rules.Visit(c)
	codec.Int(c, "tick", &h.tick)
	codec.Uint(c, "commands", &h.commands)
	codec.Uint(c, "ids_used_through", &h.through)
}

func visitID(c *codec.Coder, id *components.ID) { codec.Uint(c, "id", id) }

func visitTag(c *codec.Coder, tag *string, carried *bool) {
	codec.String(c, "tag", tag)
	codec.Bool(c, "carried", carried)
}

// WriteState writes the whole of a state, and leaves it as it was. Equal states give equal items.
func WriteState(w *blocks.Writer, s *server.State) {
	(&head{s.Rules, s.Tick, s.Inputs.Commands, s.IDs.Through}).visit(&w.Body)
	out := listWriter{w, blocks.State, s.Tick}
	writeList(out, s.AppendActorIDs(nil), func(c *codec.Coder, id *components.ID) {
		a, _ := s.Actor(*id)
		record := a.Record()
		record.Visit(c)
	})
	writeList(out, s.AppendObjectIDs(nil), func(c *codec.Coder, id *components.ID) {
		o, _ := s.Object(*id)
		record := o.Record()
		record.Visit(c)
	})
	writeList(out, s.IDs.Retired(), visitID)
	writeList(out, s.Guesses.Records(), func(c *codec.Coder, r *server.GuessRecord) { r.Visit(c) })
	writeList(out, slices.Sorted(maps.Keys(s.Tags)), func(c *codec.Coder, tag *string) {
		carried := s.Tags[*tag]
		visitTag(c, tag, &carried)
	})
	writeList(out, s.Inputs.Moves, VisitMove)
	writeList(out, s.Inputs.Shots, VisitShot)
	writeList(out, s.Inputs.Requests, VisitRequest)
	writeList(out, s.Events, VisitEvent)
	hash := s.Hash()
	codec.Word(&w.Body, "hash", &hash)
	w.Seal(blocks.StateEnd, s.Tick)
}
