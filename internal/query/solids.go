package query

import (
	"cmp"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/store"
)

// Slide returns where a swept move toward a point takes an actor.
func (q *Query) Slide(a store.Actor, to components.Vec) components.Vec {
	return q.SlideBody(a.Shape(), to)
}

// SlideBody is Slide for a body that need be no actor's.
func (q *Query) SlideBody(body geom.Body, to components.Vec) components.Vec {
	return geom.Slide(body, to, (*gridField)(q))
}

// SlideNear is SlideBody, but quicker for as long as the body stays among what is known to be near.
func (q *Query) SlideNear(near *store.Near, body geom.Body, to components.Vec) components.Vec {
	q.near = near
	return geom.Slide(body, to, (*nearField)(q))
}

type nearField Query

func (f *nearField) SolidsAlong(body geom.Body, to components.Vec) []geom.Solid {
	if f.near.Covers(body.At) && f.near.Covers(to) {
		return f.near.Solids
	}
	return (*gridField)(f).SolidsAlong(body, to)
}

type gridField Query

func (f *gridField) SolidsAlong(body geom.Body, to components.Vec) []geom.Solid {
	for way := wayOf(body.At, to); ; way.double() {
		(*Query)(f).findNearby(body.AABB().Grown(geom.SweepMargin+1), way.part())
		for _, o := range f.nearby {
			// Vehicles, the only boxes that move, pass through whatever is mounted.
			if body.Radius != 0 || o.Mount() == nil {
				f.solids = o.AppendSolids(f.solids)
			}
		}
		if way.isWhole() || way.holds(geom.Contact(body, to, f.solids)) {
			return f.solids
		}
	}
}

// findNearby fills nearby with the objects that a box may meet on its way, and empties solids.
func (q *Query) findNearby(from geom.AABB, by components.Vec) {
	const usual = 128 // room from the start, so that a rare long shot allocates nothing
	q.nearby, q.solids = q.store.AppendObjectsAlong(slices.Grow(q.nearby[:0], usual), from, by), slices.Grow(q.solids[:0], usual)
}

// way is a segment that is searched from its start, twice as far each time, so
// that a long one costs only as much of it as is free.
type way struct {
	from, by         components.Vec
	searched, length int64 // on the axis on which it is longest
}

func wayOf(from, to components.Vec) way {
	const first = 16 * int64(components.Meter)
	return way{from, to.Sub(from), first, longest(to.Sub(from))}
}

func longest(v components.Vec) int64 { return int64(max(v.X, -v.X, v.Y, -v.Y, v.Z, -v.Z)) }

func (w *way) double() { w.searched *= 2 }

func (w *way) isWhole() bool { return w.searched >= w.length }

// part returns the offset to the end of what is searched, within a millimetre.
func (w *way) part() components.Vec {
	if w.isWhole() {
		return w.by
	}
	cut := func(l components.Length) components.Length {
		return components.Length(int64(l) * w.searched / w.length)
	}
	return components.Vec{X: cut(w.by.X), Y: cut(w.by.Y), Z: cut(w.by.Z)}
}

// holds reports whether a point on the way is well within what is searched.
func (w *way) holds(p components.Vec) bool {
	return longest(p.Sub(w.from))+int64(components.Meter) < w.searched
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
	q.findNearby(geom.Cube(a, 1).Swept(b.Sub(a)), components.Vec{})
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
	index, stop, hit := geom.FirstHit(shape, to, (*gridField)(q).SolidsAlong(shape, to))
	return hitOf(q.solids, index, stop, hit, to), nil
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
	return q.CastAmong(from, to, func(by components.Vec) []geom.Solid {
		q.findNearby(geom.Cube(from, geom.MaxPlay+1), by)
		// Switches go first to win ties, so that one set flush in a wall can be hit.
		for _, o := range q.nearby {
			if switches && q.IsLiveSwitch(o) {
				q.solids = append(q.solids, geom.Solid{Box: o.Shape().Box(), Object: o.ID(), Part: components.PartSwitch})
			}
		}
		for _, o := range q.nearby {
			q.solids = o.AppendSolids(q.solids)
		}
		return q.solids
	})
}

// CastAmong casts a valid segment against the solids that along finds from its start to an offset.
func (q *Query) CastAmong(from, to components.Vec, along func(by components.Vec) []geom.Solid) components.Hit {
	cast := geom.Cast
	if q.store.Rules.SealJoints {
		cast = geom.CastSealed
	}
	for way := wayOf(from, to); ; way.double() {
		solids := along(way.part())
		if index, at, hit := cast(from, to, solids); way.isWhole() || way.holds(at) {
			return hitOf(solids, index, at, hit, to)
		}
	}
}

func hitOf(solids []geom.Solid, index int, at components.Vec, hit bool, to components.Vec) components.Hit {
	if !hit {
		return components.Hit{At: to}
	}
	return components.Hit{Object: solids[index].Object, Part: solids[index].Part, At: at}
}

// IsLiveSwitch reports whether an object is a switch that takes hits now.
func (q *Query) IsLiveSwitch(o store.Object) bool {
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
