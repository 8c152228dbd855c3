package grid

import "math/bits"

// cellKey packs a level and a cell's coordinates.
type cellKey uint64

func keyOf(level int, x, z int64) cellKey {
	const coordinate = 1<<28 - 1
	return cellKey(int64(level)<<56 | (x&coordinate)<<28 | z&coordinate)
}

// table maps the cells in use to their first block. It probes linearly and
// deletes without tombstones, so unlike a Go map it never allocates while its
// population holds steady.
type table struct {
	slots []slot // a power of two, at most half full
	used  int
	shift uint8
}

type slot struct {
	key  cellKey
	head blockIndex // zero in a free slot
}

func (t *table) home(key cellKey) int {
	return int(uint64(key) * 0x9E3779B97F4A7C15 >> (t.shift & 63))
}

// find returns the index of key's slot, or of the free slot where it would go.
func (t *table) find(key cellKey) int {
	i := t.home(key)
	for t.slots[i].head != 0 && t.slots[i].key != key {
		i = (i + 1) & (len(t.slots) - 1)
	}
	return i
}

// claim returns key's slot. The caller must leave a head in it.
func (t *table) claim(key cellKey) *slot {
	if 2*(t.used+1) > len(t.slots) {
		t.grow()
	}
	s := &t.slots[t.find(key)]
	if s.head == 0 {
		s.key = key
		t.used++
	}
	return s
}

func (t *table) grow() {
	old := t.slots
	t.slots = make([]slot, max(16, 2*len(old)))
	t.shift = uint8(64 - bits.TrailingZeros(uint(len(t.slots))))
	for _, s := range old {
		if s.head != 0 {
			t.slots[t.find(s.key)] = s
		}
	}
}

// release frees a slot and closes the gap that it leaves in its probe run.
func (t *table) release(gap int) {
	mask := len(t.slots) - 1
	for i := (gap + 1) & mask; t.slots[i].head != 0; i = (i + 1) & mask {
		if (i-t.home(t.slots[i].key))&mask >= (i-gap)&mask {
			t.slots[gap] = t.slots[i]
			gap = i
		}
	}
	t.slots[gap] = slot{}
	t.used--
}
