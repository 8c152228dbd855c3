package world_test

import (
	"cmp"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/latchkey/latchkey/world"
)

// pair is two linked doors 10 m apart.
func pair(t *testing.T, first, second world.Object) *scene {
	t.Helper()
	first.ID, second.ID, second.At, second.Link = front, back, m(10, 0, 0), front
	first.Kind, second.Kind = cmp.Or(first.Kind, world.Door), cmp.Or(second.Kind, world.Door)
	return newScene(t, second, first).add(world.Actor{ID: alice, At: outside()})
}

func TestLinkedDoorsChangeLockAndBoltAsOne(t *testing.T) {
	s := pair(t, world.Object{}, world.Object{})
	s.answers(world.Allowed, alice, opening(back))
	s.ok(s.Lock(back), s.Transfer(front, 4, 5), s.SetKey(back, "k"), s.SetCode(back, "c"))
	s.at(3).ok(s.Bolt(back, false))
	s.at(4).ok(s.Unbolt(front))
	s.through(4).saw(
		"1 door_opened back alice by request", "1 door_opened front alice by link",
		"2 locked front", "2 locked back", "2 transferred front", "2 transferred back",
		"3 bolted front", "3 bolted back", "3 door_closed back by bolt", "3 door_closed front by link",
		"4 unbolted front", "4 unbolted back",
	)
	first, second := s.object(front), s.object(back)
	second.ID, second.At = first.ID, first.At
	assert.Equal(t, first, second)
	assert.Equal(t, front, first.Link)
}

func TestAToggleChecksRangeOnItsTargetAndTheRestOnEveryMember(t *testing.T) {
	s := pair(t, world.Object{}, world.Object{}).add(world.Actor{ID: bob, At: m(-19, 0, 0)}, world.Actor{ID: carol, At: m(10, 0, 0)})
	assert.Equal(t, world.ReasonTooFar, s.Can(bob, opening(back)))
	assert.Equal(t, world.ReasonObstructed, s.Can(bob, opening(front)))
	s.ok(s.Remove(carol))
	s.SetHooks(world.Hooks{Toggle: func(a world.Attempt) bool { return a.Target != back }})
	assert.Equal(t, world.ReasonVetoed, s.Can(bob, opening(front)))
	s.SetHooks(world.Hooks{})
	s.answers(world.Allowed, bob, opening(front))

	s.spawn(world.Object{ID: side, Kind: world.Door, At: m(5, 0, 0), Open: true, Link: back})
	assert.Equal(t, world.ReasonCooldown, s.Can(alice, closing(side)))
	s.spawn(world.Object{Kind: world.Slider, At: m(0, 0, 9), Open: true, Link: front})
	assert.Equal(t, world.ReasonAutomatic, s.Can(alice, closing(side)))
}

func TestLinkedTriggersPoolTheirOccupants(t *testing.T) {
	wide := world.Object{Kind: world.Slider, Trigger: &world.Trigger{Size: m(10, 2, 4)}}
	s := pair(t, wide, wide)
	s.ok(s.Place(alice, m(10, 0, -1)))
	s.at(10).ok(s.Place(alice, m(5, 0, -1)))
	assert.Equal(t, 1, s.through(10).object(front).Occupants, "in both triggers, and counted once")
	s.at(20).ok(s.Place(alice, inside()))
	s.at(400).ok(s.Place(alice, outside()))
	s.through(800).saw("1 door_opened back by trigger", "1 door_opened front by link", "438 door_closed front by timer", "438 door_closed back by link")
}

func TestAGroupFollowsTheTimingsOfItsFirstTrigger(t *testing.T) {
	s := pair(t,
		world.Object{Open: true, Trigger: &world.Trigger{MaxOpen: time.Second, CloseDelay: 2 * time.Second}},
		world.Object{Open: true, Trigger: &world.Trigger{StayOpen: true}},
	).watch(world.EventDoorClosed)
	s.at(100).ok(s.Place(alice, m(10, 0, -1)))
	s.at(110).ok(s.Place(alice, outside()))
	s.through(500).saw("50 door_closed front by timer", "50 door_closed back by link", "210 door_closed front by timer", "210 door_closed back by link")
}

func TestATriggerThatJoinsAGroupSharesItsTimer(t *testing.T) {
	s := newScene(t, world.Object{ID: front, Kind: world.Slider, Open: true})
	s.at(100).spawn(world.Object{ID: back, Kind: world.Slider, At: m(9, 0, 0), Open: true, Link: front})
	s.at(110).ok(s.Remove(front))
	s.through(500).saw("100 spawned back", "110 removed front", "250 door_closed back by timer")
}

