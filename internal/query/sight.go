package query

import (
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/store"
)

// AnyLineClear reports whether the segment from the eye to at least one of the
// points is free of solids, with their joints sealed. The solids of the ignored
// objects hide nothing. It gathers solids once, so the points should lie together.
func (q *Query) AnyLineClear(eye components.Vec, points []components.Vec, ignored []store.Object) bool {
	if len(points) == 0 {
		return false
	}
	var spread components.Length
	for _, p := range points[1:] {
		d := p.Sub(points[0])
		spread = max(spread, d.X, -d.X, d.Y, -d.Y, d.Z, -d.Z)
	}
	q.findNearby(geom.Cube(eye, spread+geom.MaxPlay), points[0].Sub(eye))
	for _, o := range q.nearby {
		if !slices.Contains(ignored, o) {
			q.solids = o.AppendSolids(q.solids)
		}
	}
	return slices.ContainsFunc(points, func(p components.Vec) bool { return !geom.Blocked(eye, p, q.solids) })
}
