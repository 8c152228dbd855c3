package wire

import "github.com/latchkey/latchkey/components"

// Cell names a region by its place in the grid of regions.
type Cell struct{ X, Z int32 }

// CellAt returns the region that holds a point.
func CellAt(at components.Vec, regionSize components.Length) Cell {
	return Cell{Along(int64(at.X), regionSize), Along(int64(at.Z), regionSize)}
}

// Along returns the column or the row of regions that holds a coordinate.
func Along(coordinate int64, regionSize components.Length) int32 {
	size := int64(regionSize)
	if coordinate < 0 {
		coordinate -= size - 1
	}
	return int32(coordinate / size)
}

// Area returns the area of this region alone.
func (c Cell) Area() Area { return Area{c, Cell{c.X + 1, c.Z + 1}} }

// Area is a rectangle of regions, from Lo up to but excluding Hi. The zero value is empty.
type Area struct{ Lo, Hi Cell }

// Empty reports whether the area has no region.
func (a Area) Empty() bool { return a.Lo.X >= a.Hi.X || a.Lo.Z >= a.Hi.Z }

// Has reports whether c is one of the area's regions.
func (a Area) Has(c Cell) bool {
	return a.Lo.X <= c.X && c.X < a.Hi.X && a.Lo.Z <= c.Z && c.Z < a.Hi.Z
}

// Meets reports whether the two areas share a region.
func (a Area) Meets(b Area) bool {
	return max(a.Lo.X, b.Lo.X) < min(a.Hi.X, b.Hi.X) && max(a.Lo.Z, b.Lo.Z) < min(a.Hi.Z, b.Hi.Z)
}

// Within returns the regions that two areas share.
func (a Area) Within(b Area) Area {
	if !a.Meets(b) {
		return Area{}
	}
	return Area{Cell{max(a.Lo.X, b.Lo.X), max(a.Lo.Z, b.Lo.Z)}, Cell{min(a.Hi.X, b.Hi.X), min(a.Hi.Z, b.Hi.Z)}}
}

// Union returns the least area that holds two that are not empty.
func (a Area) Union(b Area) Area {
	return Area{Cell{min(a.Lo.X, b.Lo.X), min(a.Lo.Z, b.Lo.Z)}, Cell{max(a.Hi.X, b.Hi.X), max(a.Hi.Z, b.Hi.Z)}}
}

// Count returns how many regions the area has.
func (a Area) Count() int64 { return int64(a.Hi.X-a.Lo.X) * int64(a.Hi.Z-a.Lo.Z) }

// Cells yields the area's regions, row by row.
func (a Area) Cells(yield func(Cell) bool) {
	for z := a.Lo.Z; z < a.Hi.Z; z++ {
		for x := a.Lo.X; x < a.Hi.X; x++ {
			if !yield(Cell{x, z}) {
				return
			}
		}
	}
}
