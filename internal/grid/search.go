package grid

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
)

// fewLayers is how many layers are looked up one by one, rather than by going round their ring.
const fewLayers = 8

// search is a box that travels by an offset.
type search struct {
	*Grid
	found       []components.ID
	from, swept box
	part        box // of swept; see inStrip
	by          [3]int64
	// major is the ground axis along which it goes farther. On a slanting way,
	// side(x, z) of all that it covers is from nearSide to farSide.
	major             int
	slanting          bool
	nearSide, farSide int64
}

// AppendAlong appends the id of each box that a box may meet as it travels by
// an offset, which may be zero. It costs the length of the way, not the size of
// the box around it. An id comes once for each of its boxes.
func (g *Grid) AppendAlong(dst []components.ID, from geom.AABB, by components.Vec) []components.ID {
	var s search
	s.Grid, s.found, s.by[x], s.by[y], s.by[z] = g, dst, int64(by.X), int64(by.Y), int64(by.Z)
	s.from.set(&from)
	for axis, by := range &s.by {
		s.swept.lo[axis], s.swept.hi[axis] = s.from.lo[axis]+min(0, by), s.from.hi[axis]+max(0, by)
	}
	if abs(s.by[z]) > abs(s.by[x]) {
		s.major = z
	}
	if s.slanting = s.by[x] != 0 && s.by[z] != 0; s.slanting {
		s.nearSide, s.farSide = s.sides(s.from.lo[x], s.from.hi[x], s.from.lo[z], s.from.hi[z])
	}
	for n := range g.top {
		if g.levels[n].entries > 0 {
			s.visitLevel(n)
		}
	}
	return s.found
}

func abs(v int64) int64 { return max(v, -v) }

// between returns what the box covers from one fraction of its way to another.
func (s *search) between(enter, leave, of int64) box {
	b := s.from
	for axis, by := range s.by {
		first, last := by*enter/of, by*leave/of
		b.lo[axis] += min(first, last) - 1
		b.hi[axis] += max(first, last) + 1
	}
	return b
}

// sides returns the range over a rectangle of a measure that is constant along the way.
func (s *search) sides(loX, hiX, loZ, hiZ int64) (near, far int64) {
	a, b, c, d := s.by[x]*loZ, s.by[x]*hiZ, s.by[z]*loX, s.by[z]*hiX
	return min(a, b) - max(c, d), max(a, b) - min(c, d)
}

// cellsOn returns the range of a level's cells, on a ground axis, whose boxes can meet b.
func (s *search) cellsOn(axis, level int, b *box) (lo, hi int64) {
	reach, shift := s.levels[level].reach[axis], shiftOf(level)
	return (b.lo[axis] - reach) >> shift, (b.hi[axis] + reach) >> shift
}

// visitLevel takes the cells a strip at a time, across the way.
func (s *search) visitLevel(level int) {
	minor := z - s.major
	first, last := s.cellsOn(s.major, level, &s.swept)
	lo, hi := s.cellsOn(minor, level, &s.from)
	if (last-first+1)*(hi-lo+1) > int64(len(s.cells.slots)) {
		s.scanLevel(level, first, last)
		return
	}
	for strip := first; strip <= last; strip++ {
		part := s.inStrip(level, strip)
		for lo, hi = s.cellsOn(minor, level, part); lo <= hi; lo++ {
			c := cell{level: level, column: strip, row: lo}
			if s.major == z {
				c.column, c.row = lo, strip
			}
			if ground := s.cells.find(c.key()); ground.key != 0 {
				s.visitLayers(c, ground, part)
			}
		}
	}
}

// scanLevel keeps a vast search of a sparse world from visiting empty cells.
func (s *search) scanLevel(level int, first, last int64) {
	for i := range s.cells.slots {
		ground := &s.cells.slots[i]
		c := ground.key.cell()
		at := [3]int64{x: c.column, z: c.row}
		if c.level != level || c.layer != 0 || at[s.major] < first || at[s.major] > last {
			continue
		}
		part := s.inStrip(level, at[s.major])
		if lo, hi := s.cellsOn(z-s.major, level, part); lo <= at[z-s.major] && at[z-s.major] <= hi {
			s.visitLayers(c, ground, part)
		}
	}
}

// inStrip returns what the box covers while it can meet the boxes of one strip of cells.
func (s *search) inStrip(level int, strip int64) *box {
	by, shift, reach := s.by[s.major], shiftOf(level), s.levels[level].reach[s.major]
	if abs(by) < 1<<shift {
		return &s.swept
	}
	enter, leave := strip<<shift-reach-s.from.hi[s.major], (strip+1)<<shift+reach-s.from.lo[s.major]
	if by < 0 {
		enter, leave, by = -leave, -enter, -by
	}
	s.part = s.between(max(0, enter), min(by, leave), by)
	return &s.part
}

func (s *search) visitLayers(c cell, ground *slot, part *box) {
	reach, shift := s.levels[c.level].reach[y], shiftOf(c.level)
	lo, hi := layerOf(max(-highest, part.lo[y]-reach), shift), layerOf(min(highest, part.hi[y]+reach), shift)
	if ground.next != 0 && hi-lo < fewLayers {
		for c.layer = lo; c.layer <= hi; c.layer++ {
			s.visit(c, s.cells.find(c.key()).head, part)
		}
		return
	}
	for at := ground; ; at = s.cells.find(at.key.onLayer(at.next)) {
		if c.layer = int64(at.key.layer()); lo <= c.layer && c.layer <= hi {
			s.visit(c, at.head, part)
		}
		if at.next == 0 {
			return
		}
	}
}

func (s *search) visit(c cell, at blockIndex, part *box) {
	for probe := c.probe(part); at != 0; {
		b := s.block(at)
		for i, box := range &b.boxes {
			if meets(probe, box) && (!s.slanting || s.passes(c, box)) {
				s.found = append(s.found, b.ids[i])
			}
		}
		at = b.next
	}
}

// passes reports whether a box reaches into the band that the way sweeps on the ground.
func (s *search) passes(c cell, box packed) bool {
	originX, originZ, unit := c.origin()
	loX, hiX, loZ, hiZ := box.ground()
	near, far := s.sides(originX+loX<<unit, originX+hiX<<unit, originZ+loZ<<unit, originZ+hiZ<<unit)
	return near <= s.farSide && far >= s.nearSide
}
