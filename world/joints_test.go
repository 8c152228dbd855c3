package world_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
)

// turnedPlan is a plan that is turned by a yaw in degrees, and only then rounded.
type turnedPlan float64

func (b turnedPlan) point(x, y, z float64) world.Vec {
	sin, cos := math.Sincos(float64(b) * math.Pi / 180)
	return m(x*cos+z*sin, y, z*cos-x*sin)
}

func (b turnedPlan) wall(x, y, z, width, height, depth float64) world.Object {
	return world.Object{Kind: world.Wall, At: b.point(x, y, z), Yaw: world.Degrees(float64(b)), Size: m(width, height, depth)}
}

func (b turnedPlan) door(kind world.Kind) world.Object {
	return world.Object{ID: front, Kind: kind, Yaw: world.Degrees(float64(b))}
}

func (s *scene) partHit(from, to world.Vec) world.Part {
	hit, err := s.Cast(from, to)
	s.ok(err)
	return hit.Part
}

func TestOnlyTheOldRulesLetShotsThroughJoints(t *testing.T) {
	for _, sealed := range []bool{true, false} {
		leaks := 0
		for yaw := turnedPlan(0); yaw < 360; yaw++ {
			s := newSceneWith(t, withRules(func(r *world.Rules) { r.SealJoints = sealed }),
				yaw.wall(-2, 0, 0, 4, 3, 0.2), yaw.wall(2, 0, 0, 4, 3, 0.2), yaw.wall(20.5, 0, -0.5, 1, 3, 1), yaw.wall(19.5, 0, 0.5, 1, 3, 1))
			s.ok(s.Shoot(yaw.point(0, 1, -3), yaw.point(0, 1, 3)), s.Shoot(yaw.point(18.5, 1, -1.5), yaw.point(21.5, 1, 1.5)))
			leaks += 2 - len(s.step())
		}
		assert.Equal(t, sealed, leaks == 0, "%d leaks", leaks)
	}
}

func TestABarrierDoesNotComeOutOfAThinWallOrFloor(t *testing.T) {
	for yaw := turnedPlan(0); yaw < 360; yaw += 22.5 {
		slanted := yaw.wall(0.67, 0, 0, 0.1, 3, 6)
		slanted.Yaw += world.Degrees(30)
		hatch := yaw.wall(0, 2.4, 0, 1.2, 0.1, 1.2)
		hatch.Kind = world.Hatch
		turned := yaw.wall(0, 3, 0, 9, 0.1, 9)
		turned.Yaw += world.Degrees(20)
		for name, c := range map[string]struct {
			kind     world.Kind
			walls    []world.Object
			from, to world.Vec
		}{
			"a floor on it":     {world.Door, []world.Object{yaw.wall(0, 2.4, 0, 9, 0.1, 9)}, yaw.point(0, 2.5, -2), yaw.point(0, 2.5, 2)},
			"a hatch on it":     {world.Door, []world.Object{hatch}, yaw.point(0, 2.5, -2), yaw.point(0, 2.5, 2)},
			"a turned floor":    {world.Gate, []world.Object{turned}, yaw.point(1, 3.1, -2), yaw.point(1, 3.1, 2)},
			"a floor around it": {world.Door, []world.Object{yaw.wall(0, 2.3, 0, 9, 0.1, 9)}, yaw.point(0, 2.4, -2), yaw.point(0, 2.4, 2)},
			"four tiles": {world.Slider, []world.Object{
				yaw.wall(-2, 2.4, -2, 4, 0.1, 4), yaw.wall(2, 2.4, -2, 4, 0.1, 4), yaw.wall(-2, 2.4, 2, 4, 0.1, 4), yaw.wall(2, 2.4, 2, 4, 0.05, 4),
			}, yaw.point(0, 2.5, -2), yaw.point(0, 2.5, 2)},
			"a floor on half of it": {world.Door, []world.Object{yaw.wall(2, 2.4, 0, 4, 0.1, 9)}, yaw.point(0.5, 2.5, -2), yaw.point(0.5, 2.5, 2)},
			"a floor under it":      {world.Door, []world.Object{yaw.wall(0, -0.1, 0, 9, 0.1, 9)}, yaw.point(0, -2.1, -2), yaw.point(0, -2.1, 2)},
			"a side wall":           {world.Door, []world.Object{yaw.wall(-0.65, 0, 0, 0.1, 3, 9)}, yaw.point(-1.104, 0, -2), yaw.point(-1.104, 0, 2)},
			"a slanting side wall":  {world.Door, []world.Object{slanted}, yaw.point(0.194, 0, -1.732), yaw.point(2.194, 0, 1.732)},
			"a wall beside a hatch": {world.Hatch, []world.Object{yaw.wall(0, 0, 0.65, 9, 3, 0.1)}, yaw.point(-2, 0, 1.104), yaw.point(2, 0, 1.104)},
		} {
			for _, trimmed := range []bool{true, false} {
				s := newSceneWith(t, withRules(func(r *world.Rules) { r.TrimBarriers = trimmed }), append(c.walls, yaw.door(c.kind))...)
				s.add(world.Actor{ID: alice, At: c.from})
				require.Equal(t, trimmed, s.moved(alice, c.to) == c.to, "%s at %v°", name, yaw)
			}
		}
	}
}

