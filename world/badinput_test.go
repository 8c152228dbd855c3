package world_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/latchkey/latchkey/world"
)

func TestABadDefinitionIsRefusedByName(t *testing.T) {
	s := newScene(t)
	for cause, objects := range map[string][]world.Object{
		"no kind":           {{}},
		"not a kind":        {{Kind: world.Fixture + 1}, {Kind: 255}},
		"needs a size":      {{Kind: world.Wall}},
		"NaN":               {{Kind: world.Door, Yaw: world.Degrees(math.NaN())}, {Kind: world.Door, Yaw: world.Degrees(math.Inf(-1))}},
		"lock override":     {{Kind: world.Door, Override: 3}},
		"NoTrigger":         {{Kind: world.Slider, Trigger: &world.Trigger{}, NoTrigger: true}},
		"not a class":       {{Kind: world.Door, Trigger: &world.Trigger{Classes: []world.Class{world.Vehicle + 1}}}},
		"cannot be Instant": {{Kind: world.Door, Trigger: &world.Trigger{MaxOpen: world.Instant}}},
		"cannot have text":  {{Kind: world.Door, Text: "a"}},
		"an outfit":         {{Kind: world.Storage, Outfit: world.Outfit{Pose: 1}}},
		"not a door": {
			{Kind: world.Sign, Open: true}, {Kind: world.Sign, Bolted: true}, {Kind: world.Sign, Double: true},
			{Kind: world.Sign, Swing: 1}, {Kind: world.Sign, Link: front}, {Kind: world.Sign, Trigger: &world.Trigger{}},
		},
		"not a switch": {
			{Kind: world.Door, Targets: []world.ID{front}}, {Kind: world.Door, Disarmed: true}, {Kind: world.Door, SignalOnly: true},
			{Kind: world.Door, LiveWhileOpen: true}, {Kind: world.Door, Retrigger: 1},
		},
	} {
		for _, object := range objects {
			s.rejectsObject(cause, object)
		}
	}
	for cause, actor := range map[string]world.Actor{
		"not a class": {Class: 200}, "NaN": {Yaw: world.Degrees(math.NaN())},
		"not a size": {Size: m(1, 1, 1)}, "not a radius or a height": {Class: world.Vehicle, Height: 1},
	} {
		s.rejectsActor(cause, actor)
	}
}

func TestABadCallIsRefusedByName(t *testing.T) {
	s := site(t, world.Config{}, world.Object{ID: front, Kind: world.Door}).add(world.Actor{ID: bob})
	s.ok(s.Remove(bob))
	for _, id := range []world.ID{0, front, bob, math.MaxUint32} {
		s.rejects("unknown_actor", func() error { return s.Move(id, inside()) })
		s.rejects("unknown_actor", func() error { return s.Turn(id, 0) })
		s.rejects("unknown_actor", func() error { return errorOf(s.CanMove(id, inside())) })
	}
	s.rejects("NaN", func() error { return s.Turn(alice, world.Degrees(math.NaN())) })
	for _, action := range []world.Action{0, world.ActionDress + 1, 255} {
		request := world.Request{Action: action, Target: front}
		s.rejects("not one that a player can request", func() error { return s.Submit(alice, request) })
		assert.Equal(t, world.ReasonWrongKind, s.Can(alice, request))
	}
}

func TestTheLargestThingsWorkAtTheEdgeOfTheWorld(t *testing.T) {
	corner, huge := m(1e6, -1e6, 1e6), m(4096, 4096, 4096)
	s := newScene(t).add(world.Actor{ID: truck, Class: world.Vehicle, At: corner, Size: huge}, world.Actor{ID: alice, At: m(-1e6, -1e6, -1e6)})
	s.spawn(world.Object{ID: front, Kind: world.Door, Mount: truck, At: m(2048, 0, 2048), Size: huge, Trigger: &world.Trigger{Size: huge}})
	s.spawn(world.Object{ID: fence, Kind: world.Wall, At: m(9e5, -1e6, 9e5), Yaw: world.Degrees(45), Size: m(4096, 9, 0.001)})
	s.ok(s.Open(front), s.Turn(truck, world.Degrees(45)), s.Shoot(m(-1e6, -999999, -1e6), m(1e6, -999999, 1e6)))
	at := s.moved(alice, corner)
	assert.InDelta(t, 9e8-283, int(at.X), 10, "a move of 2,700 km meets a wall of 1 mm")
	s.saw("1 spawned front", "1 spawned fence", "1 door_opened front by host", "1 shot_stopped fence")
	assert.Equal(t, world.ReasonTooFar, s.Can(alice, closing(front)))
}

func TestNoTriggerIsForDoorsOnly(t *testing.T) {
	s := newScene(t)
	s.rejectsObject("a sign is not a door", world.Object{Kind: world.Sign, NoTrigger: true})
	s.spawn(world.Object{Kind: world.Door, NoTrigger: true})
}
