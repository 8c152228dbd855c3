package geom

import (
	"math"

	"github.com/latchkey/latchkey/components"
)

// AABB is a closed box on the world's axes, for the broad phase.
type AABB struct{ Min, Max components.Vec }

// Column returns everything above and below the rectangle.
func (r Rect) Column() AABB { return r.between(-math.MaxInt32, math.MaxInt32) }

func (r Rect) between(bottom, top components.Length) AABB {
	return AABB{components.Vec{X: r.MinX, Y: bottom, Z: r.MinZ}, components.Vec{X: r.MaxX, Y: top, Z: r.MaxZ}}
}

// Cube returns the box that reaches r from at, under the same limit as [Around].
func Cube(at components.Vec, r components.Length) AABB { return AABB{at, at}.Grown(r) }

// Enclosing returns the least box that holds some points.
func Enclosing(first components.Vec, rest []components.Vec) AABB {
	lo, hi := first, first
	for _, p := range rest {
		lo = components.Vec{X: min(lo.X, p.X), Y: min(lo.Y, p.Y), Z: min(lo.Z, p.Z)}
		hi = components.Vec{X: max(hi.X, p.X), Y: max(hi.Y, p.Y), Z: max(hi.Z, p.Z)}
	}
	return AABB{lo, hi}
}

// AABB is [Box.Bounds] with the box's heights.
func (b Box) AABB() (a AABB) {
	b.bound(&a)
	return a
}

func (b *Box) bound(a *AABB) {
	ground, heights := b.bounds(), b.heights()
	a.Min.X, a.Min.Y, a.Min.Z = ground.MinX, components.Length(heights.lo>>1), ground.MinZ
	a.Max.X, a.Max.Y, a.Max.Z = ground.MaxX, components.Length(-(-heights.hi >> 1)), ground.MaxZ
}

// AABB is [Body.Bounds] with the body's heights.
func (b Body) AABB() AABB { return b.Bounds().between(b.At.Y, b.At.Y+b.Size.Y) }

// Grown returns the box with a margin on each side, under the same limit as [Around].
func (a AABB) Grown(margin components.Length) AABB {
	by := components.Vec{X: margin, Y: margin, Z: margin}
	return AABB{a.Min.Sub(by), a.Max.Add(by)}
}

// Swept returns all that the box covers as it travels by an offset within the world.
func (a AABB) Swept(by components.Vec) AABB {
	return AABB{
		a.Min.Add(components.Vec{X: min(by.X, 0), Y: min(by.Y, 0), Z: min(by.Z, 0)}),
		a.Max.Add(components.Vec{X: max(by.X, 0), Y: max(by.Y, 0), Z: max(by.Z, 0)}),
	}
}

// Meets reports whether the boxes share a point, if only on a face.
func (a AABB) Meets(b AABB) bool {
	return a.Min.X <= b.Max.X && b.Min.X <= a.Max.X && a.Min.Z <= b.Max.Z && b.Min.Z <= a.Max.Z && a.Min.Y <= b.Max.Y && b.Min.Y <= a.Max.Y
}

// Room returns how far a box inside this one can move in any direction and stay
// inside. It is negative if the box is not inside. Both must be near the world.
func (a AABB) Room(inner AABB) components.Length {
	below, above := inner.Min.Sub(a.Min), a.Max.Sub(inner.Max)
	return min(below.X, below.Y, below.Z, above.X, above.Y, above.Z)
}

// AppendPieces appends boxes that together hold this one. A long box is cut
// across, so that the pieces of one at an odd yaw leave out most of its [Box.AABB].
func (b *Box) AppendPieces(dst []AABB) []AABB {
	const shortest = 2 * 24 * int64(components.Meter)
	x, y, z := b.side(AxisX), b.side(AxisY), b.side(AxisZ)
	longest := max(x, y, z)
	length := max(shortest, x+y+z-longest-min(x, y, z))
	if longest < 2*length {
		dst = append(dst, AABB{})
		b.bound(&dst[len(dst)-1])
		return dst
	}
	axis := AxisX
	for b.side(axis) != longest {
		axis++
	}
	piece, start, count := *b, int64(b.Min[axis]), longest/length+1
	for i := range count {
		piece.Min[axis], piece.Max[axis] = Half(start+longest*i/count), Half(start+longest*(i+1)/count)
		dst = append(dst, piece.AABB())
	}
	return dst
}
