package world_test

import (
	"cmp"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/world"
)

// hardenedScene has alice, player 5 of group 7, three metres short of the origin.
func hardenedScene(t *testing.T, objects ...world.Object) *scene {
	t.Helper()
	return nearScene(t, world.Config{Rules: world.HardenedRules()}, objects...)
}

func nearScene(t *testing.T, config world.Config, objects ...world.Object) *scene {
	t.Helper()
	return newSceneWith(t, config, objects...).add(world.Actor{ID: alice, Player: 5, Group: 7, At: m(0, 0, -3)})
}

func wall(at, size world.Vec) world.Object { return world.Object{Kind: world.Wall, At: at, Size: size} }

// screen stands between alice and the origin.
func screen() world.Object { return wall(m(0, 0, -1.5), m(20, 3, 0.2)) }

func storage() world.Object { return world.Object{ID: chest, Kind: world.Storage} }

// flushDoor builds a door between two walls that a game has placed by turning and rounding.
func flushDoor(t *testing.T, c world.Config, degrees float64) *scene {
	yaw := world.Degrees(degrees)
	beside := func(x float64) world.Object {
		return world.Object{Kind: world.Wall, At: geom.Rotate(m(x, 0, 0), yaw), Yaw: yaw, Size: m(4, 3, 0.2)}
	}
	return newSceneWith(t, c, beside(-2.6), beside(2.6)).add(world.Actor{ID: alice, At: geom.Rotate(m(0, 0, -3), yaw)})
}

// addedRules has a case for each rule since format 1 that the tick itself follows.
func addedRules() map[string]ruleCase {
	building := func(value any, want world.Reason, object world.Object, there ...world.Object) ruleCase {
		return ruleCase{value, func(t *testing.T, c world.Config) {
			nearScene(t, c, there...).add(world.Actor{ID: truck, Class: world.Vehicle, At: m(4, 0, 0)}).builds(want, object)
		}}
	}
	typing := func(value any, want world.Reason, text string) ruleCase {
		return ruleCase{value, func(t *testing.T, c world.Config) {
			noticeboard(t, c, world.Sign).answers(want, alice, writing(board, text))
		}}
	}
	coded := world.Object{ID: chest, Kind: world.Storage, Locked: true, Code: "1"}
	return map[string]ruleCase{
		"SealJoints": {false, func(t *testing.T, c world.Config) {
			hit, err := newSceneWith(t, c, wall(m(-1.001, 0, 0), m(2, 2, 1)), wall(m(1, 0, 0), m(2, 2, 1))).Cast(m(-0.001, 1, -5), m(0, 1, 5))
			require.NoError(t, err)
			assert.Zero(t, hit.Object)
		}},
		"FlushBuilds": building(false, world.ReasonBlocked, world.Object{Kind: world.Door}, post(m(0.649, 0, 0))),
		"TrimBarriers": {false, func(t *testing.T, c world.Config) {
			s := newSceneWith(t, c, world.Object{Kind: world.Door}, wall(m(0, 2.4, 0), m(9, 0.1, 9))).add(world.Actor{ID: alice, At: m(0, 2.5, -3)})
			assert.Negative(t, s.moved(alice, m(0, 2.5, 3)).Z)
		}},
		"VerticalTab": typing(false, world.ReasonInvalidText, "a\vb"),
		"StrictText":  typing(true, world.ReasonInvalidText, "a\u202eb"),
		"Sight": {true, func(t *testing.T, c world.Config) {
			nearScene(t, c, storage(), screen()).answers(world.ReasonOutOfSight, alice, taking(chest))
		}},
		"BuildScale":     building(1, world.ReasonTooBig, world.Object{Kind: world.Sign, Size: m(0.501, 0.5, 0.5)}),
		"ClaimRange":     building(world.Meter, world.ReasonClaimed, world.Object{Kind: world.Sign, At: m(0, 0, -1)}, world.Object{Kind: world.Door, Locked: true}),
		"BuildsNeedRoom": building(true, world.ReasonBlocked, world.Object{Kind: world.Sign}, storage()),
		"MountGap":       building(world.Meter, world.ReasonBlocked, world.Object{Kind: world.Sign, Mount: truck, At: m(-2.251, 0, 0)}),
		"StorageRecheck": {time.Second, func(t *testing.T, c world.Config) {
			s := nearScene(t, c, storage()).watch(world.EventStorageClosed)
			s.answers(world.Allowed, alice, taking(chest))
			s.ok(s.Lock(chest))
			s.through(99).saw("50 storage_closed chest alice")
		}},
		"LockTries": {1, func(t *testing.T, c world.Config) {
			c.Rules.LockWindow = time.Hour
			s := nearScene(t, c, coded)
			s.answers(world.ReasonWrongCode, alice, withCode(taking(chest), "2"))
			s.at(50).answers(world.ReasonLockedOut, alice, withCode(taking(chest), "1"))
		}},
		"LockWindow": {time.Second, func(t *testing.T, c world.Config) {
			c.Rules.LockTries = 1
			s := nearScene(t, c, coded).add(world.Actor{ID: bob})
			s.answers(world.ReasonWrongCode, alice, withCode(taking(chest), "2"))
			s.at(51).answers(world.ReasonLockedOut, alice, withCode(taking(chest), "1"))
			s.answers(world.Allowed, bob, withCode(taking(chest), "1"))
		}},
		"GuestsByCode": {true, func(t *testing.T, c world.Config) {
			s := nearScene(t, c, coded)
			s.answers(world.Allowed, alice, withCode(taking(chest), "1"))
			assert.Equal(t, []world.PlayerID{5}, s.AppendGuests(nil, chest))
		}},
		"TimersWait": {true, func(t *testing.T, c world.Config) {
			s := newSceneWith(t, c, world.Object{ID: front, Kind: world.Slider, Locked: true, Open: true}).add(world.Actor{ID: zombie, Class: world.NPC})
			s.at(300).ok(s.Place(zombie, m(0, 0, 0.5)))
			s.through(400).saw("300 door_closed front by timer", "300 alerted front zombie")
		}},
		"VehiclesStop": {true, func(t *testing.T, c world.Config) {
			assert.InDelta(t, -500, int(van(t, c).moved(truck, m(0, 0, -50)).Z), 10)
		}},
	}
}

