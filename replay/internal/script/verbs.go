package script

import (
	"slices"

	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/systems"
	"github.com/latchkey/latchkey/world"
)

// verb is all that is known of one kind of step. One with neither an action nor
// a command needs the state of a run, and is the runner's to carry out.
type verb struct {
	name    Verb
	keys    stepKeys // besides those that every step has
	wording wording
	action  world.Action // of a request
	command func(*world.World, *Step) error
}

// onTarget is a command that needs nothing but its target.
func onTarget(k *keyring, name Verb, command func(*world.World, world.ID) error) verb {
	return verb{name, stepKeys{k.target}, says("the host " + string(name) + "s {target}"), 0,
		func(w *world.World, s *Step) error { return command(w, s.Target) }}
}

func requests(k *keyring) []verb {
	request := func(action world.Action, wish wording, own ...field[Step]) verb {
		keys := slices.Concat(stepKeys{k.actor, k.target}, own, stepKeys{k.remote})
		return verb{name: Verb(action.String()), keys: keys, wording: asks(wish), action: action}
	}
	return []verb{
		request(world.ActionToggle, either(func(s *Step) bool { return s.Open }, "open {target}", "close {target}"), k.open, mayOmit(k.code)),
		request(world.ActionWrite, says("write {text} on {target}"), k.text, mayOmit(k.code)),
		request(world.ActionOpenStorage, says("open {target}"), mayOmit(k.code)),
		request(world.ActionCloseStorage, says("close {target}"), mayOmit(k.code)),
		request(world.ActionDress, says("dress {target}"), mayOmit(k.code), k.outfit, k.pose),
		{name: Build, keys: stepKeys{k.actor, k.object, mayOmit(k.code)}, wording: asks(says("build {object}"))},
		request(world.ActionSetLock, either(func(s *Step) bool { return s.Locked }, "lock {target}", "unlock {target}"), k.locked, mayOmit(k.code)),
		request(world.ActionChangeCode, says("change {target}'s code"), k.newCode, mayOmit(k.code)),
		request(world.ActionGrant, says("let player {player} pass {target}"), k.player, mayOmit(k.code)),
		request(world.ActionRevoke, says("shut player {player} out of {target}"), k.player, mayOmit(k.code)),
		request(world.ActionDismantle, says("dismantle {target}"), mayOmit(k.code)),
		request(world.ActionEnterCode, says("be a guest of {target}"), k.code),
		request(world.ActionPress, says("press {target}"), mayOmit(k.code)),
		{
			name: BuildBlueprint, keys: stepKeys{k.actor, k.blueprint, k.builtID, k.at, k.yaw, k.mount, k.remote},
			wording: asks(says("build a {blueprint} at {to}")), action: world.ActionBuildBlueprint,
		},
	}
}

func commands(k *keyring) []verb {
	type w = *world.World
	command := func(name Verb, sentence wording, run func(w, *Step) error, keys ...field[Step]) verb {
		return verb{name: name, keys: keys, wording: sentence, command: run}
	}
	remove := onTarget(k, Remove, w.Remove)
	remove.keys = removeKeys(k)
	return []verb{
		onTarget(k, Open, w.Open), onTarget(k, Close, w.Close), onTarget(k, Lock, w.Lock), onTarget(k, Unlock, w.Unlock),
		onTarget(k, Unbolt, w.Unbolt), onTarget(k, Arm, w.Arm), onTarget(k, Disarm, w.Disarm), remove,
		onTarget(k, Release, w.Release), onTarget(k, Actuate, w.Press),
		command(Bolt, either(func(s *Step) bool { return s.Open }, "the host bolts {target} open", "the host bolts {target}"),
			func(w w, s *Step) error { return w.Bolt(s.Target, s.Open) }, k.target, mayOmit(k.open)),
		command(Transfer, says("the host transfers {target}"), transfer, k.target, k.owner, k.group),
		command(SetText, says("the host writes {text} on {target}"),
			func(w w, s *Step) error { return w.SetText(s.Target, s.Text) }, k.target, k.text),
		command(SetKey, says("the host changes {target}'s key"),
			func(w w, s *Step) error { return w.SetKey(s.Target, s.Key) }, k.target, k.key),
		command(SetCode, says("the host changes {target}'s code"),
			func(w w, s *Step) error { return w.SetCode(s.Target, s.Code) }, k.target, k.code),
		command(SetSecret, either(func(s *Step) bool { return s.Secret }, "the host makes {target} secret", "the host makes {target} public"),
			func(w w, s *Step) error { return w.SetSecret(s.Target, s.Secret) }, k.target, k.secret),
		command(AddGuest, says("the host lets player {player} pass {target}"),
			func(w w, s *Step) error { return w.Grant(s.Target, s.Player) }, k.target, k.player),
		command(RemoveGuest, says("the host shuts player {player} out of {target}"),
			func(w w, s *Step) error { return w.Revoke(s.Target, s.Player) }, k.target, k.player),
		command(ResetCode, says("the host changes {target}'s code, and drops the guests who came by the old one"),
			func(w w, s *Step) error { return w.ChangeCode(s.Target, s.NewCode) }, k.target, k.newCode),
		command(Set, says("the host sets {target}'s {components}"), setValues, k.target, k.with),
		command(Unset, says("the host takes {components} off {target}"), unsetValue, k.target, k.component),
		command(SetRules, says("the host changes the rules"), func(w w, s *Step) error { return w.SetRules(s.Rules) }, k.rules...),
		command(Kill, says("the host kills {actor}"), func(w w, s *Step) error { return w.Kill(s.Actor) }, k.actor),
		command(Revive, says("the host revives {actor}"), func(w w, s *Step) error { return w.Revive(s.Actor) }, k.actor),
		command(Update, says("the host updates {actor}"), update, k.actor, k.group, k.admin, k.keys, k.tags),
		command(Shoot, says("a shot flies from {from} toward {to}"),
			func(w w, s *Step) error { return w.ShootAs(s.Actor, s.From, s.To) }, k.from, k.to, mayOmit(k.actor)),
	}
}

