package geom

import "github.com/latchkey/latchkey/components"

// Footprints are the ground outlines of up to four boxes that share an origin
// and a yaw, worked out once to be tested often. The zero value has none.
type Footprints struct {
	origin components.Vec
	count  int32
	frame  frame
	sides  [4]struct{ x, z span }
}

// Add takes in a box and returns its bit in the results of Within.
func (f *Footprints) Add(b *Box) uint8 {
	if f.count == 0 {
		f.origin, f.frame = b.Origin, frameOf(b.Yaw)
	}
	side := &f.sides[f.count]
	side.x, side.z = b.footprint(f.frame)
	f.count++
	return 1 << (f.count - 1)
}

// Within returns a bit for each box that an upright cylinder of endless height overlaps.
func (f *Footprints) Within(at components.Vec, radius components.Length) (boxes uint8) {
	x, z := f.frame.local(between(f.origin, at))
	reach := f.frame.measure(2 * int64(radius))
	for i := range f.count {
		if side := &f.sides[i]; shorter(side.x.gap(x), side.z.gap(z), reach) {
			boxes |= 1 << i
		}
	}
	return boxes
}
