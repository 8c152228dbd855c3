package components

import (
	"fmt"
	"math"
	"strconv"
)

// Length is a distance or a coordinate in millimetres.
type Length int32

// Units of [Length].
const (
	Millimeter Length = 1
	Meter      Length = 1000
)

// notANumber stands for NaN in a Length or an Angle, so that the call that
// receives one can refuse it by name.
const notANumber = math.MinInt32

// LengthOf rounds metres to the nearest millimetre. NaN and values too large
// to hold give a Length that every call refuses.
func LengthOf(meters float64) Length {
	if math.IsNaN(meters) {
		return notANumber
	}
	return Length(max(-math.MaxInt32, min(math.MaxInt32, math.Round(meters*float64(Meter)))))
}

// Meters returns the length in metres.
func (l Length) Meters() float64 { return float64(l) / float64(Meter) }

// String returns the length in metres, such as "1.2 m".
func (l Length) String() string {
	switch l {
	case notANumber:
		return "NaN"
	case math.MaxInt32:
		return "over 2147483 m"
	case -math.MaxInt32:
		return "under -2147483 m"
	}
	return strconv.FormatFloat(l.Meters(), 'f', -1, 64) + " m"
}

// Vec is a point or a size. X and Z are the ground and Y is up.
type Vec struct{ X, Y, Z Length }

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// String returns the three lengths in metres.
func (v Vec) String() string { return fmt.Sprintf("(%v, %v, %v)", v.X, v.Y, v.Z) }

// Angle is a yaw about Y in 65,536ths of a turn, so quarter turns are exact.
// A quarter turn takes local +Z to world +X. Whole turns make no difference.
type Angle int32

// Units of [Angle].
const (
	QuarterTurn Angle = 1 << 14
	FullTurn    Angle = 1 << 16
)

// AngleOf rounds degrees to the nearest Angle. NaN and the infinities give an
// Angle that every call refuses.
func AngleOf(degrees float64) Angle {
	if math.IsNaN(degrees) || math.IsInf(degrees, 0) {
		return notANumber
	}
	return Angle(math.Round(math.Mod(degrees, 360) / 360 * float64(FullTurn))).Normalized()
}

// Valid reports whether the angle came from a finite number.
func (a Angle) Valid() bool { return a != notANumber }

// Normalized returns the same direction, from 0 up to but excluding [FullTurn].
func (a Angle) Normalized() Angle { return a & (FullTurn - 1) }

// Degrees returns the angle in degrees.
func (a Angle) Degrees() float64 { return float64(a) * 360 / float64(FullTurn) }

// Tick is a moment of the simulation. Tick 0 is the loaded state.
type Tick int64

// Ticks is a span of time in ticks.
type Ticks int32

// After returns the tick that comes span after t.
func (t Tick) After(span Ticks) Tick { return t + Tick(span) }
