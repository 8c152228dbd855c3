package geom

import "github.com/latchkey/latchkey/components"

// obstacle is a box as a body sees it: the steps that would leave the two
// overlapping. That is the box grown by the body, an intersection of slabs.
type obstacle struct {
	// slabs holds the box's axes, indexed by Axis, then those of a box body that
	// is not square to it.
	slabs [5]slab
	count int
	frame frame
	// radius rounds the upright edges, for a cylinder. It is in the frame's measure.
	radius int64
}

// aroundPoint sets o to a box, whose frame is f, as a point sees it.
func (o *obstacle) aroundPoint(point components.Vec, box *Box, f frame) {
	o.count, o.frame, o.radius = 3, f, 0
	normalX, normalZ := o.frame.normals()
	width, depth := box.footprint(o.frame)
	x, z := o.frame.local(between(point, box.Origin))
	o.slabs[AxisX].normal, o.slabs[AxisX].span = normalX, width.shifted(x)
	o.slabs[AxisY].normal, o.slabs[AxisY].span = vector{y: 2}, box.heights().shifted(-2*int64(point.Y))
	o.slabs[AxisZ].normal, o.slabs[AxisZ].span = normalZ, depth.shifted(z)
}

// around sets o to the box as the body sees it.
func (o *obstacle) around(body *Body, box *Box, f frame) {
	o.aroundPoint(body.At, box, f)
	x, z := &o.slabs[AxisX], &o.slabs[AxisZ]
	o.slabs[AxisY].lo -= 2 * int64(body.Size.Y)
	if body.Radius > 0 {
		o.radius = o.frame.measure(2 * int64(body.Radius))
		x.span, z.span = x.grown(o.radius), z.grown(o.radius)
		return
	}
	// A body is symmetric about At, so one end of each of its spans says it all.
	hull, hullFrame := body.box(), frameOf(body.Yaw)
	shadowX, shadowZ := hull.shadow(hullFrame, body.At, o.frame)
	x.span, z.span = x.grown(shadowX.hi), z.grown(shadowZ.hi)
	if hull.squareTo(box) {
		return
	}
	normalX, normalZ := hullFrame.normals()
	width, depth := hull.footprint(hullFrame)
	shadowX, shadowZ = box.shadow(o.frame, body.At, hullFrame)
	o.slabs[3], o.slabs[4] = slab{normalX, shadowX.grown(width.hi)}, slab{normalZ, shadowZ.grown(depth.hi)}
	o.count = 5
}

// holds reports whether the body overlaps the box where it stands.
func (o *obstacle) holds() bool {
	for i := range o.count {
		if s := &o.slabs[i]; s.lo >= 0 || s.hi <= 0 {
			return false
		}
	}
	x, z := o.groundGap()
	return o.radius == 0 || shorter(x, z, o.radius)
}

// groundGap returns the offset of a cylinder's axis from the nearest of the
// box's footprint, in the frame's measure.
func (o *obstacle) groundGap() (x, z int64) {
	return o.slabs[AxisX].grown(-o.radius).gap(0), o.slabs[AxisZ].grown(-o.radius).gap(0)
}

// meet returns where a step from outside first enters the obstacle.
func (o *obstacle) meet(step vector) (contact, bool) {
	enter, _, ok := clip(o.slabs[:o.count], step)
	if !ok || o.radius == 0 {
		return enter, ok
	}
	return o.meetRounded(step, enter)
}

// ownSide returns the direction away from the mid-plane of a box that holds the body.
func (o *obstacle) ownSide(box *Box, across Axis) vector {
	if across >= AxisLeast {
		across = AxisZ
		for _, axis := range [...]Axis{AxisX, AxisY} {
			// Of two axes penetrated equally, the thinner is the one to keep shut.
			deeper := o.penetration(axis) - o.penetration(across)
			if deeper < 0 || deeper == 0 && box.side(axis) < box.side(across) {
				across = axis
			}
		}
	}
	normal, _ := o.slabs[across].exit()
	return normal
}

// penetration is in the frame's measure.
func (o *obstacle) penetration(axis Axis) int64 {
	_, depth := o.slabs[axis].exit()
	if axis == AxisY {
		return o.frame.measure(depth)
	}
	return depth
}

// surface returns the outward normal of a plane to slide on, for a body that
// has stopped at the obstacle after a step that entered it through slab.
func (o *obstacle) surface(slab int, step vector) vector {
	if slab >= 0 {
		normal := o.slabs[slab].normal
		if normal.dot(step) > 0 {
			return normal.times(-1)
		}
		return normal
	}
	// At a rounded corner, the tangent where the body really stands clears the box.
	x, z := o.groundGap()
	gap, _ := vector{x, 0, z}.shortened(40)
	normal, _ := o.slabs[AxisX].normal.times(gap.x).add(o.slabs[AxisZ].normal.times(gap.z)).shortened(normalBits)
	return normal
}
