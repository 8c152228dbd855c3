package relay

import (
	"cmp"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/internal/wire"
)

// region is what the relay keeps of a region while some client watches it.
type region struct {
	// Entries are numbered from the region's creation. Those from base up to head
	// are in the journal, which is nil soon after every watcher has read them all.
	base, head uint64
	journal    *journal
	flush      uint64 // the last flush that wrote to the journal
	watchers   []watcher

	cell    wire.Cell
	members []components.ID // in order, without the secrets
	secrets []listedSecret  // in order of id
}

// watcher and watch are the two ends of a client's interest in a region. Each
// knows where the other is, so that either is found without a search.
type watcher struct {
	client *Client
	watch  int
}

type watch struct {
	region  *region
	cell    wire.Cell // the region's, so that one far off is not fetched
	read    uint64    // the number of the next entry
	watcher int32

	// For a client that has fallen behind. Both count from read.
	round   uint32 // entries that go before any that came later
	scanned uint32 // entries that have been searched for near ones
	waited  uint32 // packets
}

// maxWatches is the regions of the widest view.
const maxWatches = 16 * 16

// listedSecret repeats a secret's place, so that those out of range are not fetched.
type listedSecret struct {
	id      components.ID
	x, z    components.Length
	fixed   bool // it is seen from near that place or not at all
	horizon horizon
}

func (r *Relay) cellAt(at components.Vec) wire.Cell { return wire.CellAt(at, r.store.Rules.RegionSize) }

// home returns the regions from which an object is seen. That is one, except
// for a wall so long that a player could stand beside it and not see its centre.
func (r *Relay) home(o store.Object) wire.Area {
	if mount := o.Mount(); mount != nil {
		return r.carriers[mount.Vehicle].Area()
	}
	place := o.Group()[0].Placement()
	if max(place.Size.X, place.Size.Z) <= r.store.Rules.RegionSize || o.Kind() != components.KindWall {
		return r.cellAt(place.At).Area()
	}
	return r.areaOf(o.Shape().Box().Bounds())
}

// areaOf returns the regions that some ground reaches into.
func (r *Relay) areaOf(ground geom.Rect) wire.Area {
	return wire.Area{
		Lo: r.cellAt(components.Vec{X: ground.MinX, Z: ground.MinZ}),
		Hi: r.cellAt(components.Vec{X: ground.MaxX, Z: ground.MaxZ}).Area().Hi,
	}
}

// populate finds the objects whose home has a new region. Riders and linked doors may stand outside it.
func (r *Relay) populate(g *region) {
	size := r.store.Rules.RegionSize
	x, z := components.Length(g.cell.X)*size, components.Length(g.cell.Z)*size
	ground := geom.Rect{MinX: x, MinZ: z, MaxX: x + size, MaxZ: z + size}
	add := func(objects []store.Object) {
		for _, o := range objects {
			if r.isSecret(o) {
				g.secrets = append(g.secrets, r.listingOf(o))
			} else {
				g.members = append(g.members, o.ID())
			}
		}
	}

	r.objects = r.store.AppendObjectsIn(r.objects[:0], ground)
	g.members = r.spare.takeMembers(len(r.objects))
	for _, o := range r.objects {
		if group := o.Group(); group[0] == o && o.Mount() == nil && r.home(o).Has(g.cell) {
			add(group)
		}
	}
	if len(r.carriers) > 0 {
		r.nearby = r.store.AppendActorsIn(r.nearby[:0], ground)
		for _, a := range r.nearby {
			if at, carries := r.carriers[a.ID()]; carries && at == g.cell {
				add(r.store.Riders(a.ID()))
			}
		}
	}
	r.objects = emptied(r.objects)
	slices.Sort(g.members)
	slices.SortFunc(g.secrets, func(a, b listedSecret) int { return cmp.Compare(a.id, b.id) })
}

