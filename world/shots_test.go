package world_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/latchkey/latchkey/world"
)

// gallery has a switch at x = 5 and doors out of the line of fire.
func gallery(t *testing.T, config world.Config, panel world.Object) *scene {
	t.Helper()
	panel.ID, panel.Kind, panel.At = button, world.Switch, m(5, 1, 0)
	return newSceneWith(t, config, panel,
		world.Object{ID: front, Kind: world.Door, Locked: true}, world.Object{ID: back, Kind: world.Slider, At: m(-9, 0, 0)})
}

func (s *scene) shootButton(ticks ...world.Tick) {
	s.t.Helper()
	for _, tick := range ticks {
		s.at(tick).ok(s.Shoot(m(5, 1.2, -30), m(5, 1.2, 30)))
	}
}

func TestTheNearestSolidOrLiveSwitchStopsAShot(t *testing.T) {
	s := gallery(t, world.Config{}, world.Object{}).add(world.Actor{ID: alice, At: m(5, 0, -5)})
	s.spawn(world.Object{ID: board, Kind: world.Sign, At: m(5, 1, -3)})
	s.spawn(world.Object{ID: fence, Kind: world.Wall, At: m(5, 0, 3), Size: m(2, 3, 0.2)})
	s.Step()
	s.ok(s.Shoot(m(5, 1.2, 30), m(5, 1.2, -30)), s.Shoot(m(5, 1.2, -30), m(5, 1.2, -0.251)), s.Shoot(m(5, 1.2, -30), m(5, 1.2, 30)))
	assert.Equal(t, []world.Event{
		{Tick: 2, Kind: world.EventShotStopped, Target: fence, At: m(5, 1.2, 3.1)},
		{Tick: 2, Kind: world.EventShotStopped, Target: button, At: m(5, 1.2, -0.25)},
		{Tick: 2, Kind: world.EventSwitchShot, Target: button},
	}, s.step())
}

func TestASwitchSetFlushInAWallCanBeHit(t *testing.T) {
	s := gallery(t, world.Config{}, world.Object{})
	s.spawn(world.Object{ID: fence, Kind: world.Wall, At: m(5, 0, 0), Size: m(2, 3, 0.5)})
	s.shootButton(1)
	s.through(1).saw("1 spawned fence", "1 shot_stopped button", "1 switch_shot button")
}

func TestASwitchOpensItsTargetsLockOrNoLockAndThenLetsShotsBy(t *testing.T) {
	s := gallery(t, world.Config{}, world.Object{Targets: []world.ID{front, back}})
	s.shootButton(1, 100, 300)
	s.through(300).saw(
		"1 shot_stopped button", "1 switch_shot button", "1 door_opened front by switch", "1 door_opened back by switch",
		"251 door_closed back by timer",
		"300 shot_stopped button", "300 switch_shot button", "300 door_opened back by switch",
	)
}

func TestASwitchThatIsLiveWhileOpenClosesNothingAndRestartsNoTimer(t *testing.T) {
	s := gallery(t, world.Config{}, world.Object{Targets: []world.ID{back}, LiveWhileOpen: true})
	s.watch(world.EventSwitchShot, world.EventDoorClosed).shootButton(1, 100)
	s.through(500).saw("1 switch_shot button", "100 switch_shot button", "251 door_closed back by timer")
}

func TestHitsWithinAQuarterSecondOfTheLastThatCountedOnlyStopTheShot(t *testing.T) {
	s := gallery(t, world.Config{}, world.Object{Targets: []world.ID{front}})
	s.shootButton(1)
	s.at(2).ok(s.Close(front))
	s.shootButton(13, 14)
	s.through(14).saw(
		"1 shot_stopped button", "1 switch_shot button", "1 door_opened front by switch", "2 door_closed front by host",
		"13 shot_stopped button", "14 shot_stopped button", "14 switch_shot button", "14 door_opened front by switch",
	)

	s = gallery(t, world.Config{}, world.Object{Retrigger: world.Instant}).watch(world.EventSwitchShot)
	s.shootButton(1, 1)
	s.through(1).saw("1 switch_shot button", "1 switch_shot button")
}

func TestASwitchOpensNothingIfSignalOnlyOrBolted(t *testing.T) {
	s := gallery(t, world.Config{}, world.Object{Targets: []world.ID{front}, SignalOnly: true})
	s.shootButton(1)
	s.through(1).saw("1 shot_stopped button", "1 switch_shot button")

	s = gallery(t, world.Config{}, world.Object{Targets: []world.ID{front, back}})
	s.ok(s.Bolt(front, false))
	s.shootButton(1)
	s.through(1).saw("1 bolted front", "1 shot_stopped button", "1 switch_shot button", "1 door_opened back by switch")
}

func TestShotsPassADisarmedSwitch(t *testing.T) {
	s := gallery(t, world.Config{}, world.Object{Disarmed: true})
	s.shootButton(1, 20)
	s.ok(s.Arm(button))
	s.shootButton(40)
	s.ok(s.Disarm(button))
	s.through(40).saw("20 shot_stopped button", "20 switch_shot button")
}

func TestASwitchWhoseTargetsAreGoneHasNone(t *testing.T) {
	s := gallery(t, world.Config{}, world.Object{Targets: []world.ID{front}})
	s.ok(s.Remove(front))
	s.shootButton(1)
	s.through(1).saw("1 removed front", "1 shot_stopped button", "1 switch_shot button")
}

func TestActorsAndCastsGoThroughSwitches(t *testing.T) {
	s := gallery(t, world.Config{}, world.Object{}).add(world.Actor{ID: alice, At: m(5, 0, -5)})
	assert.Equal(t, m(5, 0, 5), s.moved(alice, m(5, 0, 5)))
	hit, err := s.Cast(m(5, 1.2, -30), m(5, 1.2, 30))
	s.ok(err)
	assert.Equal(t, world.Hit{At: m(5, 1.2, 30)}, hit)
}

func TestATargetMustBeADoor(t *testing.T) {
	s := gallery(t, world.Config{}, world.Object{})
	s.rejectsObject("target 15 names no object", world.Object{Kind: world.Switch, Targets: []world.ID{front, nobody}})
	s.rejectsObject("is a switch, not a door", world.Object{Kind: world.Switch, Targets: []world.ID{button}})
}

func TestA2DGameLeavesYAtZeroInShotsAndQueries(t *testing.T) {
	s := newScene(t, world.Object{ID: fence, Kind: world.Wall, Size: m(2, 3, 1)})
	for y, walls := range map[float64]int{-0.001: 0, 0: 1, 2.999: 1, 3: 0} {
		from, to := m(0, y, -5), m(0, y, 5)
		hit, err := s.Cast(from, to)
		s.ok(err, s.Shoot(from, to))
		assert.Equal(t, walls == 1, hit.Object == fence, y)
		assert.Len(t, s.step(), walls, y)
		solids, err := s.AppendSolids(nil, m(-5, y, -5), m(5, y, 5))
		s.ok(err)
		assert.Len(t, solids, walls, y)
	}
}
