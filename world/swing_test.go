package world_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
)

func swinging(t *testing.T, door world.Object, actors ...world.Actor) *scene {
	t.Helper()
	door.ID = front
	return newScene(t, door).add(actors...).watch(world.EventCollidersOn, world.EventCollidersOff)
}

func TestAChangeEmitsItsEventsAndTheLeavesReturnAfterTheSwing(t *testing.T) {
	s := newScene(t, world.Object{ID: front, Kind: world.Door}).add(world.Actor{ID: alice, At: m(0, 0, -3)}).watchAll()
	s.answers(world.Allowed, alice, opening(front))
	assert.Empty(t, s.solids())
	s.at(50).answers(world.Allowed, alice, closing(front))
	require.Len(t, s.solids(), 1)
	assert.Equal(t, world.PartBarrier, s.solids()[0].Part)
	s.through(100).saw(
		"1 door_opened front alice by request", "1 noise front", "1 barrier_off front", "1 colliders_off front", "26 colliders_on front",
		"50 door_closed front alice by request", "50 noise front", "50 barrier_on front", "50 colliders_off front", "75 colliders_on front",
	)
}

func TestNoiseAlertsLivingNPCsCloserThanEightMetres(t *testing.T) {
	npc := func(id world.ID, at world.Vec) world.Actor { return world.Actor{ID: id, Class: world.NPC, At: at} }
	s := newScene(t, world.Object{ID: front, Kind: world.Door, At: m(100, 0, 0)}).add(
		npc(21, m(107.999, 0, 0)), npc(20, m(100, 0, -7.999)), npc(22, m(108, 0, 0)), npc(23, m(100, 4.8, 6.4)), npc(zombie, m(101, 0, 2)),
		npc(25, m(101, 0, 1)), npc(24, m(101, 0, 1)),
		world.Actor{ID: alice, At: m(101, 0, 2)}, world.Actor{ID: bob, Class: world.Prop, At: m(101, 0, 2)},
	)
	s.ok(s.Kill(zombie), s.Open(front))
	assert.Contains(t, s.step(), world.Event{Tick: 1, Kind: world.EventNoise, Target: front, At: m(100, 0, 0), Radius: 8 * world.Meter})
	s.saw("1 door_opened front by host", "1 alerted front 20", "1 alerted front 21", "1 alerted front 24", "1 alerted front 25")
}

func TestLeavesWaitWithNoTimeOutAndLookEveryTenthOfASecond(t *testing.T) {
	for leaves, back := range map[world.Tick]string{26: "26", 27: "31", 31: "31", 32: "36", 3002: "3006"} {
		s := swinging(t, world.Object{Kind: world.Door}, world.Actor{ID: alice, At: m(-0.5, 0, 1.499)})
		s.ok(s.Open(front))
		s.at(leaves)
		assert.Equal(t, m(-0.5, 0, 1.499), s.actor(alice).At, "nothing pushes")
		s.ok(s.Place(alice, m(-0.5, 0, 1.5)))
		s.through(leaves+20).saw("1 colliders_off front", back+" colliders_on front")
	}
}

func TestOnlyLivingPlayersAndVehiclesHoldLeaves(t *testing.T) {
	for class, holds := range map[world.Class]bool{world.Player: true, world.Vehicle: true, world.NPC: false, world.Prop: false} {
		s := swinging(t, world.Object{Kind: world.Door, Open: true}, world.Actor{ID: alice, Class: class})
		s.ok(s.Close(front))
		assert.Equal(t, !holds, s.through(26).object(front).Colliders, class)
		s.ok(s.Kill(alice))
		assert.True(t, s.through(31).object(front).Colliders, class)
	}
}

func TestBothLeavesWaitForSomeoneInEither(t *testing.T) {
	for _, x := range []float64{-1.9, 1.9} {
		s := swinging(t, world.Object{Kind: world.Gate, Double: true}, world.Actor{ID: alice, At: m(x, 0, 1.5)})
		s.ok(s.Open(front))
		assert.Empty(t, s.through(100).solids())
		s.ok(s.Remove(alice))
		assert.Len(t, s.through(101).solids(), 2)
	}
}

func TestAReversalTakesAsLongAsWasTravelled(t *testing.T) {
	s := swinging(t, world.Object{Kind: world.Door})
	s.ok(s.Open(front))
	s.at(11).ok(s.Close(front))
	assert.InDelta(t, 0.4, s.through(11).object(front).Progress, 1e-9)
	assert.InDelta(t, 0.2, s.through(16).object(front).Progress, 1e-9)
	s.through(30).saw("1 colliders_off front", "21 colliders_on front")

	s.at(41).ok(s.Open(front))
	s.at(61).ok(s.Close(front))
	s.at(63).ok(s.Open(front)) // from 18 ticks open, past the end of the first swing
	s.through(100).saw("41 colliders_off front", "70 colliders_on front")
}