// van has a door at its back, half a metre from alice.
func van(t *testing.T, c world.Config) *scene {
	s := nearScene(t, c).add(world.Actor{ID: truck, Class: world.Vehicle})
	s.spawn(world.Object{ID: back, Kind: world.Door, Mount: truck, At: m(0, 0, -2), Size: m(2, 2.4, 0.2)})
	return s
}

func TestWhatHidesAChest(t *testing.T) {
	for name, c := range map[string]struct {
		between world.Object
		want    world.Reason
	}{
		"a wall":                  {screen(), world.ReasonOutOfSight},
		"a low counter":           {wall(m(0, 0, -1.5), m(20, 1, 0.5)), world.Allowed},
		"a post":                  {wall(m(0, 0, -0.5), m(0.2, 3, 0.2)), world.Allowed},
		"a floor laid over it":    {wall(m(0, 0.5, 0), m(5, 0.01, 5)), world.ReasonOutOfSight},
		"a wall that it leans on": {wall(m(0, 0, 0.35), m(5, 3, 0.2)), world.Allowed},
		"a closed door":           {world.Object{Kind: world.Door, At: m(0, 0, -1)}, world.ReasonOutOfSight},
		"an open door":            {world.Object{Kind: world.Door, At: m(0, 0, -1), Open: true}, world.Allowed},
		"another chest":           {world.Object{Kind: world.Storage, At: m(0, 0, -1), Size: m(5, 5, 1)}, world.Allowed},
	} {
		t.Run(name, func(t *testing.T) {
			s := hardenedScene(t, storage(), c.between)
			s.answers(c.want, alice, taking(chest))
			nearest, _ := s.NearestFor(alice)
			if c.between.Kind == world.Wall {
				assert.Equal(t, c.want == world.Allowed, nearest == chest)
			}
		})
	}
}