func TestATriggerThatJoinsAGroupReactsOnlyToWhoeverIsInIt(t *testing.T) {
	s := proximity(t, world.Object{}).watch(world.EventDoorOpened)
	s.ok(s.Place(alice, inside()))
	s.at(10).ok(s.Close(front))
	s.spawn(world.Object{ID: back, Kind: world.Slider, At: m(9, 0, 0), Link: front})
	assert.Equal(t, 1, s.through(10).object(back).Occupants)
	s.at(20).spawn(world.Object{ID: side, Kind: world.Slider, At: m(0, 0, -3), Link: front})
	s.through(20).saw("1 door_opened front by trigger", "20 door_opened side by trigger", "20 door_opened front by link", "20 door_opened back by link")
}

func TestTheNextTriggerTakesOverFromOneThatIsRemoved(t *testing.T) {
	stays, closes := world.Object{Open: true, Trigger: &world.Trigger{StayOpen: true}}, world.Object{Open: true, Trigger: &world.Trigger{}}
	s := pair(t, stays, closes)
	s.at(300).ok(s.Remove(front))
	s.through(900).saw("300 removed front", "550 door_closed back by timer")

	s = pair(t, closes, stays)
	s.at(100).ok(s.Remove(front))
	s.through(900).saw("100 removed front")
}

func TestRemovingAMemberTakesItsOccupantsFromThePool(t *testing.T) {
	s := pair(t, world.Object{Kind: world.Slider}, world.Object{Kind: world.Slider}).watch(world.EventDoorClosed)
	s.ok(s.Place(alice, inside()))
	s.at(10).ok(s.Remove(front))
	s.through(400).saw("48 door_closed back by timer")
}

func TestAGroupOutlivesItsFirstDoor(t *testing.T) {
	s := pair(t, world.Object{}, world.Object{})
	s.spawn(world.Object{ID: side, Kind: world.Door, At: m(5, 0, 0), Link: back})
	s.ok(s.Remove(front), s.Open(side))
	s.through(1).saw("1 spawned side", "1 removed front", "1 door_opened side by host", "1 door_opened back by link")
	assert.Equal(t, []world.ID{back, back}, []world.ID{s.object(back).Link, s.object(side).Link})
	s.ok(s.Remove(side))
	assert.Zero(t, s.object(back).Link, "one door is no group")
}

func TestLinkingDoorsThatDifferIsAnError(t *testing.T) {
	s := newScene(t, world.Object{ID: front, Kind: world.Door}, world.Object{ID: board, Kind: world.Sign}).add(world.Actor{ID: truck, Class: world.Vehicle})
	for cause, doors := range map[string][]world.Object{
		"same state":            {{Open: true}, {Bolted: true}},
		"same lock":             {{Locked: true}, {Override: world.OverrideLocked}, {Owner: 1}, {Group: 1}, {Key: "k"}, {Code: "c"}},
		"same mount":            {{Mount: truck}},
		"within 16 m":           {{At: m(16.001, 0, 0)}, {At: m(16, 0.001, 0)}},
		"names no object":       {{Link: nobody}, {Link: truck}},
		"is a sign, not a door": {{Link: board}},
	} {
		for _, door := range doors {
			door.Kind, door.Link = world.Door, cmp.Or(door.Link, front)
			s.rejectsObject(cause, door)
		}
	}
	s.rejects("loop", func() error {
		return errorOf(s.Load(world.Object{ID: back, Kind: world.Door, Link: side}, world.Object{ID: side, Kind: world.Door, Link: back}))
	})
	s.spawn(world.Object{ID: back, Kind: world.Door, At: m(16, 0, 0), Link: front})
	s.rejectsObject("within 16 m of the first", world.Object{Kind: world.Door, At: m(17, 0, 0), Link: back})
}

func TestLimitLinkedDoors(t *testing.T) {
	s := newScene(t, world.Object{ID: front, Kind: world.Door})
	member := world.Object{Kind: world.Door, Link: front}
	s.rejects("at most 8", func() error { return errorOf(s.Load(slices.Repeat([]world.Object{member}, 8)...)) })
	s.ok(errorOf(s.Load(slices.Repeat([]world.Object{member}, 7)...)))
	s.rejectsObject("at most 8", member)
}
