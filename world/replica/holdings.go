package replica

import (
	"cmp"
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
	gone   []departure              // by the present packet
}

type holding struct {
	regions   wire.Area
	described uint64 // the last packet with its object record
	named     uint64 // the last packet with that, or with its motion
	guest     bool   // the client's player is a guest of its lock
	door      confirmed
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

// departure is an object or an actor that has gone. Of a packet's reasons to think so, the least counts.
type departure struct {
	id     world.ID
	reason uint8
}

const (
	saidDestroyed = iota
	outOfView
	leftOut // of its link, where it would be if it existed
)

func (d departure) destroyed() bool { return d.reason != outOfView }

// departures returns, in order of id, all that a packet says or implies is
// gone, until its next call. It comes after the packet's other records.
func (h *holdings) departures(u *wire.Update, s *store.Store) []departure {
	h.gone = h.gone[:0]
	h.depart(saidDestroyed, u.Destroyed...)
	h.depart(outOfView, u.Gone...)
	if u.HasView {
		for home, ids := range h.byHome {
			if !home.Meets(u.View) {
				h.depart(outOfView, ids...)
			}
		}
	}
	for _, page := range u.Pages {
		h.sweep(u.Number, page, page.Cell.Area())
		for _, home := range h.wide {
			if home.Has(page.Cell) {
				h.sweep(u.Number, page, home)
			}
		}
	}
	slices.Sort(h.links)
	for _, link := range slices.Compact(h.links) {
		for _, door := range s.Linked(link) {
			if h.byID[door.ID()].named != u.Number {
				h.depart(leftOut, door.ID())
			}
		}
	}
	h.links = h.links[:0]
	slices.SortFunc(h.gone, func(a, b departure) int { return cmp.Or(cmp.Compare(a.id, b.id), cmp.Compare(a.reason, b.reason)) })
	return h.gone
}

func (h *holdings) depart(reason uint8, ids ...world.ID) {
	for _, id := range ids {
		h.gone = append(h.gone, departure{id, reason})
	}
}

// sweep finds the objects of one home that a packet's page should have had and does not.
func (h *holdings) sweep(packet uint64, page wire.Page, home wire.Area) {
	ids := h.byHome[home]
	for i, _ := slices.BinarySearch(ids, page.First); i < len(ids) && ids[i] <= page.Last; i++ {
		if h.byID[ids[i]].described != packet {
			h.depart(outOfView, ids[i]) // it may have been driven away, or hidden
		}
	}
}
