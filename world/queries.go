package world

import (
	"fmt"
	"slices"
)

// Object returns a copy of an object's state, and whether it exists.
func (w *World) Object(id ID) (ObjectState, bool) {
	return w.state().Query.Object(id, w.state().Events...)
}

// Actor returns a copy of an actor's state, and whether it exists. It allocates only to copy keys and tags.
func (w *World) Actor(id ID) (ActorState, bool) {
	a, ok := w.state().Actor(id)
	if !ok {
		return ActorState{}, false
	}
	who := a.Credentials()
	who.Keys, who.Tags = slices.Clone(who.Keys), slices.Clone(who.Tags)
	return ActorState{Body: *a.Body(), Credentials: who, Holding: a.Access().Holding}, true
}

// AppendObjects appends the id of every object to dst, in order. It costs what exists, so keep it out of the tick.
func (w *World) AppendObjects(dst []ID) []ID { return w.state().AppendObjectIDs(dst) }

// AppendActors appends the id of every actor to dst, in order.
func (w *World) AppendActors(dst []ID) []ID { return w.state().AppendActorIDs(dst) }

// Progress returns how far open a door is, from 0 to 1, for a frame drawn a
// fraction (0 to 1) of the way from the last tick to the next. It is 0 for what is no door.
//
// A door that a command has just changed waits for Step in the pose from which
// its new swing starts, whatever the fraction.
func (w *World) Progress(door ID, fraction float64) float64 {
	return w.state().Query.Progress(door, fraction, w.state().Events...)
}

// AppendSolids appends to dst the walls, leaves and barriers that are solid now
// and overlap the axis-aligned box between two corners, in order of object.
// A box with no height counts as 1 mm high, so a 2D game can leave Y at zero.
func (w *World) AppendSolids(dst []Solid, corner, opposite Vec) ([]Solid, error) {
	return w.state().Query.AppendSolids(dst, corner, opposite)
}

// Cast returns the first solid on a segment. If there is none, the Hit's Object
// is zero and its At is the end. A segment that only touches a solid misses it,
// but a level one along the floor meets what stands there.
func (w *World) Cast(from, to Vec) (Hit, error) { return w.state().Query.Cast(from, to) }

// CanMove returns the first solid that an actor would meet going straight to a
// point, and where it would stop. If the way is clear, the Hit's Object is zero and its At is that point.
// The actor starts where the last Step left it, whatever moves are waiting.
func (w *World) CanMove(actor ID, to Vec) (Hit, error) {
	a, ok := w.state().Actor(actor)
	if !ok {
		return Hit{}, fmt.Errorf("id %d: %w", actor, ReasonUnknownActor)
	}
	return w.state().Query.CanMove(a.Body(), to)
}

// Nearest returns the object with a lock, or the pressable switch, whose position is
// nearest a point, if one is within the distance given. Walls do not hide it.
func (w *World) Nearest(at Vec, within Length) (ID, bool) { return w.state().Query.Nearest(at, within) }

// NearestFor is Nearest among what an actor can reach and, under [Rules].Sight, see.
func (w *World) NearestFor(actor ID) (ID, bool) {
	a, ok := w.state().Actor(actor)
	if !ok {
		return 0, false
	}
	return w.state().Query.NearestFor(a.Body())
}

// Passes reports whether a player with these credentials would pass an object's lock without a code.
func (w *World) Passes(object ID, who Credentials) bool {
	o, ok := w.state().Object(object)
	return ok && w.state().Query.Passes(o, Player, who)
}

// AppendGuests appends the guests of an object's lock to dst, in the order that they came.
func (w *World) AppendGuests(dst []PlayerID, object ID) []PlayerID {
	return w.state().AppendGuests(dst, object)
}

// AppendOwnedBy appends the ids of a player's objects to dst, in order. It costs what the player owns.
func (w *World) AppendOwnedBy(dst []ID, owner PlayerID) []ID {
	return w.state().ByOwner.AppendIDs(dst, owner)
}

// AppendOwnedByGroup is AppendOwnedBy for a group.
func (w *World) AppendOwnedByGroup(dst []ID, group GroupID) []ID {
	return w.state().ByGroup.AppendIDs(dst, group)
}
