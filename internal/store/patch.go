package store

import (
	"math"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
)

// patch is the space around an actor. The actor is in the grid under its patch,
// and a cylinder keeps the solids and triggers that reach into it, so most moves
// touch neither grid nor any object. It is only a cache: no result depends on it.
//
// An odometer counts how far the actor has gone. Each neighbour is due at the
// reading before which it cannot be reached, and is not looked at until then.
type patch struct {
	poseShare uint64 // of the store's hash; here because every move reads this line anyway
	bounds    geom.AABB
	odometer  int32
	firstDue  int32 // zero unless the neighbours are known
	state     patchState
	count     uint8
}

// neighbours are in order of object. A trigger is one with no Part.
type neighbours struct {
	due   [maxNeighbours]int32
	boxes [maxNeighbours]geom.Solid
}

type patchState uint8

const (
	stale patchState = iota
	known
	crowded // there are too many neighbours to keep
)

const (
	maxNeighbours = 24
	patchSlack    = 1000 * components.Millimeter
	patchHeadroom = 400 * components.Millimeter // the slack above and below, which stops short of the next storey
	patchLead     = 4 * components.Meter        // more, the way that the actor is going
	longStride    = 4 * int64(components.Meter) // a longer move is not worth a patch
	lastReading   = math.MaxInt32 / 2
)

func (a Actor) patch() *patch { return (*patch)(a.get(a.store.columns.patch)) }

func (a Actor) neighbours() *neighbours { return (*neighbours)(a.get(a.store.columns.neighbours)) }

func (p *patch) forget() { p.state, p.firstDue = stale, 0 }

// withSlack returns a patch for a box.
func withSlack(box geom.AABB, slack components.Length) geom.AABB {
	by := components.Vec{X: slack, Y: min(slack, patchHeadroom), Z: slack}
	return geom.AABB{Min: box.Min.Sub(by), Max: box.Max.Add(by)}
}

// movePatch gives the actor new bounds, which must hold it.
func (a Actor) movePatch(bounds geom.AABB) {
	p, grid := a.patch(), &a.store.actorGrid
	grid.Remove(a.ID(), p.bounds)
	grid.Insert(a.ID(), bounds)
	p.bounds = bounds
	p.forget()
}

// forgetPatchesIn follows each change to the solids or triggers in a box.
func (s *Store) forgetPatchesIn(box geom.AABB) {
	if !s.patchesKnown {
		return
	}
	for _, id := range s.actorsIn(box) {
		a, _ := s.Actor(id)
		a.patch().forget()
	}
}

// reserveScratch makes room for what the actors are likely to need, so that a rare busy tick allocates nothing.
func (s *Store) reserveScratch() {
	const most = 4 * maxNeighbours
	s.found, s.touchedDoors = slices.Grow(s.found, most+len(s.recent)), slices.Grow(s.touchedDoors, len(s.recent))
	s.gathered, s.solids, s.boxes = slices.Grow(s.gathered, most), slices.Grow(s.solids, most), slices.Grow(s.boxes, most)
	s.near.Solids, s.near.Triggers = slices.Grow(s.near.Solids, maxNeighbours), slices.Grow(s.near.Triggers, maxNeighbours)
}

// touchedDoor is a door that may be about to change, and how it was.
type touchedDoor struct {
	id  components.ID
	was solidity
}

// settleDoors makes the patches forget the doors that have changed since they were touched.
func (s *Store) settleDoors() {
	for _, door := range s.touchedDoors {
		if o, ok := s.Object(door.id); ok && o.doorRow() != nil && o.solidity() != door.was {
			for _, box := range o.bounds() {
				s.forgetPatchesIn(box)
			}
		}
	}
	s.touchedDoors = s.touchedDoors[:0]
}

// Near is all that a cylinder can meet while it stays within some distance of where it stands.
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
	if int64(p.odometer)+stride >= int64(p.firstDue) || !p.holds(body, to) {
		if near := a.survey(body, p, to, stride); near != nil {
			return near
		}
	}
	body.At = to
	p.odometer += int32(stride)
	s.rehashPose(body, p)
	return nil
}

