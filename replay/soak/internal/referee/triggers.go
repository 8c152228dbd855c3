package referee

import (
	"slices"

	"github.com/latchkey/latchkey/components"
)

func (o *object) hasTrigger() bool { return o.TriggerSize != components.Vec{} }

func (r *Referee) occupies(a *actor, o *object) bool {
	tagged := len(o.tags) == 0 || slices.ContainsFunc(a.Tags, func(tag string) bool { return slices.Contains(o.tags, tag) })
	return o.hasTrigger() && !a.Dead && o.trigger.Classes.Has(a.Class) && tagged && r.passes(a, o) &&
		a.volume().overlaps(upright(o.At, o.Yaw, o.TriggerSize)) && (!r.rules.Sight || r.seesBox(a, o.landmark(), o.group()))
}

// landmark is what an occupant must see: a door, or a plate grown so that one flush with the floor shows.
func (o *object) landmark() volume {
	by := either(o.pool == nil, 20*components.Millimeter, 0)
	return upright(o.At.Sub(components.Vec{Y: by}), o.Yaw, o.Size.Add(components.Vec{X: 2 * by, Y: 2 * by, Z: 2 * by}))
}

// occupants returns, in order, those of a plate or of some linked doors.
func (r *Referee) occupants(of []*object) (ids []components.ID) {
	for _, a := range r.actors {
		if slices.ContainsFunc(of, func(o *object) bool { return r.occupies(a, o) }) {
			ids = append(ids, a.ID)
		}
	}
	return ids
}

// runTriggers takes them in order of id. Linked doors have one turn, and the rules do not say at which of their ids.
func (r *Referee) runTriggers() {
	var pools []*pool
	begun := len(r.expected)
	for _, o := range r.objects {
		switch {
		case !o.hasTrigger():
		case o.pool == nil:
			r.runPlate(o)
		case !slices.Contains(pools, o.pool):
			pools = append(pools, o.pool)
			r.runTrigger(o.pool.lead(), o.pool)
		default:
			r.guessed = r.guessed || len(r.expected) > begun && r.turnMatters(o)
		}
	}
	for _, p := range pools {
		if p.closesAt != 0 && p.closesAt <= r.now && (!r.rules.TimersWait || !r.inDoorway(p)) {
			r.setOpen(p.doors[0], false, anyOfPool+components.CauseTimer, 0)
		}
	}
}

// turnMatters reports whether a trigger that could affect a door, or be affected by it, has its turn between that door's and a linked one's.
func (r *Referee) turnMatters(door *object) bool {
	first := find(r.objects, func(o *object) bool { return o.pool == door.pool && o.Automatic })
	return slices.ContainsFunc(r.objects, func(o *object) bool {
		return o.ID > first.ID && o.ID < door.ID && o.pool != door.pool && (o.trodden || o.hasTrigger() && r.rules.Sight)
	})
}

// compareGuess looks at what the order of two triggers may have changed unseen, since that would only show in a later tick.
func (r *Referee) compareGuess() {
	for _, o := range r.objects {
		got, exists := r.state.Object(o.ID)
		if !exists || !o.hasTrigger() {
			continue
		}
		plate, _ := r.state.BuiltIn.PlateState.Get(o.ID)
		if plate.Occupied != o.trodden || o.pool != nil && got.Trigger().CloseAt != either(o.pool.closesAt == 0, 0, max(r.now+1, o.pool.closesAt)) {
			r.fail(Triggers, o.ID, "has had its turn in another order")
		}
	}
}

func (r *Referee) runPlate(o *object) {
	occupants := r.occupants(o.group())
	if len(occupants) > 0 && !o.trodden {
		r.as(occupants[0], func() { r.press(o, occupants[0]) })
	}
	o.trodden = len(occupants) > 0
}

func (r *Referee) runTrigger(o *object, p *pool) {
	before := p.occupants
	p.occupants = r.occupants(p.doors)
	reacts := !slices.Equal(before, p.occupants)
	for _, door := range p.doors {
		reacts, door.reacts = reacts || door.reacts, false
	}
	switch {
	case !reacts || o.Bolted:
	case len(p.occupants) > 0 && !o.Open && p.interlocked():
		r.startWaiting(p)
	case len(p.occupants) > 0:
		arrived := slices.DeleteFunc(slices.Clone(p.occupants), func(id components.ID) bool { return slices.Contains(before, id) })
		r.openFor(o, either(len(arrived) == 1 && len(p.occupants) == len(before)+1, arrived, p.occupants))
		p.closesAt = 0
	case o.Open && o.trigger.AutoClose:
		p.closesAt = r.now.After(o.trigger.CloseDelay)
	}
}

// openFor opens a proximity door on the account of the first of some actors.
func (r *Referee) openFor(o *object, actors []components.ID) {
	r.as(append(actors, 0)[0], func() { r.setOpen(o, true, anyOfPool+components.CauseTrigger, 0) })
}
