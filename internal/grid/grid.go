// Package grid is the broad phase: a sparse index of rectangles on the ground,
// whose queries cost what is near and never what exists.
//
// It is a loose grid of several levels. An item is filed once, under the cell
// of its centre, on the finest level whose cells dwarf it, and queries look a
// little wider to make up for that.
package grid

import "github.com/latchkey/latchkey/internal/geom"

const (
	finestShift = 14 // cells of 16.384 m
	levelShift  = 2  // each level's cells are four times as wide
	levelCount  = 8
	blockItems  = 4
)

// Grid indexes items by their bounds. The zero value is empty. The order of
// results depends on history, so callers sort them wherever order matters.
type Grid[T comparable] struct {
	cells  table
	blocks []block[T] // blocks[0] is unused, so that index zero means none
	free   blockIndex
	levels [levelCount]level
	top    int // the levels from here up have never held anything
}

type level struct {
	items int
	reach int64 // the farthest that an item has extended from its centre
}

type blockIndex int32

// block holds some of a cell's items. Only a cell's first block is ever part full.
type block[T comparable] struct {
	count   int32
	next    blockIndex
	entries [blockItems]Entry[T]
}

// Entry is an item and the bounds that it is filed under.
type Entry[T comparable] struct {
	Bounds geom.Rect
	Item   T
}

func shiftOf(level int) int { return finestShift + level*levelShift }

// locate returns where an item with these bounds is filed.
func locate(r geom.Rect) (key cellKey, level int, reach int64) {
	reach = max(int64(r.MaxX)-int64(r.MinX), int64(r.MaxZ)-int64(r.MinZ))/2 + 1
	for level < levelCount-1 && reach > 1<<shiftOf(level)/4 {
		level++
	}
	shift := shiftOf(level) + 1
	return keyOf(level, (int64(r.MinX)+int64(r.MaxX))>>shift, (int64(r.MinZ)+int64(r.MaxZ))>>shift), level, reach
}

// Insert files an item.
func (g *Grid[T]) Insert(item T, bounds geom.Rect) {
	key, n, reach := locate(bounds)
	g.levels[n].items++
	g.levels[n].reach = max(g.levels[n].reach, reach)
	g.top = max(g.top, n+1)

	cell := g.cells.claim(key)
	if cell.head == 0 || g.blocks[cell.head].count == blockItems {
		cell.head = g.newBlock(cell.head)
	}
	b := &g.blocks[cell.head]
	b.entries[b.count] = Entry[T]{bounds, item}
	b.count++
}

func (g *Grid[T]) newBlock(next blockIndex) blockIndex {
	if g.free == 0 {
		g.free = blockIndex(max(1, len(g.blocks)))
		g.blocks = append(g.blocks, make([]block[T], int(g.free)+1-len(g.blocks))...)
	}
	i := g.free
	g.free, g.blocks[i].next = g.blocks[i].next, next
	return i
}

// Remove takes out an item, given the bounds that it was inserted with.
func (g *Grid[T]) Remove(item T, bounds geom.Rect) {
	key, n, _ := locate(bounds)
	g.levels[n].items--

	at := g.cells.find(key)
	cell := &g.cells.slots[at]
	head := &g.blocks[cell.head]
	b, i := g.holder(cell.head, item)
	head.count--
	b.entries[i] = head.entries[head.count]

	if head.count == 0 {
		cell.head, head.next, g.free = head.next, g.free, cell.head
		if cell.head == 0 {
			g.cells.release(at)
		}
	}
}

func (g *Grid[T]) holder(first blockIndex, item T) (*block[T], int32) {
	for at := first; at != 0; at = g.blocks[at].next {
		b := &g.blocks[at]
		for i := range b.count {
			if b.entries[i].Item == item {
				return b, i
			}
		}
	}
	panic("grid: removing an item that is not there")
}
