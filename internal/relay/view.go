package relay

import (
	"cmp"
	"math"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/wire"
)

// nearFirst is how many objects within reach go ahead of the pages, for a client that has just arrived.
const nearFirst = 32

// nowhere is a rectangle that holds no point.
func nowhere() geom.Rect { return geom.Rect{MinX: 1} }

// at returns where a client's actor stands.
func (client *Client) at() components.Vec {
	if client.viewer == nil {
		return components.Vec{}
	}
	return client.viewer.At
}

// follow moves a client's view with its actor.
func (r *Relay) follow(client *Client) {
	r.Lock()
	defer r.Unlock()
	client.actorsVersion, client.viewer = r.actorsVersion, nil
	actor, exists := r.store.Actor(client.actor)
	if !exists {
		r.setView(client, wire.Area{})
		return
	}
	if client.viewer = actor.Body(); !client.viewBounds.Contains(geom.Around(client.at(), 0)) {
		r.lookFrom(client, client.at())
	}
}

func (r *Relay) lookFrom(client *Client, at components.Vec) {
	old, own := client.view, r.cellAt(at)
	radius := int32(r.store.Rules.ViewRegions)
	view := wire.Area{Lo: wire.Cell{X: own.X - radius, Z: own.Z - radius}, Hi: wire.Cell{X: own.X + radius + 1, Z: own.Z + radius + 1}}
	kept := old
	if !old.Meets(wire.Area{Lo: wire.Cell{X: view.Lo.X - 1, Z: view.Lo.Z - 1}, Hi: wire.Cell{X: view.Hi.X + 1, Z: view.Hi.Z + 1}}) {
		kept = view
	}
	bounds := &client.viewBounds
	bounds.MinX, bounds.MaxX = r.linger(at.X, &view.Lo.X, &view.Hi.X, kept.Lo.X, kept.Hi.X)
	bounds.MinZ, bounds.MaxZ = r.linger(at.Z, &view.Lo.Z, &view.Hi.Z, kept.Lo.Z, kept.Hi.Z)
	r.setView(client, view)

	size := r.store.Rules.RegionSize
	slices.SortStableFunc(client.watches, func(a, b watch) int {
		return cmp.Compare(squareDistanceTo(a.cell, size, at), squareDistanceTo(b.cell, size, at))
	})
	client.indexWatches()
	if old.Empty() {
		r.preallocate(client)
	}
	if !old.Has(own) {
		r.scheduleNearest(client, at)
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
	for i := range client.watches {
		if w := &client.watches[i]; !view.Has(w.cell) {
			r.unwatch(w)
			w.region = nil
		}
	}
	client.watches = slices.DeleteFunc(client.watches, func(w watch) bool { return w.region == nil })
	client.pages = slices.DeleteFunc(client.pages, func(p pendingPage) bool { return !view.Has(p.Cell) })
	for cell := range view.Cells {
		if !client.view.Has(cell) {
			client.watches = append(client.watches, r.watch(client, cell))
			client.pages = append(client.pages, pendingPage{wholePage(cell), client.flights.sent})
		}
	}
	client.indexWatches()
	client.view = view
	client.announceView()

	for id := range client.access {
		if o, ok := r.store.Object(id); !ok || !r.home(o).Meets(view) {
			delete(client.access, id)
		}
	}
	if r.settings.secretRange > 0 {
		client.lookAt = 0
	}
	if client.actorSync != nil {
		client.actorSync.newcomers = true
	}
}

// announceView puts the view in every packet from the next, until one is acknowledged.
func (client *Client) announceView() {
	client.viewSince, client.viewDue, client.awake = client.flights.sent+1, true, true
}

// distanceTo returns the distance on the ground from a point to a region of a view around it.
func (r *Relay) distanceTo(cell wire.Cell, at components.Vec) components.Length {
	return components.Length(math.Sqrt(float64(squareDistanceTo(cell, r.store.Rules.RegionSize, at))))
}

func squareDistanceTo(cell wire.Cell, size components.Length, at components.Vec) int64 {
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

// scheduleNearest puts what a client can touch ahead of the pages, which go by id.
// A view so bare that it fits a packet or so is spared the repeats.
func (r *Relay) scheduleNearest(client *Client, at components.Vec) {
	inView := 0
	for i := range client.watches {
		inView += len(client.watches[i].region.members)
	}
	if inView <= nearFirst {
		return
	}
	r.objects = r.store.AppendObjectsIn(r.objects[:0], geom.Around(at, r.store.Rules.Reach))
	for _, o := range r.objects {
		if r.home(o).Meets(client.view) && !r.isSecret(o) {
			r.nearest = append(r.nearest, neighbour{geom.DistanceSquared(at, o.Placement().At), o.ID()})
		}
	}
	slices.SortStableFunc(r.nearest, func(a, b neighbour) int { return cmp.Compare(a.distance, b.distance) })
	for _, n := range r.nearest[:min(nearFirst, len(r.nearest))] {
		client.schedule(note{id: n.id, topic: topicWhole})
	}
	r.objects, r.nearest = emptied(r.objects), emptied(r.nearest)
}
