package replica_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/replica"
)

type health struct {
	Points int32
	Label  string `latchkey:"max=16"`
}

type blow struct {
	Damage int32
	Weapon string `latchkey:"max=8"`
}

func TestAComponentComesChangesAndGoes(t *testing.T) {
	g := newGame(t, world.Config{})
	onServer := must(world.Register[health](g.World, "health", world.VisibleToAll))
	door := g.spawn(world.Object{Kind: world.Door, With: []world.Value{onServer.Value(health{100, "oak"})}})
	p := g.enter(world.Actor{At: world.Meters(0, 0, -3)})
	onClient := must(replica.Bind[health](p.Replica, "health"))
	expect := func(id world.ID, want health, present bool, events ...string) {
		t.Helper()
		g.run(1)
		got, ok := onClient.Get(id)
		assert.Equal(t, []any{want, present, events}, []any{got, ok, p.told()})
	}
	g.run(1)
	assert.Contains(t, p.told(), "component_added 1 health!")
	assert.Equal(t, []replica.Field{{"health.points", "100"}, {"health.label", `"oak"`}}, p.Fields(door))

	g.must(onServer.Set(door, health{Points: -5}))
	expect(door, health{Points: -5}, true, "component_changed 1 health")
	g.must(g.Lock(door))
	expect(door, health{Points: -5}, true, "locked 1")
	g.must(onServer.Remove(door))
	expect(door, health{}, false, "component_removed 1 health")
	g.must(onServer.Set(p.actor, health{}))
	expect(p.actor, health{}, true, "component_added 2 health")
	g.must(g.Kill(p.actor))
	expect(p.actor, health{}, true)

	must(world.Register[health](g.World, "health", world.VisibleToNone))
	expect(p.actor, health{}, false, "component_removed 2 health")
}

func TestFieldsAreBoundByName(t *testing.T) {
	type newer struct {
		Armour uint8
		Points int32
	}
	g := newGame(t, world.Config{})
	onServer := must(world.Register[health](g.World, "health", world.VisibleToAll))
	door := g.spawn(world.Object{Kind: world.Door, With: []world.Value{onServer.Value(health{100, "oak"})}})
	p := g.enter(world.Actor{})
	g.settle()
	got, _ := must(replica.Bind[newer](p.Replica, "health")).Get(door)
	assert.Equal(t, newer{Points: 100}, got)
	_, present := must(replica.Bind[newer](p.Replica, "mana")).Get(door)
	assert.False(t, present)

	_, err := replica.Bind[struct{ Points float32 }](p.Replica, "health")
	require.ErrorContains(t, err, "float32")
	_, err = replica.Bind[struct{ Points bool }](p.Replica, "health")
	require.ErrorContains(t, err, "health.points is int32")
}

func TestAManifestThatABindingDoesNotFitIsRefused(t *testing.T) {
	g := newGame(t, world.Config{})
	must(world.Register[health](g.World, "health", world.VisibleToAll))
	g.door(0, 0)
	p := g.enter(world.Actor{})
	must(replica.Bind[struct{ Points bool }](p.Replica, "health"))
	require.ErrorContains(t, p.Receive(must(g.AppendPacket(nil, p.client, 0))), "health.points is int32")
	assert.Empty(t, p.Step())
	assert.Zero(t, p.Protocol())
}

func TestABindingLastsThroughAServerWithAnotherManifest(t *testing.T) {
	var p *player
	var onClient *replica.Component[health]
	for round, first := range []string{"armour", "zeal"} {
		g := newGame(t, world.Config{})
		for i := range round + 1 {
			must(world.Register[blow](g.World, fmt.Sprint(first, i), world.VisibleToAll))
		}
		want := health{Points: int32(round + 1)}
		door := g.spawn(world.Object{Kind: world.Door, With: []world.Value{must(world.Register[health](g.World, "health", world.VisibleToAll)).Value(want)}})
		if fresh := g.enter(world.Actor{}); p == nil {
			p, onClient = fresh, must(replica.Bind[health](fresh.Replica, "health"))
		} else {
			fresh.client = must(g.Connect(fresh.actor, world.Connection{Epoch: 9, Protocol: 2}))
			g.must(p.Reconnect(world.Connection{Epoch: 9}))
			assert.False(t, p.Ready())
			assert.Empty(t, p.AppendActors(nil))
			fresh.Replica = p.Replica
		}
		g.run(2)
		got, _ := onClient.Get(door)
		assert.Equal(t, want, got)
	}
}

