package invent

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/world"
)

// siteRadius keeps any two doors near enough to be linked.
const siteRadius = 5 * world.Meter

// populate defines the actors first, so that objects can ride them, but numbers them after the objects.
func (a *author) populate() {
	objects := a.between(4, 14)
	if a.oneIn(25) {
		objects = a.between(33, 60) // enough for a join to take several packets
	}
	a.favourite, a.linkOdds, a.triggerOdds, a.mountOdds = rarely(a.dice, 2, a.kind()), a.between(1, 5), a.between(1, 6), a.between(1, 4)
	a.mechanismOdds, a.interlockOdds = a.between(2, 8), oneOf(a.dice, 1, 2, 4, 20)
	for i := range a.between(2, 6) {
		actor := a.newActor(world.ID(objects+1+i), i == 0)
		a.Actors = append(a.Actors, script.Actor{Actor: actor})
	}
	for i := range objects {
		o := a.newObject(world.ID(i+1), a.kind())
		if first, ok := a.partner(); ok && o.Kind.IsDoor() && a.oneIn(a.linkOdds) {
			a.link(&o, first)
		}
		a.interlock(&o, o.Link == 0 && !slices.ContainsFunc(a.objects, func(other world.Object) bool { return other.Open && other.Interlock != "" }))
		a.Objects, a.objects = append(a.Objects, script.Object{Object: o}), append(a.objects, o)
	}
	if a.lastID = world.ID(len(a.Names)); a.oneIn(2) {
		a.listBlueprints()
		a.lastID = script.FirstStepID - 1
	}
	a.firstLate = a.lastID + 1
}

func (a *author) nextID() world.ID {
	a.lastID++
	return a.lastID
}

func (a *author) listBlueprints() {
	for i := range a.between(1, 4) {
		o := a.newObject(0, oneOf(a.dice, world.Wall, a.kind(), a.kind()))
		a.interlock(&o, true)
		o.At, o.Yaw, o.Mount, o.Owner, o.Group, o.Targets, o.Bolted = world.Vec{}, 0, 0, 0, 0, nil, false
		o.Size.X, o.Size.Z = min(o.Size.X, 4*world.Meter), min(o.Size.Z, 4*world.Meter)
		a.Blueprints = append(a.Blueprints, script.Blueprint{Name: fmt.Sprintf("%v_%d", o.Kind, i), Object: script.Object{Object: o}})
	}
	delete(a.Names, 0)
}

// interlock may put a door in one. Most have the same owner, so that they hold each other up.
func (a *author) interlock(o *world.Object, mayBeOpen bool) {
	first := cmp.Or(o.Link, o.ID)
	if !o.Kind.IsDoor() || o.Open && !mayBeOpen || a.airlocks[first] && o.ID != 0 || !a.oneIn(a.interlockOdds) {
		return
	}
	o.Interlock, a.airlocks[first] = oneOf(a.dice, "airlock", "airlock", "airlock", "vault"), true
	if o.Link == 0 && !a.oneIn(5) {
		o.Owner, o.Locked = 1, a.oneIn(5)
	}
}

func (a *author) spot() world.Vec { return a.origin.Add(a.offset(siteRadius)) }

func (a *author) newActor(id world.ID, player bool) world.Actor {
	actor := world.Actor{
		ID: id, At: a.spot(), Player: a.player(), Group: a.group(), Admin: a.oneIn(10),
		Keys: rarely(a.dice, 3, []string{a.key()}), Tags: rarely(a.dice, 2, []string{a.tag()}), With: a.values(),
	}
	if !player {
		actor.Class = oneOf(a.dice, world.Player, world.Player, world.Player, world.NPC, world.NPC, world.Prop, world.Vehicle, world.Vehicle)
	}
	if actor.Class == world.Vehicle {
		actor.Yaw, actor.Size = a.yaw(), rarely(a.dice, 2, a.size(300, 3*world.Meter))
	} else {
		actor.Radius, actor.Height = rarely(a.dice, 4, a.length(1, world.Meter)), rarely(a.dice, 4, a.length(1, 3*world.Meter))
	}
	a.Names[id] = fmt.Sprintf("%v%d", actor.Class, id)
	return actor
}

func (a *author) kind() world.Kind {
	if a.favourite != 0 && a.oneIn(2) {
		return a.favourite
	}
	return oneOf(a.dice, world.Door, world.Door, world.Door, world.Shutter, world.Gate, world.Hatch, world.Slider, world.Slider,
		world.Wall, world.Wall, world.Wall, world.Sign, world.Note, world.Storage, world.Storage, world.Mannequin, world.Switch, world.Switch, world.Fixture)
}

