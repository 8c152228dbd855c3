package grid

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
)

// span is a closed range along one axis.
type span struct{ lo, hi int64 }

// cells returns the cells that can hold an item which meets the span.
func (s span) cells(reach int64, shift int) span {
	return span{(s.lo - reach) >> (shift & 63), (s.hi + reach) >> (shift & 63)}
}

func (s span) length() int64 { return s.hi - s.lo + 1 }

func spans(r geom.Rect) (x, z span) {
	return span{int64(r.MinX), int64(r.MaxX)}, span{int64(r.MinZ), int64(r.MaxZ)}
}

// AppendIn appends each item whose bounds meet the area, once.
func (g *Grid[T]) AppendIn(dst []Entry[T], area geom.Rect) []Entry[T] {
	x, z := spans(area)
	start := len(dst)
	for n, l := range g.levels[:g.top] {
		if l.items == 0 {
			continue
		}
		columns, rows := x.cells(l.reach, shiftOf(n)), z.cells(l.reach, shiftOf(n))
		if g.scanIsCheaper(columns.length() * rows.length()) {
			return g.appendAll(dst[:start], area)
		}
		for column := columns.lo; column <= columns.hi; column++ {
			dst = g.appendColumn(dst, n, column, rows, area)
		}
	}
	return dst
}

// Swept returns the bounds of a rectangle as it travels by an offset.
func Swept(from geom.Rect, by components.Vec) geom.Rect {
	return geom.Rect{MinX: from.MinX + min(by.X, 0), MinZ: from.MinZ + min(by.Z, 0), MaxX: from.MaxX + max(by.X, 0), MaxZ: from.MaxZ + max(by.Z, 0)}
}

// AppendAlong appends, once each, at least the items whose bounds a rectangle
// meets as it travels by the given offset. It costs the length of the path,
// not the area of the box around it.
func (g *Grid[T]) AppendAlong(dst []Entry[T], from geom.Rect, by components.Vec) []Entry[T] {
	area := Swept(from, by)
	dx, dz := int64(by.X), int64(by.Z)
	if min(max(dx, -dx), max(dz, -dz)) < 1<<finestShift {
		return g.AppendIn(dst, area)
	}
	x, z := spans(from)
	areaX, areaZ := spans(area)
	start := len(dst)
	for n, l := range g.levels[:g.top] {
		if l.items == 0 {
			continue
		}
		shift := shiftOf(n)
		columns := areaX.cells(l.reach, shift)
		if g.scanIsCheaper(columns.length() + areaZ.cells(l.reach, shift).length()) {
			return g.appendAll(dst[:start], area)
		}
		for column := columns.lo; column <= columns.hi; column++ {
			// How far the rectangle has gone along Z as it enters and leaves this column.
			enter := max(column<<shift-l.reach-x.hi, min(0, dx)) * dz / dx
			leave := min((column+1)<<shift+l.reach-x.lo, max(0, dx)) * dz / dx
			rows := span{z.lo + min(enter, leave) - 1, z.hi + max(enter, leave) + 1}.cells(l.reach, shift)
			dst = g.appendColumn(dst, n, column, rows, area)
		}
	}
	return dst
}

// scanIsCheaper keeps a vast query of a sparse world from visiting empty cells.
func (g *Grid[T]) scanIsCheaper(cells int64) bool { return cells > int64(len(g.blocks)) }

func (g *Grid[T]) appendAll(dst []Entry[T], area geom.Rect) []Entry[T] {
	for i := range g.blocks {
		dst = g.blocks[i].appendIn(dst, area)
	}
	return dst
}

func (g *Grid[T]) appendColumn(dst []Entry[T], level int, column int64, rows span, area geom.Rect) []Entry[T] {
	for row := rows.lo; row <= rows.hi; row++ {
		first := g.cells.slots[g.cells.find(keyOf(level, column, row))].head
		for at := first; at != 0; at = g.blocks[at].next {
			dst = g.blocks[at].appendIn(dst, area)
		}
	}
	return dst
}

func (b *block[T]) appendIn(dst []Entry[T], area geom.Rect) []Entry[T] {
	for i := range b.count {
		if e := &b.entries[i]; e.Bounds.Meets(area) {
			dst = append(dst, *e)
		}
	}
	return dst
}
