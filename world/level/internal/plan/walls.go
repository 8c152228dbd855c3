package plan

import (
	"cmp"
	"slices"

	"github.com/latchkey/latchkey/world"
)

// slab is an upright piece of wall.
type slab struct {
	id                string // lost when it merges with another
	y, x0, z0, x1, z1 world.Length
}

func (p *Plan) addSlab(s slab) {
	if s.x0 == s.x1 || s.z0 == s.z1 {
		p.skipFlat(world.Wall)
		return
	}
	p.slabs = appendJoined(p.slabs, s)
}

// appendJoined lengthens the last slab if s continues its row.
func appendJoined(slabs []slab, s slab) []slab {
	if len(slabs) > 0 {
		last := &slabs[len(slabs)-1]
		if last.y == s.y && last.z0 == s.z0 && last.z1 == s.z1 && last.x0 <= s.x0 && s.x0 <= last.x1 {
			last.id, last.x1 = "", max(last.x1, s.x1)
			return slabs
		}
	}
	return append(slabs, s)
}

// merge covers the same ground with fewer slabs: it joins each row, then lets
// the slabs of one row grow down into the next.
func merge(slabs []slab) []slab {
	slices.SortStableFunc(slabs, func(a, b slab) int {
		return cmp.Or(cmp.Compare(a.y, b.y), cmp.Compare(a.z0, b.z0), cmp.Compare(a.z1, b.z1), cmp.Compare(a.x0, b.x0))
	})
	rows := slabs[:0]
	for _, s := range slabs {
		rows = appendJoined(rows, s)
	}
	m := merger{byLeft: map[world.Vec]int{}, byRight: map[world.Vec]int{}}
	for _, row := range rows {
		m.add(row)
	}
	return m.slabs
}

// merger finds slabs by their two bottom corners.
type merger struct {
	slabs           []slab
	byLeft, byRight map[world.Vec]int
}

// add grows the slabs that line up with an end of the row. Growing one into the
// middle would leave two pieces where there was one.
func (m *merger) add(row slab) {
	for row.x0 < row.x1 {
		if i, ok := m.byLeft[world.Vec{X: row.x0, Y: row.y, Z: row.z0}]; ok && m.slabs[i].x1 <= row.x1 {
			row.id, row.x0 = "", m.slabs[i].x1
			m.grow(i, row.z1)
		} else if i, ok := m.byRight[world.Vec{X: row.x1, Y: row.y, Z: row.z0}]; ok && m.slabs[i].x0 >= row.x0 {
			row.id, row.x1 = "", m.slabs[i].x0
			m.grow(i, row.z1)
		} else {
			m.slabs = append(m.slabs, row)
			m.index(len(m.slabs) - 1)
			return
		}
	}
}

func (m *merger) grow(i int, z1 world.Length) {
	s := &m.slabs[i]
	delete(m.byLeft, world.Vec{X: s.x0, Y: s.y, Z: s.z1})
	delete(m.byRight, world.Vec{X: s.x1, Y: s.y, Z: s.z1})
	s.id, s.z1 = "", z1
	m.index(i)
}

func (m *merger) index(i int) {
	s := m.slabs[i]
	m.byLeft[world.Vec{X: s.x0, Y: s.y, Z: s.z1}] = i
	m.byRight[world.Vec{X: s.x1, Y: s.y, Z: s.z1}] = i
}

// raiseWalls turns the slabs into objects, cutting those too long for one.
func (p *Plan) raiseWalls() error {
	slabs := merge(p.slabs)
	p.slabs = nil
	count := len(p.objects)
	for _, s := range slabs {
		count += int((s.x1-s.x0-1)/world.MaxSize+1) * int((s.z1-s.z0-1)/world.MaxSize+1)
		if err := CheckCount(count); err != nil {
			return err
		}
	}
	p.objects = slices.Grow(p.objects, count-len(p.objects))
	for _, s := range slabs {
		for z := s.z0; z < s.z1; z += world.MaxSize {
			for x := s.x0; x < s.x1; x += world.MaxSize {
				size := world.Vec{X: min(s.x1-x, world.MaxSize), Y: p.WallHeight, Z: min(s.z1-z, world.MaxSize)}
				p.AddObject(s.id, world.Object{Kind: world.Wall, At: world.Vec{X: x + size.X/2, Y: s.y, Z: z + size.Z/2}, Size: size})
				s.id = ""
			}
		}
	}
	return nil
}
