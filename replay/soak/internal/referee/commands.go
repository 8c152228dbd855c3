package referee

import (
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/markup"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
)

// Command follows a host command that was not bad input.
func (r *Referee) Command(command *server.Command) {
	reason := components.Allowed
	switch o, a := r.object(command.Target), r.actor(command.Target); {
	case command.Op == server.OpReserve:
	case command.Op == server.OpAddActor:
		r.addActor(command.Actor.ActorState)
	case command.Op == server.OpLoad:
		for i := range command.Objects {
			r.create(&command.Objects[i], r.now-1)
		}
	case command.Op == server.OpSpawn:
		r.expect(components.Event{Kind: components.EventSpawned, Target: r.create(&command.Objects[0], r.now).ID})
	case o != nil:
		reason = r.commandObject(o, command)
	case a != nil:
		reason = r.commandActor(a, command)
	default:
		reason = components.ReasonUnknownTarget
	}
	if reason != components.Allowed {
		r.expect(components.Event{Kind: components.EventDenied, Target: command.Target, Reason: reason})
	}
}

func (r *Referee) commandObject(o *object, command *server.Command) components.Reason {
	switch op := command.Op; {
	case op == server.OpRemove:
		r.remove(o)
	case op == server.OpTransfer, op >= server.OpLock && op <= server.OpSetCode && o.Kind.Usable():
		for _, member := range o.group() {
			r.commandLock(member, command)
		}
	case op >= server.OpOpen && op <= server.OpUnbolt && o.Kind.IsDoor():
		return r.commandDoor(o, command)
	case op == server.OpSetText && o.Kind.HasText():
		text, reason := r.checkText(o.Kind, command.Text)
		if reason == components.Allowed && text != o.Text {
			r.write(o, text, 0)
		}
		return reason
	case (op == server.OpArm || op == server.OpDisarm) && o.Kind == components.KindSwitch:
		o.Armed = op == server.OpArm
	default:
		return components.ReasonWrongKind
	}
	return components.Allowed
}

func (r *Referee) commandLock(o *object, command *server.Command) {
	switch who, locked := command.Who, command.Op == server.OpLock; command.Op {
	case server.OpSetKey:
		o.Key = command.Text
	case server.OpSetCode:
		o.code, o.Coded = command.Text, command.Text != ""
	case server.OpTransfer:
		if o.Owner != who.Player || o.Group != who.Group {
			o.Owner, o.Group = who.Player, who.Group
			r.expect(components.Event{Kind: components.EventTransferred, Target: o.ID})
		}
	default:
		if o.Locked != locked {
			o.Locked = locked
			r.expect(components.Event{Kind: either(locked, components.EventLocked, components.EventUnlocked), Target: o.ID})
		}
	}
}

func (r *Referee) commandDoor(o *object, command *server.Command) components.Reason {
	switch command.Op {
	case server.OpBolt:
		r.setBolted(o.pool, true)
		r.setOpen(o, command.Open, components.CauseBolt, 0)
		o.pool.closesAt = 0
	case server.OpUnbolt:
		r.setBolted(o.pool, false)
	default:
		if o.Bolted {
			return components.ReasonBolted
		}
		r.setOpen(o, command.Op == server.OpOpen, components.CauseHost, 0)
	}
	return components.Allowed
}

func (r *Referee) commandActor(a *actor, command *server.Command) components.Reason {
	switch command.Op {
	case server.OpRemove:
		r.release(a)
		for _, o := range r.objects {
			if o.Mount.Vehicle == a.ID {
				r.remove(o)
			}
		}
		r.actors = without(r.actors, a)
		r.expect(components.Event{Kind: components.EventRemoved, Target: a.ID})
	case server.OpKill:
		a.Dead = true
		r.release(a)
	case server.OpRevive:
		a.Dead = false
	case server.OpSetCredentials:
		a.Credentials = copied(command.Who)
	default:
		return components.ReasonWrongKind
	}
	return components.Allowed
}

func copied(who components.Credentials) components.Credentials {
	who.Keys, who.Tags = slices.Clone(who.Keys), slices.Clone(who.Tags)
	return who
}

func (r *Referee) addActor(state components.ActorState) {
	state.Credentials = copied(state.Credentials)
	r.actors = append(r.actors, &actor{ActorState: state})
}

// define reads only the parts of a record that a definition gives.
func (r *Referee) define(d *store.ObjectRecord) *object {
	o := &object{code: d.Code, ObjectState: components.ObjectState{
		ID: d.ID, Kind: d.Kind, Type: d.Type, At: d.Placement.At, Yaw: d.Placement.Yaw, Size: d.Placement.Size, Mount: d.Mount,
		Locked: d.Lock.Override == components.OverrideLocked || d.Lock.Locked && d.Lock.Override != components.OverrideUnlocked,
		Owner:  d.Lock.Owner, Group: d.Lock.Group, Key: d.Key, Coded: d.Code != "", Text: d.Text, Outfit: d.Outfit,
	}}
	if vehicle := r.actor(d.Mount.Vehicle); vehicle != nil {
		o.ride(vehicle)
	}
	if d.Kind == components.KindSwitch {
		o.Armed, o.panel, o.targets = d.Switch.Armed, d.Switch, slices.Clone(d.Targets)
	}
	if d.Kind.IsDoor() {
		o.Open, o.Bolted, o.Double, o.Colliders, o.swing = d.Door.Open, d.Door.Bolted, d.Door.Double, true, d.Animation.Swing
		o.toldOf.barrier, o.toldOf.colliders = o.barred(), true
	}
	if d.Automatic {
		o.Automatic, o.TriggerSize, o.trigger, o.tags = true, d.Trigger.Size, d.Trigger, slices.Clone(d.Tags)
	}
	return o
}

func (o *object) ride(vehicle *actor) {
	o.At, o.Yaw = vehicle.At.Add(rotated(o.Mount.At, vehicle.Yaw)), (vehicle.Yaw+o.Mount.Yaw)%components.FullTurn
}

// create adds an object that has been there since a tick. The first door of a link comes before the rest.
func (r *Referee) create(d *store.ObjectRecord, since components.Tick) *object {
	o := r.define(d)
	if o.Kind.IsDoor() {
		r.join(o, r.object(d.Door.Link), since)
	}
	r.objects = append(r.objects, o)
	return o
}

func (r *Referee) remove(o *object) {
	if holder := r.actor(o.Holder); holder != nil {
		r.release(holder)
	}
	if o.pool != nil {
		o.pool.leave(o, r.now)
	}
	r.objects = without(r.objects, o)
	r.expect(components.Event{Kind: components.EventRemoved, Target: o.ID})
}

func (r *Referee) release(a *actor) {
	if o := r.object(a.Holding); o != nil {
		a.Holding, o.Holder = 0, 0
		r.expect(components.Event{Kind: components.EventStorageClosed, Target: o.ID, Actor: a.ID})
	}
}

func (r *Referee) checkText(kind components.Kind, text string) (string, components.Reason) {
	return markup.Check(text, kind == components.KindNote, r.rules.Text)
}

func (r *Referee) write(o *object, text string, author components.ID) {
	o.Text = text
	r.expect(components.Event{Kind: components.EventSignWritten, Target: o.ID, Actor: author, Text: text})
}
