package query

import (
	"cmp"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/store"
)

// sweepMargin is how far beside its path a move looks for solids.
const sweepMargin = 20 * components.Millimeter

// Slide returns where a swept move toward a point takes an actor.
func (q *Query) Slide(a store.Actor, to components.Vec) components.Vec {
	q.mover = a
	return geom.Slide(a.Shape(), to, (*moverField)(q))
}

// SlideBody is Slide for a body that need be no actor's.
func (q *Query) SlideBody(body geom.Body, to components.Vec) components.Vec {
	return geom.Slide(body, to, (*bodyField)(q))
}

type bodyField Query

func (f *bodyField) SolidsAlong(body geom.Body, to components.Vec) []geom.Solid {
	f.nearby = f.store.AppendObjectsAlong(f.nearby[:0], body.Bounds().Grown(sweepMargin), to.Sub(body.At))
	return (*Query)(f).nearbySolids(body)
}

// moverField is the broad phase as Query.mover sees it, through its memory of what is near.
type moverField Query

func (f *moverField) SolidsAlong(body geom.Body, to components.Vec) []geom.Solid {
	f.nearby = f.mover.AppendObjectsAlong(f.nearby[:0], body.Bounds().Grown(sweepMargin), to.Sub(body.At))
	return (*Query)(f).nearbySolids(body)
}

// nearbySolids returns what is solid to a body among the nearby objects.
// Vehicles, the only boxes that move, pass through whatever is mounted.
func (q *Query) nearbySolids(body geom.Body) []geom.Solid {
	q.solids = q.solids[:0]
	for _, o := range q.nearby {
		if body.Radius != 0 || o.Mount() == nil {
			q.solids = o.AppendSolids(q.solids)
		}
	}
	return q.solids
}

// AppendSolids appends the solids that overlap the box between two corners, in order of object.
func (q *Query) AppendSolids(dst []components.Solid, a, b components.Vec) ([]components.Solid, error) {
	if err := cmp.Or(store.CheckPoint("corner", a), store.CheckPoint("corner", b)); err != nil {
		return dst, err
	}
	area := geom.Aligned(
		components.Vec{X: min(a.X, b.X), Y: min(a.Y, b.Y), Z: min(a.Z, b.Z)},
		components.Vec{X: max(a.X, b.X), Y: max(a.Y, b.Y, min(a.Y, b.Y)+1), Z: max(a.Z, b.Z)}, // a flat box finds what stands on it
	)
	q.nearby = q.store.AppendObjectsIn(q.nearby[:0], geom.Around(a, 0).Union(geom.Around(b, 0)))
	for _, o := range q.nearby {
		q.solids = o.AppendSolids(q.solids[:0])
		for _, solid := range q.solids {
			if area.Overlaps(solid.Box) {
				at, size := solid.Pose()
				dst = append(dst, components.Solid{Object: solid.Object, Part: solid.Part, At: at, Yaw: solid.Yaw, Size: size})
			}
		}
	}
	return dst, nil
}

// CanMove returns the first solid that a body would meet on its way to a point.
// The Hit's Object is zero if the way is clear.
func (q *Query) CanMove(body *components.Body, to components.Vec) (components.Hit, error) {
	if err := cmp.Or(store.CheckBody(body), store.CheckPoint("destination", to)); err != nil {
		return components.Hit{}, err
	}
	shape := store.ShapeOf(body)
	q.nearby = q.store.AppendObjectsAlong(q.nearby[:0], shape.Bounds().Grown(sweepMargin), to.Sub(body.At))
	index, stop, hit := geom.FirstHit(shape, to, q.nearbySolids(shape))
	return q.hit(index, stop, hit, to), nil
}

// Cast returns the first solid on a segment. The Hit's Object is zero if there is none.
func (q *Query) Cast(from, to components.Vec) (components.Hit, error) {
	if err := CheckSegment(from, to); err != nil {
		return components.Hit{}, err
	}
	return q.cast(from, to, false), nil
}

// CheckSegment returns an error for a segment with an end outside the world.
func CheckSegment(from, to components.Vec) error {
	return cmp.Or(store.CheckPoint("start", from), store.CheckPoint("end", to))
}

// Shot is Cast for a valid segment that live switches stop too.
func (q *Query) Shot(from, to components.Vec) components.Hit { return q.cast(from, to, true) }

func (q *Query) cast(from, to components.Vec, switches bool) components.Hit {
	q.nearby = q.store.AppendObjectsAlong(q.nearby[:0], geom.Around(from, geom.MaxPlay), to.Sub(from))
	q.solids = q.solids[:0]
	// Switches go first to win ties, so that one set flush in a wall can be hit.
	for _, o := range q.nearby {
		if switches && q.isLiveSwitch(o) {
			q.solids = append(q.solids, geom.Solid{Box: o.Shape().Box(), Object: o.ID(), Part: components.PartSwitch})
		}
	}
	for _, o := range q.nearby {
		q.solids = o.AppendSolids(q.solids)
	}
	cast := geom.Cast
	if q.store.Rules.SealJoints {
		cast = geom.CastSealed
	}
	index, at, hit := cast(from, to, q.solids)
	return q.hit(index, at, hit, to)
}

func (q *Query) hit(index int, at components.Vec, hit bool, to components.Vec) components.Hit {
	if !hit {
		return components.Hit{At: to}
	}
	return components.Hit{Object: q.solids[index].Object, Part: q.solids[index].Part, At: at}
}

func (q *Query) isLiveSwitch(o store.Object) bool {
	panel := o.Switch()
	if panel == nil || !panel.Armed {
		return false
	}
	hasTarget := false
	for _, id := range o.Targets() {
		if door, ok := q.store.Object(id); ok {
			if !door.Door().Open {
				return true
			}
			hasTarget = true
		}
	}
	return !hasTarget || panel.LiveWhileOpen
}
