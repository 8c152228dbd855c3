package audit

import (
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/world"
)

// history is all that clients could have been told of each object.
type history map[world.ID]*past

// past keeps a door's motion apart from the rest, since either may reach a replica first.
type past struct {
	latest    world.ObjectState // zero once it is removed
	changedAt world.Tick
	versions  [2][]world.ObjectState // as split gives them; no two in a row are equal
}

func split(o world.ObjectState) [2]world.ObjectState {
	motion := world.ObjectState{Open: o.Open, Bolted: o.Bolted}
	o.Open, o.Bolted, o.Barrier, o.Colliders, o.Progress = false, false, false, false, 0
	if o.Mount.Vehicle != 0 {
		o.At, o.Yaw = world.Vec{}, 0 // the host tells of vehicles
	}
	return [2]world.ObjectState{motion, o}
}

func (h history) record(w *world.World) {
	for _, id := range w.AppendObjects(nil) {
		if h[id] == nil {
			h[id] = &past{}
		}
	}
	for id, p := range h {
		o, exists := w.Object(id)
		if o.Occupants, o.Holder, o.Armed = 0, 0, false; o == p.latest {
			continue
		}
		p.latest, p.changedAt = o, w.Tick()
		for track, version := range split(o) {
			if known := p.versions[track]; exists && (len(known) == 0 || known[len(known)-1] != version) {
				p.versions[track] = append(known, version)
			}
		}
	}
}

// sight says whether a client sees an object. Within the view's margin, it may or may not.
type sight uint8

const (
	hidden sight = iota
	marginal
	visible
)

// sightOf works the view out from distances alone, for an actor at a point.
func sightOf(w *world.World, rules *store.Rules, at world.Vec, o *world.ObjectState) sight {
	home, reach := o.At, int64(0)
	if vehicle, ok := w.Actor(o.Mount.Vehicle); ok {
		home = vehicle.At
	} else if first, ok := w.Object(o.Link); ok {
		home = first.At
	} else if o.Kind == world.Wall && max(o.Size.X, o.Size.Z) > rules.RegionSize {
		reach = int64(o.Size.X+o.Size.Z)/2 + 2 // seen from all that it touches
	}
	region := func(coordinate world.Length, plus int64) int64 {
		const positive = 1 << 30 // regions, so that division rounds down
		return (int64(coordinate) + plus + positive*int64(rules.RegionSize)) / int64(rules.RegionSize)
	}
	within := func(margin, reach int64) bool {
		near := func(a, b world.Length) bool {
			return max(region(a, -margin)-region(b, reach), region(b, -reach)-region(a, margin)) <= int64(rules.ViewRegions)
		}
		return near(at.X, home.X) && near(at.Z, home.Z)
	}
	switch {
	case within(0, 0):
		return visible
	case within(int64(rules.ViewMargin), reach):
		return marginal
	}
	return hidden
}
