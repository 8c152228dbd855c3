package grid

import "math/bits"

// cellKey packs a cell, with the layer in its low 16 bits. It is never zero.
type cellKey uint64

const groundBits = 22

func (c cell) key() cellKey {
	const mask = 1<<groundBits - 1
	return cellKey((int64(c.level+1)<<groundBits|c.column&mask)<<groundBits|c.row&mask)<<16 | cellKey(uint16(c.layer))
}

func (k cellKey) cell() cell {
	const spare = 64 - groundBits
	return cell{int(k>>(16+2*groundBits)) - 1, int64(k>>(16+groundBits)) << spare >> spare, int64(k.layer()), int64(k>>16) << spare >> spare}
}

func (k cellKey) layer() int16 { return int16(k) }

// onLayer returns the key of the cell above or below.
func (k cellKey) onLayer(layer int16) cellKey { return k&^0xFFFF | cellKey(uint16(layer)) }

// table maps the cells in use to their first block. It probes linearly and
// deletes without tombstones, so unlike a Go map it never allocates while its
// population holds steady.
type table struct {
	slots []slot // a power of two, at most half full
	used  int
	shift uint8
}

// slot is a cell in use. The cells over one square of ground form a ring, in no
// order, and layer zero is in it even when it is empty.
type slot struct {
	key            cellKey // zero in a free slot
	head           blockIndex
	previous, next int16 // layers
}

func (t *table) home(key cellKey) int {
	return int(uint64(key^key>>29) * 0x9E3779B97F4A7C15 >> (t.shift & 63))
}

// index returns where key's slot is, or the free slot where it would go.
func (t *table) index(key cellKey) int {
	i := t.home(key)
	for t.slots[i].key != key && t.slots[i].key != 0 {
		i = (i + 1) & (len(t.slots) - 1)
	}
	return i
}

// find returns key's slot or a free one, until the next claim or release.
func (t *table) find(key cellKey) *slot { return &t.slots[t.index(key)] }

// claim returns key's slot. The caller must leave a head in it.
func (t *table) claim(key cellKey) *slot {
	if 2*(t.used+2) > len(t.slots) {
		t.grow()
	}
	s := t.find(key)
	if s.key != 0 {
		return s
	}
	s.key = key
	t.used++
	if layer := key.layer(); layer != 0 {
		ground := t.find(key.onLayer(0))
		if ground.key == 0 {
			ground.key = key.onLayer(0)
			t.used++
		}
		s.next, ground.next = ground.next, layer
		t.find(key.onLayer(s.next)).previous = layer
	}
	return s
}

func (t *table) grow() {
	old := t.slots
	t.slots = make([]slot, max(16, 2*len(old)))
	t.shift = uint8(64 - bits.TrailingZeros(uint(len(t.slots))))
	for _, s := range old {
		if s.key != 0 {
			*t.find(s.key) = s
		}
	}
}

// release gives up a cell that has lost its last block.
func (t *table) release(key cellKey) {
	if key.layer() != 0 {
		s := *t.find(key)
		t.find(key.onLayer(s.previous)).next = s.next
		t.find(key.onLayer(s.next)).previous = s.previous
		t.delete(key)
	}
	if ground := t.find(key.onLayer(0)); ground.head == 0 && ground.next == 0 {
		t.delete(ground.key)
	}
}

// delete frees a slot and closes the gap that it leaves in its probe run.
func (t *table) delete(key cellKey) {
	gap, mask := t.index(key), len(t.slots)-1
	for i := (gap + 1) & mask; t.slots[i].key != 0; i = (i + 1) & mask {
		if (i-t.home(t.slots[i].key))&mask >= (i-gap)&mask {
			t.slots[gap] = t.slots[i]
			gap = i
		}
	}
	t.slots[gap] = slot{}
	t.used--
}
