package replica_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
)

func newHardened(t *testing.T) *game { return newGame(t, world.Config{Rules: world.HardenedRules()}) }

// vault builds a roofed room from (-3, 0) to (3, 6), and returns the door in its front, which is at the origin.
func (g *game) vault() world.ID {
	for _, wall := range [][2]world.Vec{
		{world.Meters(-1.9, 0, 0), world.Meters(2.6, 3, 0.4)}, {world.Meters(1.9, 0, 0), world.Meters(2.6, 3, 0.4)},
		{world.Meters(0, 0, 6), world.Meters(6.4, 3, 0.4)}, {world.Meters(0, 3, 3), world.Meters(6.4, 0.4, 6.4)},
		{world.Meters(-3, 0, 3), world.Meters(0.4, 3, 6.4)}, {world.Meters(3, 0, 3), world.Meters(0.4, 3, 6.4)},
	} {
		g.spawn(world.Object{Kind: world.Wall, At: wall[0], Size: wall[1]})
	}
	return g.spawn(world.Object{Kind: world.Door, Size: world.Meters(1.2, 3, 0.2), Swing: world.Instant})
}

func (p *player) wasSent(text string) bool {
	return bytes.Contains(bytes.Join(p.sent, nil), []byte(text))
}

func TestASecretComesAndGoesWithSight(t *testing.T) {
	underBothProtocols(t, func(t *testing.T, connection world.Connection) {
		for _, kind := range []world.Kind{world.Note, world.Storage, world.Mannequin, world.Sign} {
			g := newHardened(t)
			door := g.vault()
			secret := g.spawn(world.Object{Kind: kind, At: world.Meters(0, 0, 3)})
			if kind == world.Sign {
				g.must(g.SetSecret(secret, true))
			}
			p := g.connectBy(g.actor(world.Actor{At: world.Meters(0, 0, -10)}), connection)
			g.run(300)
			require.False(t, p.has(secret), kind)

			g.must(g.Open(door))
			g.ticksUntil(25, func() {}, func() bool { return p.has(secret) })
			p.events = nil
			for range 10 { // glimpses keep it
				g.must(g.Close(door))
				g.run(60)
				g.must(g.Open(door))
				g.run(25)
			}
			require.Zero(t, count(p.events, world.EventVanished))

			g.must(g.Close(door))
			g.run(1)
			p.sent = nil
			if kind.HasText() {
				g.must(g.SetText(secret, "written unseen"))
			}
			g.ticksUntil(249, func() {}, func() bool { return !p.has(secret) })
			require.False(t, p.wasSent("written unseen"))

			g.must(g.Open(door))
			g.must(g.Place(p.actor, world.Meters(0, 0, -45.1)))
			g.run(100)
			require.False(t, p.has(secret), "it is over 48 m away")
			g.must(g.Place(p.actor, world.Meters(0, 0, -44.9)))
			g.run(25)
			require.True(t, p.has(secret))
			require.Equal(t, kind.HasText(), p.wasSent("written unseen"))
		}
	})
}

func TestASecretIsSeenFromAfarOnceAWallOrADoorIsOutOfTheWay(t *testing.T) {
	const wall, door = 2, 7
	for name, test := range map[string]struct {
		change func(*game, world.ID) error
		id     world.ID
		x      float64
	}{"door opened": {(*game).Open, door, -10}, "door removed": {(*game).Remove, door, -10}, "wall removed": {(*game).Remove, wall, 10}} {
		g := newHardened(t)
		g.vault()
		note := g.spawn(world.Object{Kind: world.Note, At: world.Meters(0.9, 1, 2)})
		p := g.join(test.x, -20)
		g.run(50)
		require.False(t, p.has(note), name)
		g.must(test.change(g, test.id))
		g.run(25)
		require.True(t, p.has(note), name)
	}
}

func TestAChangeMadeUnseenArrivesWhenASecretIsSeenAgain(t *testing.T) {
	g := newHardened(t)
	door, note := g.vault(), g.spawn(world.Object{Kind: world.Note, At: world.Meters(0, 1, 3), Text: "old"})
	p := g.join(0, -10)
	g.must(g.Open(door))
	g.run(30)
	g.must(g.Close(door))
	g.must(g.SetText(note, "new"))
	p.told()
	g.run(50)
	g.must(g.Open(door))
	g.run(25)
	assert.Equal(t, []string{"door_closed 7", "door_opened 7", "sign_written 8 new"}, p.told())
}

