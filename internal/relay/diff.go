package relay

import (
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/internal/wire"
)

// diff is what has been touched since the last flush.
type diff struct {
	changes []change // in the order first touched
	index   map[components.ID]int
	befores []wire.Object
	since   components.Tick // the tick that the befores count from
	writer  wire.Writer
}

type change struct {
	id     components.ID
	before int32 // in befores; negative for an object that no client could see
	news   news
}

// news is how much of an object its watchers must hear. A greater value includes the lesser ones.
type news uint8

const (
	newsNone news = iota
	newsMotion
	newsWhole
)

// Added implements [store.Observer].
func (r *Relay) Added(o store.Object) {
	if mount := o.Mount(); mount != nil {
		r.carriers[mount.Vehicle] = r.vehicleCell(mount.Vehicle)
	}
	if len(r.regions) > 0 {
		r.diff.changeTo(o.ID())
	}
}

// Changing implements [store.Observer].
func (r *Relay) Changing(o store.Object) {
	if len(r.regions) == 0 {
		return
	}
	d := &r.diff
	change, first := d.changeTo(o.ID())
	if first && len(r.watched(r.home(o))) > 0 {
		change.before, d.since = int32(len(d.befores)), r.store.Tick
		d.befores = append(d.befores, wire.Object{})
		r.describe(&d.befores[change.before], o)
	}
}

// Moved implements [store.Observer]. Clients hear only of a move to another region.
func (r *Relay) Moved(o store.Object) {
	vehicle := o.Mount().Vehicle
	if cell := r.vehicleCell(vehicle); cell != r.carriers[vehicle] {
		for _, rider := range r.store.Riders(vehicle) {
			r.Changing(rider)
		}
		r.carriers[vehicle] = cell
	}
}

// Removing implements [store.Observer]. What is left of a link is sent again,
// since the journal's records of it name the door that goes.
func (r *Relay) Removing(o store.Object) {
	if len(r.regions) > 0 {
		for _, member := range o.Group() {
			r.Changing(member)
			r.diff.raise(member.ID(), newsWhole)
		}
	}
	if mount := o.Mount(); mount != nil && len(r.store.Riders(mount.Vehicle)) == 1 {
		delete(r.carriers, mount.Vehicle)
	}
}

// ActorAdded implements [store.Observer].
func (r *Relay) ActorAdded(store.Actor) {}

// ActorChanging implements [store.Observer].
func (r *Relay) ActorChanging(store.Actor) {}

// ActorRemoving implements [store.Observer].
func (r *Relay) ActorRemoving(store.Actor) {}

// Reconfigure must follow a change to the rules or the manifest.
func (r *Relay) Reconfigure() { r.leastCap = max(r.leastCap, wire.MinUpdate(&r.store.Rules)) }

func (r *Relay) vehicleCell(id components.ID) wire.Cell {
	vehicle, _ := r.store.Actor(id)
	return r.cellAt(vehicle.Body().At)
}

func (d *diff) reserve(n int) {
	d.changes, d.befores = slices.Grow(d.changes, n), slices.Grow(d.befores, n)
}

// changeTo finds or starts the change to an object. The pointer is good until the next call.
func (d *diff) changeTo(id components.ID) (_ *change, first bool) {
	i, found := d.index[id]
	if !found {
		i = len(d.changes)
		d.index[id], d.changes = i, append(d.changes, change{id: id, before: -1})
	}
	return &d.changes[i], !found
}

func (d *diff) raise(id components.ID, to news) {
	change, _ := d.changeTo(id)
	change.news = max(change.news, to)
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

// Flush writes the net changes since the last flush to their regions' journals.
// The journals and the store then agree.
func (r *Relay) Flush() {
	d := &r.diff
	if len(d.changes) == 0 {
		return
	}
	r.flushes++
	for _, change := range d.changes {
		r.compare(change)
	}
	for _, change := range d.changes {
		if change.news == newsNone {
			continue
		}
		if o, ok := r.store.Object(change.id); ok && o.Group()[0] == o {
			r.publish(o, change.news == newsWhole)
		}
	}
	if clear(d.index); len(d.changes) > keepCapacity {
		d.index = map[components.ID]int{}
	}
	d.changes, d.befores = emptied(d.changes), emptied(d.befores)
}

// compare takes an object out of a region that it has left, and gives its news
// to the first door of its link, or to itself.
func (r *Relay) compare(change change) {
	o, exists := r.store.Object(change.id)
	if change.before < 0 {
		if exists {
			r.diff.raise(o.Group()[0].ID(), newsWhole)
		}
		return
	}
	before, size := &r.diff.befores[change.before], r.store.Rules.RegionSize
	if !exists {
		r.diff.writer.Reset()
		r.diff.writer.Gone(change.id)
		r.withdraw(change.id, before.Regions(size), r.diff.writer.Bytes())
		return
	}
	var after wire.Object
	r.describe(&after, o)
	if before.Regions(size) != after.Regions(size) {
		r.withdraw(change.id, before.Regions(size), nil) // it is gone only for those who do not see where it went
	}
	before.Remaining = max(0, before.Remaining-components.Ticks(r.store.Tick-r.diff.since))
	if before.Motion() != after.Motion() {
		before.SetMotion(after.Motion())
		change.news = max(change.news, newsMotion)
	}
	if !before.Same(&after) {
		change.news = newsWhole
	}
	r.diff.raise(o.Group()[0].ID(), change.news)
}

func (r *Relay) withdraw(id components.ID, from wire.Area, records []byte) {
	for _, g := range r.watched(from) {
		r.openJournal(g)
		i := g.supersede(id, true)
		g.members = slices.Delete(g.members, i, i+1)
		g.add(r.store.Tick, note{id, true}, records)
	}
}

// publish encodes an object, or the link of which it is the first door, for all its watchers.
func (r *Relay) publish(o store.Object, whole bool) {
	w, group := &r.diff.writer, o.Group()
	w.Reset()
	for _, g := range r.watched(r.home(o)) {
		if w.Len() == 0 {
			r.write(w, group, whole)
		}
		r.openJournal(g)
		for _, member := range group {
			g.supersede(member.ID(), whole)
		}
		g.add(r.store.Tick, note{o.ID(), whole}, w.Bytes())
	}
}

// write encodes all of some objects, or their motion alone.
func (r *Relay) write(w *wire.Writer, group []store.Object, whole bool) {
	for _, o := range group {
		if whole {
			var d wire.Object
			r.describe(&d, o)
			w.Object(&d)
		} else {
			w.Door(o.ID(), r.motion(o), o.Animation().Swing)
		}
	}
}