func runnersVerbs(k *keyring) []verb {
	step := func(name Verb, sentence wording, keys ...field[Step]) verb {
		return verb{name: name, keys: keys, wording: sentence}
	}
	vetoKeys := stepKeys{mayOmit(k.actor), mayOmit(k.target), k.action}
	return []verb{
		step(Spawn, says("the host spawns {object}"), k.object),
		step(Place, says("{actor} is put at {to}"), k.actor, k.to, k.yaw),
		step(Move, says("{actor} moves toward {to}"), k.actor, k.to),
		step(Walk, either(func(s *Step) bool { return s.Remote }, "{actor}'s client walks toward {to}", "{actor} walks toward {to}"),
			k.actor, k.to, k.speed, k.remote),
		step(Join, joins, slices.Concat(stepKeys{k.actor, k.filter}, connectionKeys(), networkKeys())...),
		step(SetNetwork, says("{actor}'s client now has {network}"), append(stepKeys{k.actor}, networkKeys()...)...),
		step(Leave, says("{actor}'s client disconnects"), k.actor),
		step(Probe, says("the host probes {target}"), k.target, k.client),
		step(Hook, hooks, k.target, k.veto, k.rewrite),
		step(Veto, vetoes("refuses"), vetoKeys...),
		step(Allow, vetoes("allows"), vetoKeys...),
		step(Restore, says("the host saves the world and restores it")),
	}
}

// Request returns what the step asks for, unless it is no request or a build from a definition.
func (s *Step) Request() (world.Request, bool) {
	r := world.Request{
		Action: tables().verbs[s.Do].action, Target: s.Target, Open: s.Open, Text: s.Text, Outfit: s.Outfit, Code: s.Code,
		Locked: s.Locked, NewCode: s.NewCode, Player: s.Player, Name: s.Blueprint, At: s.To, Yaw: given(s.Yaw, 0),
	}
	return r, r.Action != 0
}

// Command returns the call that carries the step out, if that needs nothing but a world.
func (s *Step) Command() (func(*world.World, *Step) error, bool) {
	command := tables().verbs[s.Do].command
	return command, command != nil
}

func transfer(w *world.World, s *Step) error {
	o, _ := w.Object(s.Target)
	return w.Transfer(s.Target, given(s.Owner, o.Owner), given(s.Group, o.Group))
}

func setValues(w *world.World, s *Step) error {
	for _, v := range s.With {
		d, data, err := store.Portable(v).Parts()
		if err != nil {
			return err
		}
		if err := apply(w, server.OpSet, s.Target, store.Value{Name: d.Layout.Name, Data: data}); err != nil {
			return err
		}
	}
	return nil
}

func unsetValue(w *world.World, s *Step) error {
	return apply(w, server.OpUnset, s.Target, store.Value{Name: s.Component})
}

// apply gives a command that the public API has only for a game's Go types.
func apply(w *world.World, op server.Op, target world.ID, v store.Value) error {
	return systems.Apply((*server.Handle)(w).State(), &server.Command{Op: op, Target: target, Value: v})
}

func update(w *world.World, s *Step) error {
	a, _ := w.Actor(s.Actor)
	return w.SetCredentials(s.Actor, world.Credentials{
		Player: a.Player, Group: given(s.Group, a.Group), Admin: given(s.Admin, a.Admin),
		Keys: given(s.Keys, a.Keys), Tags: given(s.Tags, a.Tags),
	})
}

func given[V any](value *V, otherwise V) V {
	if value == nil {
		return otherwise
	}
	return *value
}