func TestALingeringSecretAnswersAlikeWhetherOrNotItIsStillThere(t *testing.T) {
	for z, want := range map[float64]string{-1: "denied 8 out_of_sight", -10: "denied 8 too_far"} {
		for _, removed := range []bool{false, true} {
			g := newHardened(t)
			door, chest := g.vault(), g.spawn(world.Object{Kind: world.Storage, At: world.Meters(0, 0, 3)})
			p := g.connectBy(g.actor(world.Actor{At: world.Meters(0, 0, z)}), world.Connection{Protocol: 2})
			g.must(g.Open(door))
			g.run(30)
			g.must(g.Close(door))
			if g.run(30); removed {
				g.must(g.Remove(chest))
			}
			p.told()
			p.submit(t, world.Request{Action: world.ActionOpenStorage, Target: chest})
			g.run(5)
			assert.Equal(t, []string{want}, p.told(), "removed: %t", removed)
		}
	}
}

func TestMarkingAnObjectTakesItFromThoseWhoDoNotSeeIt(t *testing.T) {
	underBothProtocols(t, func(t *testing.T, connection world.Connection) {
		g := newHardened(t)
		g.vault()
		sign := g.spawn(world.Object{Kind: world.Sign, At: world.Meters(0, 1, 3)})
		outside := g.connectBy(g.actor(world.Actor{At: world.Meters(0, 0, -10)}), connection)
		inside := g.connectBy(g.actor(world.Actor{At: world.Meters(0, 0, 2)}), connection)
		g.settle()
		g.must(g.SetSecret(sign, true))
		g.run(300)
		g.must(g.SetSecret(sign, false))
		g.run(300)
		assert.Equal(t, []string{"vanished 8", "appeared 8!"}, outside.told())
		assert.Zero(t, count(inside.events, world.EventVanished))
	})
}

func TestHardeningARunningWorldTakesBackWhatIsNowSecret(t *testing.T) {
	underBothProtocols(t, func(t *testing.T, connection world.Connection) {
		g := newGame(t, world.Config{})
		door, chest := g.vault(), g.spawn(world.Object{Kind: world.Storage, At: world.Meters(0, 0, 3)})
		g.must(g.Transfer(door, 5, 6))
		p := g.connectBy(g.actor(world.Actor{At: world.Meters(0, 0, -10)}), connection)
		g.settle()
		g.must(g.SetRules(world.HardenedRules()))
		g.run(5)
		assert.ElementsMatch(t, []string{"transferred 7", "vanished 8"}, p.told())
		g.must(g.SetRules(world.DefaultRules()))
		g.run(5)
		assert.True(t, p.has(chest))
		g.requireEqual(p, g.AppendObjects(nil))
	})
}

func TestOwnersReachOnlyThoseWhoManage(t *testing.T) {
	underBothProtocols(t, func(t *testing.T, connection world.Connection) {
		g := newHardened(t)
		door := g.spawn(world.Object{Kind: world.Door, Locked: true, Owner: 1, Group: 7, Key: "brass"})
		chest := g.spawn(world.Object{Kind: world.Storage, At: world.Meters(3, 0, -3), Owner: 1, Group: 7})
		p := g.connectBy(g.actor(world.Actor{At: world.Meters(0, 0, -3), Player: 2, Keys: []string{"brass"}}), connection)
		p.weather = weather{loss: 0.3, latency: 2, jitter: 2}
		transfer := func(owner world.PlayerID, group world.GroupID) func() {
			return func() { g.must(g.Transfer(door, owner, group)); g.must(g.Transfer(chest, owner, group)) }
		}
		become := func(who world.Credentials) func() { return func() { g.must(g.SetCredentials(p.actor, who)) } }
		for i, step := range []struct {
			change func()
			want   string
		}{
			{func() { g.must(g.Grant(door, 2)) }, "0 0"},
			{transfer(2, 7), "2 7"},
			{transfer(2, 8), "2 8"},
			{transfer(3, 8), "0 0"},
			{become(world.Credentials{Player: 2, Group: 8}), "3 8"},
			{transfer(4, 8), "4 8"},
			{become(world.Credentials{Player: 2}), "0 0"},
			{become(world.Credentials{Admin: true}), "4 8"},
			{become(world.Credentials{}), "0 0"},
		} {
			step.change()
			g.run(100)
			for _, id := range []world.ID{door, chest} {
				state, held := p.Object(id)
				require.True(t, held)
				require.Equal(t, step.want, fmt.Sprint(state.Owner, state.Group), "step %d, object %d", i, id)
			}
		}
	})
}

