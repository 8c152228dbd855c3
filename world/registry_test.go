package world_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/world"
)

type health struct {
	Points int32
	Cause  string `latchkey:"max=200"`
}

type hit struct{ Damage int32 }

func register[T any](s *scene, name string) *world.Component[T] {
	s.t.Helper()
	c, err := world.Register[T](s.World, name, world.VisibleToAll)
	s.ok(err)
	return c
}

func got[T any](t *testing.T, c *world.Component[T], id world.ID) T {
	t.Helper()
	v, ok := c.Get(id)
	require.True(t, ok)
	return v
}

func (s *scene) restored() *scene {
	s.t.Helper()
	var file bytes.Buffer
	s.ok(replay.Snapshot(&file, s.World))
	w, err := replay.Restore(&file)
	s.ok(err)
	return &scene{World: w, t: s.t, watched: s.watched}
}

func TestAComponentIsInTheHashOnlyWhileItIsThere(t *testing.T) {
	s := nearScene(t, world.Config{}, storage())
	bare := s.Hash()
	c, mark := register[health](s, "health"), register[struct{}](s, "mark")
	assert.Equal(t, bare, s.Hash())
	seen := map[uint64]bool{bare: true}
	for _, change := range []func() error{
		func() error { return mark.Set(chest, struct{}{}) },
		func() error { return c.Set(chest, health{}) },
		func() error { return c.Set(chest, health{Cause: fmt.Sprintf("%200d", 0)}) },
		func() error { return c.Set(alice, health{Points: 1}) },
		func() error { return c.Remove(chest) },
		func() error { return mark.Remove(chest) },
	} {
		s.ok(change())
		assert.False(t, seen[s.Hash()])
		assert.Equal(t, s.internals().FullHash(), s.internals().Store.Hash())
		seen[s.Hash()] = true
	}
	assert.Equal(t, []world.ID{alice}, c.AppendIDs(nil))
	s.ok(c.Remove(alice), c.Remove(alice))
	assert.Equal(t, bare, s.Hash())

	s.ok(c.Set(chest, health{}), c.Set(alice, health{}), s.Remove(chest), s.Remove(alice))
	assert.Empty(t, c.AppendIDs(nil))
	require.ErrorIs(t, c.Set(chest, health{}), world.ReasonUnknownTarget)
}

func TestBadComponentsAreRefusedByName(t *testing.T) {
	s := newScene(t, storage())
	c, long := register[health](s, "health"), health{Cause: fmt.Sprintf("%201d", 0)}
	s.rejects("health.cause is 201 bytes long", func() error { return c.Set(chest, long) })
	s.rejectsObject("health.cause is 201 bytes long", world.Object{Kind: world.Fixture, With: []world.Value{c.Value(long)}})
	s.rejectsObject("given twice", world.Object{Kind: world.Fixture, With: []world.Value{c.Value(health{}), c.Value(health{})}})
	s.rejectsActor("Value is zero", world.Actor{With: []world.Value{{}}})
	s.rejects(".Speed is of type float64", func() error { return errorOf(world.Register[struct{ Speed float64 }](s.World, "a", 0)) })
	s.rejects("must be 1 to 64 bytes", func() error { return errorOf(world.Register[hit](s.World, "latchkey.guests", 0)) })
	s.rejects("visibility is #9", func() error { return errorOf(world.Register[hit](s.World, "a", 9)) })
	s.rejects("no system named", func() error { return s.After(chest, "decay", 0) })
	s.rejects("no request named", func() error {
		return s.Submit(alice, world.Request{Action: world.ActionCustom, Name: "latchkey.press"})
	})
}

func TestAnUpdatedGameRestoresAnOldSave(t *testing.T) {
	s := newScene(t, storage())
	s.ok(register[health](s, "health").Set(chest, health{60, "axe"}), register[hit](s, "retired").Set(chest, hit{3}))
	type newer struct{ Armour, Points int32 }

	updated := s.restored()
	c := register[newer](updated, "health")
	assert.Equal(t, s.Hash(), updated.Hash())
	assert.Equal(t, newer{Points: 60}, got(t, c, chest))
	updated.ok(c.Set(chest, newer{5, 50}))

	rolledBack := updated.restored()
	assert.Equal(t, health{50, "axe"}, got(t, register[health](rolledBack, "health"), chest))
	assert.Equal(t, hit{3}, got(t, register[hit](rolledBack, "retired"), chest))
	rolledBack.rejects("health.points is int32 in the world and int64 here", func() error {
		return errorOf(world.Register[struct{ Points int64 }](rolledBack.World, "health", world.VisibleToAll))
	})
}

