package replay_test

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
)

type health struct{ Points int32 }

type loot struct {
	Items  [3]uint16
	Label  string `latchkey:"max=16"`
	Finder world.ID
}

type hit struct{ Damage int32 }

// studio is a game's own code: hits wear objects down until they leave loot, and a timer repairs them.
type studio struct {
	repair int32 // points at a time

	health *world.Component[health]
	loot   *world.Component[loot]
	hit    *world.RequestType[hit]
}

func (s *studio) setUp(w *world.World) error {
	var errs [5]error
	var tooTough world.Reason
	s.health, errs[0] = world.Register[health](w, "health", world.VisibleToAll)
	s.loot, errs[1] = world.Register[loot](w, "loot", world.VisibleToPassers)
	tooTough, errs[2] = w.NewReason("too_tough")
	s.hit, errs[3] = world.Handle(w, "hit", world.Admission{Interval: time.Second / 2}, func(actor, target world.ID, h hit) world.Reason {
		left, ok := s.health.Get(target)
		if !ok {
			return tooTough
		}
		if left.Points -= h.Damage; left.Points > 0 {
			check(errors.Join(s.health.Set(target, left), w.After(target, "repair", time.Second)))
			return world.Allowed
		}
		o, _ := w.Object(target)
		_, err := w.Spawn(world.Object{Kind: world.Fixture, At: o.At, With: []world.Value{s.loot.Value(loot{[3]uint16{7}, "scrap", actor})}})
		check(errors.Join(err, w.Remove(target)))
		return world.Allowed
	})
	errs[4] = w.AddSystem(world.System{Name: "repair", Stage: world.AfterMoves, On: []world.EventKind{world.EventDoorOpened}, Run: func(due []world.ID, events []world.Event) {
		for _, id := range due {
			left, _ := s.health.Get(id)
			check(s.health.Set(id, health{left.Points + s.repair}))
		}
		for _, e := range events {
			if left, ok := s.health.Get(e.Target); ok {
				check(s.health.Set(e.Target, health{left.Points - 1}))
			}
		}
	}})
	return errors.Join(errs[:]...)
}

// The ids in a base.
const (
	owner world.ID = 100 + iota
	stranger
	outer
	inner
	vault
	hiddenChest
	chest
	button
	plate
	turret
)

// base is a game with all that is newer than format 1, well away from its yard.
type base struct {
	*game
	studio
}

func inBase(x, z float64) world.Vec { return world.Meters(100+x, 0, z) }

func newBase(tb testing.TB, seed uint64) *base { return addBase(tb, newGame(tb, seed)) }

func addBase(tb testing.TB, g *game) *base {
	b := &base{g, studio{repair: 5}}
	require.NoError(tb, b.setUp(b.World))
	hooks := world.Hooks(stateOf(b.World).Hooks)
	hooks.Allow = func(a world.Attempt) bool {
		if a.Action == world.ActionBuildBlueprint && !a.DryRun {
			check(b.loot.Set(a.Actor, loot{Label: "paid"}))
		}
		return !b.oneIn(20)
	}
	b.SetHooks(hooks)
	sturdy := []world.Value{b.health.Value(health{1000})}
	b.add(world.Actor{ID: owner, Player: 71, At: inBase(0, -2), With: sturdy})
	b.add(world.Actor{ID: stranger, Player: 72, At: inBase(1, -2)})
	_, err := b.Load(
		world.Object{ID: outer, Kind: world.Door, At: inBase(-2, 0), Interlock: "airlock", CloseAfter: 2 * time.Second, With: sturdy},
		world.Object{ID: inner, Kind: world.Slider, At: inBase(-2, -5), Interlock: "airlock"},
		world.Object{ID: vault, Kind: world.Door, At: inBase(2, 0), Owner: 71, Locked: true, Code: "0451", RelockAfter: time.Second, ClearAfter: time.Second},
		world.Object{ID: hiddenChest, Kind: world.Storage, At: inBase(0, 1)},
		world.Object{ID: chest, Kind: world.Storage, At: inBase(3, -3), Secret: true},
		world.Object{ID: button, Kind: world.Switch, At: inBase(0, -4), Pressable: true, Targets: []world.ID{outer}},
		world.Object{ID: plate, Kind: world.Switch, At: inBase(2, -4), Trigger: &world.Trigger{Size: world.Meters(1, 1, 1)}},
		world.Object{ID: turret, Kind: world.Fixture, At: inBase(-1, -3), With: []world.Value{b.health.Value(health{40})}},
		world.Object{Kind: world.Wall, At: inBase(0, 0), Size: world.Meters(2.6, 3, 0.2)})
	require.NoError(tb, err)
	b.reconfigure()
	return b
}

