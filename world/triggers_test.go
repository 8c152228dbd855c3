package world_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/latchkey/latchkey/world"
)

func inside() world.Vec  { return m(0, 0, -1.5) }
func outside() world.Vec { return m(0, 0, -9) }

// proximity is a slider at the origin, with alice and bob outside its trigger.
func proximity(t *testing.T, door world.Object) *scene {
	t.Helper()
	door.ID, door.Kind = front, world.Slider
	return newScene(t, door).add(world.Actor{ID: alice, At: outside()}, world.Actor{ID: bob, At: outside()}).
		watch(world.EventDoorOpened, world.EventDoorClosed)
}

func TestATriggerIsABoxOnTheDoorsPosition(t *testing.T) {
	for at, occupants := range map[world.Vec]int{
		m(0, 0, -2.4): 0, m(0, 0, -2.399): 1, m(0, 0, 2.399): 1, m(1.4, 0, 1): 0, m(1.399, 0, 1): 1,
		m(0, 2.4, 1): 0, m(0, 2.399, 1): 1, m(0, -2, 1): 0, m(0, -1.999, 1): 1, m(1.24, 0, 2.32): 0, m(1.24, 0, 2.319): 1,
	} {
		for yaw, at := range map[world.Angle]world.Vec{0: at, world.QuarterTurn: {X: at.Z, Y: at.Y, Z: -at.X}} {
			s := proximity(t, world.Object{Yaw: yaw})
			s.ok(s.Place(alice, at))
			assert.Equal(t, occupants, s.through(1).object(front).Occupants, at)
		}
	}
	s := proximity(t, world.Object{Trigger: &world.Trigger{Size: m(1, 1, 17.202)}})
	assert.Equal(t, 2, s.through(1).object(front).Occupants)
}

func TestOccupantsAreChosenByClassAndTag(t *testing.T) {
	for name, c := range map[string]struct {
		trigger world.Trigger
		who     world.Actor
		opens   bool
	}{
		"npc":             {who: world.Actor{Class: world.NPC}, opens: true},
		"prop":            {who: world.Actor{Class: world.Prop}},
		"vehicle":         {who: world.Actor{Class: world.Vehicle}},
		"listed vehicle":  {world.Trigger{Classes: []world.Class{world.Vehicle}}, world.Actor{Class: world.Vehicle}, true},
		"unlisted player": {world.Trigger{Classes: []world.Class{world.NPC, world.Prop}}, world.Actor{}, false},
		"one of the tags": {world.Trigger{Tags: []string{"a", "b"}}, world.Actor{Tags: []string{"c", "b"}}, true},
		"another tag":     {world.Trigger{Tags: []string{"a"}}, world.Actor{Tags: []string{"A"}, Keys: []string{"a"}, Admin: true}, false},
	} {
		c.who.ID, c.who.At = carol, inside()
		assert.Equal(t, c.opens, proximity(t, world.Object{Trigger: &c.trigger}).add(c.who).through(1).object(front).Open, name)
	}
}

func TestADoorClosesAfterItsLastOccupantLeaves(t *testing.T) {
	s := proximity(t, world.Object{})
	s.at(10).ok(s.Move(alice, inside()), s.Move(bob, inside()))
	s.at(20).ok(s.Move(alice, outside()))
	s.at(400).ok(s.Move(bob, outside()))
	s.at(438).ok(s.Move(bob, inside())) // in the very tick that the timer is due
	s.at(500).ok(s.Place(bob, m(900, 0, 900)))
	s.through(900).saw("10 door_opened front by trigger", "538 door_closed front by timer")
}

func TestAWalkerOpensADoorWithTheFirstStepIntoItsTrigger(t *testing.T) {
	s := proximity(t, world.Object{})
	for z := outside().Z; z < 9*world.Meter; z += 70 {
		s.moved(alice, world.Vec{Z: z + 70})
	}
	s.saw("95 door_opened front by trigger", "201 door_closed front by timer")
}

func TestAnyChangeOfOccupantsCounts(t *testing.T) {
	who := world.Credentials{Player: 1, Tags: []string{"staff"}}
	for name, change := range map[string][2]func(*scene) error{
		"death":       {func(s *scene) error { return s.Kill(carol) }, func(s *scene) error { return s.Revive(carol) }},
		"credentials": {func(s *scene) error { return s.SetCredentials(carol, world.Credentials{Player: 1}) }, func(s *scene) error { return s.SetCredentials(carol, who) }},
		"lock":        {func(s *scene) error { return s.Transfer(front, 2, 0) }, func(s *scene) error { return s.Unlock(front) }},
		"key":         {func(s *scene) error { return s.Transfer(front, 2, 0) }, func(s *scene) error { return s.SetKey(front, "card") }},
		"removal": {func(s *scene) error { return s.Remove(carol) }, func(s *scene) error {
			return errorOf(s.AddActor(world.Actor{ID: zombie, At: inside(), Player: 1, Tags: who.Tags}))
		}},
	} {
		t.Run(name, func(t *testing.T) {
			s := proximity(t, world.Object{Locked: true, Owner: 1, Trigger: &world.Trigger{Tags: who.Tags}}).
				add(world.Actor{ID: carol, At: inside(), Player: 1, Tags: who.Tags, Keys: []string{"card"}})
			s.at(10).ok(change[0](s))
			s.at(100).ok(change[1](s))
			s.through(500).saw("1 door_opened front by trigger", "48 door_closed front by timer", "100 door_opened front by trigger")
		})
	}
}

