package replica

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/internal/wire"
	"github.com/latchkey/latchkey/world"
)

// swing is where a door is going, and when it gets there.
type swing struct {
	open   bool
	leaves bool // they are solid
	endsAt world.Tick
}

func swingOf(o store.Object) swing {
	return swing{o.Door().Open, o.Collider().Leaves, o.Animation().EndsAt}
}

func (s swing) applyTo(o store.Object) {
	o.Door().Open, o.Collider().Leaves, o.Animation().EndsAt = s.open, s.leaves, s.endsAt
}

// reversed is the swing after a toggle. The way back is as long as the way travelled.
func (s swing) reversed(now world.Tick, whole components.Ticks) swing {
	left := components.Animation{EndsAt: s.endsAt, Swing: whole}.Remaining(now)
	return swing{open: !s.open, endsAt: now.After(whole - left)}
}

// confirmed is a door as the server last described it. The store has it as it is shown.
type confirmed struct {
	open, held bool
	endsAt     world.Tick // by the store's clock

	// By the server's clock, from protocol 2 on.
	toldAt       world.Tick
	beganAt      world.Tick // zero if the swing was not seen
	endsOnServer world.Tick
	readyAt      world.Tick // when the cooldown of the last change seen is over
	expectedAt   world.Tick // when the client's actor was first known to be in its trigger, and it shut

	ahead bool // the swing that is shown began here, and the server's copy of it must not set it back
}

// move gives a door its new motion. If the door is not here, its record was lost and will come again.
func (r *Replica) move(d wire.Door) {
	o, ok := r.store.Object(d.ID)
	if !ok || o.Door() == nil {
		return
	}
	before, _ := r.query.Object(d.ID)
	r.holdings.name(before.Link)
	r.setMotion(o, d.Motion(o.Animation().Swing))
	r.reportChanges(&before)
}

// setMotion takes the server's word on a door, and shows it unless a prediction is ahead of it.
func (r *Replica) setMotion(o store.Object, m wire.Motion) {
	h := r.holdings.byID[o.ID()]
	door := &h.door
	began := r.newest.After(m.Remaining - o.Animation().Swing) // or sooner, if the swing is over
	if m.Open != door.open {
		door.readyAt, door.beganAt = began.After(r.store.Rules.Cooldown), 0
	}
	if m.Remaining > 0 {
		door.beganAt = began
	}
	if m.Open != door.open || m.Remaining > 0 || door.endsOnServer > r.newest {
		door.endsOnServer = r.newest.After(m.Remaining) // otherwise it stays, as the rechecks of held leaves count from it
	}
	if door.toldAt = r.newest; m.Open && !r.ignoresUs(door) {
		door.expectedAt = 0
	}
	door.open, door.held, door.endsAt = m.Open, m.Held, 0
	if m.Remaining > 0 {
		door.endsAt = r.store.Now().After(m.Remaining)
	}
	shown := swingOf(o)
	if door.ahead = r.isPredicted(o) || door.ahead && m.Open == shown.open; !door.ahead {
		shown = swing{open: door.open, endsAt: door.endsAt}
	}
	h.named = r.ack.Newest
	r.holdings.byID[o.ID()] = h
	o.Door().Bolted = m.Bolted
	r.show(o, shown)
}

// show animates a swing.
func (r *Replica) show(o store.Object, s swing) {
	if s.endsAt > r.store.Tick {
		r.swings.Set(s.endsAt, o.ID())
	}
	s.leaves = s.endsAt <= r.store.Tick && !r.holdings.byID[o.ID()].door.held
	s.applyTo(o)
}

// endSwings turns on the leaves that have come to rest.
func (r *Replica) endSwings() {
	now := r.store.Tick
	for id, due := r.swings.Due(now); due; id, due = r.swings.Due(now) {
		if o, ok := r.store.Object(id); ok && o.Door() != nil && o.Animation().EndsAt == now {
			r.show(o, swingOf(o))
		}
	}
}