func (b *base) reconfigure() {
	rules := pick(b.game, world.HardenedRules, world.HardenedRules, world.DefaultRules)()
	rules.LockTries, rules.LockWindow = 2, 10*time.Second
	require.NoError(b.tb, b.SetRules(rules))
	require.NoError(b.tb, b.SetBlueprints(
		world.Blueprint{Name: "crate", Object: world.Object{Kind: world.Storage, With: []world.Value{b.health.Value(health{10})}}},
		world.Blueprint{Name: "wall", Object: world.Object{Kind: world.Wall, Size: world.Meters(1, 2, 0.2)}}))
}

func (b *base) play(ticks int) {
	for range ticks {
		b.give()
		b.Step()
	}
}

func (b *base) give() {
	b.game.give()
	for range 2 {
		b.allow(b.Submit(pick(b.game, owner, stranger), b.baseRequest()))
	}
	b.baseCommand()
}

func (b *base) baseRequest() world.Request {
	g := b.game
	blow, err := b.hit.Request(pick(g, outer, turret, vault), hit{9})
	require.NoError(b.tb, err)
	code := pick(g, "0451", "1234")
	return pick(g, blow,
		world.Request{Action: world.ActionToggle, Target: pick(g, outer, vault), Open: true},
		world.Request{Action: world.ActionOpenStorage, Target: pick(g, chest, hiddenChest)},
		world.Request{Action: world.ActionSetLock, Target: vault, Locked: g.oneIn(2)},
		world.Request{Action: world.ActionChangeCode, Target: vault, NewCode: code},
		world.Request{Action: pick(g, world.ActionGrant, world.ActionRevoke), Target: vault, Player: pick[world.PlayerID](g, 72, 73)},
		world.Request{Action: world.ActionEnterCode, Target: vault, Code: code},
		world.Request{Action: world.ActionPress, Target: button},
		world.Request{Action: world.ActionDismantle, Target: pick(g, append(b.AppendOwnedBy(nil, 72), chest)...)},
		world.Request{Action: world.ActionBuildBlueprint, Name: pick(g, "crate", "wall"), At: pick(g, inBase(3, -1.5), inBase(5, -6)), Yaw: g.yaw()},
	)
}

func (b *base) baseCommand() {
	g := b.game
	actor := pick(g, owner, stranger)
	pick(g,
		func() { b.allow(b.Place(actor, pick(g, inBase(0, -2), inBase(2, -4), inBase(-2, -4)))) },
		func() { b.allow(b.Move(actor, inBase(1, -2))) },
		func() { b.allow(pick(g, b.Grant, b.Revoke)(vault, 72)) },
		func() { b.allow(b.ChangeCode(vault, "0451")) },
		func() { b.allow(pick(g, b.Press, b.Release)(pick(g, button, chest))) },
		func() { b.allow(b.SetSecret(button, g.oneIn(2))) },
		func() { b.allow(b.ShootAs(actor, world.Meters(100, 0.1, -2), world.Meters(100, 0.1, -5))) },
		func() { b.allow(b.loot.Set(chest, loot{Items: [3]uint16{1, 0, 3}, Finder: actor})) },
		func() { b.allow(b.loot.Remove(chest)) },
		func() {
			b.keep(b.Build(actor, world.Object{Kind: world.Sign, At: inBase(0, -3), Size: world.Meters(9, 1, 0.1)}))
		},
		func() { pick(g, b.reconfigure, b.crowdTheChest, func() {}, func() {})() },
	)()
}

func (b *base) crowdTheChest() {
	for guest := range world.PlayerID(65) {
		b.allow(b.Grant(chest, 1000+guest))
	}
	b.allow(b.Transfer(chest, 0, 0))
}