func TestAChangeWhileLeavesWaitIsAWholeSwing(t *testing.T) {
	s := swinging(t, world.Object{Kind: world.Door}, world.Actor{ID: alice, At: m(-0.5, 0, 1)})
	s.ok(s.Open(front))
	s.at(43).ok(s.Close(front))
	s.through(100).saw("1 colliders_off front", "68 colliders_on front")
}

func TestADoorHasItsOwnSwing(t *testing.T) {
	s := swinging(t, world.Object{Kind: world.Door, Swing: 2001 * time.Millisecond})
	s.ok(s.Open(front))
	s.through(200).saw("1 colliders_off front", "102 colliders_on front")

	s = swinging(t, world.Object{Kind: world.Door, Swing: world.Instant})
	s.ok(s.Open(front))
	assert.InDelta(t, 1, s.through(1).object(front).Progress, 0)
	assert.True(t, s.object(front).Colliders)
	s.saw()
}

func TestProgressRunsBetweenTicks(t *testing.T) {
	s := newScene(t, world.Object{ID: front, Kind: world.Door, Open: true}, world.Object{ID: board, Kind: world.Sign})
	assert.InDelta(t, 1, s.Progress(front, 0.5), 0)
	s.ok(s.Close(front))
	s.through(6)
	for fraction, want := range map[float64]float64{0: 0.8, 0.25: 0.79, 1: 0.76, 7: 0.76, -1: 0.8, math.NaN(): 0.8, math.Inf(1): 0.76} {
		assert.InDelta(t, want, s.Progress(front, fraction), 1e-9, fraction)
	}
	assert.Zero(t, s.through(26).Progress(front, 1))
	assert.Zero(t, s.Progress(board, 1))
	assert.Zero(t, s.Progress(nobody, 1))
}

func TestProgressWaitsAtTheTurningPointBetweenACommandAndStep(t *testing.T) {
	s := newScene(t, world.Object{ID: front, Kind: world.Door})
	waitsAt := func(pose float64) {
		t.Helper()
		for _, fraction := range []float64{0, 0.5, 1} {
			assert.InDelta(t, pose, s.Progress(front, fraction), 1e-9)
		}
		s.step()
		assert.InDelta(t, pose, s.Progress(front, 0), 1e-9)
	}
	s.ok(s.Open(front))
	waitsAt(0)
	assert.InDelta(t, 0.4, s.at(11).Progress(front, 1), 1e-9)
	s.ok(s.Close(front))
	waitsAt(0.4)
	assert.InDelta(t, 0.38, s.Progress(front, 0.5), 1e-9)
	s.ok(s.Open(front), s.Close(front))
	waitsAt(0.36)
}

func TestProgressOwesNothingToTheCooldown(t *testing.T) {
	for cooldown := time.Duration(0); cooldown <= time.Second; cooldown += 20 * time.Millisecond {
		door := world.Object{ID: front, Kind: world.Door}
		steady, s := newScene(t, door), newScene(t, door)
		for tick := range 30 {
			if tick == 0 || tick == 20 {
				s.ok(steady.Bolt(front, tick == 0), s.Bolt(front, tick == 0))
				s.ok(s.SetRules(withRules(func(r *world.Rules) { r.Cooldown = cooldown + time.Duration(tick)*time.Millisecond }).Rules))
			}
			if tick == 20 {
				s = s.restored()
			}
			require.InDelta(t, steady.Progress(front, 0.5), s.Progress(front, 0.5), 0, "%v, tick %d", cooldown, tick)
			steady.step()
			s.step()
		}
	}
}

func TestABoltHoldsADoorAgainstEveryone(t *testing.T) {
	s := newSceneWith(t, world.Config{Singleplayer: true}, world.Object{ID: front, Kind: world.Door, Open: true, Owner: 1}).
		add(world.Actor{ID: alice, Player: 1, Admin: true, At: m(0, 0, -3)})
	s.ok(s.Bolt(front, false))
	s.at(50).answers(world.ReasonBolted, alice, opening(front))
	require.ErrorIs(t, s.Open(front), world.ReasonBolted)
	require.ErrorIs(t, s.Close(front), world.ReasonBolted)
	s.at(60).ok(s.Bolt(front, true))
	s.at(100).answers(world.ReasonBolted, alice, closing(front))
	s.ok(s.Unbolt(front))
	s.answers(world.Allowed, alice, closing(front))
	s.saw(
		"1 bolted front", "1 door_closed front by bolt",
		"50 denied front alice: bolted", "51 denied front: bolted", "51 denied front: bolted",
		"60 door_opened front by bolt", "100 denied front alice: bolted",
		"101 unbolted front", "101 door_closed front alice by request",
	)
}
