package store

import (
	"cmp"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
)

// patch is the space around an actor. The actor is in the grid under its patch,
// and a cylinder keeps the solids and triggers that reach into it, so most moves
// touch neither grid nor any object. It is only a cache: no result depends on it.
type patch struct {
	poseShare uint64 // of the store's hash; here because every move reads this line anyway
	bounds    geom.AABB
	state     patchState
	count     uint8  // of neighbours
	halvings  uint8  // of maxSlack, to keep the neighbours few enough
	lastSeen  dueSet // the neighbours that the last move looked at, as the next is likely to
	odometer
}

type patchState uint8

const (
	stale patchState = iota
	known
	crowded // there are too many neighbours to keep
)

// neighbours are in order of object. The spare one keeps the first of every actor out of the same cache set.
type neighbours [maxNeighbours + 1]neighbour

// neighbour is a solid or, if it has no Part, a trigger.
type neighbour struct {
	geom.Solid
	_ [12]byte // to fill one cache line
}

const (
	maxSlack    = 5 * components.Meter // a player's patch still fits the finest grid
	maxHalvings = 4
	headroom    = 400 * components.Millimeter // the slack above and below, which stops short of the next storey
)

func (a Actor) patch() *patch { return (*patch)(a.get(a.store.columns.patch)) }

func (a Actor) neighbours() *neighbours { return (*neighbours)(a.get(a.store.columns.neighbours)) }

// around returns bounds for the patch that hold a box, with most of their slack the way that a step leads.
func (p *patch) around(box geom.AABB, step components.Vec) geom.AABB {
	slack, longest := maxSlack>>p.halvings, max(step.X, -step.X, step.Z, -step.Z, 1)
	by, lead := components.Vec{X: slack, Y: headroom, Z: slack}, components.Vec{X: step.X * slack / 2 / longest, Z: step.Z * slack / 2 / longest}
	return geom.AABB{Min: box.Min.Sub(by).Add(lead), Max: box.Max.Add(by).Add(lead)}
}

// holds reports whether a cylinder at a point is in the patch.
func (p *patch) holds(body *components.Body, at components.Vec) bool {
	lo, hi, r := &p.bounds.Min, &p.bounds.Max, body.Radius
	// One test of six signs, because six branches would be six mispredictions.
	return (at.X-r-lo.X)|(hi.X-r-at.X)|(at.Z-r-lo.Z)|(hi.Z-r-at.Z)|(at.Y-lo.Y)|(hi.Y-body.Size.Y-at.Y) >= 0
}

func (a Actor) movePatch(p *patch, box geom.AABB, step components.Vec) {
	a.store.actorGrid.Remove(a.ID(), p.bounds)
	p.bounds, p.state = p.around(box, step), stale
	a.store.actorGrid.Insert(a.ID(), &p.bounds)
}

// follow keeps the patch around an actor that has moved from a point.
func (a Actor) follow(body *components.Body, p *patch, from components.Vec) {
	if bounds := ShapeOf(body).AABB(); p.bounds.Room(bounds) < 0 {
		a.movePatch(p, bounds, components.Vec{})
	}
	p.advance(geom.Stride(from, body.At))
}

// know makes the patch hold a box, and reports whether its neighbours are known.
func (a Actor) know(p *patch, box geom.AABB, step components.Vec) bool {
	if p.bounds.Room(box) < 0 {
		if p.state == known && p.count < maxNeighbours/3 && p.halvings > 0 {
			p.halvings--
		}
		a.movePatch(p, box, step)
	}
	for p.state == stale {
		if a.gather(p); p.state == crowded && p.halvings < maxHalvings {
			p.halvings++
			a.movePatch(p, box, step)
		}
	}
	return p.state == known
}

func (a Actor) gather(p *patch) {
	s := a.store
	s.patchesKnown, s.patchesChanged, p.state, p.count = true, true, known, 0
	s.gathered, s.solids = s.AppendObjectsAlong(s.gathered[:0], p.bounds, components.Vec{}), s.solids[:0]
	for _, o := range Prefetching(s.gathered) {
		if s.solids = o.appendSolidsAndTrigger(s.solids); len(s.solids) > maxNeighbours {
			break
		}
	}
	if !a.splice(p, 0, 0, s.solids) {
		p.state = crowded
	}
}

func (o Object) appendSolidsAndTrigger(dst []geom.Solid) []geom.Solid {
	dst = o.AppendSolids(dst)
	if t := o.Trigger(); t != nil {
		dst = append(dst, geom.Solid{Box: o.Shape().Trigger(t.Size), Object: o.ID()})
		dst[len(dst)-1].Prepare()
	}
	return dst
}

// splice replaces a range of the neighbours, if there is room.
func (a Actor) splice(p *patch, start, end int, with []geom.Solid) bool {
	n, count := a.neighbours(), int(p.count)-(end-start)+len(with)
	if count > maxNeighbours {
		return false
	}
	copy(n[start+len(with):], n[end:p.count])
	for i := range with {
		n[start+i].Solid = with[i]
	}
	p.count = uint8(count)
	p.reset(count)
	return true
}

// forgetPatchesIn follows an object's coming to a box, or its going.
func (s *Store) forgetPatchesIn(box geom.AABB) {
	for _, id := range s.actorsIn(box) {
		a, _ := s.Actor(id)
		a.patch().state = stale
	}
}

// touchedDoor is a door that may be about to change, and how it was.
type touchedDoor struct {
	id  components.ID
	was solidity
}

// settleDoors brings the patches up to date with the doors that have changed since they were touched.
func (s *Store) settleDoors() {
	for _, touched := range s.touchedDoors {
		if o, ok := s.Object(touched.id); ok && o.doorRow() != nil && o.solidity() != touched.was {
			o.renewInPatches()
		}
	}
	s.touchedDoors, s.patchesChanged = s.touchedDoors[:0], true
}

func (o Object) renewInPatches() {
	s, door := o.store, o.ID()
	movers := s.actorsIn(geom.Cube(o.Placement().At, o.Shape().Reach(s.Rules.Barrier)))
	if len(movers) == 0 {
		return // as for most doors that the host changes
	}
	s.movers = s.movers[:0]
	bounds := o.bounds()
	for _, id := range movers {
		if a, _ := s.Actor(id); a.patch().state == known && slices.ContainsFunc(bounds, a.patch().bounds.Meets) {
			s.movers = append(s.movers, a)
		}
	}
	s.solids = o.appendSolidsAndTrigger(s.solids[:0])
	for _, a := range s.movers {
		p := a.patch()
		n := a.neighbours()[:p.count]
		start, _ := slices.BinarySearchFunc(n, door, func(n neighbour, id components.ID) int { return cmp.Compare(n.Object, id) })
		end := start
		for end < len(n) && n[end].Object == door {
			end++
		}
		if !a.splice(p, start, end, s.solids) {
			p.state = stale
		}
	}
}

// reserveScratch makes room for what the actors are likely to need, so that a rare busy tick allocates nothing.
func (s *Store) reserveScratch() {
	const most = 4 * maxNeighbours
	actors := len(s.recent)
	s.actorGrid.Reserve(actors)
	s.found, s.touchedDoors, s.movers = slices.Grow(s.found, most+actors), slices.Grow(s.touchedDoors, actors), slices.Grow(s.movers, actors)
	s.gathered, s.solids, s.boxes = slices.Grow(s.gathered, most), slices.Grow(s.solids, most), slices.Grow(s.boxes, most)
	s.near.Solids, s.near.Triggers = slices.Grow(s.near.Solids, maxNeighbours), slices.Grow(s.near.Triggers, maxNeighbours)
}
