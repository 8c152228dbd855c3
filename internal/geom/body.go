package geom

import "github.com/latchkey/latchkey/components"

// Body is the shape of an actor, with At the centre of its bottom face. With a
// positive Radius it is an upright cylinder of height Size.Y; otherwise it is a box.
type Body struct {
	At     components.Vec
	Yaw    components.Angle
	Size   components.Vec
	Radius components.Length
}

// Bounds returns a rectangle that holds the body with at most 2 mm to spare.
func (b Body) Bounds() Rect {
	if b.Radius > 0 {
		return Around(b.At, b.Radius)
	}
	return b.box().Bounds()
}

// Overlaps reports whether the body and the box share more than surface.
func (b Body) Overlaps(box Box) bool {
	if b.Radius <= 0 {
		return b.box().Overlaps(box)
	}
	if !b.heights().overlaps(box.heights()) {
		return false
	}
	f := frameOf(box.Yaw)
	x, z := box.groundGap(f, b.At)
	return shorter(x, z, f.measure(2*int64(b.Radius)))
}

func (b *Body) box() Box { return Upright(b.At, b.Yaw, b.Size) }

// heights returns the body's bottom and top, in half millimetres.
func (b *Body) heights() span {
	return span{2 * int64(b.At.Y), 2 * (int64(b.At.Y) + int64(b.Size.Y))}
}

// reach bounds how far the body extends from At on the ground, in millimetres.
func (b *Body) reach() int64 {
	if b.Radius > 0 {
		return int64(b.Radius)
	}
	return (int64(b.Size.X)+int64(b.Size.Z))/2 + 2
}

// moved returns the body after a step that stays within the world.
func (b Body) moved(step vector) Body {
	b.At = vectorOf(b.At).add(step).vec()
	return b
}
