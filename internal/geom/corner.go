package geom

import "math"

// meetRounded refines the contact of a step with the slabs of a cylinder's
// obstacle. That is the union of the box grown along X, the box grown along Z,
// and a disc at each corner.
func (o *obstacle) meetRounded(step vector, outer contact) (first contact, hit bool) {
	for _, axis := range [...]Axis{AxisX, AxisZ} {
		if face := o.slabs[axis].grown(-o.radius); abs(face.gap(0)) > abs(o.slabs[axis].normal.dot(step)) {
			continue // the whole step is beyond the end of this face
		}
		slabs := [3]slab(o.slabs[:3])
		slabs[axis].span = slabs[axis].grown(-o.radius)
		enter, _, ok := clip(slabs[:], step)
		if !ok || enter.slab == int(axis) {
			continue // a disc covers each end that is not a face of the obstacle
		}
		if !outer.at.less(enter.at) {
			return enter, true
		}
		if !hit || enter.before(first) {
			first, hit = enter, true
		}
	}
	width, depth := o.slabs[AxisX].grown(-o.radius), o.slabs[AxisZ].grown(-o.radius)
	p := passage{radius: o.radius, dx: o.slabs[AxisX].normal.dot(step), dz: o.slabs[AxisZ].normal.dot(step)}
	for _, p.x = range [...]int64{width.lo, width.hi} {
		for _, p.z = range [...]int64{depth.lo, depth.hi} {
			if p.plainlyMisses() {
				continue
			}
			if enter, ok := o.meetDisc(&p, step); ok && (!hit || enter.before(first)) {
				first, hit = enter, true
			}
		}
	}
	return first, hit
}

// meetDisc returns where a step enters the disc about a corner. Whether
// it does is exact; when is irrational, and good to about 2^-50 of the step.
func (o *obstacle) meetDisc(p *passage, step vector) (contact, bool) {
	square := [3]slab(o.slabs[:3])
	square[AxisX].span, square[AxisZ].span = span{p.x, p.x}.grown(o.radius), span{p.z, p.z}.grown(o.radius)
	enter, leave, ok := clip(square[:], step)
	if !ok {
		return enter, false
	}
	switch {
	case p.insideAt(enter.at): // through the top or the bottom
		return enter, true
	case !p.nearingAt(enter.at), p.nearingAt(leave) && !p.insideAt(leave):
		return enter, false
	}
	at, ok := p.entry()
	if at.less(enter.at) {
		at = enter.at
	}
	return contact{at: at, slab: -1, onEdge: true}, ok
}

// passage is the step (dx, dz) past the disc about (x, z), in a frame's measure.
type passage struct{ x, z, radius, dx, dz int64 }

// plainlyMisses dismisses most discs without wide arithmetic: those that the
// step is outside of at the end where it is nearest.
func (p *passage) plainlyMisses() bool {
	switch {
	case abs(p.x) >= p.radius+abs(p.dx) || abs(p.z) >= p.radius+abs(p.dz):
		return true
	case !positiveDot(p.x, p.dx, p.z, p.dz):
		return !shorter(p.x, p.z, p.radius)
	}
	x, z := p.x-p.dx, p.z-p.dz
	return positiveDot(x, p.dx, z, p.dz) && !shorter(x, z, p.radius)
}

// passesBy reports whether the whole line of the step stays out of the disc, as it does after a slide has turned along it.
func (p *passage) passesBy() bool {
	return p.dx|p.dz != 0 && !products(p.x, p.dz, -p.z, p.dx).squared().less(product(p.radius, p.radius).mul(products(p.dx, p.dx, p.dz, p.dz)))
}

// offsetAt returns the offset from the disc's centre at t, times t.den.
func (p *passage) offsetAt(t ratio) (x, z wide) {
	return products(p.dx, t.num, -p.x, t.den), products(p.dz, t.num, -p.z, t.den)
}

func (p *passage) insideAt(t ratio) bool {
	if t.den == 1 { // an end of the step
		return shorter(p.dx*t.num-p.x, p.dz*t.num-p.z, p.radius)
	}
	x, z := p.offsetAt(t)
	return x.squared().less(product(p.radius, t.den).squared().sub(z.squared()))
}

func (p *passage) nearingAt(t ratio) bool {
	if t.den == 1 {
		return positiveDot(p.x-p.dx*t.num, p.dx, p.z-p.dz*t.num, p.dz)
	}
	x, z := p.offsetAt(t)
	return x.mul(product(p.dx, 1)).less(z.mul(product(p.dz, -1)))
}

// entry returns when the line of a step that nears the disc enters it, if it does.
func (p *passage) entry() (ratio, bool) {
	const den = 1 << 52
	radiusSquared := product(p.radius, p.radius)
	discriminant := radiusSquared.mul(products(p.dx, p.dx, p.dz, p.dz)).sub(products(p.x, p.dz, -p.z, p.dx).squared())
	if !(wide{}).less(discriminant) {
		return ratio{0, 1}, false
	}
	outside := products(p.x, p.x, p.z, p.z).sub(radiusSquared)
	if outside.negative() {
		return ratio{0, 1}, true
	}
	// This form of the root does not cancel, and has no product for a CPU to fuse.
	t := outside.float() / (products(p.x, p.dx, p.z, p.dz).float() + math.Sqrt(discriminant.float()))
	return ratio{int64(min(t, 1) * den), den}, true
}
