package audit

import (
	"cmp"
	"time"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/replay/soak/internal/referee"
	"github.com/latchkey/latchkey/world"
)

// How soon a secret must come and go, and how long it must stay.
const (
	appearsWithin = 500 * time.Millisecond
	goesWithin    = 5 * time.Second
	flicker       = time.Second
)

// sight says whether a client is to hold something. Within the view's margin, it may or may not.
type sight uint8

const (
	hidden sight = iota
	marginal
	visible
)

// look works out what a client may know of one object or actor now, and notes what
// it could be sent. Unless something has moved, it sees what it did.
func (r *run) look(w *watcher, p *fact, o *watched, now world.Tick, moved bool) {
	viewer, rules := r.facts.byID[w.Actor], r.referee.Rules()
	unspoken := either(w.Connection.Protocol == 1, p.IsActor || p.Kind == world.Fixture, p.IsActor && !w.hearsOfActors && p != viewer)
	if viewer == nil || viewer.ID == 0 || p.ID == 0 || unspoken {
		o.view, o.spotted, o.secret = hidden, hidden, false
		return
	}
	access := r.referee.Access(w.Actor, p.id)
	if !access.Secret {
		o.publicAt = now
	}
	if moved || o.secret != access.Secret {
		if o.view, o.spotted, o.secret = r.viewOf(viewer.At, &p.state), visible, access.Secret; o.secret && o.view != hidden {
			// An actor is sent before it comes round a corner.
			o.spotted = either(r.referee.Spots(w.Actor, p.id), visible, either(p.IsActor, marginal, hidden))
		}
	}
	if p.IsActor && !w.hearsOfActors {
		o.view = marginal // its own, if an earlier client left it a speed limit
	}
	if o.view == hidden || o.spotted == hidden {
		return
	}
	before := o.want
	o.want = p.state
	if rules.HideOwners && !access.Owner {
		o.want.Owner, o.want.Group = 0, 0
	}
	if w.Connection.Protocol == 1 {
		o.want.Pressable, o.want.Barrier = false, o.want.Barrier && !o.want.Open
		o.want.TriggerSize = either(o.want.Automatic, o.want.TriggerSize, world.Vec{})
	} else {
		o.noteValues(p.values, access, now)
	}
	if o.want != before {
		o.wantedAt = now
	}
	motion, rest := o.want.split()
	o.motion.note(motion, now)
	o.rest.note(rest, now)
}

func (o *watched) noteValues(values []value, access referee.Access, now world.Tick) {
	shown := func(v *value) bool {
		return v.visibility == components.VisibleToAll || v.visibility == components.VisibleToPassers && access.Passes ||
			v.visibility == components.VisibleToManagers && access.Manages
	}
	for i := range values {
		if v := &values[i]; shown(v) && o.valueNamed(v.name) == nil {
			o.values = append(o.values, &watchedValue{name: v.name})
			o.values[len(o.values)-1].note("", 0)
		}
	}
	for _, known := range o.values {
		fields := ""
		for i := range values {
			if v := &values[i]; v.name == known.name && shown(v) {
				fields = v.fields
			}
		}
		known.note(fields, now)
	}
}

// see gives a secret the time that the rules allow it to come and to go.
func (o *watched) see(now world.Tick, rate int) {
	within := func(d time.Duration) world.Tick { return world.Tick(d * time.Duration(rate) / time.Second) }
	if o.spotted != visible || o.view != visible {
		o.unspottedAt = now
	}
	if o.spotted != hidden && o.view != hidden {
		o.spottedAt, o.lingers = now, o.secret
	}
	o.lingers = o.lingers || o.secret
	seen := o.view
	switch {
	case o.lingers && o.spottedAt != 0 && now-o.spottedAt < within(goesWithin) && o.spottedAt != now:
		seen = marginal // also if it has been taken away, which the client may not have seen
	case o.spotted == hidden:
		seen = hidden
	case o.secret && now-o.unspottedAt <= within(appearsWithin):
		seen = min(seen, marginal)
	}
	if seen != o.sight {
		o.sight, o.sightSince = seen, now
	}
}

// viewOf works the view out from distances alone, for an actor at a point.
func (r *run) viewOf(at world.Vec, o *state) sight {
	rules, home, reach := r.referee.Rules(), o.At, int64(0)
	if anchor := cmp.Or(o.Mount.Vehicle, o.Link); anchor != 0 {
		home = r.facts.byID[anchor].At
	} else if o.Kind == world.Wall && max(o.Size.X, o.Size.Z) > rules.RegionSize {
		reach = int64(o.Size.X+o.Size.Z)/2 + 2 // seen from all that it touches
	}
	switch {
	case inView(rules, at, home, 0, 0):
		return visible
	case inView(rules, at, home, int64(rules.ViewMargin), reach):
		return marginal
	}
	return hidden
}

func inView(rules *store.Rules, at, home world.Vec, margin, reach int64) bool {
	region := func(coordinate world.Length, plus int64) int64 {
		const positive = 1 << 30 // regions, so that division rounds down
		return (int64(coordinate) + plus + positive*int64(rules.RegionSize)) / int64(rules.RegionSize)
	}
	near := func(a, b world.Length) bool {
		return max(region(a, -margin)-region(b, reach), region(b, -reach)-region(a, margin)) <= int64(rules.ViewRegions)
	}
	return near(at.X, home.X) && near(at.Z, home.Z)
}

func either[T any](is bool, yes, no T) T {
	if is {
		return yes
	}
	return no
}
