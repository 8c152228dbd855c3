package replica_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
)

func TestAnObjectAppearsWithItsStateAsImmediateEvents(t *testing.T) {
	g := newGame(t, world.Config{})
	g.spawn(world.Object{Kind: world.Door, Open: true, Bolted: true, Locked: true})
	g.spawn(world.Object{Kind: world.Gate})
	g.spawn(world.Object{Kind: world.Sign, Text: "Welcome"})
	g.spawn(world.Object{Kind: world.Note})
	g.run(99)
	p := g.join(0, -3)
	g.run(1)
	assert.Equal(t, world.Tick(100), p.events[0].Tick)
	assert.Equal(t, g.Tick(), p.Tick())
	assert.Equal(t, []string{
		"appeared 1!", "door_opened 1!", "bolted 1!", "appeared 2!", "door_closed 2!",
		"appeared 3!", "sign_written 3 Welcome!", "appeared 4!",
	}, p.told())
}

func TestEachLaterChangeEmitsItsEventOnce(t *testing.T) {
	g := newGame(t, world.Config{})
	door, sign, dummy := g.door(0, 0), g.spawn(world.Object{Kind: world.Sign}), g.spawn(world.Object{Kind: world.Mannequin})
	p := g.join(0, -3)
	g.settle()
	for _, step := range []struct {
		do   func() error
		want []string
	}{
		{func() error { return g.Open(door) }, []string{"door_opened 1"}},
		{func() error { return g.Bolt(door, false) }, []string{"door_closed 1", "bolted 1"}},
		{func() error { return g.Unbolt(door) }, []string{"unbolted 1"}},
		{func() error { return g.Lock(door) }, []string{"locked 1"}},
		{func() error { return g.Unlock(door) }, []string{"unlocked 1"}},
		{func() error { return g.Transfer(door, 0, 5) }, []string{"transferred 1"}},
		{func() error { return g.SetKey(door, "brass") }, nil},
		{func() error { return g.SetText(sign, "Sold") }, []string{"sign_written 2 Sold"}},
		{func() error { return g.SetText(sign, "") }, []string{"sign_written 2"}},
		{func() error {
			return g.Submit(p.actor, world.Request{Action: world.ActionDress, Target: dummy, Outfit: world.Outfit{Pose: 1}})
		}, []string{"dressed 3"}},
	} {
		g.must(step.do())
		g.run(40)
		assert.Equal(t, step.want, p.told())
		assert.Len(t, p.sent, 1, "one update for %v", step.want)
		g.requireEqual(p, []world.ID{door, sign, dummy})
		p.sent = nil
	}
	g.must(g.Remove(door))
	g.run(1)
	assert.Equal(t, []string{"vanished 1"}, p.told())
}

func TestWhatClientsMayNotKnowSendsNothing(t *testing.T) {
	g := newGame(t, world.Config{})
	vault := g.spawn(world.Object{Kind: world.Storage, Code: "1234"})
	panel := g.spawn(world.Object{Kind: world.Switch})
	lab := g.spawn(world.Object{Kind: world.Slider, At: world.Meters(9, 0, 0), Bolted: true})
	distant := g.door(384, 0)
	p := g.join(0, -3)
	g.settle()

	g.must(g.SetCode(vault, "4321"))
	g.must(g.Submit(p.actor, world.Request{Action: world.ActionOpenStorage, Target: vault}))
	g.must(g.Disarm(panel))
	g.must(g.Place(p.actor, world.Meters(9, 0, -1)))
	g.must(g.Open(distant))
	g.door(-257, 0)
	g.run(50)
	assert.Equal(t, 1, count(g.events, world.EventStorageOpened))
	assert.Empty(t, p.sent)
	g.requireEqual(p, []world.ID{vault, panel, lab})
}

