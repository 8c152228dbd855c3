package referee

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
)

// solid is a box that stops moves and shots.
type solid struct {
	volume
	of     *object
	across geom.Axis // its thickness; AxisLeast for a wall
}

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

// leaves gives each pose by its corners, in half millimetres: half of a size is then the size itself.
func (o *object) leaves(open bool) []volume {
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
		return []volume{left}
	}
	lo[x], hi[x] = -hi[x], -lo[x]
	right.Min, right.Max = lo, hi
	return []volume{left, right}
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
		return append(dst, solid{o.box(), o, geom.AxisLeast})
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
	switch {
	case o.Colliders:
		for _, leaf := range o.leaves(o.Open) {
			dst = append(dst, solid{leaf, o, across})
		}
	case !o.Open && o.Mount.Vehicle != 0:
		dst = append(dst, solid{o.box(), o, across})
	}
	if o.barred() {
		dst = append(dst, solid{r.barrier(o), o, across})
	}
	return dst
}
