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

// AnyLineClear reports whether the segment from the eye to at least one of the
// points is free of solids, with their joints sealed. The solids of the ignored
// objects hide nothing. There are 1 to 64 points, together, the likeliest first.
func (q *Query) AnyLineClear(eye components.Vec, points []components.Vec, ignored []store.Object) bool {
	all, known := uint64(1)<<len(points)-1, q.occludersOf(eye, points[len(points)-1])
	var hidden uint64
	for _, id := range known {
		o, ok := q.store.Object(id)
		if !ok || slices.Contains(ignored, o) {
			break
		}
		q.solids = o.AppendSolids(q.solids[:0])
		for i := range q.solids {
			if hidden |= q.solids[i].SurelyHides(eye, points); hidden == all {
				return false
			}
		}
	}
	if hidden&1 == 0 && !geom.Blocked(eye, points[0], q.solidsBetween(eye, points[:1], ignored)) {
		*known = occluders{}
		return true
	}
	solids := q.solidsBetween(eye, points, ignored)
	hidden = known.choose(eye, points, solids)
	for i := 1; i < len(points); i++ {
		if hidden>>i&1 == 0 && !geom.Blocked(eye, points[i], solids) {
			return true
		}
	}
	return false
}

func (q *Query) solidsBetween(eye components.Vec, points []components.Vec, ignored []store.Object) []geom.Solid {
	var spread int64
	for _, p := range points[1:] {
		spread = max(spread, longest(p.Sub(points[0])))
	}
	q.findNearby(geom.Cube(eye, components.Length(spread)+geom.MaxPlay), points[0].Sub(eye))
	for _, o := range q.nearby {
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

// choose keeps the solids that hide the most points, and returns the points that they hide.
// Of equals it takes the nearest to the target, which hides it from the most places.
func (c *occluders) choose(eye components.Vec, points []components.Vec, solids []geom.Solid) (hidden uint64) {
	*c = occluders{}
	for n := range c {
		best, nearest := hidden, uint64(0)
		for i := range solids {
			with, distance := hidden|solids[i].SurelyHides(eye, points), geom.DistanceSquared(solids[i].Origin, points[0])
			if more := bits.OnesCount64(with) - bits.OnesCount64(best); more > 0 || more == 0 && with != hidden && distance < nearest {
				best, nearest, c[n] = with, distance, solids[i].Object
			}
		}
		if hidden = best; c[n] == 0 || bits.OnesCount64(hidden) == len(points) {
			break
		}
	}
	return hidden
}
