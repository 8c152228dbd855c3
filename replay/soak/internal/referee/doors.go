package referee

import (
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
)

// anyOfPool is added to a cause that any one of some linked doors may have, while the rest have the link.
const anyOfPool components.Cause = 128

// pool is a door and those linked to it, which share their occupants and their timer.
type pool struct {
	doors     []*object // the first, then the rest
	occupants []components.ID
	closesAt  components.Tick // zero when no timer runs
}

// lead returns the first door with a trigger, whose timings all follow, or nil.
func (p *pool) lead() *object { return find(p.doors, func(o *object) bool { return o.Automatic }) }

func (o *object) group() []*object {
	if o.pool == nil {
		return []*object{o}
	}
	return o.pool.doors
}

// join puts a new door in its partner's pool, or in one of its own.
func (r *Referee) join(o, partner *object, since components.Tick) {
	if o.pool = new(pool); partner != nil {
		o.pool, o.lock = partner.pool, partner.lock
	}
	p := o.pool
	p.doors = append(p.doors, o)
	slices.SortFunc(p.doors[1:], func(a, b *object) int { return either(a.ID < b.ID, -1, 1) })
	p.relink()
	if p.lead() == o {
		p.limitOpening(since)
	}
	o.reacts = slices.ContainsFunc(r.actors, func(a *actor) bool { return r.occupies(a, o) })
}

// leave takes a door out. A timer that runs goes on, if the next trigger has timers at all.
func (p *pool) leave(o *object, now components.Tick) {
	led := p.lead() == o
	p.doors = without(p.doors, o)
	p.relink()
	switch next := p.lead(); {
	case next == nil:
		*p = pool{doors: p.doors}
	case led && (p.closesAt == 0 || !next.trigger.AutoClose):
		p.limitOpening(now)
	}
}

func (p *pool) relink() {
	for _, o := range p.doors {
		o.Link = either(len(p.doors) > 1, p.doors[0].ID, 0)
	}
}

// limitOpening starts the time limit of a door that is open and empty, and stops any other's timer.
func (p *pool) limitOpening(since components.Tick) {
	p.closesAt = 0
	if o := p.lead(); o != nil && o.Open && !o.Bolted && len(p.occupants) == 0 && o.trigger.AutoClose && o.trigger.MaxOpen > 0 {
		p.closesAt = since.After(o.trigger.MaxOpen)
	}
}

func (r *Referee) setBolted(p *pool, bolted bool) {
	for _, o := range p.doors {
		if o.Bolted != bolted {
			o.Bolted, o.reacts = bolted, o.reacts || o.Automatic && !bolted
			o.closing.restart(r.now, o.Open && !bolted)
			r.expect(components.Event{Kind: either(bolted, components.EventBolted, components.EventUnbolted), Target: o.ID})
		}
	}
}

func (r *Referee) setOpen(target *object, open bool, cause components.Cause, by components.ID) {
	if target.Open == open || open && r.inTheWay(target) != nil {
		return
	}
	for _, o := range target.pool.doors {
		travelled := o.swing - o.swingLeft(r.now)
		o.Open, o.Colliders, o.restsAt, o.coolsAt = open, false, r.now.After(travelled), r.now.After(r.rules.Cooldown)
		o.waiting, o.swungBy = waiting{}, r.by
		o.closing.restart(r.now, open && !o.Bolted)
		o.clearing.restart(r.now, open)
		r.expect(components.Event{
			Kind: either(open, components.EventDoorOpened, components.EventDoorClosed), Target: o.ID, Actor: by,
			Cause: either(o == target || cause >= anyOfPool, cause, components.CauseLink),
		})
		r.expect(components.Event{Kind: components.EventNoise, Target: o.ID, At: o.At, Radius: r.rules.NoiseRadius})
		for _, a := range r.actors {
			if a.Class == components.ClassNPC && !a.Dead && distance(a.At, o.At) < float64(r.rules.NoiseRadius) {
				r.expect(components.Event{Kind: components.EventAlerted, Target: o.ID, Actor: a.ID})
			}
		}
	}
	target.pool.limitOpening(r.now)
}

func (o *object) swingLeft(now components.Tick) components.Ticks {
	return components.Ticks(max(0, o.restsAt-now))
}

func (o *object) sealed() bool { return !o.Open || o.clearing.at != 0 }

func (o *object) barred() bool { return o.sealed() && o.Mount.Vehicle == 0 }

// runLeaves brings colliders back, and settles all that a door shows at the end of a tick.
func (r *Referee) runLeaves() {
	for _, o := range r.objects {
		if o.pool == nil {
			continue
		}
		if o.clearing.due(r.now) {
			o.clearing.at = 0
		}
		r.by, o.swungBy = o.swungBy, server.Author{}
		if !o.Colliders && r.now >= o.restsAt && (r.now-o.restsAt)%components.Tick(r.rules.LeafRecheck) == 0 {
			o.Colliders = !slices.ContainsFunc(o.appendLeaves(nil, o.Open), func(leaf volume) bool { return r.obstructed(o, leaf) })
		}
		swing, left := float64(max(1, o.swing)), float64(o.swingLeft(r.now))
		o.Barrier, o.Progress = o.barred(), either(o.Open, swing-left, left)/swing
		o.Occupants = either(o.Automatic, len(o.pool.occupants), 0)
		if o.toldOf.barrier != o.Barrier {
			r.expect(components.Event{Kind: either(o.Barrier, components.EventBarrierOn, components.EventBarrierOff), Target: o.ID})
		}
		if o.toldOf.colliders != o.Colliders {
			r.expect(components.Event{Kind: either(o.Colliders, components.EventCollidersOn, components.EventCollidersOff), Target: o.ID})
		}
		o.toldOf.barrier, o.toldOf.colliders = o.Barrier, o.Colliders
	}
	r.by = server.Author{}
}

// obstructed reports whether one player or vehicle is in all the given parts of a door.
func (r *Referee) obstructed(door *object, parts ...volume) bool {
	return slices.ContainsFunc(r.actors, func(a *actor) bool {
		counts := a.Class == components.ClassPlayer || a.Class == components.ClassVehicle && door.Mount.Vehicle == 0
		return counts && !a.Dead && !slices.ContainsFunc(parts, func(part volume) bool { return !a.volume().overlaps(part) })
	})
}
