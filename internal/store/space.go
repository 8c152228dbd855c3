package store

import (
	"cmp"
	"slices"

	"github.com/mlange-42/arche/ecs"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/grid"
)

// listing is an object in the grid. It repeats the id, so that results can be
// put in order without fetching each object.
type listing struct {
	entity ecs.Entity
	id     components.ID
}

func (o Object) bounds() geom.Rect {
	var trigger components.Vec
	if t := o.Trigger(); t != nil {
		trigger = t.Size
	}
	return o.Shape().Bounds(o.store.Rules.Barrier, trigger)
}

func (o Object) file() {
	bounds := o.bounds()
	o.store.objectGrid.Insert(listing{o.entity, o.ID()}, bounds)
	o.store.forgetNeighbours(bounds)
}

func (o Object) unfile() {
	bounds := o.bounds()
	o.store.objectGrid.Remove(listing{o.entity, o.ID()}, bounds)
	o.store.forgetMemo(o.entity)
	o.store.forgetNeighbours(bounds)
}

// AppendObjectsIn appends, in order of id, the objects that may reach into the area.
func (s *Store) AppendObjectsIn(dst []Object, area geom.Rect) []Object {
	return s.AppendObjectsAlong(dst, area, components.Vec{})
}

// AppendObjectsAlong appends, in order of id, the objects that a rectangle may
// meet as it travels by an offset.
func (s *Store) AppendObjectsAlong(dst []Object, from geom.Rect, by components.Vec) []Object {
	for _, e := range s.objectsAlong(from, by) {
		dst = append(dst, Object{s, e.Item.entity})
	}
	return dst
}

func (s *Store) objectsAlong(from geom.Rect, by components.Vec) []grid.Entry[listing] {
	s.foundObjects = s.objectGrid.AppendAlong(s.foundObjects[:0], from, by)
	slices.SortFunc(s.foundObjects, func(a, b grid.Entry[listing]) int { return cmp.Compare(a.Item.id, b.Item.id) })
	return s.foundObjects
}

func (s *Store) actorsIn(area geom.Rect) []grid.Entry[ecs.Entity] {
	s.foundActors = s.actorGrid.AppendIn(s.foundActors[:0], area)
	return s.foundActors
}

// AppendActorsIn is [Store.AppendLivingIn] with the dead as well.
func (s *Store) AppendActorsIn(dst []Actor, area geom.Rect) []Actor {
	for _, e := range s.actorsIn(area) {
		dst = append(dst, Actor{s, e.Item})
	}
	return dst
}

// AppendLivingIn appends the living actors in or near the area. Both their
// order and how near depend on history, so callers test each one exactly.
func (s *Store) AppendLivingIn(dst []Actor, area geom.Rect) []Actor {
	for _, e := range s.actorsIn(area) {
		if a := (Actor{s, e.Item}); !a.Body().Dead {
			dst = append(dst, a)
		}
	}
	return dst
}

// Refile runs a change of the rules, and keeps the broad phase in step with it.
func (s *Store) Refile(change func()) {
	before := s.Rules.Barrier
	change()
	clear(s.memos)
	if after := s.Rules.Barrier; after != before {
		for _, id := range s.AppendObjectIDs(nil) {
			o, _ := s.Object(id)
			s.Rules.Barrier = before
			o.unfile()
			s.Rules.Barrier = after
			o.file()
		}
	}
}
