package replica

import "github.com/latchkey/latchkey/world"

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
// size. Zero sizes are the server's defaults.
func (r *Replica) CanMove(actor world.Actor, to world.Vec) (world.Hit, error) {
	body := r.bodyOf(&actor)
	return r.query.CanMove(&body, to)
}

// AppendGuests is [world.World.AppendGuests]. Only the clients of an object's managers are told them.
func (r *Replica) AppendGuests(dst []world.PlayerID, object world.ID) []world.PlayerID {
	return r.store.AppendGuests(dst, object)
}
