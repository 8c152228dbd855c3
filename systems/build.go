package systems

import (
	"math"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/shape"
	"github.com/latchkey/latchkey/internal/store"
)

// build spawns an object that the builder owns. The hook comes last, so that it can charge for what is built.
func (v *validation) build() components.Reason {
	s, listed := v.s, v.request.Blueprint == nil
	r, reason := v.wanted()
	if reason == components.Allowed {
		r.Lock.Owner, r.Lock.Group = v.Who.Player, v.Who.Group
		reason = v.CheckSite(&r, listed)
	}
	if reason == components.Allowed && r.Kind.HasText() {
		r.Text, reason = checkText(s, r.Kind, r.Text)
	}
	switch {
	case reason != components.Allowed:
		return reason
	case arrivesSecond(s, &r):
		return components.ReasonInterlocked
	case listed && s.IDs.Through == math.MaxUint32:
		return components.ReasonListFull
	case !v.allowed(r.Kind, r.Placement.At):
		return components.ReasonVetoed
	case v.dryRun:
		return components.Allowed
	case listed:
		r.ID = s.IDs.Through + 1
	}
	s.IDs.Reinstate(r.ID)
	create(s, &r, s.Now())
	s.SettleIDs()
	s.Emit(components.Event{Kind: components.EventSpawned, Target: r.ID, Actor: v.request.Actor})
	return components.Allowed
}

// wanted returns the object that a build asks for, in its place.
func (v *validation) wanted() (store.ObjectRecord, components.Reason) {
	if v.request.Blueprint == nil {
		return PlaceBlueprint(v.s.Store, &v.request.Request)
	}
	r := *v.request.Blueprint
	if r.Mount.Vehicle != 0 && !v.s.PlaceOnMount(&r) {
		return r, components.ReasonUnknownTarget
	}
	return r, components.Allowed
}

// PlaceBlueprint returns the listed object that a request asks for, in its place.
func PlaceBlueprint(s *store.Store, request *components.Request) (store.ObjectRecord, components.Reason) {
	listed, ok := s.Manifest.Blueprint(request.Name)
	if !ok {
		return store.ObjectRecord{}, components.ReasonWrongKind
	}
	r, yaw := *listed, request.Yaw.Normalized()
	if r.Placement.At, r.Placement.Yaw = request.At, yaw; request.Target != 0 {
		r.Mount = components.Mount{Vehicle: request.Target, At: request.At, Yaw: yaw}
	}
	switch {
	case r.ValidatePose() != nil:
		return r, components.ReasonTooFar
	case request.Target != 0 && !s.PlaceOnMount(&r):
		return r, components.ReasonUnknownTarget
	}
	return r, components.Allowed
}

// CheckSite returns why the requester cannot build an object where it is placed. One from a blueprint is listed.
func (r *Requester) CheckSite(object *store.ObjectRecord, listed bool) components.Reason {
	rules := &r.Query.Store().Rules
	size, most := object.Placement.Size, rules.SizeOf(object.Kind)
	over := func(side, standard components.Length) bool {
		return int64(side) > int64(standard)*int64(rules.BuildScale)
	}
	switch {
	case geom.CompareDistance(r.Body.At, object.Placement.At, rules.BuildReach) >= 0:
		return components.ReasonTooFar
	case rules.Sight && !r.Query.SeesBox(r.Body, object.Placement, nil):
		return components.ReasonOutOfSight
	case rules.BuildScale > 0 && !listed && (over(size.X, most.X) || over(size.Y, most.Y) || over(size.Z, most.Z)):
		return components.ReasonTooBig
	case rules.ClaimRange > 0 && !r.Who.Admin && (r.othersVehicle(object) || r.claimed(object.Placement)):
		return components.ReasonClaimed
	case r.buildObstructed(object):
		return components.ReasonObstructed
	case r.blocked(object) || r.offTheHull(object):
		return components.ReasonBlocked
	}
	return components.Allowed
}

func (r *Requester) othersVehicle(object *store.ObjectRecord) bool {
	vehicle, ok := r.Query.Store().Actor(object.Mount.Vehicle)
	if !ok {
		return false
	}
	owners := vehicle.Access()
	theirs := owners.Player != 0 && owners.Player == r.Who.Player || owners.Group != 0 && owners.Group == r.Who.Group
	return !theirs && (owners.Player != 0 || owners.Group != 0)
}

// claimed reports whether, of the locked doors in range of a box, the builder does not pass one of the nearest.
func (r *Requester) claimed(box components.Placement) (claimed bool) {
	reach := r.Query.Store().Rules.ClaimRange
	nearest := uint64(reach) * uint64(reach)
	for _, o := range r.Query.ObjectsIn(geom.Upright(box.At, box.Yaw, box.Size).AABB().Grown(reach)) {
		if !o.Kind().IsDoor() || !o.Lock().Engaged() {
			continue
		}
		if gap := gapSquared(box, *o.Placement()); gap <= nearest {
			claimed, nearest = !r.passes(o) || claimed && gap == nearest, gap
		}
	}
	return claimed
}

