package replica

import (
	"slices"

	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/internal/wire"
	"github.com/latchkey/latchkey/world"
)

// holdings knows the regions of the objects that a replica holds, and so which
// of them a packet implies are gone.
type holdings struct {
	byID   map[world.ID]holding
	byHome map[wire.Area][]world.ID // each in order
	wide   []wire.Area              // the homes of more than one region
	links  []world.ID               // those of the doors that the present packet has named
}

type holding struct {
	regions   wire.Area
	described uint64 // the last packet with its object record
	named     uint64 // the last packet with that, or with its motion
	held      bool   // its leaves stay off when the swing ends
}

func newHoldings() holdings {
	return holdings{byID: map[world.ID]holding{}, byHome: map[wire.Area][]world.ID{}}
}

func (h *holdings) add(id world.ID, held holding) {
	ids := h.byHome[held.regions]
	if len(ids) == 0 && held.regions.Count() > 1 {
		h.wide = append(h.wide, held.regions)
	}
	i, _ := slices.BinarySearch(ids, id)
	h.byID[id], h.byHome[held.regions] = held, slices.Insert(ids, i, id)
}

func (h *holdings) remove(id world.ID) {
	home := h.byID[id].regions
	delete(h.byID, id)
	ids := h.byHome[home]
	i, _ := slices.BinarySearch(ids, id)
	if h.byHome[home] = slices.Delete(ids, i, i+1); len(ids) == 1 {
		delete(h.byHome, home)
		h.wide = slices.DeleteFunc(h.wide, func(a wire.Area) bool { return a == home })
	}
}

// name notes the link, if any, that a door had before the present packet named it.
func (h *holdings) name(link world.ID) {
	if link != 0 {
		h.links = append(h.links, link)
	}
}

// leavers adds to a packet's list of what is gone all that it implies is, and
// returns the list in order. It comes after the packet's other records.
func (h *holdings) leavers(u *wire.Update, s *store.Store) []world.ID {
	if u.HasView {
		for home, ids := range h.byHome {
			if !home.Meets(u.View) {
				u.Gone = append(u.Gone, ids...)
			}
		}
	}
	for _, page := range u.Pages {
		h.sweep(u, page, page.Cell.Area())
		for _, home := range h.wide {
			if home.Has(page.Cell) {
				h.sweep(u, page, home)
			}
		}
	}
	slices.Sort(h.links)
	for _, link := range slices.Compact(h.links) {
		for _, door := range s.Linked(link) {
			if h.byID[door.ID()].named != u.Number {
				u.Gone = append(u.Gone, door.ID())
			}
		}
	}
	h.links = h.links[:0]
	slices.Sort(u.Gone)
	return u.Gone
}

// sweep finds the objects of one home that a page should have had and does not.
func (h *holdings) sweep(u *wire.Update, page wire.Page, home wire.Area) {
	ids := h.byHome[home]
	for i, _ := slices.BinarySearch(ids, page.First); i < len(ids) && ids[i] <= page.Last; i++ {
		if h.byID[ids[i]].described != u.Number {
			u.Gone = append(u.Gone, ids[i])
		}
	}
}
