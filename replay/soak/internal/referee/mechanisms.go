package referee

import (
	"cmp"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/world"
)

// timer is one of close_after, relock_after and clear_after.
type timer struct {
	fitted bool
	delay  components.Ticks
	at     components.Tick // zero while it does not run
}

func (t *timer) restart(since components.Tick, runs bool) {
	t.at = either(t.fitted && runs, max(1, since.After(t.delay)), 0)
}

func (t *timer) due(now components.Tick) bool { return t.at != 0 && t.at <= now }

func (o *object) defineMechanisms(b *store.BuiltIn, with []store.Value) {
	timerOf := func(column store.Typed[store.Delay]) timer {
		delay, fitted := column.In(with)
		return timer{fitted: fitted, delay: delay.Ticks}
	}
	o.closing, o.relocking, o.clearing = timerOf(b.CloseAfter), timerOf(b.RelockAfter), timerOf(b.ClearAfter)
	interlock, _ := b.Interlock.In(with)
	o.interlock = interlock.Name
	_, o.Pressable = b.Pressable.In(with)
	if plate, ok := b.Plate.In(with); ok {
		state, _ := b.PlateState.In(with)
		o.TriggerSize, o.trigger.Classes = plate.Size, state.Classes
		o.tags = slices.DeleteFunc(state.Tags[:], func(tag string) bool { return tag == "" })
	}
}

func (r *Referee) relock() {
	for _, o := range r.objects {
		if o.relocking.due(r.now) {
			r.setLocked(o, true, 0)
		}
	}
}

func (r *Referee) closeTimed() {
	for _, o := range r.objects {
		if o.closing.due(r.now) && !r.inDoorway(o.pool) {
			r.setOpen(o, false, components.CauseTimer, 0)
		}
	}
}

// inDoorway reports whether a timer would close one of some linked doors on someone.
func (r *Referee) inDoorway(p *pool) bool {
	return slices.ContainsFunc(p.doors, func(door *object) bool {
		return r.obstructed(door, door.box()) || slices.ContainsFunc(r.actors, func(a *actor) bool {
			return a.Class == components.ClassNPC && !a.Dead && a.volume().overlaps(door.box())
		})
	})
}

// waiting is a proximity door's place in the queue for its interlock.
type waiting struct {
	since       components.Tick // zero if it has none
	behind      *object
	behindSince components.Tick
}

func (r *Referee) ajar(o *object) bool { return o.Open || o.restsAt > r.now }

// rival returns another door that is ajar in the interlock that a door would have under an owner.
func (r *Referee) rival(door *object, owner components.PlayerID) *object {
	if door.interlock == "" {
		return nil
	}
	return find(r.objects, func(o *object) bool {
		return o != door && o.interlock == door.interlock && o.Owner == owner && r.ajar(o)
	})
}

// inTheWay returns a door that keeps this one, or one linked with it, from opening.
func (r *Referee) inTheWay(o *object) (other *object) {
	for _, door := range o.group() {
		other = cmp.Or(other, r.rival(door, door.Owner))
	}
	return other
}

func (p *pool) interlocked() bool {
	return slices.ContainsFunc(p.doors, func(o *object) bool { return o.interlock != "" })
}

func (p *pool) sharesInterlock(other *pool) bool {
	return slices.ContainsFunc(p.doors, func(a *object) bool {
		return slices.ContainsFunc(other.doors, func(b *object) bool {
			return a.interlock != "" && a.interlock == b.interlock && a.Owner == b.Owner
		})
	})
}

func (r *Referee) startWaiting(p *pool) {
	for _, o := range p.doors {
		if o.Automatic && o.waiting.since == 0 {
			o.waiting.since = r.now
		}
	}
}

// admitWaiters gives each interlock to the proximity door that has waited longest.
func (r *Referee) admitWaiters() {
	var queue, ahead []*object
	for _, o := range r.objects {
		if o.waiting.since != 0 {
			queue = append(queue, o)
		}
	}
	slices.SortStableFunc(queue, func(a, b *object) int { return cmp.Compare(a.waiting.since, b.waiting.since) })
	for _, o := range queue {
		if o.Open || o.Bolted || len(o.pool.occupants) == 0 {
			o.waiting = waiting{}
			continue
		}
		if other := r.inTheWay(o); other != nil {
			r.waitBehind(o, other)
		} else if !slices.ContainsFunc(ahead, func(first *object) bool { return first.pool.sharesInterlock(o.pool) }) {
			r.openFor(o, r.occupants(o.pool.doors))
		}
		ahead = append(ahead, o)
	}
}

// waitBehind closes a proximity door that has kept another waiting for its MaxOpen.
func (r *Referee) waitBehind(o, other *object) {
	if o.waiting.behind != other {
		o.waiting.behind, o.waiting.behindSince = other, r.now
	}
	lead := other.pool.lead()
	if lead == nil || !lead.trigger.AutoClose || lead.trigger.MaxOpen == 0 || !other.Open || other.Bolted {
		return
	}
	if r.now >= o.waiting.behindSince.After(lead.trigger.MaxOpen) && !r.inDoorway(other.pool) {
		if r.setOpen(other, false, components.CauseTimer, 0); len(other.pool.occupants) > 0 {
			r.startWaiting(other.pool)
		}
	}
}

// checkInterlocks looks at the world's own doors, whatever the referee would have made of them.
func (r *Referee) checkInterlocks(w *world.World) {
	var ajar []*object
	for _, o := range r.objects {
		if o.interlock == "" {
			continue
		}
		got, _ := w.Object(o.ID)
		if !got.Open && got.Progress == 0 {
			continue
		}
		for _, other := range ajar {
			if theirs, _ := w.Object(other.ID); other.interlock == o.interlock && theirs.Owner == got.Owner {
				r.fail(Interlock, o.ID, "and %s are both open or swinging", r.names.Of(other.ID))
			}
		}
		ajar = append(ajar, o)
	}
}
