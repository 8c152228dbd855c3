package geom

import "github.com/latchkey/latchkey/components"

// Box is an upright box. Min and Max, indexed by [Axis], are its extents in the
// frame at Origin turned by Yaw.
type Box struct {
	Origin   components.Vec
	Yaw      components.Angle
	Min, Max [3]Half
}

// Upright returns the box whose bottom face is centred on at.
func Upright(at components.Vec, yaw components.Angle, size components.Vec) (b Box) {
	b.SetUpright(at, yaw, size)
	return b
}

// SetUpright is Upright in place. A copy of a box just made stalls the processor, so busy code makes none.
func (b *Box) SetUpright(at components.Vec, yaw components.Angle, size components.Vec) {
	b.Origin, b.Yaw = at, yaw.Normalized()
	b.Min[AxisX], b.Min[AxisY], b.Min[AxisZ] = -Half(size.X), 0, -Half(size.Z)
	b.Max[AxisX], b.Max[AxisY], b.Max[AxisZ] = Half(size.X), 2*Half(size.Y), Half(size.Z)
}

// Aligned returns the unturned box between two opposite corners, for queries.
// It may be flat or of any size: what lies too far out to meet a solid is cut off.
func Aligned(lo, hi components.Vec) Box {
	var b Box
	b.Origin.X, b.Min[AxisX], b.Max[AxisX] = centred(lo.X, hi.X)
	b.Origin.Y, b.Min[AxisY], b.Max[AxisY] = centred(lo.Y, hi.Y)
	b.Origin.Z, b.Min[AxisZ], b.Max[AxisZ] = centred(lo.Z, hi.Z)
	return b
}

func centred(a, b components.Length) (middle components.Length, lo, hi Half) {
	const edge = MaxCoordinate + 8*MaxSize
	a, b = max(-edge, min(a, b, edge)), min(edge, max(a, b, -edge))
	middle = (a + b) / 2
	return middle, 2 * Half(a-middle), 2 * Half(b-middle)
}

// Grown returns the box with a margin on each side of each axis.
func (b Box) Grown(x, y, z Half) Box {
	for axis, margin := range [3]Half{x, y, z} {
		b.Min[axis] = saturated[Half](int64(b.Min[axis]) - int64(margin))
		b.Max[axis] = saturated[Half](int64(b.Max[axis]) + int64(margin))
	}
	return b
}

// Cover grows the box to hold another with the same origin and yaw.
func (b *Box) Cover(other *Box) {
	for axis := range b.Min {
		b.Min[axis], b.Max[axis] = min(b.Min[axis], other.Min[axis]), max(b.Max[axis], other.Max[axis])
	}
}

// Bounds returns a rectangle that holds the box with at most 2 mm to spare.
func (b Box) Bounds() Rect { return b.bounds() }

func (b *Box) bounds() Rect {
	f := frameOf(b.Yaw)
	midX, midZ := f.world(b.twiceMiddle(AxisX), b.twiceMiddle(AxisZ))
	width, depth := b.side(AxisX), b.side(AxisZ)
	reachX := f.unstretched(width*abs(f.cos) + depth*abs(f.sin))
	reachZ := f.unstretched(width*abs(f.sin) + depth*abs(f.cos))
	// All four are in 2^-16 mm. Half a millimetre covers their error at an odd yaw.
	if f.cos != 0 && f.sin != 0 {
		reachX, reachZ = reachX+1<<15, reachZ+1<<15
	}
	x, z := int64(b.Origin.X), int64(b.Origin.Z)
	return Rect{
		saturated[components.Length](x + (midX-reachX)>>16), saturated[components.Length](z + (midZ-reachZ)>>16),
		saturated[components.Length](x - (-midX-reachX)>>16), saturated[components.Length](z - (-midZ-reachZ)>>16),
	}
}

// Pose returns the centre of the bottom face in the world and the size, both to
// the nearest millimetre.
func (b Box) Pose() (at, size components.Vec) {
	x, z := frameOf(b.Yaw).world(b.twiceMiddle(AxisX), b.twiceMiddle(AxisZ))
	offset := vector{divRound(x, 4*axisScale), divRound(int64(b.Min[AxisY]), 2), divRound(z, 4*axisScale)}
	sides := vector{divRound(b.side(AxisX), 2), divRound(b.side(AxisY), 2), divRound(b.side(AxisZ), 2)}
	return vectorOf(b.Origin).add(offset).vec(), sides.vec()
}

func (b *Box) side(axis Axis) int64 { return int64(b.Max[axis]) - int64(b.Min[axis]) }

func (b *Box) twiceMiddle(axis Axis) int64 { return int64(b.Max[axis]) + int64(b.Min[axis]) }

// reach bounds how far the box extends from its origin on the ground, at any
// yaw, in millimetres.
func (b *Box) reach() int64 {
	return (max(-int64(b.Min[AxisX]), int64(b.Max[AxisX]))+max(-int64(b.Min[AxisZ]), int64(b.Max[AxisZ])))/2 + 2
}

// heights returns the box's bottom and top in the world, in half millimetres.
func (b *Box) heights() span {
	base := 2 * int64(b.Origin.Y)
	return span{base + int64(b.Min[AxisY]), base + int64(b.Max[AxisY])}
}

// footprint returns the box's ground extents in the measure of f, its own frame.
func (b *Box) footprint(f frame) (x, z span) {
	return span{f.measure(int64(b.Min[AxisX])), f.measure(int64(b.Max[AxisX]))},
		span{f.measure(int64(b.Min[AxisZ])), f.measure(int64(b.Max[AxisZ]))}
}
