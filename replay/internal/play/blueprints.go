package play

import (
	"cmp"
	"slices"

	"github.com/latchkey/latchkey/replay/internal/inspect"
	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/world"
)

// idOf returns the world's id for one of the scenario's. They differ only for what was built from a blueprint.
func (r *Runner) idOf(id world.ID) world.ID { return cmp.Or(r.built[id], id) }

// nameBuilds gives what the last tick built from blueprints the names in their steps.
func (r *Runner) nameBuilds(events []world.Event) {
	if len(r.unbuilt) == 0 {
		return
	}
	var fresh []world.ID // one for each build that was granted, in order
	for _, e := range events {
		if e.Kind == world.EventSpawned && e.Actor != 0 && e.Target < script.FirstStepID {
			fresh = append(fresh, e.Target)
		}
	}
	for _, served := range inspect.StateOf(r.world).Served {
		if served.Action != world.ActionBuildBlueprint {
			continue
		}
		var id, named world.ID
		if served.Outcome == world.Allowed && len(fresh) > 0 {
			id, fresh = fresh[0], fresh[1:]
		}
		if i := slices.IndexFunc(r.unbuilt, func(s *script.Step) bool {
			return s.Actor == served.Actor && s.Blueprint == served.Name && s.To == served.At
		}); i >= 0 {
			named = r.unbuilt[i].Object.ID
			r.unbuilt = slices.Delete(r.unbuilt, i, i+1)
		}
		if id != 0 && named != 0 {
			r.built[named], r.names[id] = id, r.names.Of(named)
		}
	}
}
