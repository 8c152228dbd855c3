package systems

import (
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/query"
	"github.com/latchkey/latchkey/internal/store"
)

// toggleable is the part of a toggle's validation that is its admission. It
// relies on linked doors always agreeing on Open and Bolted.
func toggleable(o store.Object, open bool) components.Reason {
	switch door := o.Door(); {
	case leadTrigger(o) != nil:
		return components.ReasonAutomatic
	case door.Open == open:
		return components.ReasonNoChange
	case door.Bolted:
		return components.ReasonBolted
	}
	return components.Allowed
}

// toggle is the rest. Each check covers every linked door before the next begins.
func (v *validation) toggle() components.Reason {
	s, group := v.s, v.target.Group()
	switch {
	case slices.ContainsFunc(group, func(door store.Object) bool { return s.Now() < door.Door().ReadyAt }):
		return components.ReasonCooldown
	case slices.ContainsFunc(group, func(door store.Object) bool { return DoorwayObstructed(s.Query, door) }):
		return components.ReasonObstructed
	case v.request.Open && interlocked(s, v.target):
		return components.ReasonInterlocked
	}
	// Linked doors share their lock, so a wrong code counts once.
	if reason := v.tryLock(); reason != components.Allowed {
		return reason
	}
	for _, door := range group {
		if !v.allowedBy(s.Hooks.Toggle, door.ID()) {
			return components.ReasonVetoed
		}
	}
	if !v.dryRun {
		setOpen(s, v.target, v.request.Open, components.CauseRequest, v.request.Actor)
	}
	return components.Allowed
}

// DoorwayObstructed reports whether someone stands where they stop a toggle.
func DoorwayObstructed(q *query.Query, o store.Object) bool {
	shape, mounted := o.Shape(), o.Mount() != nil
	if o.HasBarrier() {
		// The barrier is thinner than the doorway. Someone who only leans on it
		// must not be able to shut the owner in.
		return obstructed(q, obstructors(mounted), shape.Box(), shape.Barrier(q.Store().Rules.Barrier))
	}
	return obstructed(q, obstructors(mounted), shape.Box())
}
