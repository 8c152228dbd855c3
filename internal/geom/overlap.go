package geom

import (
	"sort"

	"github.com/solarlune/resolv"

	"github.com/latchkey/latchkey/components"
)

// span is a shape's extent along one axis. Both ends are below 2^52.
type span struct{ lo, hi int64 }

func (s span) projection() resolv.Projection {
	return resolv.Projection{Min: float64(s.lo), Max: float64(s.hi)}
}

func (s span) overlaps(other span) bool { return s.projection().IsOverlapping(other.projection()) }

func (s span) length() int64 { return s.hi - s.lo }

func (s span) shifted(by int64) span { return span{s.lo + by, s.hi + by} }

func (s span) grown(by int64) span { return span{s.lo - by, s.hi + by} }

// gap returns how far v lies beyond the span: negative below it, zero within.
func (s span) gap(v int64) int64 { return v - max(s.lo, min(s.hi, v)) }

// Overlaps reports whether the boxes share more than surface. A flat box
// overlaps what it cuts through.
func (b Box) Overlaps(other Box) bool {
	if !b.heights().overlaps(other.heights()) {
		return false
	}
	if d := between(b.Origin, other.Origin); max(abs(d.x), abs(d.z)) > b.reach()+other.reach() {
		return false
	}
	f, otherFrame := frameOf(b.Yaw), frameOf(other.Yaw)
	return !b.separates(f, &other, otherFrame) && (b.squareTo(&other) || !other.separates(otherFrame, &b, f))
}

// Seen returns a box on the axes of another that holds this one, with at most
// a few millimetres and a part in 8,000 of its distance to spare.
func (b Box) Seen(from Box) Box {
	x, z := b.shadow(frameOf(b.Yaw), from.Origin, frameOf(from.Yaw))
	heights := b.heights().shifted(-2 * int64(from.Origin.Y))
	from.Min[AxisY], from.Max[AxisY] = saturated[Half](heights.lo), saturated[Half](heights.hi)
	halves := func(s span) (lo, hi Half) {
		return saturated[Half](s.lo/axisScale - abs(s.lo)>>27 - 2), saturated[Half](s.hi/axisScale + abs(s.hi)>>27 + 2)
	}
	from.Min[AxisX], from.Max[AxisX] = halves(x)
	from.Min[AxisZ], from.Max[AxisZ] = halves(z)
	return from
}

// ShrunkTo returns the least part of the box, on its own axes, that holds all
// that it shares with another, which it must overlap.
func (b Box) ShrunkTo(other Box) Box {
	for axis := range b.Min {
		overlaps := func(lo, hi Half) bool {
			slice := b
			slice.Min[axis], slice.Max[axis] = lo, hi
			return slice.Overlaps(other)
		}
		lo, hi, side := b.Min[axis], b.Max[axis], int(b.side(Axis(axis)))
		b.Min[axis] += Half(sort.Search(side-1, func(i int) bool { return overlaps(lo, lo+Half(i)+1) }))
		b.Max[axis] -= Half(sort.Search(side-1, func(i int) bool { return overlaps(hi-Half(i)-1, hi) }))
	}
	return b
}

// squareTo reports whether the boxes have the same axes, in some order.
func (b *Box) squareTo(other *Box) bool { return (b.Yaw-other.Yaw)%components.QuarterTurn == 0 }

// separates reports whether one of b's ground axes separates it from other.
func (b *Box) separates(f frame, other *Box, otherFrame frame) bool {
	x, z := b.footprint(f)
	shadowX, shadowZ := other.shadow(otherFrame, b.Origin, f)
	return !x.overlaps(shadowX) || !z.overlaps(shadowZ)
}

// shadow projects the box, whose frame is own, on the axes of the frame onto at
// origin. Rounding outward keeps a strict comparison with any integer exact.
func (b *Box) shadow(own frame, origin components.Vec, onto frame) (x, z span) {
	width, depth := b.footprint(own)
	cos, sin := own.cos*onto.cos+own.sin*onto.sin, own.sin*onto.cos-own.cos*onto.sin
	atX, atZ := onto.local(between(origin, b.Origin))
	return project(width, cos, depth, sin, own.norm()).shifted(atX),
		project(width, -sin, depth, cos, own.norm()).shifted(atZ)
}

// project returns the range of (a×p + b×q)/norm over both spans, rounded outward.
func project(a span, p int64, b span, q, norm int64) span {
	if p < 0 {
		a, p = span{-a.hi, -a.lo}, -p
	}
	if q < 0 {
		b, q = span{-b.hi, -b.lo}, -q
	}
	switch {
	case p == norm && q == 0:
		return a
	case q == norm && p == 0:
		return b
	}
	return span{-products(-a.lo, p, -b.lo, q).divCeil(norm), products(a.hi, p, b.hi, q).divCeil(norm)}
}

// OverlapsSphere reports whether the box comes nearer to centre than radius.
func (b Box) OverlapsSphere(centre components.Vec, radius components.Length) bool {
	y, r := abs(b.heights().gap(2*int64(centre.Y))), 2*int64(radius)
	if y >= r {
		return false
	}
	f := frameOf(b.Yaw)
	x, z := b.groundGap(f, centre)
	return products(x, x, z, z).less(product(r-y, (r+y)*f.norm()))
}

// groundGap returns the offset of a point from the nearest of the box's
// footprint, in the measure of f, its own frame.
func (b *Box) groundGap(f frame, point components.Vec) (x, z int64) {
	width, depth := b.footprint(f)
	x, z = f.local(between(b.Origin, point))
	return width.gap(x), depth.gap(z)
}

// shorter reports whether the vector (x, z) is shorter than length.
func shorter(x, z, length int64) bool {
	const exactInFloats = 1 << 26
	switch {
	case abs(x) >= length || abs(z) >= length:
		return false
	case length <= exactInFloats:
		return resolv.Vector{X: float64(x), Y: float64(z)}.MagnitudeSquared() < float64(length*length)
	}
	return products(x, x, z, z).less(product(length, length))
}
