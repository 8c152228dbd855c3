package store

import (
	"github.com/mlange-42/arche/ecs"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/grid"
)

// filing is an actor's patch of ground: its bounds with some slack. The actor
// is filed in the grid under the patch and remembers the objects that reach
// into it, so most moves touch neither grid. That is what makes a move cost the
// same in any size of world. It is only a cache: no result depends on it.
type filing struct {
	poseShare uint64 // of the store's hash; here because every move reads this line anyway
	bounds    geom.Rect
	memory    memory
	count     uint8
	near      [6]neighbour // the first count, in order of id
}

type neighbour struct {
	bounds geom.Rect
	entity ecs.Entity
}

// memory says whether a filing's neighbours can be trusted.
type memory uint8

const (
	forgotten memory = iota
	remembered
	tooMany
)

const (
	filingSlack = 1500 * components.Millimeter
	filingLead  = 4 * components.Meter  // more, the way it is going; a player's patch still fits the finest grid
	shortMove   = 16 * components.Meter // a longer one is not worth a patch
)

func (a Actor) filing() *filing { return (*filing)(a.get(a.store.columns.filing)) }

func (a Actor) file(around geom.Rect) {
	f := a.filing()
	f.bounds, f.memory = around.Grown(filingSlack), forgotten
	a.store.actorGrid.Insert(a.entity, f.bounds)
}

// refile moves the actor's patch to an area that holds the actor.
func (a Actor) refile(around geom.Rect) {
	a.store.actorGrid.Remove(a.entity, a.filing().bounds)
	a.file(around)
}

// lead stretches a step to the length of filingLead.
func lead(step components.Vec) components.Vec {
	longest := max(step.X, -step.X, step.Z, -step.Z, 1)
	return components.Vec{X: step.X * filingLead / longest, Z: step.Z * filingLead / longest}
}

// forgetNeighbours follows each change to the object grid within an area.
func (s *Store) forgetNeighbours(area geom.Rect) {
	for _, e := range s.actorsIn(area) {
		Actor{s, e.Item}.filing().memory = forgotten
	}
}

func (s *Store) remember(f *filing) {
	found := s.objectsAlong(f.bounds, components.Vec{})
	if len(found) > len(f.near) {
		f.memory = tooMany
		return
	}
	f.memory, f.count = remembered, uint8(len(found))
	for i, e := range found {
		f.near[i] = neighbour{e.Bounds, e.Item.entity}
	}
}

// MoveFreely is the usual move: a short one by a cylinder that plainly meets no
// solid and neither enters nor leaves a trigger. For any other it leaves the
// actor where it is and reports false.
func (a Actor) MoveFreely(to components.Vec) bool {
	body := a.Body()
	area := geom.Around(body.At, 0).Union(geom.Around(to, 0))
	if body.Radius == 0 || area.MaxX-area.MinX > shortMove || area.MaxZ-area.MinZ > shortMove {
		return false
	}
	area = area.Grown(body.Radius)
	f := a.filing()
	if !f.bounds.Contains(area) {
		a.refile(grid.Swept(area, lead(to.Sub(body.At))))
	}
	if f.memory == forgotten {
		a.store.remember(f)
	}
	if f.memory == tooMany {
		return false
	}
	for i := range f.count {
		if n := &f.near[i]; n.bounds.Meets(area) && !(Object{a.store, n.entity}).ignores(body, to.Sub(body.At)) {
			return false
		}
	}
	body.At = to
	a.store.rehashPose(body, f)
	return true
}

// AppendObjectsAlong is [Store.AppendObjectsAlong], but quicker near the actor.
func (a Actor) AppendObjectsAlong(dst []Object, from geom.Rect, by components.Vec) []Object {
	f, area := a.filing(), grid.Swept(from, by)
	if f.memory != remembered || !f.bounds.Contains(area) {
		return a.store.AppendObjectsAlong(dst, from, by)
	}
	for i := range f.count {
		if f.near[i].bounds.Meets(area) {
			dst = append(dst, Object{a.store, f.near[i].entity})
		}
	}
	return dst
}