func TestSightComesRightAfterReach(t *testing.T) {
	s := hardenedScene(t, storage(), screen(), world.Object{ID: crate, Kind: world.Storage, At: m(0, 0, 2.001)})
	s.answers(world.ReasonTooFar, alice, taking(crate))
	s.answers(world.ReasonOutOfSight, alice, opening(chest))
}

func TestLinkedDoorsDoNotHideEachOther(t *testing.T) {
	inner, outer := world.Object{ID: front, Kind: world.Door}, world.Object{ID: back, Kind: world.Gate, At: m(0, 0, -1)}
	hardenedScene(t, inner, outer).answers(world.ReasonOutOfSight, alice, opening(front))
	outer.Link = front
	hardenedScene(t, inner, outer).answers(world.Allowed, alice, opening(front))
}

func TestATriggerNoticesWhenItsOccupantComesIntoSight(t *testing.T) {
	shutter := world.Object{ID: back, Kind: world.Gate, At: m(0, 0, -1)}
	s := hardenedScene(t, world.Object{ID: front, Kind: world.Slider}, shutter)
	s.ok(s.Place(alice, m(0, 0, -2)))
	s.at(10).ok(s.Open(back))
	s.at(100).ok(s.Close(back))
	s.through(200).saw("10 door_opened back by host", "10 door_opened front by trigger", "100 door_closed back by host", "138 door_closed front by timer")
}

func TestHardenedBuildRefusalsComeInOrder(t *testing.T) {
	theirs := world.Object{ID: front, Kind: world.Door, At: m(3, 0, 1), Locked: true}
	hiding := screen()
	hiding.ID = fence
	s := hardenedScene(t, theirs, hiding, storage()).add(world.Actor{ID: bob})
	door := world.Object{Kind: world.Door, Size: m(2.401, 2.4, 0.2)}
	s.builds(world.ReasonTooFar, world.Object{Kind: world.Door, At: m(0, 0, 5)})
	s.at(10).builds(world.ReasonOutOfSight, door)
	s.ok(s.Remove(fence))
	s.at(20).builds(world.ReasonTooBig, door)
	door.Size.X--
	s.at(30).builds(world.ReasonClaimed, door)
	s.ok(s.Unlock(front))
	s.at(40).builds(world.ReasonObstructed, door)
	s.ok(s.Remove(bob))
	s.at(50).builds(world.ReasonBlocked, door)
	s.ok(s.Remove(chest))
	s.at(60).builds(world.Allowed, door)
}

func TestTheNearestLockedDoorHoldsTheClaim(t *testing.T) {
	door := func(owner world.PlayerID, at world.Vec, yaw float64) world.Object {
		return world.Object{Kind: world.Door, At: at, Yaw: world.Degrees(yaw), Locked: true, Owner: owner}
	}
	for name, c := range map[string]struct {
		doors []world.Object
		want  world.Reason
	}{
		"3 m from box to box":  {[]world.Object{door(1, m(0, 0, 3.35), 0)}, world.ReasonClaimed},
		"a millimetre more":    {[]world.Object{door(1, m(0, 0, 3.351), 0)}, world.Allowed},
		"its edge turned near": {[]world.Object{door(1, m(0, 0, 3.85), 90)}, world.ReasonClaimed},
		"3 m overhead":         {[]world.Object{door(1, m(0, 3.5, 0), 30)}, world.ReasonClaimed},
		"up and along":         {[]world.Object{door(1, m(0, 3, 2.85), 0)}, world.Allowed},
		"my own is nearer":     {[]world.Object{door(1, m(0, 0, 3), 0), door(5, m(0, 0, 2.999), 0)}, world.Allowed},
		"my own is as near":    {[]world.Object{door(1, m(0, 0, 3), 0), door(5, m(0, 0, 3), 0)}, world.ReasonClaimed},
		"my own is farther":    {[]world.Object{door(5, m(0, 0, 3), 0), door(1, m(0, 0, 2), 0)}, world.ReasonClaimed},
	} {
		t.Run(name, func(t *testing.T) {
			s := hardenedScene(t, c.doors...)
			s.builds(c.want, world.Object{Kind: world.Sign})
			s.ok(s.SetCredentials(alice, world.Credentials{Admin: true}))
			s.at(10).builds(world.Allowed, world.Object{Kind: world.Sign, At: m(0.5, 0, 0)})
		})
	}
}

