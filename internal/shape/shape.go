// Package shape knows the boxes that each kind of object is made of. They all
// share the object's own frame, because every leaf ends on a quarter turn.
package shape

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
)

const x, y, z = geom.AxisX, geom.AxisY, geom.AxisZ

// Shape is what decides an object's geometry.
type Shape struct {
	components.Placement
	Kind   components.Kind
	Double bool
}

// BarrierRule says how a barrier differs from its doorway.
type BarrierRule struct {
	Margin    components.Length // added on each side
	Thickness components.Length
}

// Box returns the object's own box, which for a door is its doorway.
func (s Shape) Box() geom.Box { return geom.Upright(s.At, s.Yaw, s.Size) }

// Across returns the axis of a door's thickness, for its leaves in one pose.
func (s Shape) Across(open bool) geom.Axis {
	switch {
	case s.Kind == components.KindHatch && !open:
		return y
	case open && s.Swings():
		return x
	}
	return z
}

// Swings reports whether the leaves turn about an upright hinge.
func (s Shape) Swings() bool {
	return s.Kind == components.KindDoor || s.Kind == components.KindShutter ||
		s.Kind == components.KindGate && s.Double
}

// Barrier returns the thin, oversized box that seals a closed door.
func (s Shape) Barrier(rule BarrierRule) geom.Box {
	doorway := s.Box()
	margin := geom.Half(2 * rule.Margin)
	barrier := doorway.Grown(margin, margin, margin)
	axis := s.Across(false)
	middle := (doorway.Min[axis] + doorway.Max[axis]) / 2
	barrier.Min[axis] = middle - geom.Half(rule.Thickness)
	barrier.Max[axis] = middle + geom.Half(rule.Thickness)
	return barrier
}

// Leaves returns a door's one or two leaves, open or closed.
func (s Shape) Leaves(open bool) (leaves [2]geom.Box, count int) {
	left := s.Box()
	if s.Double {
		left.Max[x] = 0
	}
	if open {
		left = s.opened(left)
	}
	if !s.Double {
		return [2]geom.Box{left}, 1
	}
	right := left
	right.Min[x], right.Max[x] = -left.Max[x], -left.Min[x]
	return [2]geom.Box{left, right}, 2
}

// opened takes the left leaf from its closed pose to its open one.
func (s Shape) opened(leaf geom.Box) geom.Box {
	width, height, thickness := leaf.Max[x]-leaf.Min[x], leaf.Max[y]-leaf.Min[y], leaf.Max[z]-leaf.Min[z]
	switch {
	case s.Swings():
		leaf.Max[x], leaf.Max[z] = leaf.Min[x]+thickness, leaf.Min[z]+width
	case s.Kind == components.KindGate:
		leaf.Min[y], leaf.Max[y] = height, 2*height
	case s.Kind == components.KindHatch:
		leaf.Max[y], leaf.Max[z] = thickness, leaf.Min[z]+height
	default:
		leaf.Min[x], leaf.Max[x] = leaf.Min[x]-width, leaf.Min[x]
	}
	return leaf
}

// Trigger returns the box of a trigger of this size.
func (s Shape) Trigger(size components.Vec) geom.Box { return geom.Upright(s.At, s.Yaw, size) }

// Reach bounds, loosely, how far from its position any solid of a door can be.
func (s Shape) Reach(rule BarrierRule) components.Length {
	return 2*(max(s.Size.X, s.Size.Y, s.Size.Z)+rule.Margin) + rule.Thickness
}

// AppendBounds appends boxes that cover everything that the object can ever occupy
// or sense, so that a door stays where it is in the grid when it changes.
func (s Shape) AppendBounds(dst []geom.AABB, rule BarrierRule, trigger components.Vec) []geom.AABB {
	var all geom.Box
	if all.SetUpright(s.At, s.Yaw, s.Size); trigger != (components.Vec{}) {
		all.Cover(new(s.Trigger(trigger)))
	}
	if s.Kind.IsDoor() {
		leaves, count := s.Leaves(true)
		all.Cover(&leaves[0])
		all.Cover(&leaves[count-1])
		all.Cover(new(s.Barrier(rule)))
	}
	return all.AppendPieces(dst)
}
