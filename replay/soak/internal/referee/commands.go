package referee

import (
	"cmp"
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
	case command.Op == server.OpReserve, command.Op == server.OpDeclare:
	case command.Op == server.OpSetRules:
		r.setRules(command.Rules)
	case command.Op == server.OpSetBlueprints:
		r.setBlueprints(command.Blueprints)
	case command.Op == server.OpAddActor:
		r.addActor(command.Actor.ActorState, command.Actor.With)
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

func (r *Referee) setRules(rules *store.Rules) {
	if rules.LockTries != r.rules.LockTries || rules.LockWindow != r.rules.LockWindow {
		for _, o := range r.objects {
			o.denied = nil
		}
	}
	r.rules = *rules
	r.retrim()
	r.releaseStretched()
}

func (r *Referee) setBlueprints(list []store.Blueprint) {
	r.blueprints = map[string]store.ObjectRecord{}
	for _, b := range list {
		r.blueprints[b.Name] = b.Object
	}
}

func (r *Referee) commandObject(o *object, command *server.Command) components.Reason {
	switch op := command.Op; {
	case op == server.OpRemove:
		r.remove(o, 0)
	case op == server.OpSet, op == server.OpUnset:
		o.setValue(command)
	case op == server.OpTransfer:
		return r.transfer(o, command.Who.Player, command.Who.Group)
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
	case op == server.OpPress && o.Kind == components.KindSwitch:
		r.press(o, 0)
	case op == server.OpRelease && o.Kind == components.KindStorage:
		r.release(r.actor(o.Holder))
	case o.hasLock():
		return r.commandLock(o, command)
	default:
		return components.ReasonWrongKind
	}
	return components.Allowed
}

func (r *Referee) commandLock(o *object, command *server.Command) components.Reason {
	switch command.Op {
	case server.OpLock, server.OpUnlock:
		r.setLocked(o, command.Op == server.OpLock, 0)
	case server.OpSetKey:
		for _, member := range o.group() {
			member.Key = command.Text
		}
	case server.OpSetCode:
		if command.Text != o.code {
			o.setCode(command.Text)
		}
	case server.OpChangeCode:
		r.changeCode(o, command.Text, 0)
	case server.OpGrant:
		return unlessSo(r.grant(o, guest{player: command.Who.Player}, 0))
	case server.OpRevoke:
		return unlessSo(r.revoke(o, command.Who.Player, 0))
	default:
		return components.ReasonWrongKind
	}
	return components.Allowed
}

// unlessSo is the answer for one who may ask for what is already so.
func unlessSo(reason components.Reason) components.Reason {
	return either(reason == components.ReasonNoChange, components.Allowed, reason)
}

func (r *Referee) commandDoor(o *object, command *server.Command) components.Reason {
	switch open := command.Op == server.OpOpen || command.Op == server.OpBolt && command.Open; {
	case command.Op == server.OpUnbolt:
		r.setBolted(o.pool, false)
	case command.Op != server.OpBolt && o.Bolted:
		return components.ReasonBolted
	case open && r.inTheWay(o) != nil:
		return components.ReasonInterlocked
	case command.Op == server.OpBolt:
		r.setBolted(o.pool, true)
		r.setOpen(o, open, components.CauseBolt, 0)
		o.pool.closesAt = 0
	default:
		r.setOpen(o, open, components.CauseHost, 0)
	}
	return components.Allowed
}

func (r *Referee) commandActor(a *actor, command *server.Command) components.Reason {
	switch command.Op {
	case server.OpRemove:
		r.release(a)
		for _, o := range r.objects {
			if o.Mount.Vehicle == a.ID {
				r.remove(o, 0)
			}
		}
		r.actors = without(r.actors, a)
		r.expect(components.Event{Kind: components.EventRemoved, Target: a.ID})
	case server.OpKill:
		a.Dead = true
		r.release(a)
	case server.OpRelease:
		r.release(a)
	case server.OpSet, server.OpUnset:
		a.setValue(command)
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

func (r *Referee) addActor(state components.ActorState, with []store.Value) {
	state.Credentials = copied(state.Credentials)
	r.actors = append(r.actors, &actor{ActorState: state, values: valuesOf(with)})
	slices.SortFunc(r.actors, func(a, b *actor) int { return cmp.Compare(a.ID, b.ID) })
}

// define reads only the parts of a record that a definition gives.
func (r *Referee) define(d *store.ObjectRecord) *object {
	o := &object{lock: &lock{}, values: valuesOf(d.With), code: d.Code, ObjectState: components.ObjectState{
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
	if d.Automatic && d.Kind.IsDoor() {
		o.Automatic, o.TriggerSize, o.trigger, o.tags = true, d.Trigger.Size, d.Trigger, slices.Clone(d.Tags)
	}
	o.defineMechanisms(&r.state.BuiltIn, d.With)
	return o
}

func (o *object) ride(vehicle *actor) {
	o.At, o.Yaw = vehicle.At.Add(rotated(o.Mount.At, vehicle.Yaw)), (vehicle.Yaw+o.Mount.Yaw)%components.FullTurn
}

// create adds an object that has been there since a tick. The first door of a link comes before the rest.
func (r *Referee) create(d *store.ObjectRecord, since components.Tick) *object {
	o := r.define(d)
	o.relocking.restart(since, d.Lock.Override == components.OverrideUnlocked)
	o.closing.restart(since, o.Open && !o.Bolted)
	if o.Kind.IsDoor() {
		r.join(o, r.object(d.Door.Link), since)
	}
	r.retrim()
	r.objects = append(r.objects, o)
	slices.SortFunc(r.objects, func(a, b *object) int { return cmp.Compare(a.ID, b.ID) })
	return o
}

func (r *Referee) remove(o *object, by components.ID) {
	r.release(r.actor(o.Holder))
	if o.pool != nil {
		o.pool.leave(o, r.now)
	}
	r.objects = without(r.objects, o)
	r.retrim()
	r.expect(components.Event{Kind: components.EventRemoved, Target: o.ID, Actor: by})
}

// release takes nil for nobody.
func (r *Referee) release(a *actor) {
	if a != nil && a.Holding != 0 {
		o := r.object(a.Holding)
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