func TestAClientSeesFiveRegionsByFive(t *testing.T) {
	g := newGame(t, world.Config{})
	inside := []world.ID{g.door(-256, -256), g.door(383.999, 383.999)}
	g.door(-256.001, 0)
	g.door(0, -256.001)
	g.door(384, 0)
	g.door(0, 384)
	p := g.join(0, 127.999)
	g.settle()
	g.requireEqual(p, inside)
}

func TestWalkingAlongABorderDoesNotFlap(t *testing.T) {
	for _, way := range []float64{1, -1} {
		g := newGame(t, world.Config{})
		behind, ahead := g.door(64-way*256, 0), g.door(64+way*384, 0)
		p := g.join(64, 0)
		g.settle()
		stand := func(pastBorder float64) {
			g.must(g.Place(p.actor, world.Meters(64+way*(64+pastBorder), 0, 0)))
			g.run(1)
		}
		stand(0.5)
		g.requireEqual(p, []world.ID{behind, ahead})
		p.sent = nil
		for _, x := range []float64{-7.9, 7.9, -1, 1} {
			stand(x)
		}
		assert.Empty(t, p.sent)
		stand(8.1)
		g.requireEqual(p, []world.ID{ahead})
		stand(-1)
		stand(-8.1)
		g.requireEqual(p, []world.ID{behind})
	}
}

func TestADoorThatChangedOutOfViewSnapsOnReturn(t *testing.T) {
	g := newGame(t, world.Config{})
	door := g.door(0, 0)
	p := g.join(0, -3)
	g.settle()
	g.must(g.Place(p.actor, world.Meters(3000, 0, 0)))
	g.run(1)
	g.must(g.Open(door))
	g.must(g.Place(p.actor, world.Meters(0, 0, -3)))
	g.run(1)
	assert.Equal(t, []string{"vanished 1", "appeared 1!", "door_opened 1!"}, p.told())
}

func TestAMountedDoorFollowsItsVehiclesRegion(t *testing.T) {
	g := newGame(t, world.Config{})
	truck := g.actor(world.Actor{ID: 9, Class: world.Vehicle, At: world.Meters(383, 0, 0)})
	g.spawn(world.Object{ID: 1, Kind: world.Door, Mount: truck, At: world.Meters(30, 0, 0)})
	g.must(g.Kill(truck)) // a wreck still carries its door
	p := g.join(0, 0)
	g.run(1)
	assert.Equal(t, []string{"appeared 1!", "door_closed 1!"}, p.told())
	for _, leg := range []struct {
		x       float64
		packets int
		want    []string
	}{{300, 0, nil}, {-200, 1, nil}, {-257, 1, []string{"vanished 1"}}, {-900, 0, nil}, {0, 1, []string{"appeared 1!", "door_closed 1!"}}} {
		p.sent = nil
		g.must(g.Place(truck, world.Meters(leg.x, 0, 0)))
		g.run(2)
		assert.Equal(t, leg.want, p.told(), "x = %v", leg.x)
		assert.Len(t, p.sent, leg.packets, "x = %v", leg.x)
	}
}

func TestLinkedDoorsBelongToTheFirstOnesRegion(t *testing.T) {
	g := newGame(t, world.Config{})
	first := g.door(383, 0)
	second := g.spawn(world.Object{Kind: world.Door, At: world.Meters(390, 0, 0), Link: first})
	near, far := g.join(0, 0), g.join(700, 0)
	both := g.join(384, 9)
	g.settle()
	g.requireEqual(near, []world.ID{first, second})
	g.requireEqual(far, nil)

	g.must(g.Remove(first))
	g.run(1)
	assert.Equal(t, []string{"vanished 1", "vanished 2"}, near.told())
	assert.Equal(t, []string{"appeared 2!", "door_closed 2!"}, far.told())
	assert.Equal(t, []string{"vanished 1"}, both.told())
}