func TestADefinitionMakesTheSameObjectInAnotherWorld(t *testing.T) {
	s := newSceneWith(t, world.Config{TickRate: 30})
	with := []world.Value{register[health](s, "health").Value(health{7, "fire"})}
	s.add(world.Actor{ID: truck, Class: world.Vehicle, At: m(5, 0, 5), Yaw: 99}, world.Actor{ID: alice, At: m(90, 0, 0), Radius: 300, Keys: []string{"k"}, With: with})
	s.ok(errorOf(s.Load(
		world.Object{ID: front, Kind: world.Gate, Type: 3, Double: true, Locked: true, Owner: 1, Group: 2, Key: "k", Code: "c", Swing: world.Instant,
			CloseAfter: time.Second, ClearAfter: 100 * time.Millisecond, RelockAfter: time.Hour, Interlock: "a", Secret: true, With: with},
		world.Object{ID: back, Kind: world.Slider, Bolted: true, Trigger: &world.Trigger{Classes: []world.Class{world.Prop}, Tags: []string{"t"}, StayOpen: true, MaxOpen: world.Never}},
		world.Object{ID: side, Kind: world.Slider, Bolted: true, NoTrigger: true, Link: back},
		world.Object{ID: board, Kind: world.Note, Mount: truck, At: m(1, 1, 0), Yaw: 7, Text: "hello", Override: world.OverrideLocked},
		world.Object{ID: button, Kind: world.Switch, Targets: []world.ID{front}, Pressable: true, SignalOnly: true, Trigger: &world.Trigger{Tags: []string{"t"}}},
		world.Object{ID: dummy, Kind: world.Mannequin, Outfit: world.Outfit{Pose: 2}},
	)), s.Grant(front, 9))
	var luggage struct {
		Actors  []world.Actor
		Objects []world.Object
	}
	for _, id := range s.AppendActors(nil) {
		a, _ := s.ActorDefinition(id)
		luggage.Actors = append(luggage.Actors, a)
	}
	for _, id := range s.AppendObjects(nil) {
		o, _ := s.Definition(id)
		luggage.Objects = append(luggage.Objects, o)
	}
	text, err := json.Marshal(luggage)
	luggage.Actors, luggage.Objects = nil, nil
	s.ok(err, json.Unmarshal(text, &luggage))

	other := newSceneWith(t, world.Config{TickRate: 30, Rules: world.HardenedRules()}).add(luggage.Actors...)
	other.ok(errorOf(other.Load(luggage.Objects...)))
	assert.Equal(t, s.Hash(), other.Hash())

	reordered := newScene(t)
	c := register[struct{ Shield, Points int32 }](reordered, "health")
	assert.EqualValues(t, 7, got(t, c, must(reordered.AddActor(luggage.Actors[0]))).Points)
	require.ErrorContains(t, new(world.Value).UnmarshalText([]byte("AQ==")), "damaged")
}

func TestAValueNeverLengthensWhatAGameHasRegistered(t *testing.T) {
	type short struct {
		Name  string `latchkey:"max=4"`
		Slots [2]int8
	}
	type long struct {
		Slots [4]int8
		Name  string `latchkey:"max=8"`
		Level int8
	}
	newer, s := register[long](newScene(t), "bag"), newScene(t)
	older := register[short](s, "bag")
	carrying := func(bag long) world.Actor { return world.Actor{With: []world.Value{newer.Value(bag)}} }
	s.rejectsActor("bag.name is 5 bytes long; the limit is 4", carrying(long{Name: "sack!"}))
	s.rejectsActor("bag.slots has 3 elements; the limit is 2", carrying(long{Slots: [4]int8{2: 1}}))

	traveller := must(s.AddActor(carrying(long{[4]int8{1, 2}, "sack", 9})))
	assert.Equal(t, short{"sack", [2]int8{1, 2}}, got(t, older, traveller))
	assert.Equal(t, short{"sack", [2]int8{1, 2}}, got(t, register[short](s.restored(), "bag"), traveller))
	assert.Equal(t, long{[4]int8{1, 2}, "sack", 9}, got(t, register[long](s.restored(), "bag"), traveller))
}

