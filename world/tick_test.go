package world_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
)

func TestStagesRunInOrderWhateverTheOrderOfSubmission(t *testing.T) {
	s := newScene(t,
		world.Object{ID: front, Kind: world.Door},
		world.Object{ID: back, Kind: world.Slider, At: m(10, 0, 0)},
		world.Object{ID: chest, Kind: world.Storage, At: m(-5, 0, 0)},
		world.Object{ID: button, Kind: world.Switch, At: m(-10, 0, 0)},
	).add(world.Actor{ID: alice, At: m(0, 0, -90)}).watchAll()

	s.ok(s.Submit(alice, taking(chest)), s.Shoot(m(-10, 0.2, -5), m(-10, 0.2, 5)), s.Place(alice, m(10, 0, -1.5)), s.Open(front))
	s.through(1).saw(
		"1 door_opened front by host", "1 noise front",
		"1 shot_stopped button", "1 switch_shot button",
		"1 storage_opened chest alice",
		"1 door_opened back by trigger", "1 noise back",
		"1 barrier_off front", "1 barrier_off back",
		"1 colliders_off front", "1 colliders_off back",
	)
}

func TestInputsOfOneStageApplyInTheOrderSubmitted(t *testing.T) {
	s := newScene(t, world.Object{ID: chest, Kind: world.Storage}).add(world.Actor{ID: alice}, world.Actor{ID: bob})
	s.ok(s.Submit(bob, taking(chest)), s.Submit(alice, taking(chest)), s.Place(bob, m(1, 0, 0)), s.Place(bob, m(2, 0, 0)))
	s.through(1).saw("1 storage_opened chest bob", "1 denied chest alice: in_use")
	assert.Equal(t, m(2, 0, 0), s.actor(bob).At)
}

func TestMovesAndShotsMeetADoorClosedEarlierInTheTick(t *testing.T) {
	s := newScene(t, world.Object{ID: front, Kind: world.Door, Open: true}).add(world.Actor{ID: alice, At: m(0.1, 0, -3)})
	s.ok(s.Move(alice, m(0.1, 0, 3)), s.Shoot(m(0, 1, -3), m(0, 1, 3)), s.Close(front))
	s.through(1).saw("1 door_closed front by host", "1 shot_stopped front")
	assert.InDelta(t, -455, int(s.actor(alice).At.Z), 5)
}

func TestBarriersAndLeavesReportOnlyTheNetChange(t *testing.T) {
	s := newScene(t, world.Object{ID: front, Kind: world.Door}).watchAll()
	s.ok(s.Open(front), s.Close(front))
	s.through(60).saw("1 door_opened front by host", "1 noise front", "1 door_closed front by host", "1 noise front")
}

func TestDurationsRoundUpToTicksAtAnyRate(t *testing.T) {
	for _, c := range []struct {
		rate                        int
		swing, pace, cooldown, idle world.Tick // cooldown is to the first toggle allowed
	}{
		{1, 1, 1, 1, 5}, {20, 10, 10, 16, 100}, {25, 13, 13, 19, 125}, {50, 25, 25, 38, 250},
		{60, 30, 30, 46, 300}, {128, 64, 64, 97, 640}, {1000, 500, 500, 751, 5000},
	} {
		t.Run(fmt.Sprint(c.rate, " Hz"), func(t *testing.T) {
			s := newSceneWith(t, world.Config{TickRate: c.rate},
				world.Object{ID: front, Kind: world.Door}, world.Object{ID: board, Kind: world.Sign},
				world.Object{ID: back, Kind: world.Slider, At: m(9, 0, 0), Open: true},
			).add(world.Actor{ID: alice, At: m(0, 0, -3)}).watch(world.EventCollidersOn, world.EventDoorClosed)
			assert.Equal(t, c.rate, s.TickRate())

			s.ok(s.Open(front), s.Write(alice, board, "a"))
			var paced, cooling world.Tick
			for s.step(); s.Tick() < c.idle; s.step() {
				if s.Can(alice, writing(board, "b")) == world.ReasonRateLimited {
					paced++
				}
				if s.Can(alice, closing(front)) == world.ReasonCooldown {
					cooling++
				}
			}
			assert.Equal(t, []world.Tick{c.pace, c.cooldown}, []world.Tick{paced + 1, cooling + 1})
			s.saw(fmt.Sprint(1+c.swing, " colliders_on front"), fmt.Sprint(c.idle, " door_closed back by timer"))
		})
	}
}