func TestTheTimersOfATrigger(t *testing.T) {
	for name, c := range map[string]struct {
		trigger             world.Trigger
		afterExit, whenIdle []string
	}{
		"defaults":  {world.Trigger{}, []string{"48 door_closed front by timer"}, []string{"1250 door_closed front by timer"}},
		"own":       {world.Trigger{CloseDelay: 7 * time.Second, MaxOpen: 21 * time.Millisecond}, []string{"360 door_closed front by timer"}, []string{"1002 door_closed front by timer"}},
		"extremes":  {world.Trigger{CloseDelay: world.Instant, MaxOpen: world.Never}, []string{"10 door_closed front by timer"}, nil},
		"stay open": {world.Trigger{StayOpen: true}, nil, nil},
	} {
		t.Run(name, func(t *testing.T) {
			s := proximity(t, world.Object{Trigger: &c.trigger}).watch(world.EventDoorClosed)
			s.ok(s.Place(alice, inside()))
			s.at(10).ok(s.Place(alice, outside()))
			s.at(1000).saw(c.afterExit...)
			s.ok(s.Open(front))
			s.through(1500).saw(c.whenIdle...)
		})
	}
}

func TestAnEmptyDoorThatStartsOpenClosesAfterFiveSeconds(t *testing.T) {
	s := proximity(t, world.Object{Open: true})
	s.at(10).spawn(world.Object{ID: back, Kind: world.Slider, At: m(9, 0, 0), Open: true})
	s.spawn(world.Object{ID: side, Kind: world.Slider, At: m(19, 0, 0), Open: true, Bolted: true})
	s.through(400).saw("250 door_closed front by timer", "260 door_closed back by timer")
}

func TestClosingDropsTheTimerAndReopeningStartsAfresh(t *testing.T) {
	s := proximity(t, world.Object{Open: true})
	s.at(100).ok(s.Close(front))
	s.at(200).ok(s.Open(front))
	s.through(600).saw("100 door_closed front by host", "200 door_opened front by host", "450 door_closed front by timer")
}

func TestTheHostShutsADoorOnItsOccupantsUntilTheSetChanges(t *testing.T) {
	s := proximity(t, world.Object{})
	s.ok(s.Place(alice, inside()))
	s.at(10).ok(s.Close(front))
	s.at(20).ok(s.Place(alice, m(0.5, 0, 1)), s.Transfer(front, 5, 5), s.Revive(alice), s.Unbolt(front))
	s.at(30).ok(s.Place(alice, outside()), s.Place(bob, inside())) // as many as before, but not the same
	s.at(40).ok(s.Close(front))
	s.at(50).ok(s.Open(front)) // occupied, so there is no time limit
	s.through(600).saw(
		"1 door_opened front by trigger", "10 door_closed front by host",
		"30 door_opened front by trigger", "40 door_closed front by host", "50 door_opened front by host",
	)
}

func TestABoltedDoorTracksOccupantsAndReactsWhenReleased(t *testing.T) {
	s := proximity(t, world.Object{Bolted: true})
	s.ok(s.Place(alice, inside()))
	assert.Equal(t, 1, s.through(1).object(front).Occupants)
	s.at(10).ok(s.Transfer(front, 1, 1), s.Unbolt(front))
	s.at(20).ok(s.Place(alice, outside()))
	s.at(30).ok(s.Bolt(front, true))
	s.at(600).ok(s.Unbolt(front))
	s.through(900).saw("10 door_opened front by trigger", "638 door_closed front by timer")
}

func TestANewTriggerTreatsWhoeverIsInItAsJustArrived(t *testing.T) {
	s := newScene(t).add(world.Actor{ID: alice, At: inside()})
	s.at(10).spawn(world.Object{ID: front, Kind: world.Slider})
	s.spawn(world.Object{ID: back, Kind: world.Gate, Open: true, Trigger: &world.Trigger{}})
	s.through(500).saw("10 spawned front", "10 spawned back", "10 door_opened front by trigger")
}

func TestRemovingADoorDropsItsTimers(t *testing.T) {
	s := proximity(t, world.Object{}).watchAll()
	s.ok(s.Open(front), s.Lock(front), s.Remove(front))
	s.through(300).saw("1 door_opened front by host", "1 noise front", "1 locked front", "1 removed front")
	assert.Zero(t, s.Stats().Timers)
}

func TestTagsThatNobodyEverCarriedAreReported(t *testing.T) {
	s := newScene(t).add(world.Actor{ID: alice, Tags: []string{"early", "spare"}})
	s.ok(s.Remove(alice))
	s.spawn(world.Object{Kind: world.Slider, Trigger: &world.Trigger{Tags: []string{"stuff", "early", "late"}}})
	assert.Equal(t, []string{"late", "stuff"}, s.UnusedTags())
	s.add(world.Actor{ID: bob}).ok(s.SetCredentials(bob, world.Credentials{Tags: []string{"late"}}), s.SetCredentials(bob, world.Credentials{}))
	assert.Equal(t, []string{"stuff"}, s.UnusedTags())
}

func TestLeavingAClosedDoorStartsNoTimer(t *testing.T) {
	s := proximity(t, world.Object{})
	s.ok(s.Place(alice, inside()))
	s.at(10).ok(s.Close(front))
	s.at(100).ok(s.Place(alice, outside()))
	assert.Zero(t, s.through(100).Stats().Timers)
}