func TestMisuseOfTheNewerCallsIsRefusedByName(t *testing.T) {
	s := nearScene(t, world.Config{}, storage())
	s.ok(s.Grant(chest, 7))
	definition, _ := s.Definition(chest)
	s.rejectsActor("with a lock can have guests", world.Actor{With: definition.With})
	s.rejectsObject("with a lock can have guests", world.Object{Kind: world.Switch, With: definition.With})
	s.rejects("Value is zero", func() error {
		return errorOf(s.CanBuild(alice, world.Object{Kind: world.Sign, With: []world.Value{{}}}))
	})
	require.ErrorIs(t, s.SetSecret(alice, true), world.ReasonWrongKind)
	s.rejects("the rules are nil", func() error { return s.SetRules(nil) })
	s.rejects("must be 1 to 64 bytes", func() error {
		return s.AddSystem(world.System{Stage: world.AfterMoves, Run: func([]world.ID, []world.Event) {}})
	})
	for _, limit := range []world.Speed{{Ground: 5}, {Ground: world.Meter, Vertical: 49}} {
		s.rejects("under a millimetre a tick", func() error { return s.SetSpeedLimit(alice, limit) })
	}
	s.ok(s.SetSpeedLimit(alice, world.Speed{Ground: 50}))
}

func TestASystemHearsEachEventOnceAtAnyStageAndAcrossRestores(t *testing.T) {
	for stage := world.BeforeMoves; stage <= world.AfterTriggers; stage++ {
		var heard, emitted []world.Event
		listener := world.System{Name: "listener", Stage: stage, Run: func(_ []world.ID, events []world.Event) { heard = append(heard, events...) }}
		for kind := world.EventDoorOpened; kind <= world.EventDressed; kind++ {
			listener.On = append(listener.On, kind)
		}
		s := nearScene(t, world.Config{}, world.Object{ID: front, Kind: world.Door}, world.Object{ID: back, Kind: world.Slider, At: m(9, 0, 0)})
		s.ok(s.AddSystem(listener), s.Lock(back), s.Unlock(back), s.Toggle(alice, front, true), s.Shoot(m(0, 1, -1), m(0, 1, 1)))
		s.add(world.Actor{At: m(9, 0, 1)})
		for range 30 {
			emitted = append(emitted, s.step()...)
			s = s.restored()
			s.ok(s.AddSystem(listener))
		}
		assert.Greater(t, len(emitted), 10)
		assert.Equal(t, emitted, heard, stage)
	}
}

func TestTimersWakeASystemAndWaitForItAfterARestore(t *testing.T) {
	s := nearScene(t, world.Config{}, storage(), world.Object{ID: crate, Kind: world.Fixture}, world.Object{ID: board, Kind: world.Sign})
	var woken []string
	decay := world.System{Name: "decay", Stage: world.AfterMoves, Run: func(due []world.ID, _ []world.Event) { woken = append(woken, fmt.Sprint(s.Tick()+1, due)) }}
	s.ok(s.AddSystem(decay))
	require.ErrorContains(t, s.AddSystem(decay), "added already")
	for _, id := range []world.ID{alice, crate, chest, board} {
		s.ok(s.After(id, "decay", time.Second))
	}
	s.at(10).ok(s.After(crate, "decay", time.Second), s.After(board, "decay", world.Never))
	s.at(55).ok(s.After(chest, "decay", time.Second), s.After(board, "decay", time.Second), s.Remove(board))
	due, _ := s.Due(chest, "decay")
	assert.EqualValues(t, 105, due)
	s = s.at(70).restored().through(199)
	s.ok(s.AddSystem(decay))
	s.through(300)
	assert.Equal(t, []string{fmt.Sprint(51, []world.ID{chest, alice}), fmt.Sprint(60, []world.ID{crate}), fmt.Sprint(200, []world.ID{chest})}, woken)
}

// siege is a game in which hits break doors, which heal.
type siege struct {
	*scene
	health *world.Component[health]
	hit    *world.RequestType[hit]
	gentle world.Reason
}

func newSiege(s *scene, admission world.Admission) *siege {
	g := &siege{scene: s, health: register[health](s, "health"), gentle: must(s.NewReason("too_gentle"))}
	g.hit = must(world.Handle(s.World, "hit", admission, func(_, door world.ID, h hit) world.Reason {
		now, _ := g.health.Get(door)
		switch now.Points -= h.Damage; {
		case h.Damage <= 0:
			return g.gentle
		case now.Points <= 0:
			_ = s.Remove(door)
		default:
			_, _ = g.health.Set(door, health{now.Points, "axe"}), s.After(door, "heal", 100*time.Millisecond)
		}
		return world.Allowed
	}))
	s.ok(s.AddSystem(world.System{Name: "heal", Stage: world.AfterRequests, Run: func(due []world.ID, _ []world.Event) {
		for _, door := range due {
			_ = g.health.Set(door, health{Points: 100})
		}
	}}))
	return g
}

func (g *siege) blow(target world.ID, damage int32) world.Request {
	return must(g.hit.Request(target, hit{damage}))
}

