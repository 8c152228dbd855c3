package world_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/latchkey/latchkey/world"
)

func TestEveryRequestStartsWithTheSameChecksInOrder(t *testing.T) {
	for _, request := range []world.Request{opening(fence), writing(fence, "a"), taking(fence), dressing(fence)} {
		s := newScene(t).add(world.Actor{ID: alice, At: m(0, 0, -30)})
		s.answers(world.ReasonUnknownActor, nobody, request)
		s.ok(s.Kill(alice))
		s.answers(world.ReasonDead, alice, request)
		s.answers(world.ReasonRateLimited, alice, request)
		s.at(30).ok(s.Revive(alice))
		s.answers(world.ReasonUnknownTarget, alice, request)
		s.at(60).spawn(world.Object{ID: fence, Kind: world.Wall, Size: m(1, 1, 1), Locked: true})
		s.answers(world.ReasonTooFar, alice, request)
		s.ok(s.Place(alice, m(0, 0, -3)))
		s.at(90).answers(world.ReasonWrongKind, alice, request)
	}
}

func TestEachRequestTakesOnlyItsKinds(t *testing.T) {
	for request, kinds := range map[world.Request][]world.Kind{
		opening(front):     {world.Door, world.Shutter, world.Gate, world.Hatch, world.Slider},
		writing(front, ""): {world.Sign, world.Note},
		taking(front):      {world.Storage},
		leaving(front):     {world.Storage},
		dressing(front):    {world.Mannequin},
	} {
		for kind := world.Door; kind <= world.Switch; kind++ {
			s := newScene(t, world.Object{ID: front, Kind: kind, Size: m(1, 1, 1)}).add(world.Actor{ID: alice})
			assert.Equal(t, slices.Contains(kinds, kind), s.Can(alice, request) != world.ReasonWrongKind, "%v on a %v", request.Action, kind)
		}
	}
}

func TestReachIsTwentyMetresInThreeDimensions(t *testing.T) {
	for at, want := range map[world.Vec]world.Reason{
		m(0, 0, -20): world.Allowed, m(0, 0, -20.001): world.ReasonTooFar,
		m(0, 12, 16): world.Allowed, m(0, 12.001, 16): world.ReasonTooFar,
		m(0.001, -20, 0): world.ReasonTooFar, m(1e6, 1e6, -1e6): world.ReasonTooFar,
	} {
		newScene(t, world.Object{ID: front, Kind: world.Door}).add(world.Actor{ID: alice, At: at}).answers(want, alice, opening(front))
	}
}

func TestEachTypeOfRequestHasItsOwnPaceWhateverItsTarget(t *testing.T) {
	paces := map[world.Request]world.Tick{opening(nobody): 25, writing(nobody, ""): 25, dressing(nobody): 25, taking(nobody): 13}
	for request, pace := range paces {
		s := newScene(t).add(world.Actor{ID: alice}, world.Actor{ID: bob})
		s.answers(world.ReasonUnknownTarget, alice, request)
		for other := range paces {
			assert.Equal(t, other == request, s.Can(alice, other) == world.ReasonRateLimited)
		}
		s.answers(world.ReasonUnknownTarget, bob, request)
		request.Target = front
		s.at(pace).answers(world.ReasonRateLimited, alice, request)
		s.answers(world.ReasonUnknownTarget, alice, request) // the drop did not extend the wait
	}
}

func TestTheTenthDropInARowIsFlooding(t *testing.T) {
	s := newScene(t).add(world.Actor{ID: alice}).watch(world.EventFlooding)
	send := func(tick world.Tick, count int, request world.Request) {
		s.at(tick)
		for range count {
			s.ok(s.Submit(alice, request))
		}
	}
	send(1, 10, opening(front))
	send(2, 10, dressing(dummy)) // counted apart
	send(26, 10, opening(front)) // the first gets through and ends the row
	send(27, 1, opening(front))
	send(28, 600, opening(front))
	send(51, 11, opening(front))
	s.through(51).saw("27 flooding alice", "51 flooding alice")
}

func TestSingleplayerHasNoRateLimit(t *testing.T) {
	s := newSceneWith(t, world.Config{Singleplayer: true}, world.Object{ID: dummy, Kind: world.Mannequin}).add(world.Actor{ID: alice})
	s.answers(world.Allowed, alice, dressing(dummy))
	s.answers(world.Allowed, alice, dressing(dummy))
}

