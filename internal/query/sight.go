package query

import (
	"math/bits"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/store"
)

// occluders are objects that once hid a target from some direction, and are
// likely to again. They are only tried first, so no result depends on them.
type occluders [4]components.ID

// lastStretch is how much of a long line is searched first, since a target is mostly hidden by its own room.
const lastStretch = 5 * int64(components.Meter)

// AnyLineClear reports whether the segment from the eye to at least one of the
// points is free of solids, with their joints sealed. The solids of the ignored
// objects hide nothing. There are 1 to 64 points, together, the likeliest first.
func (q *Query) AnyLineClear(eye components.Vec, points []components.Vec, ignored []store.Object) bool {
	back := way{points[0], eye.Sub(points[0]), lastStretch, longest(eye.Sub(points[0]))}
	if back.isWhole() && !geom.Blocked(eye, points[0], q.solidsFrom(points[:1], back.by, ignored)) {
		return true
	}
	all, known := uint64(1)<<len(points)-1, q.occludersOf(eye, points[len(points)-1])
	var hidden uint64
	for _, id := range known {
		if o, ok := q.store.Object(id); ok && !slices.Contains(ignored, o) {
			q.solids = o.AppendSolids(q.solids[:0])
			for i := range q.solids {
				if hidden |= q.solids[i].SurelyHides(eye, points); hidden == all {
					return false
				}
			}
		}
	}
	for ; ; back.searched *= 4 {
		if hidden = known.learn(eye, points, q.solidsFrom(points, back.part(), ignored), hidden); hidden == all {
			return false
		}
		if back.isWhole() {
			break
		}
	}
	for i, p := range points {
		if hidden>>i&1 == 0 && !geom.Blocked(eye, p, q.solids) {
			return true
		}
	}
	return false
}

// anyLineClearNear is AnyLineClear among the solids that an actor keeps around it.
func (q *Query) anyLineClearNear(a store.Actor, eye components.Vec, points []components.Vec, ignored []store.Object) bool {
	var hidden uint64
	for i, p := range points {
		if hidden>>i&1 != 0 {
			continue
		}
		if q.solids = a.AppendSolidsBy(q.solids[:0], eye, p, ignored); !geom.Blocked(eye, p, q.solids) {
			return true
		}
		for j := range q.solids {
			hidden |= q.solids[j].SurelyHides(eye, points)
		}
	}
	return false
}

// solidsFrom returns the solids near the ways from some points to where an offset takes the first.
func (q *Query) solidsFrom(points []components.Vec, by components.Vec, ignored []store.Object) []geom.Solid {
	var spread int64
	for _, p := range points[1:] {
		spread = max(spread, longest(p.Sub(points[0])))
	}
	q.findNearby(geom.Cube(points[0], components.Length(spread)+geom.MaxPlay), by)
	for _, o := range store.Prefetching(q.nearby) {
		if !slices.Contains(ignored, o) {
			q.solids = o.AppendSolids(q.solids)
		}
	}
	return q.solids
}

// occludersOf returns the slot of a direct-mapped cache for a target and the quadrant that it is seen from.
func (q *Query) occludersOf(eye, target components.Vec) *occluders {
	const perActor, most = 32, 1 << 18
	if _, actors := q.store.Counts(); len(q.occluders) < min(most, perActor*(actors+1)) {
		q.occluders = make([]occluders, min(most, 2*perActor<<bits.Len(uint(actors))))
	}
	d := eye.Sub(target)
	key := uint64(uint32(target.X))<<32 | uint64(uint32(target.Z+target.Y<<16))
	quadrant := uint64(uint32(d.X)>>31<<1 | uint32(d.Z)>>31)
	return &q.occluders[(store.Mix(key)<<2|quadrant)&uint64(len(q.occluders)-1)]
}

// learn adds to some hidden points those that the solids surely hide, and puts those solids first.
func (c *occluders) learn(eye components.Vec, points []components.Vec, solids []geom.Solid, hidden uint64) uint64 {
	for i := 0; i < len(solids) && bits.OnesCount64(hidden) < len(points); i++ {
		if more := solids[i].SurelyHides(eye, points); more&^hidden != 0 {
			hidden |= more
			copy(c[1:], c[:])
			c[0] = solids[i].Object
		}
	}
	return hidden
}
