package world_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
)

func asking(action world.Action, target world.ID) world.Request {
	return world.Request{Action: action, Target: target, Player: 9, NewCode: "new"}
}

// home has two linked doors of alice's, and bob, a stranger, beside her.
func home(t *testing.T) *scene {
	t.Helper()
	door := world.Object{ID: front, Kind: world.Door, Locked: true, Owner: 5, Group: 8, Key: "brass", Code: "1234"}
	partner := door
	partner.ID, partner.At, partner.Link = back, m(1.2, 0, 0), front
	return nearScene(t, world.Config{}, door, partner).add(world.Actor{ID: bob, Player: 6, At: m(1, 0, -3)})
}

func TestOnlyManagersManage(t *testing.T) {
	for name, c := range map[string]struct {
		who  world.Credentials
		want world.Reason
	}{
		"the owner": {world.Credentials{Player: 5}, world.Allowed},
		"the group": {world.Credentials{Group: 8}, world.Allowed},
		"an admin":  {world.Credentials{Admin: true}, world.Allowed},
		"a key":     {world.Credentials{Player: 6, Keys: []string{"brass"}}, world.ReasonNotOwner},
		"a guest":   {world.Credentials{Player: 2}, world.ReasonNotOwner},
	} {
		t.Run(name, func(t *testing.T) {
			s := home(t)
			s.ok(s.SetCredentials(bob, c.who), s.Grant(front, 2))
			// One tick apart, since each has a rate limit of its own.
			for _, action := range []world.Action{world.ActionGrant, world.ActionRevoke, world.ActionSetLock, world.ActionChangeCode, world.ActionDismantle} {
				s.answers(c.want, bob, asking(action, front))
			}
			s.at(25).answers(world.ReasonRateLimited, bob, withCode(asking(world.ActionGrant, back), "1234"))
		})
	}
}

func TestAManagersRequestsReachEveryLinkedDoor(t *testing.T) {
	s := home(t)
	s.answers(world.Allowed, alice, asking(world.ActionGrant, back))
	s.answers(world.Allowed, alice, asking(world.ActionSetLock, front))
	s.answers(world.Allowed, alice, asking(world.ActionChangeCode, front))
	s.at(30).answers(world.ReasonNoChange, alice, asking(world.ActionGrant, front))
	s.answers(world.ReasonNoChange, alice, asking(world.ActionSetLock, back))
	s.answers(world.Allowed, alice, asking(world.ActionDismantle, front))
	s.saw("1 granted front alice", "1 granted back alice", "2 unlocked front alice", "2 unlocked back alice",
		"3 code_changed front alice", "3 code_changed back alice",
		"30 denied front alice: no_change", "31 denied back alice: no_change", "32 removed front alice")

	s.spawn(world.Object{ID: side, Kind: world.Door, Link: back, Owner: 5, Group: 8, Key: "brass", Code: "new"})
	assert.Equal(t, []world.PlayerID{9}, s.AppendGuests(nil, side))
}

func TestGuestsSurviveAMoveWhicheverLinkedDoorComesFirst(t *testing.T) {
	s := home(t)
	bare, _ := s.Definition(back)
	s.ok(s.Grant(front, 9))
	shared, _ := s.Definition(front)
	for _, moved := range []*scene{newScene(t, bare, shared), newScene(t, shared, bare)} {
		assert.Equal(t, []world.PlayerID{9, 9}, moved.AppendGuests(moved.AppendGuests(nil, front), back))
	}
}

func TestAPlateFlushWithTheFloorIsSeenButNotThroughAWall(t *testing.T) {
	plate := world.Object{ID: button, Kind: world.Switch, At: m(0, -0.1, 0), Size: m(1, 0.1, 1), Trigger: &world.Trigger{}}
	s := hardenedScene(t, wall(m(0, -0.2, 0), m(40, 0.2, 40)), plate, screen())
	s.moved(alice, m(0, 0, -2.1))
	s.at(10).ok(s.Place(alice, m(0, 0, 0)))
	s.through(20).saw("10 switch_pressed button alice")
}

