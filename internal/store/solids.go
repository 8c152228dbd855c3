package store

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
)

// AppendSolids appends what is solid of the object now. It is the one definition of solidity.
func (o Object) AppendSolids(dst []geom.Solid) []geom.Solid {
	base, door := o.base(), o.doorRow()
	if base.Kind != components.KindWall && door == nil {
		return dst
	}
	solid := geom.Solid{Box: geom.Upright(base.At, base.Yaw, base.Size), Across: geom.AxisLeast, Object: base.ID, Part: components.PartWall}
	if solid.Prepare(); door == nil {
		return append(dst, solid)
	}
	shape, sealed, mounted := o.Shape(), o.Sealed(), o.Mount() != nil
	if door.Leaves {
		leaves, count := shape.Leaves(door.Open)
		leaf := solid
		leaf.Across, leaf.Part = shape.Across(door.Open), components.PartLeaf
		for _, leaf.Box = range leaves[:count] {
			dst = append(dst, leaf)
		}
	}
	solid.Across = shape.Across(false)
	switch {
	case !sealed:
	case !mounted:
		solid.Part = components.PartBarrier
		for _, solid.Box = range o.barrier() {
			dst = append(dst, solid)
		}
	case door.Open || !door.Leaves: // closed leaves fill the doorway themselves
		solid.Part = components.PartDoorway
		dst = append(dst, solid)
	}
	return dst
}

// solidity is all that AppendSolids reads of a door and that changes in place.
type solidity struct{ open, leaves, sealed bool }

func (o Object) solidity() solidity {
	door := o.doorRow()
	return solidity{door.Open, door.Leaves, o.Sealed()}
}

// trim is a slot of a direct-mapped cache of barriers, since trimming one takes a search for the walls around it.
type trim struct {
	door     components.ID
	min, max [3]geom.Half // of the first box
	rest     []geom.Box   // seldom any
}

const minTrims, maxTrims = 1 << 6, 1 << 14

func (s *Store) trimOf(door components.ID) *trim { return &s.trims[uint(door)&uint(len(s.trims)-1)] }

// barrier returns the boxes of a door's barrier, until the next call.
func (o Object) barrier() []geom.Box {
	s, shape := o.store, o.Shape()
	box := shape.Barrier(s.Rules.Barrier)
	if !s.Rules.TrimBarriers {
		s.boxes = append(s.boxes[:0], box)
		return s.boxes
	}
	if size := min(max(2*len(s.recent), minTrims), maxTrims); len(s.trims) < size {
		s.trims = make([]trim, size)
	}
	cached := s.trimOf(o.ID())
	if cached.door != o.ID() {
		boxes := s.trimmer.Barrier(shape, s.Rules.Barrier, o.coversIn(box.AABB()))
		*cached = trim{o.ID(), boxes[0].Min, boxes[0].Max, append(cached.rest[:0], boxes[1:]...)}
	}
	box.Min, box.Max = cached.min, cached.max
	s.boxes = append(append(s.boxes[:0], box), cached.rest...)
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

// forgetTrimsIn follows the object's coming to a box, or its going.
func (o Object) forgetTrimsIn(box geom.AABB) {
	s := o.store
	if s.trims == nil {
		return
	}
	forget := func(door components.ID) {
		if cached := s.trimOf(door); cached.door == door {
			cached.door = 0
		}
	}
	if forget(o.ID()); o.trimsBarriers() {
		s.found = s.objectGrid.AppendAlong(s.found[:0], box, components.Vec{})
		for _, id := range s.found {
			forget(id)
		}
	}
}
