package relay

import (
	"slices"

	"github.com/latchkey/latchkey/components"
)

// A join may allocate and a steady tick may not, so lists start with room to
// spare, and each join adds to the spares that its client will need as it wanders.

// headroom is what small lists start with.
const headroom = 32

// keepCapacity is the most elements that an emptied buffer keeps room for, so
// that a burst does not cost memory for good.
const keepCapacity = 1 << 14

const (
	minSpare  = 96   // how many of each spare joins make
	maxSpare  = 1024 // how many lists are kept
	maxPooled = 8192 // and how many regions and journals
)

// spares are kept for reuse.
type spares struct {
	regions  pool[region]
	journals pool[journal]
	members  [][]components.ID
}

// preallocate follows a client's first view.
func (r *Relay) preallocate(client *Client) {
	most, spare := 0, &r.spare
	for i := range client.watches {
		g := client.watches[i].region
		g.watchers = slices.Grow(g.watchers, headroom/2+len(g.watchers)/2)
		most = max(most, len(g.members))
	}
	if len(spare.regions) < minSpare {
		spare.regions.give(&region{watchers: make([]watcher, 0, 2*headroom)})
	}
	if len(spare.members) < minSpare {
		spare.members = append(spare.members, roomFor(min(most, keepCapacity/headroom)))
	}
	if len(spare.journals) < 2*minSpare {
		spare.journals.give(&journal{entries: make([]entry, 0, headroom/2), records: make([]byte, 0, 4*headroom)})
		r.journals = slices.Grow(r.journals, len(spare.journals))
	}
}

// takeMembers returns an empty list with room for so many members.
func (s *spares) takeMembers(count int) []components.ID {
	for i := len(s.members) - 1; i >= 0 && count > 0; i-- {
		if list := s.members[i]; cap(list) >= count {
			s.members = slices.Delete(s.members, i, i+1)
			return list
		}
	}
	return roomFor(count)
}

func (s *spares) giveMembers(list []components.ID) {
	if list = emptied(list); cap(list) > 0 && len(s.members) < maxSpare {
		s.members = append(s.members, list)
	}
}

// roomFor adds slack, which suits the list to other regions later.
func roomFor(count int) []components.ID { return make([]components.ID, 0, count+count/8) }

// emptied returns s with no elements, and with its memory unless that is large.
func emptied[T any](s []T) []T {
	if cap(s) > keepCapacity {
		return nil
	}
	return s[:0]
}

// pool keeps things for reuse.
type pool[T any] []*T

// take returns nil if the pool is empty.
func (p *pool[T]) take() *T {
	if len(*p) == 0 {
		return nil
	}
	item := (*p)[len(*p)-1]
	swapOut((*[]*T)(p), len(*p)-1)
	return item
}

func (p *pool[T]) give(item *T) {
	if len(*p) < maxPooled {
		*p = append(*p, item)
	}
}
