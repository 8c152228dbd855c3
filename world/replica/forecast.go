package replica

import (
	"cmp"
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
	futureSwing
	before   futureSwing // what the first toggle that is foreseen cut short
	clearsAt world.Tick  // an open door's barrier stays up until this tick is over
}

type futureSwing struct {
	swing
	checked world.Tick // the leaves have been looked at up to here
	solidAt world.Tick // when they came back, if that was foreseen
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
	f.tick = r.newest
	r.rewindDoors()
	self, ok := r.store.Actor(m.self.Actor)
	if !ok {
		return
	}
	predicted := poseOf(self)
	r.place(self, pose{m.self.At, m.self.Yaw})
	if predicting {
		r.foreseeTriggers(self, true)
	}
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

// rewindDoors takes the forecast's doors back to the newest packet. The word
// that someone holds a leaf, or has let go, may be late or lost. So where the
// server has said nothing since, what was foreseen of the actor's own part stands.
func (r *Replica) rewindDoors() {
	f := &r.forecast
	foreseen := f.doors
	f.doors = f.doors[:0]
	for _, old := range foreseen {
		o, ok := r.store.Object(old.id)
		if !ok || o.Door() == nil || old.checked < r.newest-world.Tick(r.second()) {
			continue
		}
		door, last := r.lastWord(o), r.holdings.byID[old.id].door
		was := old.futureSwing
		if was.endsAt != door.endsAt {
			was = old.before
		}
		toldSolid := last.toldAt >= last.endsOnServer && !last.held
		if !toldSolid && was.open == door.open && was.endsAt == door.endsAt {
			door.leaves = was.leaves && was.solidAt <= r.newest && (was.solidAt > last.toldAt || !last.held)
			door.checked, door.solidAt = min(was.checked, r.newest), was.solidAt
			f.doors = append(f.doors, door)
		}
	}
}

// lastWord returns a door as the server last described it, at the tick of the newest packet.
func (r *Replica) lastWord(o store.Object) futureDoor {
	id := o.ID()
	last := r.holdings.byID[id].door
	atRest := last.endsOnServer <= r.newest && !last.held
	door := futureDoor{id: id, futureSwing: futureSwing{swing: swing{last.open, atRest, last.endsOnServer}, checked: r.newest}, clearsAt: r.clearsAt(o)}
	if delay, slow := r.store.BuiltIn.ClearAfter.Get(id); slow && last.open && last.beganAt > 0 {
		door.clearsAt = max(door.clearsAt, last.beganAt.After(delay.Ticks)) // the timer may come later than the motion
	}
	return door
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
	r.foreseeTriggers(self, false)
}

// foreseeDoor gives a door in the store the state that the moves of the forecast's tick will meet.
func (r *Replica) foreseeDoor(o store.Object) {
	now, door := r.forecast.tick, r.future(o)
	door.applyTo(o)
	if check := r.store.Rules.NextLeafCheck(*o.Animation(), door.checked+1); !door.leaves && check < now {
		door.leaves, door.solidAt = !systems.LeavesObstructed(r.query, o), check
		door.applyTo(o)
	}
	if door.checked = now - 1; door.clearsAt < now {
		door.clearsAt = 0
	}
	r.setClearsAt(o, door.clearsAt)
}

func (r *Replica) foreseeToggle(t predictedToggle) {
	if target, ok := r.store.Object(t.door); ok && target.Door() != nil {
		r.forecast.tick = max(r.forecast.tick, r.arrival(t.madeAt))
		r.foreseeSwing(target, t.open, r.forecast.tick)
	}
}

// foreseeSwing opens or closes a door and those linked with it.
func (r *Replica) foreseeSwing(target store.Object, open bool, now world.Tick) {
	for _, o := range target.Group() {
		door := r.future(o)
		if door.open == open {
			continue
		}
		door.before = cmp.Or(door.before, door.futureSwing)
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
		i, f.doors = len(f.doors), append(f.doors, r.lastWord(o))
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
