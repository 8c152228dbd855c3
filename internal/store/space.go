package store

import (
	"cmp"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
)

func (o Object) bounds() geom.Rect {
	var trigger components.Vec
	if t := o.Trigger(); t != nil {
		trigger = t.Size
	}
	return o.Shape().Bounds(o.store.Rules.Barrier, trigger)
}

func (o Object) file() {
	bounds := o.bounds()
	o.store.objectGrid.Insert(o.entity, bounds)
	o.store.forgetNeighbours(bounds)
}

func (o Object) unfile() {
	bounds := o.bounds()
	o.store.objectGrid.Remove(o.entity, bounds)
	o.store.forgetNeighbours(bounds)
}

// AppendObjectsIn appends, in order of id, the objects that may reach into the area.
func (s *Store) AppendObjectsIn(dst []Object, area geom.Rect) []Object {
	return s.AppendObjectsAlong(dst, area, components.Vec{})
}

// AppendObjectsAlong appends, in order of id, the objects that a rectangle may
// meet as it travels by an offset.
func (s *Store) AppendObjectsAlong(dst []Object, from geom.Rect, by components.Vec) []Object {
	start := len(dst)
	s.found = s.objectGrid.AppendAlong(s.found[:0], from, by)
	for _, entity := range s.found {
		dst = append(dst, Object{s, entity})
	}
	slices.SortFunc(dst[start:], func(a, b Object) int { return cmp.Compare(a.ID(), b.ID()) })
	return dst
}

// AppendActorsIn is [Store.AppendLivingIn] with the dead as well.
func (s *Store) AppendActorsIn(dst []Actor, area geom.Rect) []Actor {
	s.found = s.actorGrid.AppendIn(s.found[:0], area)
	for _, entity := range s.found {
		dst = append(dst, Actor{s, entity})
	}
	return dst
}

// AppendLivingIn appends the living actors in or near the area. Both their
// order and how near depend on history, so callers test each one exactly.
func (s *Store) AppendLivingIn(dst []Actor, area geom.Rect) []Actor {
	s.found = s.actorGrid.AppendIn(s.found[:0], area)
	for _, entity := range s.found {
		if a := (Actor{s, entity}); !a.Body().Dead {
			dst = append(dst, a)
		}
	}
	return dst
}
