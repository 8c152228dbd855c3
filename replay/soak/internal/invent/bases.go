package invent

import (
	"slices"

	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/world"
)

// manage makes the requests that only a manager may, often as one.
func (a *author) manage() {
	o, actor := a.anyObject(world.Kind.Usable), a.anyActor()
	if a.approach(o, actor); a.oneIn(2) {
		a.do(0, script.Step{Do: script.Transfer, Target: o.ID, Owner: &actor.Player})
	}
	for i := range world.Tick(a.between(1, 3)) {
		s := oneOf(a.dice,
			script.Step{Do: script.SetLock, Locked: a.oneIn(2)}, script.Step{Do: script.SetLock, Locked: a.oneIn(2)},
			script.Step{Do: script.ChangeCode, NewCode: rarely(a.dice, 2, a.code())},
			script.Step{Do: script.Grant, Player: a.guest()}, script.Step{Do: script.Revoke, Player: a.guest()},
		)
		if a.oneIn(16) {
			s, o = script.Step{Do: script.Dismantle}, oneOf(a.dice, o, a.anyObject(nil))
			a.removed[o.ID] = true
		}
		s.Actor, s.Target, s.Code, s.Remote = actor.ID, o.ID, rarely(a.dice, 4, a.code()), a.oneIn(2)
		a.do(i*a.soon(), s)
	}
}

// lockWithCode returns something that is locked, and its code.
func (a *author) lockWithCode(fits func(world.Kind) bool) (world.Object, string) {
	o, code := a.anyObject(fits), a.code()
	a.do(0, script.Step{Do: script.Lock, Target: o.ID})
	a.do(0, script.Step{Do: script.SetCode, Target: o.ID, Code: code})
	return o, code
}

// share lets someone in by the code, and then takes that away in any way there is.
func (a *author) share() {
	o, code := a.lockWithCode(oneOf(a.dice, world.Kind.IsDoor, is(world.Storage), world.Kind.Usable))
	actor := a.anyActor()
	a.do(0, script.Step{Do: script.EnterCode, Actor: a.approach(o, actor), Target: o.ID, Code: code, Remote: a.oneIn(2)})
	if o.Kind == world.Storage {
		a.do(a.soon(), script.Step{Do: script.OpenStorage, Actor: actor.ID, Target: o.ID, Remote: a.oneIn(2)})
	}
	a.do(a.soon()+a.soon(), oneOf(a.dice,
		script.Step{Do: script.ResetCode, Target: o.ID, NewCode: a.code()},
		script.Step{Do: script.RemoveGuest, Target: o.ID, Player: max(1, actor.Player)},
		script.Step{Do: script.AddGuest, Target: o.ID, Player: max(1, actor.Player)},
		script.Step{Do: script.Transfer, Target: o.ID, Owner: new(a.player())},
	))
}

// guess has some actors try codes as fast as the rate limit allows.
func (a *author) guess() {
	o, code := a.lockWithCode(oneOf(a.dice, is(world.Storage), is(world.Storage), world.Kind.IsDoor))
	verb, pace := script.EnterCode, max(1, a.ticks(a.rules.RequestInterval))
	if o.Kind == world.Storage {
		verb, pace = script.OpenStorage, max(1, a.ticks(a.rules.StorageInterval))
	}
	for range a.between(1, 3) {
		actor := a.approach(o, a.anyActor())
		for i := range world.Tick(7) {
			a.do(i*pace, script.Step{Do: verb, Actor: actor, Target: o.ID, Code: oneOf(a.dice, "1", "2", "3", "4", "5", code)})
		}
	}
}

func (a *author) fillGuestList() {
	o, code := a.lockWithCode(world.Kind.Usable)
	for i := range world.PlayerID(a.between(63, 65)) {
		a.do(0, script.Step{Do: script.AddGuest, Target: o.ID, Player: 100 + i})
	}
	a.do(0, script.Step{Do: script.EnterCode, Actor: a.approach(o, a.anyActor()), Target: o.ID, Code: code})
}

// enter puts someone in a trigger, or in the doorway, and usually takes them out again.
func (a *author) enter(after world.Tick, o world.Object) {
	actor := a.anyActor()
	a.place(after, actor, a.beside(o, world.Vec{Z: rarely(a.dice, 2, a.around(2*world.Meter))}))
	if !a.oneIn(3) {
		a.walk(after+a.soon()+a.soon(), actor, a.spot())
	}
}

func (a *author) tread() { a.enter(0, a.anyObject(oneOf(a.dice, is(world.Switch), world.Kind.IsDoor))) }

// queue wants several doors of an interlock open at once.
func (a *author) queue() {
	doors := slices.DeleteFunc(slices.Clone(a.objects), func(o world.Object) bool { return o.Interlock == "" })
	for i := range world.Tick(min(3, len(doors))) {
		door, after := oneOf(a.dice, doors...), i*a.soon()
		if door.Trigger != nil || door.Kind == world.Slider && !door.NoTrigger {
			a.enter(after, door)
		} else {
			a.do(after, script.Step{Do: script.Toggle, Actor: a.approach(door, a.anyActor()), Target: door.ID, Open: true, Remote: a.oneIn(2)})
		}
	}
}

// airlock spawns proximity doors in one interlock, and has someone stand near each.
func (a *author) airlock() {
	name, near := oneOf(a.dice, "airlock", "hangar"), a.below(len(a.Actors))
	for i := range a.between(2, 3) {
		o := a.newObject(a.nextID(), world.Slider)
		o.Open, o.Bolted, o.Locked, o.Override, o.NoTrigger, o.CloseAfter = false, false, false, world.OverrideNone, false, 0
		o.Interlock, o.Owner = name, oneOf[world.PlayerID](a.dice, 1, 1, 1, 2)
		o.Trigger = &world.Trigger{MaxOpen: a.duration(), CloseDelay: a.timer(), Classes: []world.Class{world.Player, world.NPC, world.Prop, world.Vehicle}}
		a.objects = append(a.objects, o)
		a.do(0, script.Step{Do: script.Spawn, Object: script.Object{Object: o}})
		a.place(a.soon(), a.Actors[(near+i)%len(a.Actors)].Actor, a.beside(o, world.Vec{Z: a.around(2 * world.Meter)}))
		if o.Owner != 1 {
			a.do(a.soon()+a.soon(), script.Step{Do: script.Transfer, Target: o.ID, Owner: new(world.PlayerID(1))})
		}
	}
}

// desert has a client go while it holds a storage, or has just asked for one.
func (a *author) desert() {
	actor, o := a.anyActor(), a.anyObject(is(world.Storage))
	if _, joined := a.joined[actor.ID]; joined {
		a.do(0, script.Step{Do: script.OpenStorage, Actor: a.approach(o, actor), Target: o.ID, Remote: a.oneIn(2)})
		a.now += world.Tick(a.below(2))
		a.leave(actor.ID)
	}
}

// reverse drives what is mounted on a vehicle at someone.
func (a *author) reverse() {
	mounted := slices.DeleteFunc(slices.Clone(a.objects), func(o world.Object) bool { return o.Mount == 0 || o.Kind > world.Wall })
	if len(mounted) == 0 {
		return
	}
	o, actor := oneOf(a.dice, mounted...), a.anyActor()
	from, to := a.through(o, actor)
	a.place(0, actor, from)
	s := script.Step{Do: oneOf(a.dice, script.Move, script.Walk), Actor: o.Mount, To: a.beside(world.Object{Mount: o.Mount}, world.Vec{}).Add(from.Sub(to))}
	a.do(world.Tick(a.below(2)), s)
}
