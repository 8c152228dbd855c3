package invent

import (
	"fmt"

	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/world"
)

func (a *author) commandDoor() {
	door := a.anyObject(world.Kind.IsDoor).ID
	for i := range world.Tick(a.between(1, 3)) {
		verb := oneOf(a.dice, script.Open, script.Open, script.Close, script.Close, script.Bolt, script.Unbolt, script.Unbolt)
		a.do(i*a.soon(), script.Step{Do: verb, Target: door, Open: verb == script.Bolt && a.oneIn(2)})
	}
}

func (a *author) commandObject() {
	anything := func() world.ID { return oneOf(a.dice, a.anyObject(nil).ID, a.anyObject(world.Kind.Usable).ID) }
	s := oneOf(a.dice,
		script.Step{Do: script.Lock, Target: anything()},
		script.Step{Do: script.Unlock, Target: oneOf(a.dice, anything(), anything(), a.anyActor().ID)},
		script.Step{Do: script.Transfer, Target: anything(), Owner: new(a.player()), Group: rarely(a.dice, 2, new(a.group()))},
		script.Step{Do: script.SetKey, Target: anything(), Key: rarely(a.dice, 2, a.key())},
		script.Step{Do: script.SetCode, Target: anything(), Code: rarely(a.dice, 2, a.code())},
		script.Step{Do: oneOf(a.dice, script.Arm, script.Disarm), Target: a.anyObject(is(world.Switch)).ID},
		script.Step{Do: script.Actuate, Target: a.anyObject(is(world.Switch)).ID},
		script.Step{Do: oneOf(a.dice, script.AddGuest, script.RemoveGuest), Target: anything(), Player: a.guest()},
		script.Step{Do: script.ResetCode, Target: anything(), NewCode: rarely(a.dice, 2, a.code())},
		script.Step{Do: script.Release, Target: oneOf(a.dice, a.anyObject(is(world.Storage)).ID, a.anyActor().ID)},
		script.Step{Do: script.SetSecret, Target: anything(), Secret: a.oneIn(2)},
	)
	a.do(0, s)
}

func (a *author) setText() {
	sign := a.anyObject(world.Kind.HasText).ID
	for i := range world.Tick(a.between(1, 4)) {
		a.do(i*a.soon(), script.Step{Do: script.SetText, Target: sign, Text: a.text()})
	}
}

func (a *author) commandActor() {
	actor := a.anyActor().ID
	if a.oneIn(2) {
		a.do(0, script.Step{Do: script.Kill, Actor: actor})
		a.do(a.soon(), script.Step{Do: script.Revive, Actor: actor})
		return
	}
	a.do(0, script.Step{
		Do: script.Update, Actor: actor, Group: new(a.group()), Admin: rarely(a.dice, 2, new(a.oneIn(4))),
		Keys: rarely(a.dice, 2, new(some(a.dice, a.key))), Tags: rarely(a.dice, 2, new(some(a.dice, a.tag))),
	})
}

func (a *author) hook() {
	s := a.anyRequest()
	a.do(0, script.Step{Do: script.Hook, Target: s.Target, Veto: a.oneIn(2), Rewrite: rarely(a.dice, 2, new(a.text()))})
	a.do(0, s)
}

// veto bans an actor, an action or a target for a while.
func (a *author) veto() {
	s := script.Step{Do: script.Veto, Actor: rarely(a.dice, 2, a.anyActor().ID), Target: rarely(a.dice, 3, a.anyObject(nil).ID)}
	s.Action = rarely(a.dice, 2, world.Action(a.between(int(world.ActionToggle), int(world.ActionBuildBlueprint))))
	a.do(0, s)
	s.Do = script.Allow
	a.do(a.soon()+a.soon(), s)
}

func (a *author) remove() {
	target := oneOf(a.dice, a.anyObject(nil).ID, a.anyObject(world.Kind.IsDoor).ID, a.anyObject(nil).ID, a.anyActor().ID)
	a.removed[target] = true
	a.do(0, script.Step{Do: script.Remove, Target: target})
}

func (a *author) spawn() {
	o := a.newObject(a.nextID(), a.kind())
	if first, ok := a.partner(); ok && o.Kind.IsDoor() && !a.airlocks[first.ID] && a.oneIn(2) {
		first.Override = world.OverrideNone
		a.link(&o, first)
		a.reset(first)
	}
	a.interlock(&o, false)
	a.objects = append(a.objects, o)
	a.do(0, script.Step{Do: script.Spawn, Object: script.Object{Object: o}})
}

// reset puts a door back as it was defined, so that another can be linked to it.
func (a *author) reset(o world.Object) {
	verbs := map[bool]script.Verb{true: script.Lock, false: script.Unlock}
	a.do(0, script.Step{Do: verbs[o.Locked], Target: o.ID})
	a.do(0, script.Step{Do: script.Transfer, Target: o.ID, Owner: &o.Owner, Group: &o.Group})
	a.do(0, script.Step{Do: script.SetKey, Target: o.ID, Key: o.Key})
	a.do(0, script.Step{Do: script.SetCode, Target: o.ID, Code: o.Code})
	a.do(0, script.Step{Do: script.Bolt, Target: o.ID, Open: o.Open})
	if !o.Bolted {
		a.do(0, script.Step{Do: script.Unbolt, Target: o.ID})
	}
}

func (a *author) build() {
	kind := a.kind()
	for !kind.Usable() {
		kind = a.kind()
	}
	o := a.newObject(a.nextID(), kind)
	o.Bolted = false
	a.interlock(&o, true)
	a.objects = append(a.objects, o)
	a.do(0, script.Step{Do: script.Build, Actor: a.approach(o, a.anyActor()), Object: script.Object{Object: o}})
}

// buildBlueprint makes a row, each flush with the last.
func (a *author) buildBlueprint() {
	if len(a.Blueprints) == 0 {
		return
	}
	b, builder := oneOf(a.dice, a.Blueprints...), a.anyActor()
	o := b.Object.Object
	o.ID, o.At, o.Yaw = a.nextID(), a.spot(), a.yaw()
	if carrier := a.anyActor(); carrier.Class == world.Vehicle && a.oneIn(2) {
		o.Mount, o.At = carrier.ID, a.offset(2*world.Meter)
	}
	a.Names[o.ID], a.objects = fmt.Sprintf("built%d", o.ID-script.FirstStepID), append(a.objects, o)
	s := script.Step{Do: script.BuildBlueprint, Actor: a.approach(o, builder), Blueprint: b.Name, Target: o.Mount, To: o.At, Yaw: &o.Yaw, Remote: a.oneIn(2)}
	s.Object.ID = o.ID
	for i := range world.Tick(a.between(1, 3)) {
		a.do(i*a.ticks(a.rules.BuildInterval), s)
		s.Object.ID, s.To = 0, s.To.Add(geom.Rotate(world.Vec{X: a.sizeOf(o).X - rarely(a.dice, 3, a.length(0, 200))}, o.Yaw))
	}
}