func TestAVehicleIsClaimedByItsPlayerOrItsGroup(t *testing.T) {
	for owners, want := range map[[2]int]world.Reason{
		{0, 0}: world.Allowed, {5, 0}: world.Allowed, {1, 7}: world.Allowed, {5, 1}: world.Allowed, {1, 0}: world.ReasonClaimed, {0, 1}: world.ReasonClaimed,
	} {
		s := hardenedScene(t).add(world.Actor{ID: truck, Class: world.Vehicle, Player: world.PlayerID(owners[0]), Group: world.GroupID(owners[1]), Yaw: world.Degrees(33)})
		s.builds(want, world.Object{Kind: world.Sign, Mount: truck, At: m(1.5, 0, 0)})
	}
}

func TestADoorFitsFlushBetweenTwoWallsAtEveryYaw(t *testing.T) {
	for _, rules := range []*world.Rules{world.DefaultRules(), world.HardenedRules()} {
		for degrees := range 360 {
			s, yaw := flushDoor(t, world.Config{Rules: rules}, float64(degrees)), world.Degrees(float64(degrees))
			s.builds(world.ReasonBlocked, world.Object{Kind: world.Door, Yaw: yaw, At: geom.Rotate(m(0.005, 0, 0), yaw)})
			s.at(10).builds(world.Allowed, world.Object{Kind: world.Door, Yaw: yaw})
		}
	}
}

func TestAHolderWhoCouldNoLongerOpenAStorageLetsGo(t *testing.T) {
	for name, change := range map[string]func(*scene) error{
		"revoked":  func(s *scene) error { return s.Revoke(chest, 5) },
		"walled":   func(s *scene) error { return errorOf(s.Load(screen())) },
		"released": func(s *scene) error { return s.Release(chest) },
		"disconnected": func(s *scene) error {
			client, _ := s.Connect(alice, world.Connection{})
			return s.Disconnect(client)
		},
		"disconnected with another opening on its way": func(s *scene) error {
			client, _ := s.Connect(alice, world.Connection{})
			return cmp.Or(s.Submit(alice, taking(chest)), s.Disconnect(client))
		},
		"given less reach": func(s *scene) error {
			return s.SetRules(withRules(func(r *world.Rules) { r.Reach = world.Meter }).Rules)
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := hardenedScene(t, world.Object{ID: chest, Kind: world.Storage, Locked: true})
			s.ok(s.Grant(chest, 5))
			s.answers(world.Allowed, alice, taking(chest))
			assert.Equal(t, alice, s.through(104).object(chest).Holder)
			s.ok(change(s))
			assert.Zero(t, s.through(104+25).object(chest).Holder)
		})
	}
}