func TestAGamesRequestGetsOurAdmission(t *testing.T) {
	s := hardenedScene(t, world.Object{ID: front, Kind: world.Door, Locked: true, Code: "1"}, world.Object{ID: chest, Kind: world.Fixture, At: m(0, 0, 1)})
	g := newSiege(s.add(world.Actor{ID: bob, At: m(1, 0, -3)}), world.Admission{Interval: time.Second, Lock: true})
	s.ok(g.health.Set(front, health{Points: 100}))
	s.answers(world.ReasonLocked, alice, g.blow(front, 1))
	s.at(50).answers(world.ReasonRateLimited, alice, g.blow(front, 1))
	s.answers(world.ReasonOutOfSight, alice, g.blow(chest, 1))
	s.at(101).answers(world.ReasonWrongKind, alice, g.blow(bob, 1))
	s.at(151).ok(s.Submit(alice, withCode(g.blow(front, 0), "1")))
	denial := s.step()[1]
	assert.Equal(t, []any{g.gentle, "too_gentle"}, []any{denial.Reason, denial.Text})
	s.at(201).answers(world.Allowed, alice, g.blow(front, 30))
	assert.Equal(t, health{70, "axe"}, got(t, g.health, front))
	s.ok(s.Kill(bob))
	s.answers(world.ReasonDead, bob, g.blow(front, 1))

	unhandled := s.restored().at(300)
	unhandled.ok(unhandled.Submit(alice, g.blow(front, 1)))
	assert.Equal(t, world.ReasonVetoed, denialIn(unhandled.step(), alice))
	assert.Equal(t, g.gentle, must(unhandled.NewReason("too_gentle")))
}

func TestTheCodeOfAWallOrASwitchMakesNoGuest(t *testing.T) {
	for _, kind := range []world.Kind{world.Wall, world.Switch} {
		s := hardenedScene(t, world.Object{ID: fence, Kind: kind, Size: m(1, 1, 1), Locked: true, Code: "1"})
		g := newSiege(s, world.Admission{Lock: true})
		s.ok(g.health.Set(fence, health{Points: 100}))
		s.answers(world.Allowed, alice, withCode(g.blow(fence, 1), "1"))
		s.answers(world.ReasonLocked, alice, g.blow(fence, 1))
		definition, _ := s.Definition(fence)
		newScene(t, definition)
	}
}

func TestARecordingReplaysWithNoneOfTheGamesCode(t *testing.T) {
	s := nearScene(t, world.Config{}, world.Object{ID: front, Kind: world.Door})
	var file bytes.Buffer
	recorder := must(replay.Record(&file, s.World, replay.Options{KeyframeTicks: 7}))
	g := newSiege(s, world.Admission{})
	s.SetHooks(world.Hooks{Allow: func(world.Attempt) bool {
		return g.health.Set(alice, health{Points: int32(s.Tick())}) == nil && s.Tick()%4 != 0
	}})
	s.ok(g.health.Set(front, health{Points: 100}))
	for i, damage := range []int32{10, 0, 20, 10, 0, 30, 500} {
		s.at(world.Tick(9*i + 1)).ok(s.Submit(alice, g.blow(front, damage)))
		if i == 3 {
			s.ok(s.SetRules(world.HardenedRules()))
		}
	}
	s.through(70).ok(recorder.Close())
	assert.Empty(t, s.AppendObjects(nil))
	require.NoError(t, replay.Verify(t.Context(), bytes.NewReader(file.Bytes())))
}

func TestSettingAGameUpChangesNothingInAPlayersWorld(t *testing.T) {
	s := nearScene(t, world.Config{}, world.Object{ID: front, Kind: world.Door})
	newSiege(s, world.Admission{})
	var file bytes.Buffer
	recorder := must(replay.Record(&file, s.World, replay.Options{KeyframeTicks: 2}))
	s.through(5).ok(recorder.Close())

	player := must(replay.NewPlayer(bytes.NewReader(file.Bytes())))
	played := &scene{World: player.World(), t: t}
	before := played.internals().Declarations()
	newSiege(played, world.Admission{Lock: true})
	played.rejects("the recording has none", func() error { return errorOf(played.NewReason("newer")) })
	played.rejects("the recording has none", func() error {
		return played.AddSystem(world.System{Name: "newer", Stage: world.AfterMoves, Run: func([]world.ID, []world.Event) {}})
	})
	assert.Equal(t, before, played.internals().Declarations())
	for range 5 {
		played.ok(player.Step())
	}
}