func TestATrimmedBarrierStillSealsGaps(t *testing.T) {
	for yaw := turnedPlan(0); yaw < 360; yaw += 22.5 {
		for name, c := range map[string]struct {
			wall world.Object
			x, y float64
		}{
			"under a floor":         {yaw.wall(0, 2.45, 0, 9, 0.05, 9), 0, 2.44},
			"at the side, under it": {yaw.wall(0, 2.4, 0, 9, 0.1, 9), 0.72, 2.39},
			"before a side wall":    {yaw.wall(0.68, 0, 0, 0.04, 3, 9), 0.65, 1},
			"above a low fence":     {yaw.wall(0.61, 0, 0, 0.02, 1, 9), 0.72, 1.1},
			"beside a plank":        {yaw.wall(0, 2.4, 0, 0.2, 0.02, 9), 0.15, 2.52},
		} {
			s := newScene(t, yaw.door(world.Door), c.wall)
			require.Equal(t, world.PartBarrier, s.partHit(yaw.point(c.x, c.y, -1), yaw.point(c.x, c.y, 1)), "%s at %v°", name, yaw)
		}
	}
}

func TestABarrierFollowsTheFloorsThatComeAndGo(t *testing.T) {
	s := newScene(t, world.Object{ID: front, Kind: world.Door}).add(world.Actor{ID: alice})
	walks := func() bool {
		s.ok(s.Place(alice, m(0, 2.5, -0.6)))
		return s.moved(alice, m(0, 2.5, 0.6)) == m(0, 2.5, 0.6)
	}
	assert.False(t, walks())
	s.spawn(world.Object{ID: fence, Kind: world.Wall, At: m(0, 2.4, 0), Size: m(9, 0.1, 9)})
	assert.True(t, walks())
	s.ok(s.Remove(fence))
	assert.False(t, walks())
}

func TestThickWallsLeaveABarrierWhole(t *testing.T) {
	var yaw turnedPlan
	s := newScene(t, yaw.door(world.Door), yaw.wall(-2.6, 0, 0, 4, 2.4, 0.2), yaw.wall(0, 2.4, 0, 9, 0.125, 9))
	solids, err := s.AppendSolids(nil, m(-1, 0, -1), m(1, 3, 1))
	s.ok(err)
	solids = slices.DeleteFunc(solids, func(s world.Solid) bool { return s.Part != world.PartBarrier })
	assert.Equal(t, []world.Solid{{Object: front, Part: world.PartBarrier, At: m(0, -0.125, 0), Size: m(1.45, 2.65, 0.1)}}, solids)
}
