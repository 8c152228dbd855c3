package relay

import "slices"

// A join may allocate and a steady tick may not, so lists start with room to
// spare, and each join buys the slack that its client will need as it wanders.

// headroom is what small lists start with.
const headroom = 32

// keepCapacity is the most elements that an emptied buffer keeps room for, so
// that a burst does not cost memory for good.
const keepCapacity = 1 << 14

// stocked is how many spare regions and journals joins lay in.
const stocked = 96

// stock follows a client's first view.
func (r *Relay) stock(client *Client) {
	most := 0
	for _, w := range client.watches {
		g := w.region
		g.watchers = slices.Grow(g.watchers, headroom+len(g.watchers)/2)
		most = max(most, len(g.members))
	}
	if len(r.spareRegions) < stocked {
		r.spareRegions.give(&region{watchers: make([]*Client, 0, 4*headroom)})
	}
	if len(r.spareMembers) < stocked {
		r.spareMembers = append(r.spareMembers, roomFor(min(most, keepCapacity/headroom)))
	}
	if len(r.spareJournals) < stocked {
		r.spareJournals.give(&journal{entries: make([]entry, 0, headroom), records: make([]byte, 0, 4*headroom)})
	}
}

// takeMembers returns an empty list with room for so many members.
func (r *Relay) takeMembers(count int) []member {
	for i := len(r.spareMembers) - 1; i >= 0 && count > 0; i-- {
		if list := r.spareMembers[i]; cap(list) >= count {
			r.spareMembers = slices.Delete(r.spareMembers, i, i+1)
			return list
		}
	}
	return roomFor(count)
}

func (r *Relay) giveMembers(list []member) {
	if list = emptied(list); cap(list) > 0 && len(r.spareMembers) < maxSpare {
		r.spareMembers = append(r.spareMembers, list)
	}
}

// roomFor adds slack, which suits the list to other regions later.
func roomFor(count int) []member { return make([]member, 0, count+count/8) }

// emptied returns s with no elements, and with its memory unless that is large.
func emptied[T any](s []T) []T {
	if cap(s) > keepCapacity {
		return nil
	}
	return s[:0]
}

// maxSpare bounds a pool.
const maxSpare = 1024

// pool keeps things for reuse.
type pool[T any] []*T

func (p *pool[T]) take() *T {
	last := len(*p) - 1
	if last < 0 {
		return new(T)
	}
	item := (*p)[last]
	(*p)[last] = nil
	*p = (*p)[:last]
	return item
}

func (p *pool[T]) give(item *T) {
	if len(*p) < maxSpare {
		*p = append(*p, item)
	}
}