func TestWhoStaysAGuest(t *testing.T) {
	s := home(t).add(world.Actor{ID: carol, Player: 3, At: m(2, 0, -3)}, world.Actor{ID: zombie, Class: world.NPC, At: m(3, 0, -3)})
	enter := func(code string) world.Request { return withCode(asking(world.ActionEnterCode, front), code) }
	s.answers(world.Allowed, bob, withCode(opening(front), "1234"))
	assert.Empty(t, s.AppendGuests(nil, front), "under the default rules a code passes once")
	s.answers(world.ReasonLocked, bob, enter(""))
	s.answers(world.ReasonWrongKind, zombie, enter("1234"))
	s.at(30).answers(world.ReasonWrongCode, bob, enter("4321"))
	assert.Equal(t, world.Allowed, s.Can(carol, enter("4321")), "Can never looks at a code")
	s.at(60).answers(world.Allowed, bob, enter("1234"))
	s.answers(world.Allowed, carol, enter("1234"))
	s.ok(s.Grant(front, 9), s.Grant(front, 3))
	assert.Equal(t, []world.PlayerID{6, 3, 9}, s.AppendGuests(nil, back))
	assert.True(t, s.Passes(back, world.Credentials{Player: 6}))

	s.ok(s.SetCode(front, "0000"))
	assert.Equal(t, []world.PlayerID{3, 9}, s.AppendGuests(nil, back))
	assert.False(t, s.Passes(back, world.Credentials{Player: 6}))
	s.ok(s.Transfer(front, 6, 0))
	assert.Empty(t, s.AppendGuests(nil, back))
}

func TestALockHolds64Guests(t *testing.T) {
	s := home(t)
	for i := range world.PlayerID(64) {
		s.ok(s.Grant(front, 1<<63+i))
	}
	require.ErrorIs(t, s.Grant(front, 9), world.ReasonListFull)
	s.answers(world.ReasonListFull, alice, asking(world.ActionGrant, front))
	s.answers(world.ReasonListFull, bob, withCode(asking(world.ActionEnterCode, front), "1234"))
	s.ok(s.Revoke(front, 1<<63), s.Grant(front, 9))
	assert.Len(t, s.AppendGuests(nil, front), 64)
	s.rejects("player 0 is nobody", func() error { return s.Grant(front, 0) })
	s.rejects("player 0 is nobody", func() error { return s.Submit(alice, world.Request{Action: world.ActionRevoke, Target: front}) })
	garbled := world.Request{Action: world.ActionChangeCode, Target: front, NewCode: "\xff"}
	s.rejects("not UTF-8", func() error { return s.Submit(alice, garbled) })
	assert.Equal(t, world.ReasonWrongKind, s.Can(alice, garbled))
}

func TestALockedSliderOpensByCode(t *testing.T) {
	s := nearScene(t, world.Config{}, world.Object{ID: front, Kind: world.Slider, At: m(0, 0, -2), Locked: true, Code: "1"})
	s.at(5).answers(world.Allowed, alice, withCode(asking(world.ActionEnterCode, front), "1"))
	s.at(10).ok(s.Revoke(front, 5))
	s.through(60).saw("5 granted front alice", "5 door_opened front by trigger", "10 revoked front", "48 door_closed front by timer")
}

func TestADoorClosesItselfOnceItsDoorwayIsClear(t *testing.T) {
	s := nearScene(t, world.Config{}, world.Object{ID: front, Kind: world.Door, Open: true, CloseAfter: time.Second}).watch(world.EventDoorClosed)
	s.at(60).ok(s.Open(front), s.Place(alice, m(0, 0, 0)))
	s.at(200).ok(s.Place(alice, m(0, 0, 3)))
	s.at(210).ok(s.Open(front), s.Bolt(front, true))
	s.at(300).ok(s.Unbolt(front))
	s.at(400).ok(s.Open(front))
	s.at(410).ok(s.Close(front))
	s.through(500).saw("50 door_closed front by timer", "200 door_closed front by timer", "350 door_closed front by timer", "410 door_closed front by host")
}

