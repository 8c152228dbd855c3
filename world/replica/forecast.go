package replica

import (
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/internal/wire"
	"github.com/latchkey/latchkey/systems"
	"github.com/latchkey/latchkey/world"
)

// forecast is the server's future as far as the client's own inputs reach. An
// input meets doors as they will be in the tick that applies it, a round trip
// after the ones that are shown, so the doors along the way have a state here too.
type forecast struct {
	tick   world.Tick // the server's, of the last input or toggle
	doors  []futureDoor
	nearby []store.Object
	shown  []shownDoor
}

// futureDoor has the server's ticks.
type futureDoor struct {
	id world.ID
	swing
	checked  world.Tick // its leaves have been looked at up to here
	clearsAt world.Tick // an open door's barrier stays up until this tick is over
}

// shownDoor is what the store had before it was lent to the forecast.
type shownDoor struct {
	store.Object
	swing
	clearsAt world.Tick
}

// reconcile starts again from the server's last word, and replays all that it has yet to confirm.
func (r *Replica) reconcile(predicting bool) {
	m, f := &r.mover, &r.forecast
	f.tick, f.doors = r.newest, f.doors[:0]
	self, ok := r.store.Actor(m.self.Actor)
	if !ok {
		return
	}
	predicted := poseOf(self)
	r.place(self, pose{m.self.At, m.self.Yaw})
	toggles := r.toggles
	for i := 0; i <= len(m.inputs); i++ {
		for ; len(toggles) > 0 && toggles[0].after <= m.first+uint64(i); toggles = toggles[1:] {
			r.foreseeToggle(toggles[0])
		}
		if i < len(m.inputs) {
			r.foreseeInput(self, i)
		}
	}
	if miss := predicted.at.Sub(self.Body().At); predicting && miss != (world.Vec{}) {
		m.from.at = inWorld(m.from.at.Sub(miss))
		r.emit(world.Event{Kind: world.EventCorrected, Target: m.self.Actor, At: miss})
	}
}

// foreseeInput moves the actor as the server will for one of the unconfirmed inputs.
func (r *Replica) foreseeInput(self store.Actor, i int) {
	m, f := &r.mover, &r.forecast
	f.tick = max(f.tick+1, r.arrival(m.madeAt[i]))
	next, by := poseOf(self), m.self.Stride.Clamp(m.inputs[i].Step)

	// A slide goes no farther than its step, in any direction.
	reach := max(by.X, -by.X) + max(by.Y, -by.Y) + max(by.Z, -by.Z) + world.Meter/10
	f.nearby, f.shown = r.store.AppendObjectsIn(f.nearby[:0], self.Shape().Bounds().Grown(reach)), f.shown[:0]
	for _, o := range f.nearby {
		if o.Door() != nil {
			f.shown = append(f.shown, shownDoor{o, swingOf(o), r.clearsAt(o)})
			r.foreseeDoor(o)
		}
	}
	next.at = r.query.Slide(self, inWorld(next.at.Add(by)))
	for _, door := range f.shown {
		door.applyTo(door.Object)
		r.setClearsAt(door.Object, door.clearsAt)
	}

	if self.Body().Class != world.Vehicle && m.self.Stride != (wire.Stride{}) {
		next.yaw = m.inputs[i].Yaw
	}
	r.place(self, next)
}

// foreseeDoor gives a door in the store the state that the moves of the forecast's tick will meet.
func (r *Replica) foreseeDoor(o store.Object) {
	now, door := r.forecast.tick, r.future(o)
	door.applyTo(o)
	if !door.leaves && r.store.Rules.NextLeafCheck(*o.Animation(), door.checked+1) < now {
		door.leaves = !systems.LeavesObstructed(r.query, o)
		door.applyTo(o)
	}
	if door.checked = now - 1; door.clearsAt < now {
		door.clearsAt = 0
	}
	r.setClearsAt(o, door.clearsAt)
}

func (r *Replica) foreseeToggle(t predictedToggle) {
	target, ok := r.store.Object(t.door)
	if !ok || target.Door() == nil {
		return
	}
	now := max(r.forecast.tick, r.arrival(t.madeAt))
	r.forecast.tick = now
	for _, o := range target.Group() {
		door := r.future(o)
		if door.open == t.open {
			continue
		}
		door.swing, door.checked, door.clearsAt = door.reversed(now, o.Animation().Swing), now-1, 0
		if delay, slow := r.store.BuiltIn.ClearAfter.Get(door.id); slow && door.open {
			door.clearsAt = now.After(delay.Ticks)
		}
	}
}

// future returns a door's state in the forecast, until the next call.
func (r *Replica) future(o store.Object) *futureDoor {
	f, id := &r.forecast, o.ID()
	i := slices.IndexFunc(f.doors, func(door futureDoor) bool { return door.id == id })
	if i < 0 {
		last := r.holdings.byID[id].door
		atRest := last.endsOnServer <= r.newest && !last.held
		i, f.doors = len(f.doors), append(f.doors, futureDoor{id, swing{last.open, atRest, last.endsOnServer}, r.newest, r.clearsAt(o)})
	}
	return &f.doors[i]
}

func (r *Replica) clearsAt(o store.Object) world.Tick {
	at, _ := r.store.Timer(o.ID(), r.store.BuiltIn.ClearTimer)
	return at
}

func (r *Replica) setClearsAt(o store.Object, tick world.Tick) {
	if timer := r.store.BuiltIn.ClearTimer; tick > 0 {
		r.store.SetTimer(o.ID(), timer, tick)
	} else {
		r.store.RemoveValue(o.ID(), timer)
	}
}

func inWorld(at world.Vec) world.Vec {
	cut := func(l components.Length) components.Length {
		return max(-world.MaxCoordinate, min(world.MaxCoordinate, l))
	}
	return world.Vec{X: cut(at.X), Y: cut(at.Y), Z: cut(at.Z)}
}
