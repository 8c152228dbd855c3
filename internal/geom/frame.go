package geom

import "github.com/latchkey/latchkey/components"

const (
	axisScale = 1 << 14
	// perMillimetre is a millimetre in a frame's measure, at a quarter turn.
	perMillimetre = 2 * axisScale
)

// frame is the pair of ground axes of a yaw, scaled by axisScale.
type frame struct{ cos, sin int64 }

func frameOf(yaw components.Angle) frame {
	const quarter = components.QuarterTurn
	f := frame{cos: axisScale}
	if rest := yaw & (quarter - 1); rest > quarter/2 {
		f.sin, f.cos = cosSin(quarter - rest)
	} else if rest != 0 {
		f.cos, f.sin = cosSin(rest)
	}
	if yaw&quarter != 0 {
		f = frame{-f.sin, f.cos}
	}
	if yaw&(2*quarter) != 0 {
		f = frame{-f.cos, -f.sin}
	}
	return f
}

// cosSin sums the Taylor series in fixed point. Up to an eighth of a turn both
// results are correctly rounded.
func cosSin(angle components.Angle) (cos, sin int64) {
	const (
		point = 31
		one   = 1 << point
		pi    = 0x3243F6A8885A // π × 2^44
		unit  = one / axisScale
	)
	x := uint64(angle) * pi >> (44 + 15 - point)
	xx := x * x >> point
	c := one/40320 - xx*(one/3628800)>>point
	s := one/5040 - xx*(one/362880)>>point
	c = one/720 - xx*c>>point
	s = one/120 - xx*s>>point
	c = one/24 - xx*c>>point
	s = one/6 - xx*s>>point
	c = one/2 - xx*c>>point
	s = one - xx*s>>point
	c = one - xx*c>>point
	s = x * s >> point
	return int64((c + unit/2) / unit), int64((s + unit/2) / unit)
}

// norm is the squared length of either axis.
func (f frame) norm() int64 { return f.cos*f.cos + f.sin*f.sin }

// measure converts half millimetres to the frame's measure.
func (f frame) measure(halves int64) int64 {
	return halves * (axisScale*axisScale + f.norm()) / (2 * axisScale)
}

// local returns where a world offset lies along the frame's axes, in its measure.
func (f frame) local(offset vector) (x, z int64) {
	return 2 * (offset.x*f.cos - offset.z*f.sin), 2 * (offset.x*f.sin + offset.z*f.cos)
}

// world turns a local offset into a world one that is axisScale times as long.
func (f frame) world(x, z int64) (worldX, worldZ int64) {
	return f.unstretched(x*f.cos + z*f.sin), f.unstretched(z*f.cos - x*f.sin)
}

// unstretched corrects a product with an axis for the axis's length.
func (f frame) unstretched(v int64) int64 {
	return v - v*(f.norm()-axisScale*axisScale)/(2*axisScale*axisScale)
}

// normals returns the vectors whose dot product with a world offset is what
// local returns.
func (f frame) normals() (x, z vector) {
	return vector{2 * f.cos, 0, -2 * f.sin}, vector{2 * f.sin, 0, 2 * f.cos}
}

// Rotate turns a local offset into a world one, to the nearest millimetre.
func Rotate(v components.Vec, yaw components.Angle) components.Vec {
	return frameOf(yaw).rotate(v)
}

// Place turns local offsets into points of the world, each as Rotate would.
func Place(offsets []components.Vec, at components.Vec, yaw components.Angle) {
	f := frameOf(yaw)
	for i, v := range offsets {
		offsets[i] = at.Add(f.rotate(v))
	}
}

func (f frame) rotate(v components.Vec) components.Vec {
	x, z := f.world(int64(v.X), int64(v.Z))
	return vector{divRound(x, axisScale), int64(v.Y), divRound(z, axisScale)}.vec()
}

// divRound rounds halves away from zero, so that mirrored shapes stay mirrored.
func divRound(v, by int64) int64 {
	if v < 0 {
		return (v - by/2) / by
	}
	return (v + by/2) / by
}