func TestManyAccountsGetAHundredWrongCodesAnHourBetweenThem(t *testing.T) {
	const perHour = 3600
	door := world.Object{ID: front, Kind: world.Door, Locked: true, Owner: 5, Code: "right"}
	partner := door
	partner.ID, partner.At, partner.Link = back, m(1.2, 0, 0), front
	s := nearScene(t, world.Config{TickRate: 1, Rules: world.HardenedRules()}, door, partner).watch(world.EventLockJammed)
	for i := range world.ID(20) {
		s.add(world.Actor{ID: 100 + i, Player: 100 + world.PlayerID(i), At: m(0, 0, -2)})
	}
	var wrong []world.Tick
	for s.Tick() < 2*perHour+100 {
		guesser := world.ID(s.Tick() % 20)
		s.ok(s.Submit(100+guesser, withCode(opening(front+guesser%2), "wrong")))
		if denialIn(s.step(), 100+guesser) == world.ReasonWrongCode {
			wrong = append(wrong, s.Tick())
		}
		if s.Tick() == 200 {
			s.saw("100 lock_jammed back 119")
			s.ok(s.ChangeCode(front, "new"))
			s.answers(world.ReasonLockedOut, 105, withCode(opening(front), "new"))
			assert.Equal(t, world.Allowed, s.Can(alice, opening(front)))
		}
	}
	require.Greater(t, len(wrong), 200)
	for i := 100; i < len(wrong); i++ {
		require.Greater(t, wrong[i]-wrong[i-100], world.Tick(perHour))
	}
}

func TestWhoStopsAVehicle(t *testing.T) {
	for name, c := range map[string]struct {
		actor world.Actor
		stops bool
	}{
		"a player behind it": {world.Actor{At: m(1.3, 0, -9)}, true},
		"a player beside it": {world.Actor{At: m(1.41, 0, -9)}, false},
		"a passenger":        {world.Actor{At: m(0, 0, -1.4)}, false},
		"an npc":             {world.Actor{Class: world.NPC, At: m(0, 0, -9)}, false},
	} {
		s := van(t, world.Config{Rules: world.HardenedRules()}).add(c.actor)
		s.ok(s.Kill(alice))
		end := m(0, 0, -50)
		if name == "a passenger" {
			end.Z = -end.Z
		}
		assert.Equal(t, c.stops, s.moved(truck, end) != end, name)
	}
}

func TestAMountedDoorNeverEntersAPlayer(t *testing.T) {
	for degrees := 0.0; degrees < 360; degrees += 7 {
		s := van(t, world.Config{Rules: world.HardenedRules()})
		yaw := world.Degrees(degrees)
		s.spawn(world.Object{Kind: world.Wall, At: geom.Rotate(m(2, 0, -3), yaw), Yaw: yaw + world.Degrees(20), Size: m(0.2, 3, 4)})
		s.ok(s.Turn(truck, yaw), s.Place(alice, geom.Rotate(m(0.3, 0, -6), yaw)))
		for range 4 {
			s.moved(truck, geom.Rotate(m(0.5, 0, -20), yaw))
			door, player := s.object(back), s.actor(alice)
			body := geom.Body{At: player.At, Size: player.Size, Radius: player.Radius}
			require.False(t, body.Overlaps(geom.Upright(door.At, door.Yaw, door.Size)), fmt.Sprint(degrees))
			require.Negative(t, geom.Rotate(player.At.Sub(door.At), -yaw).Z, "it passed her at %v", degrees)
		}
	}
}

func TestOneHookRefusesAnyRequestBeforeItsCodeIsLookedAt(t *testing.T) {
	var asked []string
	s := hardenedScene(t, world.Object{ID: dummy, Kind: world.Mannequin, Locked: true, Code: "1"})
	s.SetHooks(world.Hooks{Allow: func(a world.Attempt) bool {
		if !a.DryRun {
			asked = append(asked, fmt.Sprint(a.Action, " ", nameOf(a.Actor), " ", nameOf(a.Target), " ", a.Kind))
		}
		return false
	}})
	for i, code := range []string{"1", "2", "2", "2", "2", "2"} {
		s.at(world.Tick(1+25*i)).answers(world.ReasonVetoed, alice, withCode(dressing(dummy), code))
	}
	s.builds(world.ReasonVetoed, world.Object{ID: board, Kind: world.Sign, At: m(1, 0, 0)})
	assert.Equal(t, []string{"dress alice dummy #0", "build alice board sign"}, asked[5:])
	assert.Empty(t, s.AppendGuests(nil, dummy))
	s.SetHooks(world.Hooks{})
	s.at(151).answers(world.Allowed, alice, withCode(dressing(dummy), "1"))
}
