package geom

import (
	"math"
	"math/big"
)

// The oracle works on corners in world space, in exact fractions, from the
// package comment's definition of a box. It shares no code with the package.

type (
	rat   = *big.Rat
	point struct{ x, z rat }
)

func whole[T ~int32 | ~int64 | ~int](n T) rat { return big.NewRat(int64(n), 1) }

func add(a, b rat) rat    { return new(big.Rat).Add(a, b) }
func sub(a, b rat) rat    { return new(big.Rat).Sub(a, b) }
func mul(a, b rat) rat    { return new(big.Rat).Mul(a, b) }
func quo(a, b rat) rat    { return new(big.Rat).Quo(a, b) }
func below(a, b rat) bool { return a.Cmp(b) < 0 }

func least(a, b rat) rat {
	if below(b, a) {
		return b
	}
	return a
}

func most(a, b rat) rat {
	if below(a, b) {
		return b
	}
	return a
}

func ground(p vec) point            { return point{whole(p.X), whole(p.Z)} }
func (p point) plus(q point) point  { return point{add(p.x, q.x), add(p.z, q.z)} }
func (p point) minus(q point) point { return point{sub(p.x, q.x), sub(p.z, q.z)} }
func (p point) times(k rat) point   { return point{mul(p.x, k), mul(p.z, k)} }
func (p point) dot(q point) rat     { return add(mul(p.x, q.x), mul(p.z, q.z)) }
func (p point) cross(q point) rat   { return sub(mul(p.x, q.z), mul(p.z, q.x)) }

func trueSinCos(yaw angle) (sin, cos float64) { return math.Sincos(float64(yaw) * math.Pi / 32768) }

func oracleAxes(yaw angle) (u, w point, norm int64) {
	sin, cos := trueSinCos(yaw)
	s, c := int64(math.Round(sin*16384)), int64(math.Round(cos*16384))
	return point{whole(c), whole(-s)}, point{whole(s), whole(c)}, s*s + c*c
}

func oracleMeasure(h Half, norm int64) rat { return whole(int64(h) * (1<<28 + norm) / (1 << 15)) }

// outline returns the corners, with the inside on the left of each edge.
func outline(b Box) []point {
	u, w, norm := oracleAxes(b.Yaw)
	corner := func(x, z Half) point {
		offset := u.times(oracleMeasure(x, norm)).plus(w.times(oracleMeasure(z, norm)))
		return ground(b.Origin).plus(offset.times(big.NewRat(1, 2*norm)))
	}
	return []point{corner(b.Min[0], b.Min[2]), corner(b.Max[0], b.Min[2]), corner(b.Max[0], b.Max[2]), corner(b.Min[0], b.Max[2])}
}

func levels(b Box) (bottom, top rat) {
	return add(whole(b.Origin.Y), big.NewRat(int64(b.Min[1]), 2)), add(whole(b.Origin.Y), big.NewRat(int64(b.Max[1]), 2))
}

// window is an open range of times, narrowed by conditions that are linear in time.
type window struct{ from, to rat }

func wholeStep() window { return window{whole(0), whole(1)} }

func (w window) open() bool { return below(w.from, w.to) }

// wherePositive narrows w to where a value that runs from start to end is positive.
func (w window) wherePositive(start, end rat) window {
	switch rate := sub(end, start); {
	case rate.Sign() > 0:
		w.from = most(w.from, quo(start, sub(start, end)))
	case rate.Sign() < 0:
		w.to = least(w.to, quo(start, sub(start, end)))
	case start.Sign() <= 0:
		w.to = whole(-1)
	}
	return w
}

func (w window) withinOutline(corners []point, from, to point) window {
	for i, corner := range corners {
		edge := corners[(i+1)%len(corners)].minus(corner)
		w = w.wherePositive(edge.cross(from.minus(corner)), edge.cross(to.minus(corner)))
	}
	return w
}

func levelWith(b Box, from, to vec, height length) window {
	bottom, top := levels(b)
	bottom = sub(bottom, whole(height))
	return wholeStep().
		wherePositive(sub(whole(from.Y), bottom), sub(whole(to.Y), bottom)).
		wherePositive(sub(top, whole(from.Y)), sub(top, whole(to.Y)))
}

func oracleCast(from, to vec, b Box) (at rat, hit bool) {
	w := nudgedThrough(from, to, b, point{whole(0), whole(0)})
	return w.from, w.open()
}