func TestALargeManifestArrivesThroughLoss(t *testing.T) {
	g := newGame(t, world.Config{})
	var last *world.Component[health]
	for i := range 300 {
		last = must(world.Register[health](g.World, fmt.Sprint(strings.Repeat("x", 40), i), world.VisibleToAll))
	}
	door := g.spawn(world.Object{Kind: world.Door, With: []world.Value{last.Value(health{Points: 7})}})
	p := g.enter(world.Actor{})
	p.weather = weather{loss: 0.3, duplicate: 0.1, latency: 3, jitter: 4}
	g.run(1000)
	assert.True(t, p.Ready())
	assert.Len(t, p.Fields(door), 2)
}

func TestAGamesRequestHasATypedPayloadAndNamedReasons(t *testing.T) {
	g := newGame(t, world.Config{})
	door := g.spawn(world.Object{Kind: world.Door, Locked: true, Owner: 7})
	tooBlunt := must(g.NewReason("too_blunt"))
	var heard []blow
	must(world.Handle(g.World, "hit", world.Admission{Lock: true}, func(_, _ world.ID, b blow) world.Reason {
		if heard = append(heard, b); b.Weapon == "spoon" {
			return tooBlunt
		}
		return world.Allowed
	}))
	p := g.enter(world.Actor{Player: 7})
	type reordered struct {
		Weapon string `latchkey:"max=20"`
		Damage int32
	}
	hit := must(replica.BindRequest[reordered](p.Replica, "hit"))
	_, err := hit.Request(door, reordered{})
	require.ErrorContains(t, err, "wait for Ready")
	g.settle()

	axe := must(hit.Request(door, reordered{"axe", 5}))
	assert.Equal(t, world.Allowed, p.Can(p.Me(), axe))
	assert.Equal(t, world.ReasonLocked, p.Can(world.Actor{}, axe))
	p.submit(t, axe)
	p.submit(t, must(hit.Request(door, reordered{Weapon: "spoon"})))
	g.run(3)
	assert.Equal(t, []blow{{5, "axe"}, {0, "spoon"}}, heard)
	assert.Equal(t, "too_blunt", p.events[1].Text)
	assert.Equal(t, []string{"accepted 1", "denied 1 too_blunt"}, p.told())

	_, err = hit.Request(door, reordered{Weapon: "battering ram"})
	require.ErrorContains(t, err, "hit.weapon is 13 bytes long")
	_, err = must(replica.BindRequest[blow](p.Replica, "kick")).Request(door, blow{})
	require.ErrorContains(t, err, "no request named kick")
}

func TestANewerRequestWaitsToLearnTheProtocol(t *testing.T) {
	for protocol, want := range map[int]string{1: "denied 1 vetoed", 2: "accepted 1"} {
		g := newGame(t, world.Config{})
		door := g.spawn(world.Object{Kind: world.Door, Owner: 7})
		p := g.connectBy(g.actor(world.Actor{Player: 7, At: world.Meters(0, 0, -3)}), world.Connection{Protocol: protocol, Reliable: true})
		p.weather.latency = 3
		lock := world.Request{Action: world.ActionSetLock, Target: door, Locked: true}
		p.submit(t, lock)
		p.submit(t, toggle(door, true))
		g.run(20)
		assert.Subset(t, p.told(), []string{want, "door_opened 1"})
		_, err := p.Submit(lock)
		assert.Equal(t, protocol == 1, err != nil)
	}
}

func TestAClientIsToldWhatIsDestroyedFromWhatLeavesTheView(t *testing.T) {
	g := newGame(t, world.Config{})
	first := g.door(0, 0)
	linked := g.spawn(world.Object{Kind: world.Door, At: world.Meters(2, 0, 0), Link: first})
	lone, npc := g.door(9, 0), g.actor(world.Actor{Class: world.NPC})
	g.actor(world.Actor{Class: world.NPC})
	p := g.enter(world.Actor{})
	g.settle()
	for _, id := range []world.ID{linked, lone, npc} {
		g.must(g.Remove(id))
	}
	g.run(30)
	assert.ElementsMatch(t, []string{"vanished 2 destroyed", "vanished 3 destroyed", "actor_vanished 4 destroyed"}, p.told())
	g.must(g.Place(p.actor, world.Meters(5000, 0, 0)))
	g.run(30)
	assert.ElementsMatch(t, []string{"vanished 1", "actor_vanished 5"}, p.told())
}

func TestADoorLinkedToOneThatIsHiddenIsNotTakenForDestroyed(t *testing.T) {
	g := newGame(t, world.Config{})
	marked := g.spawn(world.Object{Kind: world.Door, At: world.Meters(90, 0, 0), Secret: true})
	g.spawn(world.Object{Kind: world.Door, At: world.Meters(92, 0, 0), Link: marked})
	p := g.enter(world.Actor{})
	g.settle()
	g.must(g.SetRules(world.HardenedRules()))
	g.run(300)
	assert.Equal(t, []string{"vanished 1", "vanished 2"}, p.told())
}