// strangersPackets plays one public story, with hidden doings that a seed chooses, to a stranger on a bad link.
func strangersPackets(t *testing.T, connection world.Connection, hiddenSeed uint64) [][]byte {
	const firstHidden, hiddenIDs = 20, 60 // in among the public ids, where they would shape pages
	g, hidden := newHardened(t), rand.New(rand.NewPCG(hiddenSeed, 0))
	type stash struct{ Gold int32 }
	forPassers, err := world.Register[stash](g.World, "till", world.VisibleToPassers)
	g.must(err)
	forAll, err := world.Register[stash](g.World, "label", world.VisibleToAll)
	g.must(err)
	owner := func() world.PlayerID { return world.PlayerID(hidden.IntN(3)) << hidden.IntN(60) << 2 }
	code := func() string { return strings.Repeat("7", 1+hidden.IntN(20)) }

	g.vault()
	var public []world.ID
	for i := range 300 {
		public = append(public, g.spawn(world.Object{
			ID: world.ID(101 + 2*i), Kind: []world.Kind{world.Door, world.Sign}[i%2], At: world.Meters(float64(i%20*2-20), 0, float64(-4-i/20*3)),
			Locked: true, Owner: owner(), Group: world.GroupID(owner()), Code: code(),
		}))
	}
	stranger := g.actor(world.Actor{ID: 5000, At: world.Meters(1, 0, -1), Player: 1})
	hiddenID := func() world.ID { return world.ID(100 + 2*(firstHidden+hidden.IntN(hiddenIDs))) }
	inside := func() world.Vec { return world.Meters(hidden.Float64()*3-1.5, 0, 1.5+hidden.Float64()*3) }
	doHidden := func() { // many are refused
		switch id := public[hidden.IntN(len(public))]; hidden.IntN(12) {
		case 0:
			_ = g.Transfer(id, owner(), world.GroupID(owner()))
		case 1:
			_ = g.SetCode(id, code())
		case 2:
			_ = g.Grant(id, owner())
		case 3:
			_ = forPassers.Set(id, stash{hidden.Int32()})
		case 4, 5:
			_, _ = g.Spawn(world.Object{ID: hiddenID(), Kind: []world.Kind{world.Storage, world.Note, world.Mannequin}[hidden.IntN(3)], At: inside()})
		case 6:
			_, _ = g.AddActor(world.Actor{ID: hiddenID(), At: inside()})
		case 7:
			_ = g.SetText(hiddenID(), code())
		case 8:
			_ = forAll.Set(hiddenID(), stash{hidden.Int32()})
		case 9, 10:
			_ = g.Place(hiddenID(), inside())
		case 11:
			if hidden.IntN(4) == 0 {
				_ = g.Remove(hiddenID())
			}
		}
	}
	for range hidden.IntN(100) {
		doHidden()
	}

	passerBy := g.actor(world.Actor{ID: 5001, At: world.Meters(8, 0, -2)})
	p := g.connectBy(stranger, connection)
	p.weather, p.limit = weather{loss: 0.2, latency: 3, jitter: 3}, 800
	for tick := range 600 {
		for range hidden.IntN(4) {
			doHidden()
		}
		for range []int{0, 0, 1, 2, 40}[g.random.IntN(5)] * (1 - tick/450) {
			if id := public[g.random.IntN(len(public))]; g.SetText(id, fmt.Sprint(tick, strings.Repeat("x", 100))) != nil {
				g.flip(id)
			}
		}
		g.must(g.Place(passerBy, world.Meters(8+float64(tick%50)/10, 0, -2)))
		if tick%100 == 50 { // away and back, for more pages
			g.must(g.Place(stranger, world.Meters(float64(1+tick/100%2*900), 0, -1)))
		}
		if tick%10 == 0 { // probes for what is there
			action := []world.Action{world.ActionOpenStorage, world.ActionCloseStorage, world.ActionToggle, world.ActionWrite}[tick/10%4]
			p.submit(t, world.Request{Action: action, Target: world.ID(100 + 2*(firstHidden+g.random.IntN(hiddenIDs))), Text: "x"})
		}
		g.run(1)
	}
	require.Greater(t, count(p.events, world.EventDenied), 50)
	require.Greater(t, count(p.events, world.EventSignWritten), 300)
	return p.sent
}