func TestToggleRefusalsComeInOrder(t *testing.T) {
	allow := false
	config := withRules(func(r *world.Rules) { r.RequestInterval = 0 })
	config.Hooks.Toggle = func(world.Attempt) bool { return allow }
	s := newSceneWith(t, config,
		world.Object{ID: front, Kind: world.Door, Locked: true, Open: true},
		world.Object{ID: back, Kind: world.Door, At: m(5, 0, 0), Trigger: &world.Trigger{}, Bolted: true},
	).add(world.Actor{ID: alice})

	s.answers(world.ReasonAutomatic, alice, closing(back))
	s.ok(s.Bolt(front, false))
	s.answers(world.ReasonNoChange, alice, closing(front))
	s.answers(world.ReasonBolted, alice, opening(front))
	s.ok(s.Unbolt(front))
	s.at(39).answers(world.ReasonCooldown, alice, opening(front))
	s.answers(world.ReasonObstructed, alice, opening(front))
	s.ok(s.Place(alice, m(0, 0, -3)))
	s.at(50).answers(world.ReasonLocked, alice, opening(front))
	s.ok(s.Unlock(front))
	s.answers(world.ReasonVetoed, alice, opening(front))
	allow = true
	s.answers(world.Allowed, alice, opening(front))
	assert.True(t, s.object(front).Open)
}

func TestASliderWithoutItsTriggerIsToggled(t *testing.T) {
	s := newScene(t, world.Object{ID: front, Kind: world.Slider, NoTrigger: true}).add(world.Actor{ID: alice, At: m(0, 0, -1)})
	s.at(5).answers(world.Allowed, alice, opening(front))
	s.through(400).saw("5 door_opened front alice by request")
}

func TestWhoObstructsADoorway(t *testing.T) {
	const stops, passes = world.ReasonObstructed, world.Allowed
	for name, c := range map[string]struct {
		who              world.Actor
		closing, opening world.Reason
	}{
		"a player in it":           {world.Actor{}, stops, stops},
		"an npc":                   {world.Actor{Class: world.NPC}, passes, passes},
		"a prop":                   {world.Actor{Class: world.Prop}, passes, passes},
		"a vehicle":                {world.Actor{Class: world.Vehicle, At: m(0, 0, 2.049)}, stops, stops},
		"a vehicle touching":       {world.Actor{Class: world.Vehicle, At: m(0, 0, 2.1)}, passes, passes},
		"a turned vehicle":         {world.Actor{Class: world.Vehicle, At: m(0, 0, 1.1), Yaw: world.QuarterTurn}, passes, passes},
		"touching the doorway":     {world.Actor{At: m(0, 0, -0.5)}, passes, passes},
		"1 mm into the doorway":    {world.Actor{At: m(0, 0, -0.499)}, stops, passes},
		"leaning on the barrier":   {world.Actor{At: m(0, 0, -0.45)}, stops, passes},
		"1 mm into the barrier":    {world.Actor{At: m(0, 0, -0.449)}, stops, stops},
		"in the barrier's margin":  {world.Actor{At: m(1, 0, 0)}, passes, passes},
		"standing on top":          {world.Actor{At: m(0, 2.4, 0)}, passes, passes},
		"head 1 mm into the frame": {world.Actor{At: m(0, -1.999, 0)}, stops, stops},
	} {
		t.Run(name, func(t *testing.T) {
			c.who.ID = bob
			for request, want := range map[world.Request]world.Reason{closing(front): c.closing, opening(front): c.opening} {
				s := newSceneWith(t, world.Config{Singleplayer: true}, world.Object{ID: front, Kind: world.Door, Open: !request.Open}).
					add(world.Actor{ID: alice, At: m(0, 0, -9)}, c.who)
				assert.Equal(t, want, s.Can(alice, request))
				s.ok(s.Kill(bob))
				s.answers(world.Allowed, alice, request)
			}
		})
	}
}

func TestTheHostOpensPastEveryCheckButTheBolt(t *testing.T) {
	s := newSceneWith(t, world.Config{Hooks: world.Hooks{Toggle: func(world.Attempt) bool { return false }}},
		world.Object{ID: front, Kind: world.Door, Locked: true}).add(world.Actor{ID: alice})
	s.ok(s.Open(front))
	s.at(2).ok(s.Close(front))
	s.through(2).saw("1 door_opened front by host", "2 door_closed front by host")
}

func TestDressSetsTheOutfitAndPose(t *testing.T) {
	s := newScene(t, world.Object{ID: dummy, Kind: world.Mannequin, Outfit: world.Outfit{Pose: 9}}).add(world.Actor{ID: alice})
	assert.Equal(t, world.Outfit{Pose: 9}, s.object(dummy).Outfit)
	request := dressing(dummy)
	request.Outfit = world.Outfit{Items: [7]uint32{1, 2, 3, 4, 5, 6, math.MaxUint32}, Pose: 255}
	s.answers(world.Allowed, alice, request)
	s.saw("1 dressed dummy alice")
	assert.Equal(t, request.Outfit, s.object(dummy).Outfit)
}