func (r *Requester) offTheHull(object *store.ObjectRecord) bool {
	s := r.Query.Store()
	vehicle, ok := s.Actor(object.Mount.Vehicle)
	if most := uint64(s.Rules.MountGap); ok && most > 0 {
		mounted := components.Placement{At: object.Mount.At, Yaw: object.Mount.Yaw, Size: object.Placement.Size}
		return gapSquared(mounted, components.Placement{Size: vehicle.Body().Size}) > most*most
	}
	return false
}

// gapSquared returns the square of the distance between two boxes, to the millimetre.
func gapSquared(a, b components.Placement) uint64 {
	up := uint64(max(0, int64(a.At.Y)-int64(b.At.Y+b.Size.Y), int64(b.At.Y)-int64(a.At.Y+a.Size.Y)))
	if a.At.Y = b.At.Y; geom.Upright(a.At, a.Yaw, a.Size).Overlaps(geom.Upright(b.At, b.Yaw, b.Size)) {
		return up * up
	}
	return up*up + min(cornerGapSquared(a, b), cornerGapSquared(b, a))
}

// cornerGapSquared returns the square of the least distance on the ground from a corner of a to b.
func cornerGapSquared(a, b components.Placement) uint64 {
	least := uint64(math.MaxUint64)
	centre, x, z := geom.Rotate(a.At.Sub(b.At), -b.Yaw), a.Size.X/2, a.Size.Z/2
	for _, corner := range [...]components.Vec{{X: -x, Z: -z}, {X: x, Z: -z}, {X: -x, Z: z}, {X: x, Z: z}} {
		p := centre.Add(geom.Rotate(corner, a.Yaw-b.Yaw))
		dx, dz := uint64(max(0, max(p.X, -p.X)-b.Size.X/2)), uint64(max(0, max(p.Z, -p.Z)-b.Size.Z/2))
		least = min(least, dx*dx+dz*dz)
	}
	return least
}

func (r *Requester) buildObstructed(object *store.ObjectRecord) bool {
	box := object.Shape().Box()
	if margin := geom.Half(2 * r.Query.Store().Rules.BuildMargin); object.Kind.IsDoor() {
		box = box.Grown(margin, margin, margin)
	} else if object.Kind != components.KindWall {
		return false
	}
	return obstructed(r.Query, obstructors(object.Mount.Vehicle != 0), box)
}

func (r *Requester) blocked(object *store.ObjectRecord) bool {
	built, isWall := object.Shape(), object.Kind == components.KindWall
	if isWall || r.Query.Store().Rules.BuildsNeedRoom {
		// A builder's walls may overlap each other, so that corners join.
		notOwnWall := func(o store.Object) bool {
			return !isWall || o.Kind() != components.KindWall || r.Who.Player == 0 || o.Lock().Owner != r.Who.Player
		}
		if r.overlaps(built.Box(), notOwnWall) {
			return true
		}
	}
	return object.Kind.IsDoor() && r.doorBlocked(built)
}

// doorBlocked reports whether a wall or a doorway is in the room that a door needs.
func (r *Requester) doorBlocked(door shape.Shape) bool {
	blocks := func(o store.Object) bool { return o.Kind() == components.KindWall || o.Kind().IsDoor() }
	leaves, count := door.Leaves(true)
	if r.overlaps(door.Box(), blocks) || door.Swings() && slices.ContainsFunc(leaves[:count], func(leaf geom.Box) bool { return r.overlaps(leaf, blocks) }) {
		return true
	}
	if door.Kind != components.KindGate {
		return false
	}
	rules := &r.Query.Store().Rules
	centre := door.At.Add(geom.Rotate(components.Vec{Y: door.Size.Y - rules.GateBelow, Z: -rules.GateBehind}, door.Yaw))
	return slices.ContainsFunc(r.Query.ObjectsIn(geom.Cube(centre, rules.GateRadius)), func(o store.Object) bool {
		return blocks(o) && o.Shape().Box().OverlapsSphere(centre, rules.GateRadius)
	})
}

// overlaps reports whether a box overlaps that of an object which counts.
func (r *Requester) overlaps(box geom.Box, counts func(store.Object) bool) bool {
	test := box.Overlaps
	if r.Query.Store().Rules.FlushBuilds {
		test = box.Intrudes
	}
	return slices.ContainsFunc(r.Query.ObjectsIn(box.AABB()), func(o store.Object) bool { return counts(o) && test(o.Shape().Box()) })
}
