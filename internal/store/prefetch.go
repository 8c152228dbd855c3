package store

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/prefetch"
)

// AppendObjects appends the objects that some ids name, if they exist. Finding one
// takes two reads in turn, so each is made for many at once, and their misses overlap.
func (s *Store) AppendObjects(dst []Object, ids []components.ID) []Object {
	const perLine = 4 // of neighbours, in arche's table of entities
	s.objects.prefetch(ids)
	start := len(dst)
	for _, id := range ids {
		if o, ok := s.Object(id); ok {
			dst = append(dst, o)
		}
	}
	for i := start; i < len(dst); i++ {
		if i == start || dst[i].Slot()/perLine != dst[i-1].Slot()/perLine {
			prefetch.Line(dst[i].base())
		}
	}
	return dst
}

// Prefetch asks for the object's state, all at once.
func (o Object) Prefetch() {
	prefetch.Line(&o.base().Size.Z) // the end of a row that may span two lines
	if w := o.wallLock(); w != nil {
		prefetch.Line(w)
		return
	}
	prefetch.Line(&o.base().ID)
	prefetch.Line(o.lockRow())
	if door := o.doorRow(); door != nil {
		prefetch.Line(&door.Collider)
		prefetch.Line(door)
		prefetch.Line(o.Trigger())
	} else {
		prefetch.Line(o.Sign())
		prefetch.Line(o.Storage())
	}
}

// Prefetching yields some objects, each a few turns after it has been prefetched.
func Prefetching(objects []Object) func(yield func(int, Object) bool) {
	return func(yield func(int, Object) bool) {
		const ahead = 12
		for i := -min(ahead, len(objects)); i < len(objects); i++ {
			if next := i + min(ahead, len(objects)); next < len(objects) {
				objects[next].Prefetch()
			}
			if i >= 0 && !yield(i, objects[i]) {
				return
			}
		}
	}
}

// batch is how many objects are prefetched together, which is few enough to stay in the nearest cache.
const batch = 32

// PrefetchAt is for each turn of a loop over objects that nothing has touched lately. It prefetches them a batch at a time.
func (s *Store) PrefetchAt(ids []components.ID, i int) {
	if i%batch == 0 {
		var objects [batch]Object
		for _, o := range s.AppendObjects(objects[:0], ids[i:min(i+batch, len(ids))]) {
			o.Prefetch()
		}
	}
}

// PrefetchMove asks for the neighbours that an actor's next move is likely to look at.
func (s *Store) PrefetchMove(id components.ID) {
	if a, ok := s.Actor(id); ok {
		for due := a.patch().lastSeen; due != 0; {
			prefetch.Line(&a.neighbours()[due.next()])
		}
	}
}