func TestALockRelocksAfterTheLatestUnlock(t *testing.T) {
	s := newScene(t, world.Object{ID: chest, Kind: world.Fixture, RelockAfter: time.Second}).watch(world.EventLocked)
	s.at(100).ok(s.Lock(chest), s.Unlock(chest))
	s.at(120).ok(s.Lock(chest))
	s.at(130).ok(s.Unlock(chest))
	s.through(300).saw("100 locked chest", "120 locked chest", "180 locked chest")
}

func TestASlowDoorsBarrierStaysUpIntoItsOpening(t *testing.T) {
	for _, kind := range []world.Kind{world.Door, world.Gate, world.Slider} {
		vault := world.Object{ID: front, Kind: kind, ClearAfter: time.Second, Swing: 2 * time.Second, NoTrigger: kind == world.Slider}
		s := nearScene(t, world.Config{}, vault).watch(world.EventBarrierOn, world.EventBarrierOff)
		s.ok(s.Open(front))
		s.at(20).ok(s.Close(front))
		s.at(30).ok(s.Open(front))
		assert.Negative(t, s.at(80).moved(alice, m(0, 0, 3)).Z)
		assert.Positive(t, s.moved(alice, m(0, 0, 3)).Z)
		s.saw("80 barrier_off front")
	}
}

func airlock(id world.ID, kind world.Kind, z float64) world.Object {
	return world.Object{ID: id, Kind: kind, At: m(0, 0, z), Interlock: "airlock"}
}

func TestNoCauseOpensASecondDoorOfAnInterlock(t *testing.T) {
	partner := world.Object{ID: side, Kind: world.Door, At: m(3, 0, 4), Link: back}
	others := airlock(crate, world.Door, 8)
	others.Owner, others.Open = 1, true
	s := nearScene(t, world.Config{}, airlock(front, world.Door, 0), airlock(back, world.Door, 4), partner, others,
		world.Object{ID: button, Kind: world.Switch, Targets: []world.ID{back}})
	s.ok(s.Open(front))
	s.at(100).ok(s.Close(front))
	s.at(123).answers(world.ReasonInterlocked, alice, opening(side))
	second := airlock(0, world.Door, 12)
	second.Open = true
	for _, err := range []error{s.Open(back), s.Open(side), s.Bolt(back, true), s.Transfer(crate, 0, 0), errorOf(s.Spawn(second))} {
		require.ErrorIs(t, err, world.ReasonInterlocked)
	}
	s.ok(s.Press(button))
	s.step()
	assert.False(t, s.object(back).Open || s.object(back).Bolted)
	s.ok(s.Open(side)) // in tick 125, in which the swing ends
	require.ErrorIs(t, s.Open(front), world.ReasonInterlocked)
	s.ok(s.Remove(back), s.Open(front))
}

func TestAnInterlockCannotBeLoadedBroken(t *testing.T) {
	one, two := airlock(front, world.Door, 0), airlock(back, world.Door, 4)
	two.Link = front
	s := newScene(t)
	s.rejects("only one of them can have the interlock", func() error { return errorOf(s.Load(two, one)) })
	one.Open, two.Open, two.Link = true, true, 0
	s.rejects("another door of the interlock", func() error { return errorOf(s.Load(one, two)) })
}

