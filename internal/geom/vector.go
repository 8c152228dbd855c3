package geom

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/latchkey/latchkey/components"
)

// vector is an offset in millimetres, or a direction, with room for products.
type vector struct{ x, y, z int64 }

func vectorOf(v components.Vec) vector { return vector{int64(v.X), int64(v.Y), int64(v.Z)} }

func between(from, to components.Vec) vector { return vectorOf(to).sub(vectorOf(from)) }

func (v vector) vec() components.Vec {
	return components.Vec{
		X: saturated[components.Length](v.x),
		Y: saturated[components.Length](v.y),
		Z: saturated[components.Length](v.z),
	}
}

func (v vector) add(w vector) vector  { return vector{v.x + w.x, v.y + w.y, v.z + w.z} }
func (v vector) sub(w vector) vector  { return vector{v.x - w.x, v.y - w.y, v.z - w.z} }
func (v vector) times(k int64) vector { return vector{v.x * k, v.y * k, v.z * k} }
func (v vector) dot(w vector) int64   { return v.x*w.x + v.y*w.y + v.z*w.z }
func (v vector) isZero() bool         { return v == vector{} }
func (v vector) longest() int64       { return max(abs(v.x), abs(v.y), abs(v.z)) }

// shortened halves v until no component needs more than width bits, and says how often.
func (v vector) shortened(width int) (short vector, halvings int) {
	halvings = max(0, bits.Len64(uint64(v.longest()))-width)
	if halvings == 0 {
		return v, 0
	}
	halved := func(c int64) int64 { return (c + c>>63&(1<<halvings-1)) >> halvings } // toward zero
	return vector{halved(v.x), halved(v.y), halved(v.z)}, halvings
}

// length is |v|, rounded down and good to seven digits. IEEE 754 fixes the bits
// of a square root.
func (v vector) length() int64 {
	short, halvings := v.shortened(25)
	return int64(math.Sqrt(float64(short.dot(short)))) << halvings
}

// DistanceSquared returns |a-b|² in square millimetres. It is exact within the
// world and saturates far outside it.
func DistanceSquared(a, b components.Vec) uint64 {
	d := between(a, b)
	sum, first := bits.Add64(uint64(d.x*d.x), uint64(d.y*d.y), 0)
	sum, second := bits.Add64(sum, uint64(d.z*d.z), 0)
	return sum | -(first | second)
}

// CompareDistance returns the sign of |a-b| - d, exactly.
func CompareDistance(a, b components.Vec, d components.Length) int {
	if d < 0 {
		return 1
	}
	return cmp.Compare(DistanceSquared(a, b), uint64(d)*uint64(d))
}
