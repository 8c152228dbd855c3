// Package geom is the narrow phase: overlap tests, segment casts and the swept,
// sliding move, for upright boxes and cylinders.
//
// Every yes or no is exact and touching is not overlapping. Floats hold only
// integers below 2^53, so fusing a multiply and an add changes nothing; larger
// products use wide integers. Nothing allocates or keeps state, so every
// function is safe on any goroutine.
//
// # What box is meant
//
// A box's X axis is u = (cos, -sin) on the ground and its Z axis is (sin, cos),
// with the sine and cosine of its yaw rounded to 2^-14. They are exactly
// perpendicular and point within half an Angle step of the yaw, but |u| is not
// quite 2^14. So a point p lies at 2(p-Origin)·u along an axis, and a length of
// h half millimetres (an extent, or the radius of a cylinder tested against the
// box) measures h(2^28+u·u)/2^15 there, rounded toward zero. That is h|u| to one
// part in 10^9: the longest wall is right to a hundredth of a millimetre, and
// quarter turns are exact.
package geom

import (
	"math"

	"github.com/latchkey/latchkey/components"
)

// The limits within which every result is exact. Callers enforce them.
const (
	// MaxCoordinate bounds positions on each axis. A box's origin may stand up
	// to MaxSize beyond it.
	MaxCoordinate components.Length = 1_000_000 * components.Meter
	// MaxSize bounds each side of a box, which may reach twice as far from its
	// origin. The least side is 1 mm.
	MaxSize components.Length = 4096 * components.Meter
	// MaxRadius bounds a cylinder's radius. The least is 1 mm.
	MaxRadius components.Length = MaxSize / 2
)

// Half is a length in half millimetres, so that half of any size is exact.
type Half int32

// Axis is one of a box's own axes.
type Axis uint8

// The axes. AxisLeast stands for whichever a body penetrates least.
const (
	AxisX Axis = iota
	AxisY
	AxisZ
	AxisLeast
)

// Solid is a box that stops bodies and segments.
type Solid struct {
	Box
	// Across is the axis that the solid's mid-plane lies across.
	Across Axis
	// Part and Object say whose solid it is; this package does not read them.
	Part   components.Part
	Object components.ID

	cos, sin int16 // of the yaw, once prepared
}

// Prepare works out the axes of the solid's yaw, which every test would otherwise
// do for itself. They stay good for any other Box with that yaw.
func (s *Solid) Prepare() {
	f := frameOf(s.Yaw)
	s.cos, s.sin = int16(f.cos), int16(f.sin)
}

func (s *Solid) frame() frame {
	if s.cos|s.sin == 0 {
		return frameOf(s.Yaw)
	}
	return frame{int64(s.cos), int64(s.sin)}
}

func saturated[T ~int32](v int64) T { return T(max(-math.MaxInt32, min(math.MaxInt32, v))) }

func abs(v int64) int64 { return max(v, -v) }