// holds reports whether a cylinder at a point is in the patch.
func (p *patch) holds(body *components.Body, at components.Vec) bool {
	lo, hi := &p.bounds.Min, &p.bounds.Max
	// One test of six signs, because six branches would be six mispredictions.
	return (at.X-body.Radius-lo.X)|(hi.X-body.Radius-at.X)|(at.Z-body.Radius-lo.Z)|(hi.Z-body.Radius-at.Z)|(at.Y-lo.Y)|(hi.Y-body.Size.Y-at.Y) >= 0
}

// survey looks at the neighbours that are due, and returns nil if none is in the way.
func (a Actor) survey(body *components.Body, p *patch, to components.Vec, stride int64) *Near {
	near, shape := a.store.NothingNear(), ShapeOf(body)
	// A slide may turn to where Stride overrates it more, and step over a seam.
	radius := stride + stride/4 + 2*int64(geom.SweepMargin)
	if body.Radius == 0 || stride > longStride || !a.knowAround(p, shape.AABB().Grown(components.Length(radius)), to.Sub(body.At)) {
		return near
	}
	near.from, near.radius = body.At, radius
	n, now := a.neighbours(), int64(p.odometer)
	firstDue, inTheWay := int32(lastReading), false
	for i := range p.count {
		if box := &n.boxes[i]; int64(n.due[i]) <= now+radius {
			ground, height := box.Gaps(&shape)
			gap := max(ground, height)
			if box.Part == 0 && gap <= 0 {
				gap = box.Depth(&shape)
			}
			n.due[i] = int32(now + gap)
			switch {
			case gap > radius:
			case box.Part == 0:
				trigger, _ := a.store.Object(box.Object)
				near.Triggers, inTheWay = append(near.Triggers, trigger), inTheWay || gap <= stride
			case height < 0 || to.Y != body.At.Y: // a level move stays level, and clear of the floor
				near.Solids, inTheWay = append(near.Solids, *box), inTheWay || gap <= stride
			}
		}
		firstDue = min(firstDue, n.due[i])
	}
	if p.firstDue = firstDue; !inTheWay {
		return nil
	}
	return near
}

// knowAround makes the patch hold a box, and reports whether its neighbours are known.
func (a Actor) knowAround(p *patch, box geom.AABB, step components.Vec) bool {
	if p.bounds.Room(box) < 0 {
		longest := max(step.X, -step.X, step.Z, -step.Z, 1)
		lead := components.Vec{X: step.X * patchLead / longest, Z: step.Z * patchLead / longest}
		a.movePatch(withSlack(box.Swept(lead), patchSlack))
	}
	if p.state == stale || p.odometer >= lastReading {
		if a.gather(p); p.state == crowded {
			a.movePatch(withSlack(box, patchSlack/2))
			a.gather(p)
		}
	}
	return p.state == known
}

func (a Actor) gather(p *patch) {
	s, n := a.store, a.neighbours()
	s.patchesKnown, p.state, p.odometer, p.firstDue = true, crowded, 0, 0
	s.gathered, s.solids = s.AppendObjectsAlong(s.gathered[:0], p.bounds, components.Vec{}), s.solids[:0]
	for _, o := range s.gathered {
		s.solids = o.AppendSolids(s.solids)
		if t := o.Trigger(); t != nil {
			s.solids = append(s.solids, geom.Solid{Box: o.Shape().Trigger(t.Size), Object: o.ID()})
			s.solids[len(s.solids)-1].Prepare()
		}
		if len(s.solids) > maxNeighbours {
			return
		}
	}
	p.state, p.count = known, uint8(copy(n.boxes[:], s.solids))
	clear(n.due[:])
}

// follow keeps the patch around an actor that has moved from a point.
func (a Actor) follow(body *components.Body, p *patch, from components.Vec) {
	if bounds := ShapeOf(body).AABB(); p.bounds.Room(bounds) < 0 {
		a.movePatch(withSlack(bounds, patchSlack))
	} else {
		p.odometer = int32(min(lastReading, int64(p.odometer)+geom.Stride(from, body.At)))
	}
}
