// Package rewind keeps what was solid of the objects that changed lately, so
// that a segment can be cast against the world as it was. It is no part of the
// world's state.
package rewind

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/query"
	"github.com/latchkey/latchkey/internal/store"
)

// History is a [store.Watcher].
type History struct {
	store *store.Store
	Span  components.Tick // how far back it reaches
	start components.Tick // the first tick of which it knows all

	changes []change // oldest first
	solids  []geom.Solid
	latest  map[components.ID]components.Tick // of each object's changes

	nearby []store.Object
	found  []geom.Solid
}

// change is what was solid of an object from its previous change until this one.
type change struct {
	id             components.ID
	count          int32 // of solids, which follow those of the change before
	previous, tick components.Tick
	bounds         geom.Rect
}

// New returns a history that starts with the store as it is.
func New(s *store.Store) *History {
	return &History{store: s, start: s.Tick, latest: map[components.ID]components.Tick{}}
}

// Inserted implements [store.Watcher].
func (h *History) Inserted(_ store.Object, id components.ID) { h.add(id, len(h.solids)) }

// Changing implements [store.Watcher].
func (h *History) Changing(o store.Object) {
	if kind := o.Kind(); (kind.IsDoor() || kind == components.KindWall) && h.latest[o.ID()] != h.store.Now() {
		first := len(h.solids)
		h.solids = o.AppendSolids(h.solids)
		h.add(o.ID(), first)
	}
}

func (h *History) add(id components.ID, first int) {
	c := change{id: id, count: int32(len(h.solids) - first), previous: h.latest[id], tick: h.store.Now()}
	for i, solid := range h.solids[first:] {
		if i == 0 {
			c.bounds = solid.Bounds()
		}
		c.bounds = c.bounds.Union(solid.Bounds())
	}
	h.changes, h.latest[id] = append(h.changes, c), c.tick
	if h.changes[0].tick < h.store.Tick-h.Span-h.Span/4 { // in batches, since it moves the rest
		h.forget()
	}
}

// forget drops the changes that no cast can ask about.
func (h *History) forget() {
	h.start = max(h.start, h.store.Tick-h.Span)
	changes, solids := 0, 0
	for ; h.changes[changes].tick <= h.start; changes++ {
		c := &h.changes[changes]
		if solids += int(c.count); h.latest[c.id] == c.tick {
			delete(h.latest, c.id)
		}
	}
	h.changes, h.solids = slices.Delete(h.changes, 0, changes), slices.Delete(h.solids, 0, solids)
}

// Cast returns the first solid that was on a valid segment as a tick ended.
func (h *History) Cast(q *query.Query, tick components.Tick, from, to components.Vec) (components.Hit, error) {
	if earliest := max(h.start, h.store.Tick-h.Span); tick < earliest || tick > h.store.Tick {
		return components.Hit{}, fmt.Errorf("tick %d is outside the history, which is from %d to %d", tick, earliest, h.store.Tick)
	}
	return q.CastAmong(from, to, func(by components.Vec) []geom.Solid { return h.solidsAlong(tick, from, by) }), nil
}

// solidsAlong returns what was solid near a segment as a tick ended, until its next call.
func (h *History) solidsAlong(tick components.Tick, from, by components.Vec) []geom.Solid {
	h.nearby, h.found = h.store.AppendObjectsAlong(h.nearby[:0], geom.Cube(from, geom.MaxPlay+1), by), h.found[:0]
	for _, o := range h.nearby {
		if h.latest[o.ID()] <= tick {
			h.found = o.AppendSolids(h.found)
		}
	}
	ground, end := geom.Around(from, geom.MaxPlay+1).Union(geom.Around(from.Add(by), geom.MaxPlay+1)), len(h.solids)
	for i := len(h.changes) - 1; i >= 0 && h.changes[i].tick > tick; i-- { // older ones stay for as long as nothing changes
		c := &h.changes[i]
		if end -= int(c.count); c.previous <= tick && c.bounds.Meets(ground) {
			h.found = append(h.found, h.solids[end:][:c.count]...)
		}
	}
	slices.SortStableFunc(h.found, func(a, b geom.Solid) int { return cmp.Compare(a.Object, b.Object) }) // for ties to fall as they did
	return h.found
}
