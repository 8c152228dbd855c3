package geom

import "github.com/latchkey/latchkey/components"

// Clearances are lower bounds in millimetres, cheap and never exact. They let a
// caller skip the exact tests for as long as a body has not gone that far.

// Stride returns at least the length of a step, and at most a fifth more.
func Stride(from, to components.Vec) int64 {
	d := between(from, to)
	x, z := abs(d.x), abs(d.z)
	return max(x, z) + min(x, z)/2 + abs(d.y) + 1
}

// Gaps returns how far a cylinder can move before it overlaps the solid: on the
// ground, whatever their heights, and up or down, wherever they stand. Only the second is exact.
func (s *Solid) Gaps(cylinder *Body) (ground, height int64) {
	x, z, doubt := s.beyondFaces(cylinder.At)
	return (max(x, z)-doubt)>>1 - int64(cylinder.Radius), s.heightGap(cylinder) >> 1
}

// Depth returns how far a cylinder can move and still overlap the solid.
func (s *Solid) Depth(cylinder *Body) int64 {
	x, z, doubt := s.beyondFaces(cylinder.At)
	return min(2*int64(cylinder.Radius)-max(x, z, x+z)-2*doubt, -s.heightGap(cylinder))>>1 - 1
}

// beyondFaces returns how far outside the nearer face a point is on each of the
// box's ground axes, and by how much that may be off, in half millimetres.
func (s *Solid) beyondFaces(at components.Vec) (x, z, doubt int64) {
	x, z, doubt = s.frame().halves(between(s.Origin, at))
	return max(int64(s.Min[AxisX])-x, x-int64(s.Max[AxisX])), max(int64(s.Min[AxisZ])-z, z-int64(s.Max[AxisZ])), doubt
}

// halves is local in half millimetres, give or take doubt, since an axis is within one part in 2^14 of its length.
func (f frame) halves(offset vector) (x, z, doubt int64) {
	const shift = 13 // axisScale is 2^14
	return (offset.x*f.cos - offset.z*f.sin) >> shift, (offset.x*f.sin + offset.z*f.cos) >> shift, (abs(offset.x)+abs(offset.z))>>shift + 2
}

// Beside reports whether a segment plainly stays beyond one of the solid's faces, by more than any joint's play.
func (s *Solid) Beside(from, to components.Vec) bool {
	const play = 2*int64(MaxPlay) + 2
	f := s.frame()
	fromX, fromZ, fromDoubt := f.halves(between(s.Origin, from))
	toX, toZ, toDoubt := f.halves(between(s.Origin, to))
	return max(
		int64(s.Min[AxisX])-max(fromX, toX), min(fromX, toX)-int64(s.Max[AxisX]),
		int64(s.Min[AxisZ])-max(fromZ, toZ), min(fromZ, toZ)-int64(s.Max[AxisZ]),
	) > max(fromDoubt, toDoubt)+play
}

// SurelyHides returns a bit for each of up to 64 points whose segment from the
// eye plainly passes through the solid's mid-plane, across its thinnest axis.
func (s *Solid) SurelyHides(eye components.Vec, points []components.Vec) (hidden uint64) {
	const tooFar = 1 << 15 // a doubt that keeps the products below within bounds
	across, u, v := AxisZ, AxisX, AxisY
	if s.side(u) < s.side(across) {
		across, u = u, across
	}
	if s.side(v) < s.side(across) {
		across, v = v, across
	}
	// Places are from the solid's centre, in quarter millimetres, as in frame.halves.
	f := s.frame()
	axes := [...]vector{AxisX: {f.cos, 0, -f.sin}, AxisY: {0, axisScale, 0}, AxisZ: {f.sin, 0, f.cos}}
	normal, alongU, alongV := axes[across], axes[u], axes[v]
	middle, middleU, middleV := s.twiceMiddle(across), s.twiceMiddle(u), s.twiceMiddle(v)
	thickness, sideU, sideV := min(tooFar, s.side(across)), s.side(u), s.side(v)

	d := between(s.Origin, eye)
	from, fromU, fromV, eyeDistance := normal.dot(d)>>12-middle, alongU.dot(d)>>12-middleU, alongV.dot(d)>>12-middleV, d.longest()
	for i, p := range points {
		d = between(s.Origin, p)
		to := normal.dot(d)>>12 - middle
		if from^to >= 0 {
			continue
		}
		before, after, doubt := abs(from), abs(to), max(eyeDistance, d.longest())>>11+4
		if doubt < thickness && abs(fromU*after+(alongU.dot(d)>>12-middleU)*before) < (sideU-doubt)*(before+after) &&
			abs(fromV*after+(alongV.dot(d)>>12-middleV)*before) < (sideV-doubt)*(before+after) {
			hidden |= 1 << (i & 63)
		}
	}
	return hidden
}

func (s *Solid) heightGap(body *Body) int64 {
	own, other := s.heights(), body.heights()
	return max(own.lo-other.hi, other.lo-own.hi)
}
