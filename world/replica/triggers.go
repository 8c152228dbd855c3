package replica

import (
	"cmp"

	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/world"
)

// foreseeTriggers opens the proximity doors that the actor stands at. A client is
// not told a trigger's classes and tags, so it tries each door once.
func (r *Replica) foreseeTriggers(self store.Actor, confirmed bool) {
	f := &r.forecast
	f.nearby = r.store.AppendObjectsIn(f.nearby[:0], self.Shape().Bounds())
	for _, o := range f.nearby {
		if o.Door() == nil || o.Trigger() == nil || o.Door().Bolted || r.future(o).open || r.store.HasValue(o.ID(), r.store.BuiltIn.Interlock.Column) {
			continue
		}
		h := r.holdings.byID[o.ID()]
		if r.ignoresUs(&h.door) || !self.Shape().Overlaps(o.Shape().Trigger(o.Trigger().Size)) ||
			!r.query.Passes(o, self.Body().Class, r.credentials.Credentials) || r.store.Rules.Sight && !r.query.Sees(self.Body(), o) {
			continue
		}
		opensAt := f.tick
		if confirmed {
			opensAt = cmp.Or(h.door.expectedAt, r.newest)
			h.door.expectedAt = opensAt
			r.holdings.byID[o.ID()] = h
		}
		r.foreseeSwing(o, true, opensAt)
	}
}

// ignoresUs reports whether a proximity door has stayed shut for longer than the repair of a lost packet takes.
func (r *Replica) ignoresUs(door *confirmed) bool {
	return door.expectedAt != 0 && r.newest > door.expectedAt.After(roundTripsToWait*r.roundTrip.estimate())+world.Tick(r.second()/10)
}
