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

// build is a build from a blueprint that has yet to reach a tick.
type build struct {
	*script.Step
	client  *Client // nil unless it is remote
	request world.RequestID
	denied  bool // its client has been told so, or has given up
}

func (b build) is(actor world.ID, asked world.Request) bool {
	return b.Actor == actor && b.Blueprint == asked.Name && b.To == asked.At && b.Target == asked.Target
}

// awaitBuild comes before the step is submitted. A like one that was lost on its way must not take its place.
func (r *Runner) awaitBuild(s *script.Step) {
	asked, _ := s.Request()
	next, client := build{Step: s}, r.clientOf[s.Actor]
	if s.Remote && client != nil {
		next.client, next.request = client, world.RequestID(len(client.Requests)+1)
	}
	r.unbuilt = append(slices.DeleteFunc(r.unbuilt, func(b build) bool {
		return b.is(s.Actor, asked) && b.client != nil && (b.client != client || b.denied)
	}), next)
}

func (r *Runner) noteDenial(c *Client, request world.RequestID) {
	for i, b := range r.unbuilt {
		if b.client == c && b.request == request {
			r.unbuilt[i].denied = true
		}
	}
}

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
		if i := slices.IndexFunc(r.unbuilt, func(b build) bool { return b.is(served.Actor, served.Request) }); i >= 0 {
			named = r.unbuilt[i].Object.ID
			r.unbuilt = slices.Delete(r.unbuilt, i, i+1)
		}
		if id != 0 && named != 0 {
			r.name(id, named)
		}
	}
}

// name gives what has been built the name, and the hooks, of the scenario's id for it.
func (r *Runner) name(id, named world.ID) {
	r.built[named], r.names[id] = id, r.names.Of(named)
	if r.hooks != nil {
		r.hooks.move(named, id)
	}
	if r.recorder != nil {
		_ = r.recorder.Name(id, r.names[id]) // if it has stopped, Close says why
	}
}
