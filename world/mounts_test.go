package world_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/latchkey/latchkey/world"
)

// riding mounts an object 1 m ahead of the centre of a truck, well inside its box.
func riding(t *testing.T, object world.Object) *scene {
	t.Helper()
	s := newScene(t).add(world.Actor{ID: truck, Class: world.Vehicle, Size: m(3, 3, 6)}, world.Actor{ID: alice, At: outside()})
	object.ID, object.Mount, object.At = front, truck, m(0, 0, 1)
	s.ok(errorOf(s.Load(object)))
	return s
}

func TestAMountedDoorTravelsAndTurnsWithItsVehicle(t *testing.T) {
	s := riding(t, world.Object{Kind: world.Door, Yaw: 3 * world.QuarterTurn})
	s.ok(s.Move(truck, m(100, 2, 0)), s.Turn(truck, world.Degrees(90)))
	state := s.through(1).object(front)
	assert.Equal(t, m(101, 2, 0), state.At)
	assert.Zero(t, state.Yaw)
	assert.Equal(t, m(0, 0, 1), state.Mount.At)
	assert.Empty(t, s.solids(), "nothing stays behind")
	hit, err := s.Cast(m(101, 3, -5), m(101, 3, 5))
	s.ok(err)
	assert.Equal(t, world.Hit{Object: front, Part: world.PartLeaf, At: m(101, 3, -0.1)}, hit)
	s.answers(world.ReasonTooFar, alice, opening(front))
}

func TestAMountedDoorHasNoBarrierAndIgnoresVehicles(t *testing.T) {
	s := riding(t, world.Object{Kind: world.Door}).watchAll().add(world.Actor{ID: bob, Class: world.Vehicle, At: m(0, 0, -9)})
	assert.False(t, s.object(front).Barrier)
	assert.Equal(t, m(0, 0, 2), s.moved(bob, m(0, 0, 2)))
	s.answers(world.Allowed, alice, opening(front))
	s.through(50).saw("2 door_opened front alice by request", "2 noise front", "2 colliders_off front", "27 colliders_on front")
}

func TestLeaningOnAMountedDoorObstructsItsOpening(t *testing.T) {
	s := riding(t, world.Object{Kind: world.Door}).add(world.Actor{ID: bob, At: m(0, 0, 0.501)})
	s.answers(world.ReasonObstructed, alice, opening(front))
}

func TestAClosedMountedDoorwayIsSolidWhileItsLeavesAreOff(t *testing.T) {
	s := riding(t, world.Object{Kind: world.Door, Open: true}).add(world.Actor{ID: bob, At: m(0, 0, 1.3)})
	s.ok(s.Close(front))
	assert.Equal(t, []world.Solid{{Object: front, Part: world.PartDoorway, At: m(0, 0, 1), Size: m(1.2, 2.4, 0.2)}}, s.through(100).solids())
	assert.InDelta(t, 495, int(s.moved(alice, m(0, 0, 9)).Z), 5)
	s.ok(s.Open(front))
	assert.Empty(t, s.solids())
}

func TestAVehicleCarriesATriggerOverSomeone(t *testing.T) {
	s := riding(t, world.Object{Kind: world.Slider})
	s.at(10).ok(s.Place(truck, m(0, 0, -8.5)))
	s.at(20).ok(s.Turn(truck, world.QuarterTurn), s.Place(truck, m(0, 0, -7)))
	s.through(100).saw("10 door_opened front by trigger", "58 door_closed front by timer")
}

func TestWhatIsMountedGoesWithItsVehicle(t *testing.T) {
	s := riding(t, world.Object{Kind: world.Storage})
	s.spawn(world.Object{ID: back, Kind: world.Slider, Mount: truck})
	s.spawn(world.Object{ID: side, Kind: world.Slider, Mount: truck, Link: back})
	s.answers(world.Allowed, alice, taking(front))
	s.ok(s.Move(truck, m(5, 0, 0)), s.Remove(truck))
	s.through(2).saw(
		"1 spawned back", "1 spawned side", "1 storage_opened front alice",
		"2 storage_closed front alice", "2 removed front", "2 removed back", "2 removed side", "2 removed truck",
	)
	assert.Empty(t, s.AppendObjects(nil))
}

func TestMountedStorageStaysOpenOnlyForAPassenger(t *testing.T) {
	s := riding(t, world.Object{Kind: world.Storage})
	s.answers(world.Allowed, alice, taking(front))
	s.ok(s.Place(truck, m(100, 0, 0)), s.Place(alice, m(100, 0, 0)))
	s.at(3).ok(s.Place(truck, m(200, 0, 0)))
	s.through(3).saw("1 storage_opened front alice", "3 storage_closed front alice")
}

func TestAMountMustBeAVehicle(t *testing.T) {
	s := riding(t, world.Object{Kind: world.Door})
	for _, mount := range []world.ID{alice, front, nobody} {
		s.rejectsObject("is not a vehicle", world.Object{Kind: world.Door, Mount: mount})
	}
}

func TestAVehicleCarriesWhatIsMountedFarFromIt(t *testing.T) {
	s := newScene(t).add(world.Actor{ID: truck, Class: world.Vehicle})
	s.spawn(world.Object{ID: front, Kind: world.Door, Mount: truck, At: m(50, 0, 0)})
	for _, z := range []float64{0.1, 0.2, 0.3} {
		s.moved(truck, m(0, 0, z))
		assert.Equal(t, m(50, 0, z), s.object(front).At)
	}
	s.rejectsObject("within 16 m", world.Object{Kind: world.Door, Mount: truck, At: m(66.001, 0, 0), Link: front})
}

func TestAShotMeetsAMountedDoorWhereTheTicksMovesLeftIt(t *testing.T) {
	s := riding(t, world.Object{Kind: world.Door})
	s.ok(s.Shoot(m(50, 1, -9), m(50, 1, 9)), s.Move(truck, m(50, 0, 0)))
	s.through(1).saw("1 shot_stopped front")
}