func (a *author) newObject(id world.ID, kind world.Kind) world.Object {
	o := world.Object{
		ID: id, Kind: kind, Type: rarely(a.dice, 3, uint32(a.source.Uint64())), At: a.spot(), Yaw: a.yaw(),
		Size:   rarely(a.dice, 5, a.size(20, 3*world.Meter)),
		Locked: a.oneIn(2), Override: rarely(a.dice, 6, oneOf(a.dice, world.OverrideLocked, world.OverrideUnlocked)),
		Owner: a.player(), Group: a.group(), Key: rarely(a.dice, 3, a.key()), Code: rarely(a.dice, 2, a.code()),
		Secret: a.oneIn(12), With: a.values(),
	}
	if kind.Usable() {
		o.RelockAfter = rarely(a.dice, a.mechanismOdds, a.duration())
	}
	if carrier := a.anyActor(); carrier.Class == world.Vehicle && a.oneIn(a.mountOdds) {
		o.Mount, o.At = carrier.ID, a.offset(2*world.Meter)
	}
	switch {
	case kind.IsDoor():
		a.furnishDoor(&o)
	case kind == world.Wall:
		a.furnishWall(&o)
	case kind.HasText():
		o.Text = a.fairText()
	case kind == world.Mannequin:
		o.Outfit = a.outfit()
	case kind == world.Switch:
		a.furnishSwitch(&o)
	}
	a.Names[id] = fmt.Sprintf("%v%d", kind, id%script.FirstStepID+id/script.FirstStepID*100)
	return o
}

func (a *author) timer() time.Duration { return oneOf(a.dice, 0, 0, world.Instant, a.duration()) }

func (a *author) furnishDoor(o *world.Object) {
	o.Open, o.Bolted, o.Double, o.Swing = a.oneIn(3), a.oneIn(10), a.oneIn(3), a.timer()
	o.ClearAfter = rarely(a.dice, 2*a.mechanismOdds, a.duration())
	if !a.oneIn(a.triggerOdds) {
		if o.NoTrigger = o.Kind == world.Slider && a.oneIn(3); o.Kind != world.Slider || o.NoTrigger {
			o.CloseAfter = rarely(a.dice, a.mechanismOdds, a.duration())
		}
		return
	}
	o.Trigger = a.trigger()
	o.Trigger.StayOpen, o.Trigger.CloseDelay, o.Trigger.MaxOpen = a.oneIn(6), a.timer(), oneOf(a.dice, 0, world.Never, a.duration(), a.duration())
}

func (a *author) trigger() *world.Trigger {
	return &world.Trigger{
		Size: rarely(a.dice, 2, a.size(500, 6*world.Meter)), Tags: rarely(a.dice, 4, []string{a.tag()}),
		Classes: rarely(a.dice, 3, []world.Class{world.Class(a.below(4)), world.Class(a.below(4))}),
	}
}

// furnishWall makes a floor, a thin one on top of a door, a wall of any thickness, or one that is flush with its neighbour.
func (a *author) furnishWall(o *world.Object) {
	width := oneOf(a.dice, a.length(200, 6*world.Meter), a.length(200, 6*world.Meter), a.length(200, 300*world.Meter))
	o.Size = world.Vec{X: width, Y: a.length(500, 4*world.Meter), Z: oneOf(a.dice, 1, 200, a.length(1, 2*world.Meter))}
	switch next := a.anyObject(nil); {
	case o.Mount != 0:
	case a.oneIn(6):
		o.At.Y, o.Size = a.origin.Y-200, world.Vec{X: width, Y: 200, Z: a.length(200, 12*world.Meter)}
	case a.oneIn(4) && next.Kind.IsDoor() && next.Mount == 0:
		o.At, o.Yaw = inWorld(a.beside(next, world.Vec{Y: a.sizeOf(next).Y})), oneOf(a.dice, next.Yaw, o.Yaw)
		o.Size = world.Vec{X: width, Y: a.length(20, 200), Z: a.length(200, 6*world.Meter)}
	case a.oneIn(2) && next.ID != 0 && next.Mount == 0:
		size := a.sizeOf(next)
		o.At, o.Yaw, o.Size.Z = inWorld(a.beside(next, world.Vec{X: (size.X + width) / 2})), next.Yaw, size.Z
	}
}

func (a *author) furnishSwitch(o *world.Object) {
	o.Disarmed, o.SignalOnly, o.LiveWhileOpen, o.Retrigger = a.oneIn(6), a.oneIn(6), a.oneIn(3), a.timer()
	o.Pressable, o.Trigger = a.oneIn(2), rarely(a.dice, 2, a.trigger())
	for range a.below(4) {
		if door := a.anyObject(world.Kind.IsDoor); door.Kind.IsDoor() && !slices.Contains(o.Targets, door.ID) {
			o.Targets = append(o.Targets, door.ID)
		}
	}
}

// partner returns a loaded door that is still the first of its link and has room for another.
func (a *author) partner() (world.Object, bool) {
	o := a.anyObject(world.Kind.IsDoor)
	loaded := a.firstLate == 0 || o.ID < a.firstLate
	return o, o.Kind.IsDoor() && loaded && o.Link == 0 && !a.removed[o.ID] && !a.removed[o.Mount] &&
		a.linked[o.ID]+1 < a.rules.LinkedDoors
}

func (a *author) link(o *world.Object, first world.Object) {
	a.linked[first.ID]++
	o.Link, o.Mount, o.At, o.Open, o.Bolted = first.ID, first.Mount, a.spot(), first.Open, first.Bolted
	o.Locked, o.Override, o.Owner, o.Group, o.Key, o.Code = first.Locked, first.Override, first.Owner, first.Group, first.Key, first.Code
	if o.Mount != 0 {
		o.At = a.offset(2 * world.Meter)
	}
}
