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
	const shift = 13 // axisScale is 2^14, and the results are halves
	f := s.frame()
	dx, dz := int64(at.X)-int64(s.Origin.X), int64(at.Z)-int64(s.Origin.Z)
	x, z = (dx*f.cos-dz*f.sin)>>shift, (dx*f.sin+dz*f.cos)>>shift
	// An axis is within one part in 2^14 of its length.
	return max(int64(s.Min[AxisX])-x, x-int64(s.Max[AxisX])), max(int64(s.Min[AxisZ])-z, z-int64(s.Max[AxisZ])), (abs(dx)+abs(dz))>>shift + 2
}

func (s *Solid) heightGap(body *Body) int64 {
	own, other := s.heights(), body.heights()
	return max(own.lo-other.hi, other.lo-own.hi)
}