func TestNobodyHoldsAnAirlockByStandingNearIt(t *testing.T) {
	s := newScene(t, airlock(front, world.Slider, 0), airlock(back, world.Slider, 20), airlock(side, world.Slider, 10))
	s.add(world.Actor{ID: alice})
	s.at(10).add(world.Actor{ID: carol, At: m(0, 0, 9)})
	s.at(20).add(world.Actor{ID: bob, At: m(0, 0, 19)})
	s.at(300).ok(s.Place(alice, m(0, 0, -1))) // out of the doorway
	s.at(400).ok(s.Place(carol, m(0, 0, 50)))
	s.through(750).saw("1 door_opened front by trigger", "300 door_closed front by timer",
		"325 door_opened side by trigger", "438 door_closed side by timer",
		"463 door_opened back by trigger", "713 door_closed back by timer", "738 door_opened front by trigger")
}

func TestAPlateIsPressedOnceForEachArrivalOnAnEmptyOne(t *testing.T) {
	plate := world.Object{ID: button, Kind: world.Switch, Targets: []world.ID{front}, Trigger: &world.Trigger{Size: m(1, 0.2, 1)}}
	s := nearScene(t, world.Config{}, plate, world.Object{ID: front, Kind: world.Door, At: m(9, 0, 0)}).add(world.Actor{ID: bob, At: m(3, 0, 0)})
	s.answers(world.ReasonWrongKind, alice, asking(world.ActionPress, button))
	for step := 1; step <= 30; step++ {
		s.moved(alice, m(0, 0, -3+0.1*float64(step)))
	}
	s.moved(bob, m(0, 0, 0))
	s.moved(alice, m(0, 0, 3))
	s.ok(s.Kill(bob))
	s.at(50).moved(alice, m(0, 0, 0))
	s.saw("1 denied button alice: wrong_kind", "23 switch_pressed button alice", "23 door_opened front by switch", "50 switch_pressed button alice")
}

func TestEveryEventSaysWhoBroughtItAbout(t *testing.T) {
	s := nearScene(t, world.Config{}, world.Object{ID: front, Kind: world.Door}, world.Object{ID: back, Kind: world.Door, At: m(3, 0, 0), Link: front},
		world.Object{ID: button, Kind: world.Switch, At: m(-3, 0, 0), Targets: []world.ID{front}, Pressable: true},
		world.Object{ID: side, Kind: world.Slider, At: m(20, 0, 0)})
	s.add(world.Actor{ID: bob, Player: 6, At: m(20, 0, 1)}, world.Actor{ID: carol, Player: 3, At: m(50, 0, 0)})
	for i, c := range []struct {
		by     world.ID
		player world.PlayerID
		do     func() error
	}{
		{alice, 5, func() error { return s.Toggle(alice, front, true) }},
		{alice, 5, func() error { return s.Submit(alice, asking(world.ActionPress, button)) }},
		{bob, 6, func() error { return s.ShootAs(bob, m(-3, 0.2, -5), m(-3, 0.2, 5)) }},
		{carol, 3, func() error { return s.Place(carol, m(20, 0, -1)) }},
		{0, 0, func() error { return s.Open(front) }},
	} {
		s.at(world.Tick(100*i+10)).ok(s.Close(front), s.Close(side))
		s.at(world.Tick(100*i + 60)).ok(c.do())
		events := s.step()
		require.GreaterOrEqual(t, len(events), 4)
		for _, e := range events {
			assert.Equal(t, []any{c.by, c.player}, []any{e.By, e.ByPlayer}, e.String())
		}
	}
}

func TestWhatAPlayerOwnsIsListedThroughEveryChange(t *testing.T) {
	s := newScene(t)
	for id := range world.ID(200) {
		s.spawn(world.Object{ID: id + 1, Kind: world.Sign, Owner: world.PlayerID(id % 3), Group: world.GroupID(id % 2)})
	}
	for round := range world.ID(600) {
		if id := round*37%200 + 1; round%7 == 0 {
			_ = s.Remove(id) // it may have gone already
		} else {
			_ = s.Transfer(id, world.PlayerID(round%4), world.GroupID(round%3))
		}
		var owned, grouped []world.ID
		for _, id := range s.AppendObjects(nil) {
			if o := s.object(id); o.Owner == 1 {
				owned = append(owned, id)
			}
			if s.object(id).Group == 1 {
				grouped = append(grouped, id)
			}
		}
		require.Equal(t, [][]world.ID{owned, grouped}, [][]world.ID{s.AppendOwnedBy(nil, 1), s.AppendOwnedByGroup(nil, 1)})
	}
}

