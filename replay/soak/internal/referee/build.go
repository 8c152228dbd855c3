package referee

import (
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/store"
)

func (r *Referee) build(a *actor, blueprint *store.ObjectRecord) (reason components.Reason) {
	d := *blueprint
	switch o := r.define(&d); {
	case d.Mount.Vehicle != 0 && r.actor(d.Mount.Vehicle) == nil:
		reason = components.ReasonUnknownTarget
	case distance(a.At, o.At) >= float64(r.rules.BuildReach):
		reason = components.ReasonTooFar
	case o.Kind.HasText():
		d.Text, reason = r.checkText(d.Kind, d.Text)
	case !o.Kind.IsDoor():
	case r.obstructed(o, o.box().grown(r.rules.BuildMargin)):
		reason = components.ReasonObstructed
	case slices.ContainsFunc(r.objects, func(other *object) bool { return r.blocks(other, o) }):
		reason = components.ReasonBlocked
	}
	if reason == components.Allowed {
		d.Lock.Owner, d.Lock.Group = a.Player, a.Group
		r.expect(components.Event{Kind: components.EventSpawned, Target: r.create(&d, r.now).ID, Actor: a.ID})
	}
	return reason
}

func (r *Referee) blocks(other, door *object) bool {
	if other.Kind != components.KindWall && !other.Kind.IsDoor() {
		return false
	}
	box := other.box()
	if box.overlaps(door.box()) || door.swings() && slices.ContainsFunc(door.leaves(true), box.overlaps) {
		return true
	}
	clearing := door.At.Add(rotated(components.Vec{Y: door.Size.Y - r.rules.GateBelow, Z: -r.rules.GateBehind}, door.Yaw))
	return door.Kind == components.KindGate && box.nearerThan(r.rules.GateRadius, clearing)
}
