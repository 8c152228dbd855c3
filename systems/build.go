package systems

import (
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/shape"
	"github.com/latchkey/latchkey/internal/store"
)

// build spawns an object that the builder owns, if there is room for it.
func (h *hearing) build() (reason components.Reason) {
	s, r := h.s, *h.request.Blueprint
	if r.Mount.Vehicle != 0 && !s.PlaceOnMount(&r) {
		return components.ReasonUnknownTarget
	}
	switch {
	case geom.CompareDistance(h.actor.Body().At, r.Placement.At, s.Rules.BuildReach) >= 0:
		reason = components.ReasonTooFar
	case r.Kind.IsDoor():
		reason = roomForDoor(s, r.Shape(), r.Mount.Vehicle != 0)
	case r.Kind.HasText():
		r.Text, reason = checkText(s, r.Kind, r.Text)
	}
	if reason != components.Allowed || h.dryRun {
		return reason
	}
	r.Lock.Owner, r.Lock.Group = h.actor.Access().Player, h.actor.Access().Group
	s.IDs.Reinstate(r.ID)
	create(s, &r, s.Now())
	s.Emit(components.Event{Kind: components.EventSpawned, Target: r.ID, Actor: h.request.Actor})
	return components.Allowed
}

func roomForDoor(s *server.State, door shape.Shape, mounted bool) components.Reason {
	margin := geom.Half(2 * s.Rules.BuildMargin)
	if obstructed(s, mounted, door.Box().Grown(margin, margin, margin)) {
		return components.ReasonObstructed
	}
	needed := []geom.Box{door.Box()}
	if door.Swings() {
		leaves, count := door.Leaves(true)
		needed = append(needed, leaves[:count]...)
	}
	for _, box := range needed {
		if blocked(s, box.Bounds(), box.Overlaps) {
			return components.ReasonBlocked
		}
	}
	if door.Kind == components.KindGate && gateBlocked(s, door) {
		return components.ReasonBlocked
	}
	return components.Allowed
}

func gateBlocked(s *server.State, gate shape.Shape) bool {
	rules := &s.Rules
	centre := gate.At.Add(geom.Rotate(components.Vec{Y: gate.Size.Y - rules.GateBelow, Z: -rules.GateBehind}, gate.Yaw))
	return blocked(s, geom.Around(centre, rules.GateRadius), func(box geom.Box) bool {
		return box.OverlapsSphere(centre, rules.GateRadius)
	})
}

// blocked reports whether a wall or a doorway in the area is in the way.
func blocked(s *server.State, area geom.Rect, inTheWay func(geom.Box) bool) bool {
	return slices.ContainsFunc(objectsIn(s, area), func(o store.Object) bool {
		kind := o.Kind()
		return (kind == components.KindWall || kind.IsDoor()) && inTheWay(o.Shape().Box())
	})
}