func TestWhatAGamesCodeMayNotDoInATick(t *testing.T) {
	s := nearScene(t, world.Config{}, storage())
	var inSystem, inHook []error
	register[health](s, "health")
	foreign := []world.Value{register[health](newScene(t), "health").Value(health{})}
	s.SetHooks(world.Hooks{Allow: func(world.Attempt) bool {
		inHook = append(inHook, s.Remove(chest))
		return true
	}})
	s.ok(s.AddSystem(world.System{Name: "rash", Stage: world.AfterRequests, On: []world.EventKind{world.EventStorageOpened}, Run: func([]world.ID, []world.Event) {
		inSystem = []error{s.Move(alice, outside()), s.Toggle(alice, chest, true), s.SetRules(s.Rules()), errorOf(s.NewReason("a")), replay.Snapshot(&bytes.Buffer{}, s.World)}
		assert.Nil(t, s.Step())
		s.Can(alice, leaving(chest))
		s.ok(s.Lock(chest), errorOf(s.AddActor(world.Actor{With: foreign})))
	}}), s.Submit(alice, taking(chest)))
	s.through(1).saw("1 storage_opened chest alice", "1 locked chest")
	require.Len(t, inHook, 2)
	for _, err := range append(inSystem, inHook...) {
		require.ErrorContains(t, err, "after Step returns")
	}
}

func TestASteadyTickWithAGamesCodeAllocatesNothing(t *testing.T) {
	s := hardenedScene(t, world.Object{ID: front, Kind: world.Door, CloseAfter: time.Second, Interlock: "a", Locked: true})
	g := newSiege(s, world.Admission{Interval: 200 * time.Millisecond, Lock: true})
	s.ok(g.health.Set(front, health{Points: 100}), s.Grant(front, 5))
	s.SetHooks(world.Hooks{Allow: func(world.Attempt) bool { return true }})
	play := func() {
		for range 200 {
			_, _ = s.Submit(alice, g.blow(front, 1)), s.Toggle(alice, front, true)
			s.Step()
		}
	}
	assert.Zero(t, testing.AllocsPerRun(3, play))
}

func TestRulesChangeInARunningWorld(t *testing.T) {
	s := nearScene(t, world.Config{TickRate: 30}, world.Object{ID: front, Kind: world.Door}, world.Object{ID: board, Kind: world.Sign, Text: "hello"})
	before := s.internals().Rules
	s.ok(s.SetRules(s.Rules()))
	assert.Equal(t, before, s.internals().Rules)

	rules := s.Rules()
	rules.BarrierMargin, rules.Reach = 20*world.Meter, world.Meter
	s.ok(s.Place(alice, m(15, 0, -1)))
	s.moved(alice, m(15, 0, -2))
	s.ok(s.SetRules(rules))
	assert.Negative(t, s.moved(alice, m(15, 0, 1)).Z)
	assert.Equal(t, rules, s.restored().Rules())

	for cause, change := range map[string]func(*world.Rules){
		"id 5 would break them": func(r *world.Rules) { r.TextBytes = 4 },
		"region size":           func(r *world.Rules) { r.RegionSize *= 2 },
		"reach is":              func(r *world.Rules) { r.Reach = -1 },
	} {
		s.rejects(cause, func() error { return s.SetRules(withRules(change).Rules) })
	}
}

func TestLeavesKeepLookingForRoomWhenTheirIntervalChanges(t *testing.T) {
	s := newScene(t, world.Object{ID: front, Kind: world.Door}).add(world.Actor{ID: alice, At: m(-0.5, 0, 1)}).watch(world.EventCollidersOn)
	s.ok(s.Open(front))
	s.at(40).ok(s.SetRules(withRules(func(r *world.Rules) { r.LeafRecheck = 140 * time.Millisecond }).Rules), s.Remove(alice))
	s.through(60).saw("40 colliders_on front")
}

func TestARequestThatItsHandlerCallsRateLimitedIsRecordedWhole(t *testing.T) {
	s := nearScene(t, world.Config{Rules: world.HardenedRules()}, world.Object{ID: front, Kind: world.Door, Locked: true, Code: "1"})
	var file bytes.Buffer
	recorder := must(replay.Record(&file, s.World, replay.Options{}))
	swing := must(world.Handle(s.World, "swing", world.Admission{Lock: true}, func(_, _ world.ID, _ hit) world.Reason { return world.ReasonRateLimited }))
	s.answers(world.ReasonRateLimited, alice, withCode(must(swing.Request(front, hit{1})), "1"))
	s.ok(recorder.Close(), replay.Verify(t.Context(), bytes.NewReader(file.Bytes())))
}