// nudgedThrough returns the part of a segment that is in a box, once moved a
// little on the ground and, if it is level, a hair upward.
func nudgedThrough(from, to vec, b Box, by point) window {
	bottom, top := levels(b)
	fromY, toY := whole(from.Y), whole(to.Y)
	if from.Y == to.Y {
		fromY, toY = add(fromY, tiny(8)), add(toY, tiny(8))
	}
	return wholeStep().wherePositive(sub(fromY, bottom), sub(toY, bottom)).wherePositive(sub(top, fromY), sub(top, toY)).
		withinOutline(outline(b), ground(from).plus(by), ground(to).plus(by))
}

func squaredToSegment(p, a, b point) rat {
	if along := b.minus(a); along.dot(along).Sign() > 0 {
		t := quo(p.minus(a).dot(along), along.dot(along))
		a = a.plus(along.times(most(whole(0), least(whole(1), t))))
	}
	return p.minus(a).dot(p.minus(a))
}

// squaredToOutline is the squared distance between a segment and a filled outline.
func squaredToOutline(from, to point, corners []point) rat {
	if wholeStep().withinOutline(corners, from, to).open() {
		return whole(0)
	}
	best := squaredToSegment(corners[0], from, to)
	for i, corner := range corners {
		next := corners[(i+1)%len(corners)]
		best = least(best, squaredToSegment(next, from, to))
		best = least(best, least(squaredToSegment(from, corner, next), squaredToSegment(to, corner, next)))
	}
	return best
}

// apart reports whether two convex hulls lie on either side of a line along one of the directions.
func apart(a, b, directions []point) bool {
	extent := func(points []point, direction point) (lo, hi rat) {
		lo = direction.cross(points[0])
		hi = lo
		for _, p := range points[1:] {
			at := direction.cross(p)
			lo, hi = least(lo, at), most(hi, at)
		}
		return lo, hi
	}
	for _, direction := range directions {
		aLo, aHi := extent(a, direction)
		bLo, bHi := extent(b, direction)
		if direction.dot(direction).Sign() > 0 && (!below(bLo, aHi) || !below(aLo, bHi)) {
			return true
		}
	}
	return false
}

func hullMeets(hull []point, yaw angle, b Box, along point) bool {
	u, w, _ := oracleAxes(yaw)
	otherU, otherW, _ := oracleAxes(b.Yaw)
	return !apart(hull, outline(b), []point{u, w, otherU, otherW, along})
}

func oracleBoxes(a, b Box) bool {
	aBottom, aTop := levels(a)
	bBottom, bTop := levels(b)
	return below(aBottom, bTop) && below(bBottom, aTop) && hullMeets(outline(a), a.Yaw, b, ground(vec{}))
}

func oracleSphere(b Box, centre vec, radius length) bool {
	bottom, top := levels(b)
	y := sub(whole(centre.Y), most(bottom, least(top, whole(centre.Y))))
	return below(add(mul(y, y), squaredToOutline(ground(centre), ground(centre), outline(b))), mul(whole(radius), whole(radius)))
}

// oracleSweep reports whether the body overlaps the box anywhere on its way to to.
func oracleSweep(body Body, to vec, b Box) bool {
	w := levelWith(b, body.At, to, body.Size.Y)
	if !w.open() {
		return false
	}
	step := ground(to).minus(ground(body.At))
	first, last := step.times(w.from), step.times(w.to)
	if body.Radius > 0 {
		_, _, norm := oracleAxes(b.Yaw)
		r := oracleMeasure(2*Half(body.Radius), norm)
		return below(squaredToOutline(ground(body.At).plus(first), ground(body.At).plus(last), outline(b)), quo(mul(r, r), whole(4*norm)))
	}
	var hull []point
	for _, corner := range outline(Upright(body.At, body.Yaw, body.Size)) {
		hull = append(hull, corner.plus(first), corner.plus(last))
	}
	return hullMeets(hull, body.Yaw, b, step)
}

// oracleSide is proportional to the signed distance of the body's centre from a mid-plane.
func oracleSide(body Body, b Box, across Axis) rat {
	if across == AxisY {
		bottom, top := levels(b)
		return sub(whole(2*int64(body.At.Y)+int64(body.Size.Y)), add(bottom, top))
	}
	axis, w, _ := oracleAxes(b.Yaw)
	if across == AxisZ {
		axis = w
	}
	corners := outline(b)
	return ground(body.At).times(whole(2)).minus(corners[0].plus(corners[2])).dot(axis)
}
