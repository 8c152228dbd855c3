// Package grid is the broad phase: a sparse index of boxes, whose queries cost
// what is near and never what exists.
//
// It is a loose grid of several levels. A box is kept once, in the cell of its
// centre, on the finest level whose cells dwarf it, and queries look a little
// wider to make up for that.
package grid

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
)

const (
	blockEntries = 5  // which fill a cache line
	pageBlocks   = 64 // blocks come a page at a time, so that growth copies and wastes nothing
	pileBlocks   = 64 // removal searches no farther than this without an index
)

// Grid indexes ids by boxes. An id may have several. The zero value is empty.
// The order of results depends on history, so callers sort them wherever order matters.
type Grid struct {
	cells  table
	pages  []*[pageBlocks]block
	blocks blockIndex // how many have been used; index zero means none
	free   blockIndex
	levels [levelCount]level
	top    int // the levels from here up have never held anything
	// piles says where each entry is, in cells that have proved too full to search.
	piles map[cellKey]map[entry]blockIndex
}

type level struct {
	entries int
	reach   [3]int64 // the farthest that a box has extended from its centre
}

type blockIndex int32

// block holds some of a cell's entries, and then vacant ones. Only a cell's first block is ever part full.
type block struct {
	boxes [blockEntries]packed
	ids   [blockEntries]components.ID
	next  blockIndex
}

type entry struct {
	box packed
	id  components.ID
}

func (g *Grid) block(i blockIndex) *block {
	return &g.pages[uint32(i)/pageBlocks][uint32(i)%pageBlocks]
}

func (b *block) count() (n int) {
	for _, box := range &b.boxes {
		if box != vacant {
			n++
		}
	}
	return n
}

// Reserve makes room for so many boxes, each in a cell of its own.
func (g *Grid) Reserve(boxes int) {
	for len(g.pages)*pageBlocks <= boxes {
		g.pages = append(g.pages, new([pageBlocks]block))
	}
	for len(g.cells.slots) < 2*(boxes+2) {
		g.cells.grow()
	}
}

// Insert adds a box of an id.
func (g *Grid) Insert(id components.ID, bounds *geom.AABB) {
	var box box
	box.set(bounds)
	c := locate(&box)
	l := &g.levels[c.level]
	l.entries++
	l.reach[x], l.reach[y], l.reach[z] = max(l.reach[x], box.reach(x)), max(l.reach[y], box.reach(y)), max(l.reach[z], box.reach(z))
	g.top = max(g.top, c.level+1)

	slot := g.cells.claim(c.key())
	if slot.head == 0 || g.block(slot.head).boxes[blockEntries-1] != vacant {
		slot.head = g.newBlock(slot.head)
	}
	b, e := g.block(slot.head), entry{c.pack(&box), id}
	i := b.count()
	b.boxes[i], b.ids[i] = e.box, e.id
	if len(g.piles) > 0 && g.piles[slot.key] != nil {
		g.piles[slot.key][e] = slot.head
	}
}

func (g *Grid) newBlock(next blockIndex) blockIndex {
	i := g.free
	if i != 0 {
		g.free = g.block(i).next
	} else if g.blocks, i = g.blocks+1, g.blocks+1; int(i) >= len(g.pages)*pageBlocks {
		g.pages = append(g.pages, new([pageBlocks]block))
	}
	*g.block(i) = block{boxes: [blockEntries]packed{vacant, vacant, vacant, vacant, vacant}, next: next}
	return i
}

// Remove takes out a box that was inserted for the id.
func (g *Grid) Remove(id components.ID, bounds geom.AABB) {
	var box box
	box.set(&bounds)
	c := locate(&box)
	g.levels[c.level].entries--

	slot, e := g.cells.find(c.key()), entry{c.pack(&box), id}
	at, i := g.holder(slot, e)
	head := g.block(slot.head)
	n := head.count() - 1
	last := entry{head.boxes[n], head.ids[n]}
	g.block(at).boxes[i], g.block(at).ids[i] = last.box, last.id
	head.boxes[n] = vacant
	if pile := g.piles[slot.key]; pile != nil {
		pile[last] = at
		delete(pile, e)
	}
	if n > 0 {
		return
	}
	slot.head, head.next, g.free = head.next, g.free, slot.head
	if slot.head == 0 {
		delete(g.piles, slot.key)
		g.cells.release(slot.key)
	}
}

// holder returns the block of a cell that holds an entry, and where in it.
func (g *Grid) holder(cell *slot, e entry) (blockIndex, int) {
	at, indexed := g.piles[cell.key][e]
	if !indexed {
		at = cell.head
	}
	for searched := 0; at != 0; searched++ {
		if searched == pileBlocks && g.piles[cell.key] == nil {
			g.indexPile(cell)
		}
		b := g.block(at)
		for i, id := range &b.ids {
			if id == e.id && b.boxes[i] == e.box {
				return at, i
			}
		}
		at = b.next
	}
	panic("grid: removing a box that is not there")
}

func (g *Grid) indexPile(cell *slot) {
	pile := map[entry]blockIndex{}
	for at := cell.head; at != 0; at = g.block(at).next {
		b := g.block(at)
		for i := range b.count() {
			pile[entry{b.boxes[i], b.ids[i]}] = at
		}
	}
	if g.piles == nil {
		g.piles = map[cellKey]map[entry]blockIndex{}
	}
	g.piles[cell.key] = pile
}
