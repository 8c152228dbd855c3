package referee

import (
	"math"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
)

// solid is a box that stops moves and shots.
type solid struct {
	volume
	of     *object
	across geom.Axis // its thickness; AxisLeast for a wall
	// outer is as much as may be solid. It is more than the volume only for a
	// trimmed barrier, since the rules leave open where in a wall that ends.
	outer volume
}

func solidOf(v volume, o *object, across geom.Axis) solid { return solid{v, o, across, v} }

func (o *object) box() volume { return upright(o.At, o.Yaw, o.Size) }

func (a *actor) volume() volume {
	v := upright(a.At, a.Yaw, a.Size)
	if v.radius = a.Radius; v.radius > 0 {
		v.Yaw = 0
	}
	return v
}

func (o *object) swings() bool {
	return o.Kind == components.KindDoor || o.Kind == components.KindShutter || o.Kind == components.KindGate && o.Double
}

// appendLeaves gives each pose by its corners, in half millimetres: half of a size is then the size itself.
func (o *object) appendLeaves(dst []volume, open bool) []volume {
	w, h, t := geom.Half(o.Size.X), geom.Half(o.Size.Y), geom.Half(o.Size.Z)
	span := either(o.Double, w, 2*w)
	lo, hi := [3]geom.Half{-w, 0, -t}, [3]geom.Half{span - w, 2 * h, t}
	switch {
	case !open:
	case o.swings():
		hi = [3]geom.Half{2*t - w, 2 * h, span - t}
	case o.Kind == components.KindGate:
		lo[y], hi[y] = 2*h, 4*h
	case o.Kind == components.KindHatch:
		hi[y], hi[z] = 2*t, 2*h-t
	default:
		lo[x], hi[x] = -w-span, -w
	}
	left, right := o.box(), o.box()
	left.Min, left.Max = lo, hi
	if !o.Double {
		return append(dst, left)
	}
	lo[x], hi[x] = -hi[x], -lo[x]
	right.Min, right.Max = lo, hi
	return append(dst, left, right)
}

func (r *Referee) barrier(o *object) volume {
	b, thickness := o.box().grown(r.rules.Barrier.Margin), geom.Half(r.rules.Barrier.Thickness)
	if o.Kind == components.KindHatch {
		b.Min[y], b.Max[y] = geom.Half(o.Size.Y)-thickness, geom.Half(o.Size.Y)+thickness
	} else {
		b.Min[z], b.Max[z] = -thickness, thickness
	}
	return b
}

func (r *Referee) appendSolids(dst []solid, o *object) []solid {
	if o.Kind == components.KindWall {
		return append(dst, solidOf(o.box(), o, geom.AxisLeast))
	}
	across := z
	switch {
	case !o.Kind.IsDoor():
		return dst
	case o.Kind == components.KindHatch && !o.Open:
		across = y
	case o.swings() && o.Open:
		across = x
	}
	if o.Colliders {
		for _, leaf := range o.appendLeaves(make([]volume, 0, 2), o.Open) {
			dst = append(dst, solidOf(leaf, o, across))
		}
	}
	switch across = either(o.Kind == components.KindHatch, y, z); {
	case o.barred():
		if o.trimmed.of == nil {
			o.trimmed = r.trimmed(solidOf(r.barrier(o), o, across))
		}
		dst = append(dst, o.trimmed)
	case o.sealed() && (o.Open || !o.Colliders):
		dst = append(dst, solidOf(o.box(), o, across))
	}
	return dst
}

// trims reports whether the object counts as a wall to a door's barrier. A hatch is part of a floor.
func (o *object) trims(door *object) bool {
	return o.Mount.Vehicle == 0 && (o.Kind == components.KindWall || o.Kind == components.KindHatch && door.Kind != components.KindHatch)
}

// retrim follows a change to the walls or the rules.
func (r *Referee) retrim() {
	for _, o := range r.objects {
		o.trimmed, o.pieces = solid{}, nil
	}
}

// trimmed ends each margin of a barrier somewhere within a wall that it would pass right through.
func (r *Referee) trimmed(barrier solid) solid {
	const doubt = 20 // millimetres by which a wall may miss an edge and still count as along it
	doorway, whole := barrier.of.box(), barrier.volume
	for _, o := range r.objects {
		if !r.rules.TrimBarriers || !o.trims(barrier.of) || !whole.grown(doubt).overlaps(o.box()) {
			continue
		}
		wall := o.box()
		p, square := pairOf(&wall, &doorway), (wall.Yaw-doorway.Yaw)%components.QuarterTurn == 0
		for out := x; out <= z; out++ {
			if out == barrier.across {
				continue
			}
			along := x + y + z - out - barrier.across
			spans := p.on[along].reach-math.Abs(p.on[along].centres) > 2*p.box.half[along]+p.margin
			lies := square && spans && math.Abs(p.on[barrier.across].centres)+p.margin < p.body.extent(p.box.axes[barrier.across])
			for _, sign := range [...]float64{-1, 1} {
				// The wall's two faces, measured outward from the edge.
				centre, half := sign*p.on[out].centres-p.box.half[out], p.body.extent(p.box.axes[out])
				near, far, margin := centre-half, centre+half, float64(r.rules.Barrier.Margin)
				if far < -doubt-p.margin || far > margin+p.margin && (square || out == y) {
					continue
				}
				barrier.cut(&doorway, out, sign, near-p.margin)
				if lies && far > 0 && far < margin-p.margin {
					barrier.outer.cut(&doorway, out, sign, far+p.margin)
				}
			}
		}
	}
	return barrier
}

// cut ends the volume at most so far outside one side of a doorway.
func (v *volume) cut(doorway *volume, axis geom.Axis, sign, outside float64) {
	if by := geom.Half(2 * max(0, outside)); sign > 0 {
		v.Max[axis] = min(v.Max[axis], doorway.Max[axis]+by)
	} else {
		v.Min[axis] = max(v.Min[axis], doorway.Min[axis]-by)
	}
}
