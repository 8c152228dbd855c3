package referee

import (
	"cmp"
	"math"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
)

// wanted returns the definition that a build asks for, and whether there is one.
func (r *Referee) wanted(q *server.Request) (store.ObjectRecord, bool) {
	if q.Blueprint != nil {
		return *q.Blueprint, true
	}
	d, listed := r.blueprints[q.Name]
	d.Placement.At, d.Placement.Yaw = q.At, (q.Yaw%components.FullTurn+components.FullTurn)%components.FullTurn
	if q.Target != 0 {
		d.Mount = components.Mount{Vehicle: q.Target, At: q.At, Yaw: d.Placement.Yaw}
	}
	return d, listed
}

func (r *Referee) build(a *actor, q *server.Request, served components.Reason) components.Reason {
	d, known := r.wanted(q)
	if !known {
		return components.ReasonWrongKind
	}
	if vehicle := r.actor(d.Mount.Vehicle); d.Mount.Vehicle != 0 && (vehicle == nil || vehicle.Class != components.ClassVehicle) {
		return either(d.ValidatePose() == nil, components.ReasonUnknownTarget, components.ReasonTooFar)
	}
	d.Lock.Owner, d.Lock.Group = a.Player, a.Group
	o := r.define(&d)
	reason := r.survey(a, o, q.Blueprint == nil, served)
	if reason == components.Allowed && o.Kind.HasText() {
		d.Text, reason = r.checkText(d.Kind, d.Text)
	}
	switch {
	case reason != components.Allowed:
		return reason
	case o.Open && r.rival(o, o.Owner) != nil:
		return components.ReasonInterlocked
	case vetoes(r.hooks.Allow, components.Attempt{Actor: a.ID, Action: q.Action, Target: q.Target, Name: q.Name, Kind: o.Kind, At: o.At}):
		return components.ReasonVetoed
	}
	d.ID = cmp.Or(d.ID, r.chosenID())
	r.expect(components.Event{Kind: components.EventSpawned, Target: r.create(&d, r.now).ID, Actor: a.ID})
	return components.Allowed
}

// chosenID returns the next id that the world has announced in this tick and the referee has not.
func (r *Referee) chosenID() components.ID {
	for _, e := range r.reported {
		same := func(other components.Event) bool { return other.Kind == e.Kind && other.Target == e.Target }
		if e.Kind == components.EventSpawned && !slices.ContainsFunc(r.expected, same) {
			return e.Target
		}
	}
	return 0
}

// survey returns why an actor cannot build an object where it stands. One from a blueprint is listed.
func (r *Referee) survey(a *actor, o *object, listed bool, served components.Reason) components.Reason {
	most, scale := pointOf(r.rules.SizeOf(o.Kind)), float64(r.rules.BuildScale)
	spare := point{}.plus(scale, most).plus(-1, pointOf(o.Size))
	switch {
	case distance(a.At, o.At) >= float64(r.rules.BuildReach):
		return components.ReasonTooFar
	case r.rules.Sight && !r.sees(a, o):
		return components.ReasonOutOfSight
	case scale > 0 && !listed && slices.Min(spare[:]) < 0:
		return components.ReasonTooBig
	case r.rules.ClaimRange > 0 && !a.Admin && r.claimed(a, o, served == components.ReasonClaimed):
		return components.ReasonClaimed
	case o.Kind.IsDoor() && r.obstructed(o, o.box().grown(r.rules.BuildMargin)), o.Kind == components.KindWall && r.obstructed(o, o.box()):
		return components.ReasonObstructed
	case slices.ContainsFunc(r.objects, func(other *object) bool { return r.blocks(other, o) }), r.offTheHull(o, served == components.ReasonBlocked):
		return components.ReasonBlocked
	}
	return components.Allowed
}

