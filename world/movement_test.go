package world_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/latchkey/latchkey/world"
)

func walled(t *testing.T, at world.Vec) *scene {
	t.Helper()
	return newScene(t, world.Object{ID: fence, Kind: world.Wall, Size: m(20, 3, 0.2)}).add(world.Actor{ID: alice, At: at})
}

func TestAMoveStopsWithinACentimetreAndSlides(t *testing.T) {
	for _, z := range []float64{-0.499, 3, 1e6} {
		at := walled(t, m(0, 0, -3)).moved(alice, m(4, 0, z))
		assert.InDelta(t, -505, int(at.Z), 5, z)
		assert.InDelta(t, 4000, int(at.X), 10, z)
	}
	assert.Equal(t, m(9, 0, -0.5), walled(t, m(-9, 0, -0.5)).moved(alice, m(9, 0, -0.5)), "touching is not overlapping")
	assert.Equal(t, m(0, 3, 3), walled(t, m(0, 3, -3)).moved(alice, m(0, 3, 3)), "over the top")
}

func TestPlaceGoesThroughAnythingAndActorsThroughEachOther(t *testing.T) {
	s := walled(t, m(0, 0, -3)).add(world.Actor{ID: truck, Class: world.Vehicle, At: m(0, 0, 9)})
	s.ok(s.Place(alice, m(0, 0, 3)))
	assert.Equal(t, m(0, 0, 20), s.moved(alice, m(0, 0, 20)))
	assert.InDelta(t, 2105, int(s.moved(truck, m(0, 0, -9)).Z), 5)
}

func TestTheBarrierSealsTheGapBesideADoor(t *testing.T) {
	for x, through := range map[float64]bool{0.734: false, 0.735: true} {
		s := newScene(t, world.Object{Kind: world.Door}).add(world.Actor{ID: alice, Radius: 10, At: m(x, 0, -3)})
		hit, err := s.CanMove(alice, m(x, 0, 3))
		s.ok(err)
		assert.Equal(t, through, hit.Part != world.PartBarrier, x)
	}
}

func TestWhoeverASolidCameOnAroundLeavesOnItsOwnSide(t *testing.T) {
	for name, c := range map[string]struct {
		solid        world.Object
		at, own, far world.Vec
	}{
		"before a door":   {world.Object{Kind: world.Door}, m(0, 0, -0.001), m(0, 0, -3), m(0, 0, 3)},
		"behind a door":   {world.Object{Kind: world.Door}, m(0, 0, 0.001), m(0, 0, 3), m(0, 0, -3)},
		"a tie":           {world.Object{Kind: world.Door}, m(0, 0, 0), m(0, 0, -3), m(0, 0, 3)},
		"a turned tie":    {world.Object{Kind: world.Door, Yaw: world.QuarterTurn}, m(0, 0, 0), m(-3, 0, 0), m(3, 0, 0)},
		"a door's edge":   {world.Object{Kind: world.Door}, m(0.95, 0, 0.01), m(0.95, 0, 3), m(0.95, 0, -3)},
		"an open leaf":    {world.Object{Kind: world.Door, Open: true}, m(-0.4, 0, 1), m(3, 0, 1), m(-3, 0, 1)},
		"a lifted leaf":   {world.Object{Kind: world.Gate, Open: true}, m(0, 3, 0.1), m(0, 3, 3), m(0, 3, -3)},
		"under a hatch":   {world.Object{Kind: world.Hatch}, m(0, -1.5, 0), m(0, -5, 0), m(0, 5, 0)},
		"a standing leaf": {world.Object{Kind: world.Hatch, Open: true}, m(0, 0, -0.4), m(0, 0, 3), m(0, 0, -3)},
		"a wall's end":    {world.Object{Kind: world.Wall, Size: m(9, 3, 2)}, m(4.5, 0, 0), m(9, 0, 0), m(-9, 0, 0)},
	} {
		s := newScene(t).add(world.Actor{ID: alice, At: c.at})
		s.spawn(c.solid)
		assert.Equal(t, c.at, s.moved(alice, c.far), name)
		assert.Equal(t, c.own, s.moved(alice, c.own), name)
	}
}

func TestAMoveMeetsWhatAppearedOrArrivedSinceTheLast(t *testing.T) {
	s := newScene(t).add(world.Actor{ID: alice}, world.Actor{ID: truck, Class: world.Vehicle, At: m(50, 0, 0)})
	s.moved(alice, m(0, 0, 0.1))
	s.spawn(world.Object{ID: fence, Kind: world.Wall, At: m(0, 0, 1), Size: m(9, 3, 0.2)})
	assert.InDelta(t, 495, int(s.moved(alice, m(0, 0, 1.5)).Z), 5)
	s.ok(s.Remove(fence))
	s.spawn(world.Object{ID: front, Kind: world.Gate, At: m(0, 0, 2), Mount: truck})
	assert.Equal(t, m(0, 0, 1), s.moved(alice, m(0, 0, 1)))
	s.ok(s.Place(truck, m(0, 0, 0)))
	assert.InDelta(t, 1495, int(s.moved(alice, m(0, 0, 2.4)).Z), 5)
}

func TestCanMoveNamesTheFirstSolidAndMovesNobody(t *testing.T) {
	s := walled(t, m(0, 0, -9))
	s.spawn(world.Object{ID: board, Kind: world.Wall, At: m(0, 0, -4), Size: m(1, 1, 1)})
	hit, err := s.CanMove(alice, m(0, 0, 9))
	s.ok(err)
	assert.Equal(t, []any{board, world.PartWall}, []any{hit.Object, hit.Part})
	assert.InDelta(t, -4905, int(hit.At.Z), 5)

	hit, err = s.CanMove(alice, m(0, 0, -4.9))
	s.ok(err)
	assert.Equal(t, world.Hit{At: m(0, 0, -4.9)}, hit)
	assert.Equal(t, m(0, 0, -9), s.through(1).actor(alice).At)
}

func TestAppendSolidsTakesWhatOverlapsTheBox(t *testing.T) {
	s := walled(t, outside())
	for z, count := range map[float64]int{0.1: 1, 0.099: 2} {
		solids, err := s.AppendSolids(make([]world.Solid, 1), m(1, 1, 5), m(0, 0, z))
		s.ok(err)
		assert.Len(t, solids, count)
	}
}

func TestNearestFindsWhatCanBeUsed(t *testing.T) {
	s := newScene(t,
		world.Object{ID: fence, Kind: world.Wall, Size: m(1, 1, 1)}, world.Object{ID: button, Kind: world.Switch},
		world.Object{ID: chest, Kind: world.Storage, At: m(-3, 0, 0)}, world.Object{ID: board, Kind: world.Sign, At: m(3, 0, 0)},
		world.Object{ID: front, Kind: world.Door, At: m(0, 3.001, 0)},
	)
	for within, want := range map[world.Length]world.ID{-1: 0, 2999: 0, 3000: board, math.MaxInt32: board} {
		id, found := s.Nearest(m(0, 0, 0), within)
		assert.Equal(t, []any{want, want != 0}, []any{id, found}, within)
	}
}