func TestPlayersBuildFromBlueprints(t *testing.T) {
	s := hardenedScene(t).add(world.Actor{ID: bob, Player: 6, At: m(4, 0, -3)}).watch(world.EventSpawned)
	s.ok(s.SetBlueprints(
		world.Blueprint{Name: "wall", Object: wall(world.Vec{}, m(3, 3, 0.2))},
		world.Blueprint{Name: "billboard", Object: world.Object{Kind: world.Sign, Size: m(3, 2, 0.1), Locked: true}},
	))
	for i, c := range []struct {
		actor world.ID
		name  string
		at    world.Vec
		yaw   world.Angle
		want  world.Reason
	}{
		{alice, "tower", m(0, 0, 0), 0, world.ReasonWrongKind},
		{alice, "wall", m(0, 0, -3.499), 0, world.ReasonObstructed},
		{alice, "wall", m(0, 0, 0), 0, world.Allowed},
		{bob, "wall", m(1.5, 0, 1.4), world.QuarterTurn, world.ReasonBlocked},
		{alice, "wall", m(1.5, 0, -1.4), world.QuarterTurn, world.Allowed},
		{alice, "billboard", m(-0.1, 0, -0.15), 0, world.Allowed},
		{alice, "wall", m(-0.2, 0, -0.2), 0, world.ReasonBlocked},
	} {
		s.at(world.Tick(10*i+1)).answers(c.want, c.actor, world.Request{Action: world.ActionBuildBlueprint, Name: c.name, At: c.at, Yaw: c.yaw})
	}
	s.saw("21 spawned front alice", "41 spawned back alice", "51 spawned side alice")
	assert.Equal(t, []world.ID{front, back, side}, s.AppendOwnedBy(nil, 5))
	s.answers(world.ReasonNotOwner, bob, asking(world.ActionDismantle, back))
	s.answers(world.Allowed, alice, asking(world.ActionDismantle, back))
}

func TestABadBlueprintOrMechanismIsRefusedByName(t *testing.T) {
	s := newScene(t)
	for cause, b := range map[string]world.Blueprint{
		"must be 1 to 64 bytes": {Name: "a b", Object: world.Object{Kind: world.Door}},
		"cannot have an id":     {Name: "a", Object: world.Object{Kind: world.Door, At: m(1, 0, 0)}},
		"a bolted door":         {Name: "a", Object: world.Object{Kind: world.Door, Bolted: true}},
		"two blueprints":        {Name: "door", Object: world.Object{Kind: world.Door}},
	} {
		s.rejects(cause, func() error {
			return s.SetBlueprints(b, world.Blueprint{Name: "door", Object: world.Object{Kind: world.Door}})
		})
	}
	for cause, o := range map[string]world.Object{
		"cannot have CloseAfter":  {Kind: world.Slider, CloseAfter: 1},
		"cannot have RelockAfter": {Kind: world.Switch, RelockAfter: 1},
		"not a door":              {Kind: world.Sign, Interlock: "a"},
		"not a switch":            {Kind: world.Door, Pressable: true},
		"clear after is -1":       {Kind: world.Door, ClearAfter: -1},
		"interlock is 129 bytes":  {Kind: world.Door, Interlock: fmt.Sprintf("%129d", 0)},
		"closes nothing":          {Kind: world.Switch, Trigger: &world.Trigger{StayOpen: true}},
		"has 8 tags":              {Kind: world.Switch, Trigger: &world.Trigger{Tags: make([]string, 8)}},
		"trigger size":            {Kind: world.Switch, Trigger: &world.Trigger{Size: m(1, 0, 1)}},
	} {
		s.rejectsObject(cause, o)
	}
}