func (r *Relay) listingOf(o store.Object) listedSecret {
	at := o.Placement().At
	from := at.Sub(o.Group()[0].Placement().At)
	if mount := o.Mount(); mount != nil {
		from = mount.At
	}
	r.stray = max(r.stray, max(from.X, -from.X)+max(from.Z, -from.Z)+1)
	return listedSecret{id: o.ID(), x: at.X, z: at.Z, fixed: o.Mount() == nil && len(o.Group()) == 1}
}

func (g *region) findSecret(id components.ID) (int, bool) {
	return slices.BinarySearchFunc(g.secrets, id, func(s listedSecret, id components.ID) int { return cmp.Compare(s.id, id) })
}

// list puts an object among the members or the secrets.
func (r *Relay) list(g *region, o store.Object, secret bool) {
	if i, found := slices.BinarySearch(g.members, o.ID()); !secret && !found {
		g.members = slices.Insert(g.members, i, o.ID())
	}
	if i, found := g.findSecret(o.ID()); secret && found {
		g.secrets[i] = r.listingOf(o)
	} else if secret {
		g.secrets = slices.Insert(g.secrets, i, r.listingOf(o))
	}
}

// unlist takes an object from among the members or the secrets, and reports whether it was there.
func (g *region) unlist(id components.ID, secret bool) bool {
	if secret {
		i, found := g.findSecret(id)
		if found {
			g.secrets = slices.Delete(g.secrets, i, i+1)
		}
		return found
	}
	i, found := slices.BinarySearch(g.members, id)
	if found {
		g.members = slices.Delete(g.members, i, i+1)
	}
	return found
}

func (g *region) membersIn(page wire.Page) []components.ID {
	first, _ := slices.BinarySearch(g.members, page.First)
	end, found := slices.BinarySearch(g.members, page.Last)
	if found {
		end++
	}
	return g.members[first:end]
}

// watched returns the regions of an area that someone watches, in no set order.
// The slice is good until the next call.
func (r *Relay) watched(area wire.Area) []*region {
	r.found = r.found[:0]
	if area.Count() > int64(len(r.regions)) {
		for cell, g := range r.regions {
			if area.Has(cell) {
				r.found = append(r.found, g)
			}
		}
		return r.found
	}
	for cell := range area.Cells {
		if g := r.regions[cell]; g != nil {
			r.found = append(r.found, g)
		}
	}
	return r.found
}

// watch adds a watcher to a region, which is built if it had none. [Client.indexWatches] must follow.
func (r *Relay) watch(client *Client, cell wire.Cell) watch {
	g := r.regions[cell]
	if g == nil {
		if g = r.spare.regions.take(); g == nil {
			g = &region{}
		}
		*g = region{cell: cell, watchers: slices.Grow(g.watchers, headroom/2), secrets: emptied(g.secrets)}
		r.populate(g)
		r.regions[cell] = g
	}
	g.watchers = append(g.watchers, watcher{client: client})
	return watch{region: g, cell: cell, read: g.head, watcher: int32(len(g.watchers) - 1)}
}

// unwatch takes a watcher off a region, which is dropped if it has no other.
func (r *Relay) unwatch(w *watch) {
	g := w.region
	if w.read < g.head {
		g.journal.behind.Add(-1)
	}
	if moved := swapOut(&g.watchers, int(w.watcher)); moved != nil {
		moved.client.watches[moved.watch].watcher = w.watcher
	}
	if len(g.watchers) == 0 {
		if g.journal != nil {
			g.journal.region = nil
		}
		delete(r.regions, g.cell)
		r.spare.giveMembers(g.members)
		g.members = nil
		r.spare.regions.give(g)
	}
}

// indexWatches follows any change to the order of a client's watches.
func (client *Client) indexWatches() {
	clear(client.unread[:])
	for i := range client.watches {
		w := &client.watches[i]
		if w.region.watchers[w.watcher].watch = i; w.read < w.region.head {
			client.unread[i/64] |= 1 << (i % 64)
		}
	}
}
