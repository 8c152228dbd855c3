package play

import (
	"github.com/latchkey/latchkey/replay/internal/inspect"
	"github.com/latchkey/latchkey/replay/internal/journal"
	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/world"
)

// view is what a world and a replica can both be asked.
type view interface {
	Object(world.ID) (world.ObjectState, bool)
	Actor(world.ID) (world.ActorState, bool)
}

func (r *Runner) probe(s *script.Step) journal.Line {
	id := r.idOf(s.Target)
	if s.Client == 0 {
		l, state := r.stateLine(r.source(nil), r.world, id), inspect.StateOf(r.world)
		for column, data := range state.Values(id) {
			for _, f := range state.Manifest.Layout(column).Describe(data) {
				l.AddComponentField(f.Name, f.Value)
			}
		}
		return l
	}
	c := r.clientOf[s.Client]
	if c == nil {
		return journal.Source{Names: r.names, Client: s.Client}.Unknown(r.world.Tick(), id)
	}
	l := r.stateLine(r.source(c), c.Replica, id)
	for _, f := range c.Replica.Fields(id) {
		l.AddComponentField(f.Name, f.Value)
	}
	return l
}

func (r *Runner) stateLine(source journal.Source, v view, id world.ID) journal.Line {
	now := r.world.Tick()
	if o, ok := v.Object(id); ok {
		return source.Object(now, o)
	}
	if a, ok := v.Actor(id); ok {
		return source.Actor(now, a)
	}
	return source.Unknown(now, id)
}
