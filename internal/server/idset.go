package server

import (
	"cmp"
	"maps"
	"slices"

	"github.com/latchkey/latchkey/components"
)

// IDRange is the ids from First to Last, both included.
type IDRange struct{ First, Last components.ID }

// idSet holds ids as ranges, so a run takes next to no room. The ranges are kept
// in pages of ids, which bounds what a change has to move. The zero value is empty.
type idSet struct {
	pages map[components.ID][]IDRange // each in order, and none touching the next
}

const pageBits = 16

// find returns the ranges of an id's page, and the index of the first that ends at or after it.
func (set *idSet) find(id components.ID) (ranges []IDRange, i int, has bool) {
	ranges = set.pages[id>>pageBits]
	i, _ = slices.BinarySearchFunc(ranges, id, func(r IDRange, id components.ID) int { return cmp.Compare(r.Last, id) })
	return ranges, i, i < len(ranges) && ranges[i].First <= id
}

func (set *idSet) has(id components.ID) bool {
	_, _, has := set.find(id)
	return has
}

// add takes a range of which the set has no id.
func (set *idSet) add(r IDRange) {
	if set.pages == nil {
		set.pages = map[components.ID][]IDRange{}
	}
	for {
		part := IDRange{r.First, min(r.Last, r.First|(1<<pageBits-1))}
		set.addToPage(part)
		if r.First = part.Last + 1; part.Last == r.Last {
			return
		}
	}
}

func (set *idSet) addToPage(r IDRange) {
	ranges, from, _ := set.find(r.First)
	to := from
	if to < len(ranges) && ranges[to].First == r.Last+1 {
		r.Last, to = ranges[to].Last, to+1
	}
	if from > 0 && ranges[from-1].Last+1 == r.First {
		r.First, from = ranges[from-1].First, from-1
	}
	set.pages[r.First>>pageBits] = slices.Replace(ranges, from, to, r)
}

// remove reports whether the set had the id.
func (set *idSet) remove(id components.ID) bool {
	ranges, i, has := set.find(id)
	if !has {
		return false
	}
	rest := make([]IDRange, 0, 2)
	if ranges[i].First < id {
		rest = append(rest, IDRange{ranges[i].First, id - 1})
	}
	if id < ranges[i].Last {
		rest = append(rest, IDRange{id + 1, ranges[i].Last})
	}
	if set.pages[id>>pageBits] = slices.Replace(ranges, i, i+1, rest...); len(ranges) == 1 && len(rest) == 0 {
		delete(set.pages, id>>pageBits)
	}
	return true
}

// ranges returns the fewest that cover the set, in order.
func (set *idSet) ranges() (all []IDRange) {
	for _, page := range slices.Sorted(maps.Keys(set.pages)) {
		ranges := set.pages[page]
		if last := len(all) - 1; last >= 0 && all[last].Last+1 == ranges[0].First {
			all[last].Last, ranges = ranges[0].Last, ranges[1:]
		}
		all = append(all, ranges...)
	}
	return all
}
