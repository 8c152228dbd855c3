package invent

import (
	"slices"

	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/world"
)

// deck returns the episodes to draw from. Each run favours some and goes
// without others, which reaches states that an even mix would wash out.
func (a *author) deck() []func() {
	deck := []func(){a.dash}
	for _, e := range []struct {
		weight int
		play   func()
	}{
		{6, a.dash}, {4, a.raceDoor}, {4, a.standInLeaf}, {4, a.wander}, {2, a.travel}, {3, a.shoot},
		{8, a.request}, {1, a.flood}, {1, a.guess}, {2, a.build},
		{5, a.commandDoor}, {3, a.commandObject}, {2, a.setText}, {2, a.commandActor}, {2, a.spawn}, {1, a.remove}, {1, a.hook},
		{4, a.connection}, {1, a.restore},
		{5, a.manage}, {2, a.share}, {3, a.tread}, {2, a.queue}, {2, a.reverse}, {3, a.buildBlueprint}, {4, a.setValue}, {1, a.veto}, {2, a.pilot},
	} {
		deck = append(deck, slices.Repeat([]func(){e.play}, e.weight*oneOf(a.dice, 0, 1, 1, 1, 3))...)
	}
	for _, rare := range []func(){a.changeRules, a.airlock, a.desert, a.fillGuestList} {
		deck = append(deck, rarely(a.dice, 4, []func(){rare})...)
	}
	return deck
}

func (a *author) place(after world.Tick, actor world.Actor, at world.Vec) {
	s := script.Step{Do: script.Place, Actor: actor.ID, To: at}
	if actor.Class == world.Vehicle && a.oneIn(2) {
		s.Yaw = new(a.yaw())
	}
	a.do(after, s)
}

func (a *author) walk(after world.Tick, actor world.Actor, to world.Vec) {
	a.do(after, script.Step{Do: script.Walk, Actor: actor.ID, To: to, Speed: rarely(a.dice, 2, a.length(300, 20*world.Meter))})
}

// dash runs at something solid, and tries again from wherever that ends.
func (a *author) dash() {
	actor, o := a.anyActor(), a.anyObject(func(k world.Kind) bool { return k <= world.Wall })
	from, to := a.through(o, actor)
	a.place(0, actor, from)
	for i := range world.Tick(a.between(1, 3)) {
		a.do(i+world.Tick(a.below(2)), script.Step{Do: script.Move, Actor: actor.ID, To: to})
		_, to = a.through(o, actor)
	}
}

// raceDoor closes a door on someone who is on the way through it.
func (a *author) raceDoor() {
	actor, door := a.anyActor(), a.anyObject(world.Kind.IsDoor)
	from, to := a.through(door, actor)
	a.do(0, script.Step{Do: script.Open, Target: door.ID})
	a.place(0, actor, from)
	a.walk(0, actor, to)
	shut := a.soon()
	a.do(shut, script.Step{Do: script.Close, Target: door.ID})
	if a.oneIn(2) {
		a.do(shut, script.Step{Do: script.Move, Actor: actor.ID, To: to})
	}
}

// standInLeaf holds a leaf up, and ends that in any way there is.
func (a *author) standInLeaf() {
	actor, door := a.anyActor(), a.anyObject(world.Kind.IsDoor)
	a.place(0, actor, a.inLeaf(door))
	a.do(world.Tick(a.below(2)), script.Step{Do: oneOf(a.dice, script.Open, script.Close), Target: door.ID})
	switch leave := a.soon() + a.soon(); a.below(4) {
	case 0:
		a.do(leave, script.Step{Do: script.Kill, Actor: actor.ID})
		a.do(leave+a.soon(), script.Step{Do: script.Revive, Actor: actor.ID})
	case 1:
		a.place(leave, actor, a.spot())
	default:
		a.walk(leave, actor, a.spot())
	}
}

func (a *author) wander() {
	if actor := a.anyActor(); a.oneIn(2) {
		a.walk(0, actor, a.spot())
	} else {
		a.do(0, script.Step{Do: script.Move, Actor: actor.ID, To: a.spot()})
	}
}

// travel takes an actor, and what it carries, to the edge of reach or of sight, and usually back.
func (a *author) travel() {
	actor := a.anyActor()
	a.place(0, actor, a.afar())
	if a.oneIn(2) {
		a.walk(0, actor, a.afar())
	}
	if !a.oneIn(4) {
		a.place(a.soon()+a.soon(), actor, a.spot())
	}
}

func (a *author) shoot() {
	o := a.anyObject(oneOf(a.dice, nil, is(world.Switch)))
	size := a.sizeOf(o)
	aim := a.beside(o, world.Vec{X: oneOf(a.dice, 0, size.X/2, a.around(size.X)), Y: a.length(0, size.Y)})
	reach := a.offset(oneOf(a.dice, world.Meter, siteRadius, 200*world.Meter))
	if a.oneIn(4) { // straight down any joint at its edge
		reach = a.beside(o, world.Vec{Z: 3 * world.Meter}).Sub(a.beside(o, world.Vec{}))
	}
	for range a.between(1, 3) {
		a.do(a.soon(), script.Step{Do: script.Shoot, Actor: rarely(a.dice, 2, a.anyActor().ID), From: aim.Add(reach), To: aim.Sub(reach)})
	}
}

func (a *author) anyRequest() script.Step {
	s := script.Step{Code: rarely(a.dice, 3, a.code()), Remote: a.oneIn(2)}
	var fits func(world.Kind) bool
	switch a.below(11) {
	case 0, 1:
		s.Do, s.Text, fits = script.Write, a.text(), world.Kind.HasText
	case 2, 3:
		s.Do, fits = oneOf(a.dice, script.OpenStorage, script.OpenStorage, script.CloseStorage), is(world.Storage)
	case 4:
		s.Do, s.Outfit, fits = script.Dress, a.outfit(), is(world.Mannequin)
	case 5:
		s.Do, fits = script.Press, is(world.Switch)
	default:
		s.Do, s.Open, fits = script.Toggle, a.oneIn(2), world.Kind.IsDoor
	}
	o := a.anyObject(fits)
	s.Target, s.Actor = o.ID, a.approach(o, a.anyActor())
	return s
}

// request is followed by others for the same object, from anyone.
func (a *author) request() {
	s := a.anyRequest()
	for i := range world.Tick(a.between(1, 3)) {
		a.do(i*a.soon(), s)
		s.Actor, s.Open = oneOf(a.dice, s.Actor, a.anyActor().ID), s.Do == script.Toggle && !s.Open
	}
}

func (a *author) flood() {
	s, burst := a.anyRequest(), world.Tick(a.between(1, 12))
	for i := range world.Tick(12) {
		a.do(i/burst, s)
	}
}

func (a *author) restore() { a.do(0, script.Step{Do: script.Restore}) }