// claimed answers with ifClose where rounding decides.
func (r *Referee) claimed(a *actor, o *object, ifClose bool) bool {
	if v := r.actor(o.Mount.Vehicle); v != nil && (v.Player != 0 || v.Group != 0) {
		if theirs := v.Player != 0 && v.Player == a.Player || v.Group != 0 && v.Group == a.Group; !theirs {
			return true
		}
	}
	// The nearest locked door that the builder does not pass, and the range or the nearest that it does.
	foreign, limit := span{math.Inf(1), math.Inf(1)}, span{float64(r.rules.ClaimRange), float64(r.rules.ClaimRange)}
	for _, door := range r.objects {
		if door.pool == nil || !door.Locked {
			continue
		}
		nearest, gap := either(r.passes(a, door), &limit, &foreign), o.box().apart(door.box())
		*nearest = span{min(nearest.least, gap.least), min(nearest.most, gap.most)}
	}
	return foreign.within(limit, ifClose)
}

func (r *Referee) offTheHull(o *object, ifClose bool) bool {
	vehicle, most := r.actor(o.Mount.Vehicle), float64(r.rules.MountGap)
	return vehicle != nil && most > 0 && !o.box().apart(vehicle.volume()).within(span{most, most}, !ifClose)
}

// span is a distance that is known to within rounding.
type span struct{ least, most float64 }

func (s span) within(limit span, ifClose bool) bool {
	return s.most <= limit.least || s.least <= limit.most && ifClose
}

// apart returns the distance between two boxes.
func (v volume) apart(box volume) span {
	p := pairOf(&v, &box)
	margin, up := 2*p.margin+skew(distance(v.Origin, box.Origin)), max(0, p.on[y].gap(point{}))
	widest := max(p.on[x].gap(point{}), p.on[z].gap(point{}), p.on[3].gap(point{}), p.on[4].gap(point{}))
	if widest < -margin {
		return span{up, up}
	}
	ground := min(p.body.cornerGap(&p.box), p.box.cornerGap(&p.body))
	least := either(widest < margin, 0, max(0, ground-margin))
	return span{point{least, up}.length(), point{ground + margin, up}.length()}
}

// cornerGap returns the least distance on the ground from a corner of one box to another.
func (f *frame) cornerGap(other *frame) float64 {
	least := math.Inf(1)
	for corner := range 4 {
		at := f.centre.plus(either(corner&1 == 0, -f.half[x], f.half[x]), f.axes[x]).plus(either(corner&2 == 0, -f.half[z], f.half[z]), f.axes[z])
		outside := func(axis geom.Axis) float64 {
			return max(0, math.Abs(at.plus(-1, other.centre).dot(other.axes[axis]))-other.half[axis])
		}
		least = min(least, point{outside(x), outside(z)}.length())
	}
	return least
}

// blocks reports whether an object is in the room that a new one needs.
func (r *Referee) blocks(other, o *object) bool {
	box, isWall := other.box(), o.Kind == components.KindWall
	takes := func(room volume) bool {
		return either(r.rules.FlushBuilds, volume.intrudes, volume.overlaps)(room, box)
	}
	corner := isWall && other.Kind == components.KindWall && o.Owner != 0 && other.Owner == o.Owner
	if (isWall || r.rules.BuildsNeedRoom) && !corner && takes(o.box()) {
		return true
	}
	if !o.Kind.IsDoor() || other.Kind != components.KindWall && !other.Kind.IsDoor() {
		return false
	}
	if takes(o.box()) || o.swings() && slices.ContainsFunc(o.appendLeaves(nil, true), takes) {
		return true
	}
	clearing := o.At.Add(rotated(components.Vec{Y: o.Size.Y - r.rules.GateBelow, Z: -r.rules.GateBehind}, o.Yaw))
	return o.Kind == components.KindGate && box.nearerThan(r.rules.GateRadius, clearing)
}

// intrudes is overlaps by more than rounding could have made: 2 mm, and up to 16 mm across long boxes at odd yaws.
func (v volume) intrudes(box volume) bool {
	p := pairOf(&v, &box)
	switch depth := -p.gap(point{}); {
	case depth < 2-p.margin:
		return false
	case depth > float64(geom.MaxPlay)+p.margin:
		return true
	}
	return v.Intrudes(box.Box)
}