func TestALongWallIsSeenFromBesideAnyPartOfIt(t *testing.T) {
	g := newGame(t, world.Config{})
	wall := g.spawn(world.Object{Kind: world.Wall, Size: world.Meters(4000, 5, 1)})
	beside, away := g.join(1990, 2), g.join(0, 600)
	g.settle()
	g.requireEqual(beside, []world.ID{wall})
	g.requireEqual(away, nil)

	g.must(g.Place(beside.actor, world.Meters(-1990, 0, 2)))
	g.run(1)
	assert.Empty(t, beside.told())
	g.must(g.Remove(wall))
	g.run(1)
	assert.Equal(t, []string{"vanished 1"}, beside.told())
}

func TestAJoinStreamsNearestFirstAndChangesDoNotWait(t *testing.T) {
	g := newGame(t, world.Config{})
	ids := g.doors(60, -236, 10)
	p := g.join(124, 124) // by the last door of its region, whose neighbours are in three others
	g.run(1)
	nearest, _ := g.Nearest(world.Meters(124, 0, 124), world.Meter)
	assert.Equal(t, nearest, p.events[0].Target)
	for _, id := range []world.ID{nearest + 1, nearest + 60, nearest + 61} {
		assert.Contains(t, p.AppendObjects(nil), id)
	}

	p.events = nil
	g.must(g.Open(nearest))
	g.run(1)
	assert.Equal(t, 1, count(p.events, world.EventDoorOpened))
	g.run(2)
	for _, id := range p.AppendObjects(nil) {
		state, _ := p.Object(id)
		require.GreaterOrEqual(t, min(state.At.X, state.At.Z), world.Length(0), "the four nearest regions come first")
	}
	assert.Less(t, len(p.AppendObjects(nil)), len(ids)/4)
	g.settle()
	g.requireEqual(p, ids)
}

func TestAskingAgainInATickStreamsMoreAndThenNothing(t *testing.T) {
	g := newGame(t, world.Config{})
	ids := g.doors(40, 0, 5)
	p := g.join(0, -3)
	p.packets, p.limit = 1000, 800
	g.run(1)
	g.requireEqual(p, ids)
	assert.Less(t, len(p.sent), 20)
}

func TestAClientSeesWhileDeadAndNothingOnceRemoved(t *testing.T) {
	g := newGame(t, world.Config{})
	door := g.door(0, 0)
	p := g.join(0, -3)
	g.settle()
	g.must(g.Kill(p.actor))
	g.must(g.Open(door))
	p.submit(t, toggle(door, false))
	g.run(2)
	assert.Equal(t, []string{"door_opened 1", "denied 1 dead"}, p.told())

	g.must(g.Remove(p.actor))
	p.submit(t, toggle(door, false))
	g.run(2)
	assert.Equal(t, []string{"vanished 1", "denied 1 unknown_actor"}, p.told())
	assert.Zero(t, g.Stats().Regions)
}

func TestAPacketMadeAfterACommandShowsIt(t *testing.T) {
	g := newGame(t, world.Config{})
	door, rubble := g.door(0, 0), g.door(5, 0)
	early := g.join(0, -3)
	g.settle()

	g.Step()
	g.must(g.Open(door))
	g.must(g.Remove(rubble))
	late := g.join(0, -9)
	for _, p := range g.players {
		g.transmit(p)
		g.exchange(p)
	}
	for range 30 {
		g.requireEqual(early, []world.ID{door})
		g.requireEqual(late, []world.ID{door})
		g.run(1)
	}
	assert.Equal(t, []string{"door_opened 1", "vanished 2"}, early.told())
}

func TestClientsAreOutsideTheHash(t *testing.T) {
	watched, alone := newGame(t, world.Config{}), newGame(t, world.Config{})
	door := watched.door(0, 0)
	watched.join(0, -3).submit(t, toggle(door, true))
	watched.run(2)

	alone.door(0, 0)
	actor := alone.actor(world.Actor{At: world.Meters(0, 0, -3)})
	alone.run(1)
	alone.must(alone.Toggle(actor, door, true))
	alone.run(1)
	assert.Equal(t, alone.events, watched.events)
	assert.Equal(t, alone.Hash(), watched.Hash())
}
