package store

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/grid"
	"github.com/latchkey/latchkey/internal/shape"
)

// trims is a direct-mapped cache of trimmed barriers, since making one takes a
// search for the walls around it. The zero value is empty.
type trims struct {
	slots   []trim    // a power of two
	grid    grid.Grid // of the barriers in slots, so that a wall finds those that it changes
	trimmer shape.Trimmer
}

type trim struct {
	door     components.ID
	min, max [3]geom.Half // of the first box
	rest     []geom.Box   // seldom any
	bounds   geom.AABB    // before trimming
}

const minTrims, maxTrims = 1 << 6, 1 << 14

func (t *trims) slotOf(door components.ID) *trim { return &t.slots[uint(door)&uint(len(t.slots)-1)] }

func (t *trims) forget(door components.ID) {
	if slot := t.slotOf(door); slot.door == door && door != 0 {
		t.grid.Remove(door, slot.bounds)
		slot.door = 0
	}
}

// barrier returns the boxes of a door's barrier, until the next call.
func (o Object) barrier() []geom.Box {
	s, t, door := o.store, &o.store.trims, o.Shape()
	box := door.Barrier(s.Rules.Barrier)
	if !s.Rules.TrimBarriers || s.covers == 0 {
		s.boxes = append(s.boxes[:0], box)
		return s.boxes
	}
	if size := min(max(2*len(s.recent), minTrims), maxTrims); len(t.slots) < size {
		*t = trims{slots: make([]trim, size)}
		t.grid.Reserve(size)
	}
	slot := t.slotOf(o.ID())
	if slot.door != o.ID() {
		t.forget(slot.door)
		bounds := box.AABB()
		boxes := t.trimmer.Barrier(door, s.Rules.Barrier, o.coversIn(bounds))
		*slot = trim{o.ID(), boxes[0].Min, boxes[0].Max, append(slot.rest[:0], boxes[1:]...), bounds}
		t.grid.Insert(slot.door, &slot.bounds)
	}
	box.Min, box.Max = slot.min, slot.max
	s.boxes = append(append(s.boxes[:0], box), slot.rest...)
	return s.boxes
}

// trimsBarriers reports whether the object is a fixed wall, or a fixed hatch, which is part of a floor even while open.
func (o Object) trimsBarriers() bool {
	return (o.Kind() == components.KindWall || o.Kind() == components.KindHatch) && o.Mount() == nil
}

// coversIn returns the boxes that may trim a door's barrier, in no order, until the next call.
func (o Object) coversIn(box geom.AABB) []geom.Box {
	s := o.store
	s.found, s.boxes = s.objectGrid.AppendAlong(s.found[:0], box, components.Vec{}), s.boxes[:0]
	for _, id := range s.found {
		if other, _ := s.Object(id); other.trimsBarriers() && other.Kind() != o.Kind() {
			s.boxes = append(s.boxes, other.Shape().Box())
		}
	}
	return s.boxes
}

// watchTrimmed comes before the object enters the grid or leaves it, which reshapes the barriers around it.
func (o Object) watchTrimmed() {
	s := o.store
	if s.Past == nil || !s.Rules.TrimBarriers || !o.trimsBarriers() {
		return
	}
	for _, box := range o.bounds() {
		s.gathered = s.AppendObjectsAlong(s.gathered[:0], box, components.Vec{})
		s.watchBarriers(s.gathered)
	}
}

func (s *Store) watchBarriers(objects []Object) {
	for _, o := range objects {
		if o.Door() != nil && o.HasBarrier() {
			s.Past.Changing(o)
		}
	}
}

// forgetTrimsIn follows the object's coming to a box, or its going.
func (o Object) forgetTrimsIn(box geom.AABB) {
	s, t := o.store, &o.store.trims
	if t.forget(o.ID()); o.trimsBarriers() {
		s.found = t.grid.AppendAlong(s.found[:0], box, components.Vec{})
		for _, door := range s.found {
			t.forget(door)
		}
	}
}
