package relay

import (
	"cmp"
	"math"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/wire"
)

const (
	// nearFirst is how many objects within reach go ahead of the pages, for a client that has just arrived.
	nearFirst = 32
	// maxPageScraps bounds the ranges that lost pages add to those of whole regions.
	maxPageScraps = 256
)

// nowhere is a rectangle that holds no point.
func nowhere() geom.Rect { return geom.Rect{MinX: 1} }

// follow moves a client's view with its actor, and returns where that stands.
func (r *Relay) follow(client *Client) components.Vec {
	actor, exists := r.store.Actor(client.actor)
	if !exists {
		r.setView(client, wire.Area{})
		return components.Vec{}
	}
	at := actor.Body().At
	if !client.calm.Contains(geom.Around(at, 0)) {
		r.lookFrom(client, at)
	}
	return at
}

func (r *Relay) lookFrom(client *Client, at components.Vec) {
	old, own := client.view, r.cellAt(at)
	radius := int32(r.store.Rules.ViewRegions)
	view := wire.Area{Lo: wire.Cell{X: own.X - radius, Z: own.Z - radius}, Hi: wire.Cell{X: own.X + radius + 1, Z: own.Z + radius + 1}}
	kept := old
	if !old.Meets(wire.Area{Lo: wire.Cell{X: view.Lo.X - 1, Z: view.Lo.Z - 1}, Hi: wire.Cell{X: view.Hi.X + 1, Z: view.Hi.Z + 1}}) {
		kept = view
	}
	calm := &client.calm
	calm.MinX, calm.MaxX = r.linger(at.X, &view.Lo.X, &view.Hi.X, kept.Lo.X, kept.Hi.X)
	calm.MinZ, calm.MaxZ = r.linger(at.Z, &view.Lo.Z, &view.Hi.Z, kept.Lo.Z, kept.Hi.Z)
	r.setView(client, view)

	size := r.store.Rules.RegionSize
	slices.SortStableFunc(client.watches, func(a, b watch) int {
		return cmp.Compare(distanceTo(a.region.cell, size, at), distanceTo(b.region.cell, size, at))
	})
	if old.Empty() {
		r.stock(client)
	}
	if !old.Has(own) {
		r.oweNearest(client, at)
	}
}

// linger widens one axis of a view by what the client already sees and is still
// within the margin of, and returns the coordinates over which the result holds.
func (r *Relay) linger(at components.Length, lo, hi *int32, oldLo, oldHi int32) (from, to components.Length) {
	rules := &r.store.Rules
	size, margin, radius := rules.RegionSize, rules.ViewMargin, int32(rules.ViewRegions)
	from = components.Length(*lo+radius) * size
	to = from + size - 1
	switch {
	case oldLo < *lo && at < from+margin:
		*lo--
		return from - margin, from + margin - 1
	case oldHi > *hi && at > to-margin:
		*hi++
		return to - margin + 1, to + margin
	}
	return from, to
}

// setView watches the regions that come into view and lets go of those that leave it.
func (r *Relay) setView(client *Client, view wire.Area) {
	if view == client.view {
		return
	}
	client.watches = slices.DeleteFunc(client.watches, func(w watch) bool {
		leaves := !view.Has(w.region.cell)
		if leaves {
			r.unwatch(client, w)
		}
		return leaves
	})
	client.owedPages = slices.DeleteFunc(client.owedPages, func(p wire.Page) bool { return !view.Has(p.Cell) })
	for cell := range view.Cells {
		if !client.view.Has(cell) {
			client.watches = append(client.watches, r.watch(client, cell))
			client.owedPages = append(client.owedPages, wholePage(cell))
		}
	}
	client.view, client.viewSince = view, client.flights.sent+1
	client.viewDue, client.awake = true, true
}

// distanceTo returns the square of the distance on the ground from a point to a region.
func distanceTo(cell wire.Cell, size components.Length, at components.Vec) int64 {
	gap := func(index int32, coordinate components.Length) int64 {
		lo := int64(index) * int64(size)
		return max(0, lo-int64(coordinate), int64(coordinate)-(lo+int64(size)-1))
	}
	x, z := gap(cell.X, at.X), gap(cell.Z, at.Z)
	return x*x + z*z
}

type neighbour struct {
	distance uint64
	id       components.ID
}

// oweNearest puts what a client can touch ahead of the pages, which go by id.
// A view so bare that it fits a packet or so is spared the repeats.
func (r *Relay) oweNearest(client *Client, at components.Vec) {
	inView := 0
	for _, w := range client.watches {
		inView += len(w.region.members)
	}
	if inView <= nearFirst {
		return
	}
	r.objects = r.store.AppendObjectsIn(r.objects[:0], geom.Around(at, r.store.Rules.Reach))
	for _, o := range r.objects {
		if r.home(o).Meets(client.view) {
			r.nearest = append(r.nearest, neighbour{geom.DistanceSquared(at, o.Placement().At), o.ID()})
		}
	}
	slices.SortStableFunc(r.nearest, func(a, b neighbour) int { return cmp.Compare(a.distance, b.distance) })
	for _, n := range r.nearest[:min(nearFirst, len(r.nearest))] {
		client.owe(note{n.id, true})
	}
	r.objects, r.nearest = emptied(r.objects), emptied(r.nearest)
}

func wholePage(cell wire.Cell) wire.Page {
	return wire.Page{Cell: cell, First: 1, Last: math.MaxUint32}
}

// owe has an object looked up for a client. One that is owed too much gets its whole view again instead.
func (client *Client) owe(n note) {
	if client.owed.len() < maxNotes {
		client.owed.push(n)
		return
	}
	client.owed.drop(client.owed.len())
	for _, w := range client.watches {
		client.owePage(wholePage(w.region.cell))
	}
}

// owePage has part of a region sent again, if it is still in view. It merges
// ranges that touch, and when there are too many, all those of the region.
func (client *Client) owePage(page wire.Page) {
	if !client.view.Has(page.Cell) {
		return
	}
	crowded := len(client.owedPages) >= len(client.watches)+maxPageScraps
	client.owedPages = slices.DeleteFunc(client.owedPages, func(p wire.Page) bool {
		merges := p.Cell == page.Cell && (crowded || p.First-1 <= page.Last && page.First-1 <= p.Last)
		if merges {
			page.First, page.Last = min(page.First, p.First), max(page.Last, p.Last)
		}
		return merges
	})
	client.owedPages = append(client.owedPages, page)
}