func TestCommandsThatChangeNothingEmitNothingAndRestartNoTimer(t *testing.T) {
	play := func(repeat func(*scene)) uint64 {
		s := newScene(t,
			world.Object{ID: front, Kind: world.Slider, Open: true, Owner: 1, Group: 2, Key: "k", Code: "c"},
			world.Object{ID: back, Kind: world.Slider, At: m(9, 0, 0), Bolted: true, Locked: true},
			world.Object{ID: side, Kind: world.Door, At: m(19, 0, 0)},
			world.Object{ID: board, Kind: world.Sign, Text: "hi"}, world.Object{ID: button, Kind: world.Switch},
		).add(world.Actor{ID: alice, At: m(9, 0, -1), Player: 3}, world.Actor{ID: bob, At: m(0, 0, -1)}).watchAll()
		s.ok(s.Kill(bob))
		repeat(s.at(100))
		s.through(249).saw()
		s.through(250).saw("250 door_closed front by timer", "250 noise front", "250 barrier_on front", "250 colliders_off front")
		return s.Hash()
	}
	assert.Equal(t, play(func(*scene) {}), play(func(s *scene) {
		s.ok(s.Open(front), s.Unbolt(front), s.Unlock(front), s.Transfer(front, 1, 2), s.SetKey(front, "k"), s.SetCode(front, "c"))
		s.ok(s.Bolt(back, false), s.Lock(back), s.Close(side), s.SetText(board, " hi "), s.Arm(button))
		s.ok(s.Revive(alice), s.Kill(bob), s.SetCredentials(alice, world.Credentials{Player: 3}))
	}))
}

func TestARefusedCommandEmitsDeniedAndReturnsTheReason(t *testing.T) {
	s := newScene(t,
		world.Object{ID: front, Kind: world.Door}, world.Object{ID: fence, Kind: world.Wall, Size: m(1, 1, 1)},
		world.Object{ID: board, Kind: world.Sign}, world.Object{ID: button, Kind: world.Switch},
	).add(world.Actor{ID: alice})
	hash := s.Hash()
	wrong := []error{
		s.Open(board), s.Close(fence), s.Bolt(button, true), s.Unbolt(board), s.Open(alice), s.Transfer(alice, 1, 1),
		s.Lock(fence), s.Unlock(button), s.SetKey(fence, "k"), s.SetCode(button, "c"), s.SetText(front, "a"),
		s.Arm(front), s.Disarm(board), s.Kill(front), s.Revive(front), s.SetCredentials(front, world.Credentials{}),
	}
	for i, err := range wrong {
		require.ErrorIs(t, err, world.ReasonWrongKind, i)
	}
	assert.Equal(t, hash, s.Hash())
	assert.Len(t, s.Step(), len(wrong))

	require.ErrorIs(t, s.Open(nobody), world.ReasonUnknownTarget)
	require.ErrorIs(t, s.Remove(0), world.ReasonUnknownTarget)
	s.through(2).saw("2 denied nobody: unknown_target", "2 denied: unknown_target")
}

func TestEventsStayIntactWhileCommandsAreGiven(t *testing.T) {
	s := newScene(t, world.Object{ID: front, Kind: world.Door})
	for range 3 {
		s.ok(s.Lock(front))
		events := s.Step()
		want := slices.Clone(events)
		s.ok(s.Unlock(front))
		assert.Equal(t, want, events)
	}
}

func TestWhatTheWorldDoesByItselfComesInOrderOfID(t *testing.T) {
	s := newScene(t,
		world.Object{ID: front, Kind: world.Slider}, world.Object{ID: back, Kind: world.Slider, At: m(9, 0, 0)},
		world.Object{ID: side, Kind: world.Door, At: m(19, 0, 0)},
		world.Object{ID: chest, Kind: world.Storage}, world.Object{ID: crate, Kind: world.Storage},
	).add(world.Actor{ID: alice, At: outside()}, world.Actor{ID: bob, At: outside()})
	s.watch(world.EventDoorOpened, world.EventBarrierOff, world.EventCollidersOn, world.EventCollidersOff, world.EventStorageClosed)
	s.ok(s.Open(side), s.Submit(alice, taking(chest)), s.Submit(bob, taking(crate)))
	s.through(1).saw("1 door_opened side by host", "1 barrier_off side", "1 colliders_off side")

	s.at(26).ok(s.Place(bob, m(9, 0, -1)), s.Place(alice, inside()))
	s.at(27).ok(s.Place(bob, m(90, 0, 0)), s.Place(alice, m(90, 0, 0)))
	s.through(27).saw(
		"26 door_opened front by trigger", "26 door_opened back by trigger", "26 barrier_off front", "26 barrier_off back",
		"26 colliders_off front", "26 colliders_off back", "26 colliders_on side",
		"27 storage_closed chest alice", "27 storage_closed crate bob",
	)
	s.watch(world.EventBarrierOn, world.EventCollidersOn, world.EventCollidersOff).at(51).ok(s.Close(side), s.Close(back))
	s.through(51).saw("51 barrier_on back", "51 barrier_on side", "51 colliders_on front", "51 colliders_off side")
}
