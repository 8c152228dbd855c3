package replica

import (
	"cmp"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/world"
)

// Object returns a copy of an object's state, and whether the replica holds it.
func (r *Replica) Object(id world.ID) (world.ObjectState, bool) {
	state, ok := r.query.Object(id)
	if _, placed := r.vehicles[state.Mount.Vehicle]; state.Mount.Vehicle != 0 && !placed {
		state.At, state.Yaw = world.Vec{}, 0
	}
	return state, ok
}

// AppendObjects appends the id of every object that the replica holds to dst, in order.
func (r *Replica) AppendObjects(dst []world.ID) []world.ID { return r.store.AppendObjectIDs(dst) }

// Progress is [world.World.Progress], by the replica's own animation. Read it
// after Step: what Receive applies belongs to the coming tick.
func (r *Replica) Progress(door world.ID, fraction float64) float64 {
	return r.query.Progress(door, fraction)
}

// AppendSolids is [world.World.AppendSolids] over the objects that the replica holds.
func (r *Replica) AppendSolids(dst []world.Solid, corner, opposite world.Vec) ([]world.Solid, error) {
	return r.query.AppendSolids(dst, corner, opposite)
}

// Cast is [world.World.Cast] over the objects that the replica holds.
func (r *Replica) Cast(from, to world.Vec) (world.Hit, error) { return r.query.Cast(from, to) }

// Nearest is [world.World.Nearest] over the objects that the replica holds.
func (r *Replica) Nearest(at world.Vec, within world.Length) (world.ID, bool) {
	return r.query.Nearest(at, within)
}

// CanMove is [world.World.CanMove] for an actor of the given class, place and
// size, since a replica holds no actors. Zero sizes are the server's defaults.
func (r *Replica) CanMove(actor world.Actor, to world.Vec) (world.Hit, error) {
	rules := &r.store.Rules
	body := components.Body{Class: actor.Class, At: actor.At, Yaw: store.NormalizedYaw(actor.Yaw), Radius: actor.Radius}
	if actor.Class == world.Vehicle {
		body.Size = cmp.Or(actor.Size, rules.VehicleSize)
	} else {
		body.Radius, body.Size.Y = cmp.Or(actor.Radius, rules.ActorRadius), cmp.Or(actor.Height, rules.ActorHeight)
	}
	return r.query.CanMove(&body, to)
}

// Can returns what a request by an actor of the given class, place and
// credentials would get, for prompts. It knows of range, kind,
// [world.ReasonAutomatic], [world.ReasonNoChange], [world.ReasonBolted] and
// [world.ReasonLocked]; the server may still refuse for another reason. It
// ignores the code, and an object that the replica does not hold is too far.
func (r *Replica) Can(actor world.Actor, request world.Request) world.Reason {
	if !store.InWorld(actor.At) {
		return world.ReasonTooFar
	}
	who := world.Credentials{Player: actor.Player, Group: actor.Group, Admin: actor.Admin, Keys: actor.Keys}
	switch o, reason := r.query.Target(actor.At, &request); {
	case reason == world.ReasonUnknownTarget:
		return world.ReasonTooFar
	case reason == world.Allowed && request.Action != world.ActionCloseStorage && !r.query.Passes(o, actor.Class, who):
		return world.ReasonLocked
	default:
		return reason
	}
}
