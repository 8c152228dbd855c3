package grid

import "github.com/latchkey/latchkey/internal/geom"

const x, y, z = 0, 1, 2

const (
	finestShift = 14 // cells 16.384 m wide
	levelShift  = 2  // each level's cells are four times as large
	levelCount  = 7

	// Heights are cut to this, so that the number of a layer fits 16 bits.
	highest = 1_060_000_000
)

// box is a closed range on each axis.
type box struct{ lo, hi [3]int64 }

func (b *box) set(a *geom.AABB) {
	cut := func(height int64) int64 { return max(-highest, min(highest, height)) }
	b.lo[x], b.lo[y], b.lo[z] = int64(a.Min.X), cut(int64(a.Min.Y)), int64(a.Min.Z)
	b.hi[x], b.hi[y], b.hi[z] = int64(a.Max.X), cut(int64(a.Max.Y)), int64(a.Max.Z)
}

// reach returns how far the box extends from its centre.
func (b *box) reach(axis int) int64 { return (b.hi[axis]-b.lo[axis])>>1 + 1 }

// cell is a square of ground and a layer of heights twice as tall. Layer zero
// is centred on height zero, so that a flat world needs no other.
type cell struct {
	level              int
	column, layer, row int64
}

// shiftOf returns the logarithm of a cell's width.
func shiftOf(level int) uint { return uint(finestShift+level*levelShift) & 31 }

func layerOf(height int64, shift uint) int64 { return (height + 1<<shift) >> (shift + 1) }

// locate returns the cell of a box.
func locate(b *box) (c cell) {
	for longest := max(b.reach(x), b.reach(y)/2, b.reach(z)); c.level < levelCount-1 && longest > 3<<shiftOf(c.level)/8; {
		c.level++
	}
	shift := shiftOf(c.level)
	c.column, c.layer, c.row = (b.lo[x]+b.hi[x])>>(shift+1), layerOf((b.lo[y]+b.hi[y])>>1, shift), (b.lo[z]+b.hi[z])>>(shift+1)
	return c
}

// packed is a box in six fields, each a number of 256ths of a cell from half a
// cell before it: the least corner, and the greatest counted from the other end.
// A guard bit above each field lets one subtraction compare all six.
type packed uint64

const (
	fieldBits = 10
	fieldMax  = 1<<(fieldBits-1) - 1
	// guards is also a box that meets nothing.
	guards packed = (1<<(6*fieldBits) - 1) / (1<<fieldBits - 1) << (fieldBits - 1)
	vacant        = guards
)

// origin returns where the fields count from on the ground, and the logarithm of their unit.
func (c cell) origin() (column, row int64, unit uint) {
	shift := shiftOf(c.level)
	return c.column<<shift - 1<<shift>>1, c.row<<shift - 1<<shift>>1, shift - 8
}

func (c cell) corner(p *[3]int64) packed {
	originX, originZ, unit := c.origin()
	field := func(v int64) packed { return packed(max(0, min(fieldMax, v))) }
	return field((p[x]-originX)>>unit) | field((p[z]-originZ)>>unit)<<fieldBits | field(p[y]>>(unit+1)-(c.layer-1)<<8)<<(2*fieldBits)
}

// mirror, when subtracted from, counts a corner's fields from the other end.
const mirror packed = fieldMax | fieldMax<<fieldBits | fieldMax<<(2*fieldBits)

func (c cell) pack(b *box) packed { return c.corner(&b.lo) | (mirror-c.corner(&b.hi))<<(3*fieldBits) }

// probe packs a box to be the first argument of meets.
func (c cell) probe(b *box) packed {
	return c.corner(&b.hi) | (mirror-c.corner(&b.lo))<<(3*fieldBits) | guards
}

func meets(probe, box packed) bool { return (probe-box)&guards == guards }

// ground returns the range of a packed box on X and Z, in its fields' units.
func (p packed) ground() (loX, hiX, loZ, hiZ int64) {
	field := func(i int) int64 { return int64(p >> (i * fieldBits) & fieldMax) }
	return field(0), fieldMax + 1 - field(3), field(1), fieldMax + 1 - field(4)
}