func TestAStrangersPacketsDoNotDependOnOwnersCodesOrWhatASealedRoomHolds(t *testing.T) {
	for _, connection := range []world.Connection{{Protocol: 1}, {Protocol: 2}, {Protocol: 2, Actors: true}} {
		t.Run(fmt.Sprintf("%+v", connection), func(t *testing.T) {
			want := strangersPackets(t, connection, 0)
			for seed := range uint64(2) {
				got := strangersPackets(t, connection, 1+seed)
				for i := range min(len(want), len(got)) {
					require.Equal(t, want[i], got[i], "packet %d", i+1)
				}
				require.Len(t, got, len(want))
			}
		})
	}
}

func TestAnActorWithNoClientLeftLetsGoOfItsStorage(t *testing.T) {
	for name, rules := range map[string]*world.Rules{"hardened": world.HardenedRules(), "default": world.DefaultRules()} {
		g := newGame(t, world.Config{Rules: rules})
		chest := g.spawn(world.Object{Kind: world.Storage})
		first := g.join(0, -2)
		second := g.connect(first.actor, false)
		g.must(g.Submit(first.actor, world.Request{Action: world.ActionOpenStorage, Target: chest}))
		g.Step()
		for _, p := range []*player{first, second} {
			g.must(g.Disconnect(p.client))
			state, _ := g.Object(chest)
			assert.Equal(t, name == "hardened" && p == second, state.Holder == 0, name)
		}
	}
}

func TestNoRefusalTellsAHiddenTargetFromAMissingOne(t *testing.T) {
	g := newGame(t, world.Config{Rules: world.HardenedRules()})
	g.must(g.SetBlueprints(world.Blueprint{Name: "door", Object: world.Object{Kind: world.Door}}))
	for name, admission := range map[string]world.Admission{"hit": {}, "wish": {NoTarget: true}} {
		must(world.Handle(g.World, name, admission, func(_, _ world.ID, _ blow) world.Reason { return world.ReasonVetoed }))
	}
	g.spawn(world.Object{Kind: world.Wall, At: world.Meters(0, 0, 2), Size: world.Meters(90, 9, 0.2)})
	chest := g.spawn(world.Object{Kind: world.Storage, At: world.Meters(0, 0, 4)})
	lurker := g.actor(world.Actor{At: world.Meters(2, 0, 3)})
	truck := g.actor(world.Actor{Class: world.Vehicle, At: world.Meters(0, 0, 7)})
	p := g.enter(world.Actor{})
	g.run(30)
	for _, request := range []world.Request{
		{Action: world.ActionBuildBlueprint, Name: "door"}, {Action: world.ActionBuildBlueprint, Name: "unlisted"},
		{Action: world.ActionCustom, Name: "hit"}, {Action: world.ActionCustom, Name: "wish"},
		{Action: world.ActionCloseStorage}, {Action: world.ActionDismantle},
	} {
		answer := func(target world.ID) world.Reason {
			request.Target, p.events = target, nil
			p.submit(t, request)
			g.run(60)
			return p.events[0].Reason
		}
		want := answer(99)
		for _, hidden := range []world.ID{chest, lurker, truck} {
			assert.Equal(t, want, answer(hidden), "%v %s of %d", request.Action, request.Name, hidden)
		}
	}
}
