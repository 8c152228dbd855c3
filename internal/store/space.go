package store

import (
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
)

// bounds returns the boxes that the object is in the grid under, until the next call.
func (o Object) bounds() []geom.AABB {
	var trigger components.Vec
	if t := o.Trigger(); t != nil {
		trigger = t.Size
	}
	s := o.store
	s.pieces = o.Shape().AppendBounds(s.pieces[:0], s.Rules.Barrier, trigger)
	return s.pieces
}

func (o Object) enterGrid() {
	s := o.store
	if o.trimsBarriers() {
		s.covers++
	}
	for i := range o.bounds() {
		s.objectGrid.Insert(o.ID(), &s.pieces[i])
		o.forgetCachesIn(&s.pieces[i])
	}
	if len(s.pieces) > 1 {
		s.longGrid.Insert(o.ID(), new(o.Shape().Box().AABB()))
	}
}

func (o Object) leaveGrid() {
	if o.trimsBarriers() {
		o.store.covers--
	}
	for _, box := range o.bounds() {
		o.forgetCachesIn(&box)
		o.store.objectGrid.Remove(o.ID(), box)
	}
	if len(o.store.pieces) > 1 {
		o.store.longGrid.Remove(o.ID(), o.Shape().Box().AABB())
	}
}

func (o Object) forgetCachesIn(box *geom.AABB) {
	if o.store.patchesKnown {
		o.store.forgetPatchesIn(*box)
	}
	if o.store.trims.slots != nil {
		o.forgetTrimsIn(*box)
	}
}

// Refile runs a change of the rules, and keeps the broad phase in step with it.
func (s *Store) Refile(change func()) {
	if s.Past != nil {
		s.watchBarriers(s.AppendObjects(nil, s.AppendObjectIDs(nil)))
	}
	before := s.Rules.Barrier
	change()
	s.trims = trims{}
	s.forgetPatchesIn(geom.Around(components.Vec{}, geom.MaxCoordinate).Column())
	after := s.Rules.Barrier
	if after == before {
		return
	}
	for _, id := range s.AppendObjectIDs(nil) {
		if o, _ := s.Object(id); o.Door() != nil {
			s.Rules.Barrier = before
			o.leaveGrid()
			s.Rules.Barrier = after
			o.enterGrid()
		}
	}
}

// AppendObjectsIn appends, in order of id, the objects that may reach into the
// area at any height, and the long ones whose [geom.Box.Bounds] may.
func (s *Store) AppendObjectsIn(dst []Object, area geom.Rect) []Object {
	s.found = s.objectGrid.AppendAlong(s.found[:0], area.Column(), components.Vec{})
	s.found = s.longGrid.AppendAlong(s.found, area.Column(), components.Vec{})
	return s.appendFound(dst)
}

// AppendObjectsAlong appends, in order of id, the objects that a box may meet as
// it travels by an offset, which may be zero.
func (s *Store) AppendObjectsAlong(dst []Object, from geom.AABB, by components.Vec) []Object {
	s.found = s.objectGrid.AppendAlong(s.found[:0], from, by)
	return s.appendFound(dst)
}

func (s *Store) appendFound(dst []Object) []Object {
	slices.Sort(s.found)
	return s.AppendObjects(dst, slices.Compact(s.found))
}

// actorsIn returns the actors whose patches may meet a box, until the next search.
func (s *Store) actorsIn(box geom.AABB) []components.ID {
	s.found = s.actorGrid.AppendAlong(s.found[:0], box, components.Vec{})
	return s.found
}

// AppendActorsIn appends the actors in or near an area at any height, the dead too, in no order.
func (s *Store) AppendActorsIn(dst []Actor, area geom.Rect) []Actor {
	for _, id := range s.actorsIn(area.Column()) {
		a, _ := s.Actor(id)
		dst = append(dst, a)
	}
	return dst
}

// AppendLivingNear appends the living actors whose bounds meet a box. Their order depends on history.
func (s *Store) AppendLivingNear(dst []Actor, box geom.AABB) []Actor {
	for _, id := range s.actorsIn(box) {
		if a, _ := s.Actor(id); !a.Body().Dead && box.Meets(a.Shape().AABB()) {
			dst = append(dst, a)
		}
	}
	return dst
}
