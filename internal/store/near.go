package store

import (
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
)

// longStride is the longest move that is worth a patch.
const longStride = 4 * int64(components.Meter)

// Near is all that a cylinder's move can meet while it stays within some distance of its start.
type Near struct {
	Solids   []geom.Solid // in order of object
	Triggers []Object     // those whose edge it can cross
	from     components.Vec
	radius   int64
}

// Covers reports whether Near is complete for the way to a point, and to [geom.SweepMargin] beside it.
func (n *Near) Covers(to components.Vec) bool {
	return geom.Stride(n.from, to)+int64(geom.SweepMargin) <= n.radius
}

// NothingNear returns a Near that covers no way, on the terms of TryMove.
func (s *Store) NothingNear() *Near {
	near := &s.near
	near.radius, near.Solids, near.Triggers = 0, near.Solids[:0], near.Triggers[:0]
	return near
}

// TryMove makes the usual move, and returns nil: a short one by a cylinder that
// plainly meets no solid and crosses the edge of no trigger. For any other it
// leaves the actor where it is, and returns what it knows to be near until its next call.
func (a Actor) TryMove(to components.Vec) *Near {
	s, body, p := a.store, a.Body(), a.patch()
	if len(s.touchedDoors) > 0 {
		s.settleDoors()
	}
	stride := geom.Stride(body.At, to)
	if p.state != known || !p.lasts(stride) || p.dueWithin(stride) != 0 || !p.holds(body, to) {
		if near := a.survey(body, p, to, stride); near != nil {
			return near
		}
	} else {
		p.lastSeen = 0
	}
	body.At = to
	p.advance(stride)
	s.rehashPose(body, p)
	return nil
}

// survey looks at the neighbours that are due, and returns nil if none is in the way.
func (a Actor) survey(body *components.Body, p *patch, to components.Vec, stride int64) *Near {
	near := a.store.NothingNear()
	if body.Radius == 0 || stride > longStride {
		return near
	}
	// A slide may turn to where Stride overrates it more, and step over a seam.
	radius := stride + stride/8 + int64(geom.SweepMargin) + 8
	box := geom.Cube(body.At, components.Length(radius))
	box.Min.X, box.Min.Z = box.Min.X-body.Radius, box.Min.Z-body.Radius
	box.Max = box.Max.Add(components.Vec{X: body.Radius, Y: body.Size.Y, Z: body.Radius})
	if (p.state != known || p.bounds.Room(box) < 0) && !a.know(p, box, to.Sub(body.At)) {
		return near
	}
	if !p.lasts(radius) {
		p.reset(int(p.count))
	}
	near.from, near.radius = body.At, radius
	n, shape, inTheWay := a.neighbours(), ShapeOf(body), false
	p.lastSeen = p.dueWithin(radius)
	for due := p.lastSeen; due != 0; {
		i := due.next()
		solid := &n[i].Solid
		ground, height := solid.Gaps(&shape)
		gap := max(ground, height)
		if solid.Part == 0 && gap <= 0 {
			gap = solid.Depth(&shape)
		}
		p.postpone(i, gap)
		switch {
		case gap > radius:
		case solid.Part == 0:
			trigger, _ := a.store.Object(solid.Object)
			near.Triggers, inTheWay = append(near.Triggers, trigger), inTheWay || gap <= stride
		case height < 0 || to.Y != body.At.Y: // a level move stays level, and clear of the floor
			near.Solids, inTheWay = append(near.Solids, *solid), inTheWay || gap <= stride
		}
	}
	if !inTheWay {
		return nil
	}
	return near
}

// Knows reports whether the actor has all the solids in a small box among its neighbours.
func (a Actor) Knows(box geom.AABB) bool {
	if len(a.store.touchedDoors) > 0 {
		a.store.settleDoors()
	}
	p := a.patch()
	return p.state == known && p.bounds.Room(box) >= 0 && geom.Stride(box.Min, box.Max) < never/2
}

// AppendSolidsBy appends, in order of object, the solids that come near a segment
// from a point in the actor. The segment must be in a box that the actor Knows.
func (a Actor) AppendSolidsBy(dst []geom.Solid, from, to components.Vec, ignored []Object) []geom.Solid {
	p, n, reach := a.patch(), a.neighbours(), geom.Stride(from, to)+4*int64(geom.MaxPlay)
	if !p.lasts(reach) {
		p.reset(int(p.count))
	}
	for due := p.dueWithin(reach); due != 0; {
		solid := &n[due.next()].Solid
		if !solid.Beside(from, to) && solid.Part != 0 && !slices.ContainsFunc(ignored, func(o Object) bool { return o.ID() == solid.Object }) {
			dst = append(dst, *solid)
		}
	}
	return dst
}
