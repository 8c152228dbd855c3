package world_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/world"
)

// uncached is a world's geometry worked out afresh. As a broad phase it leaves nothing out.
type uncached struct {
	solids   []geom.Solid
	triggers []geom.Box
}

func uncachedOf(s *scene) (u uncached) {
	fresh := store.New(s.internals().Rules, store.Client)
	for _, id := range s.AppendObjects(nil) {
		o, _ := s.internals().Object(id)
		record := o.Record()
		fresh.Insert(&record)
		if record.Automatic {
			u.triggers = append(u.triggers, record.Shape().Trigger(record.Trigger.Size))
		}
	}
	for _, id := range s.AppendObjects(nil) {
		o, _ := fresh.Object(id)
		u.solids = o.AppendSolids(u.solids)
	}
	return u
}

func (u uncached) SolidsAlong(geom.Body, world.Vec) []geom.Solid { return u.solids }

func (u uncached) crossesATrigger(before geom.Body, to world.Vec) bool {
	after := before
	after.At = to
	return slices.ContainsFunc(u.triggers, func(box geom.Box) bool { return before.Overlaps(box) != after.Overlaps(box) })
}

// yard is a patch of a world in which things keep changing around a few walkers.
type yard struct {
	*scene
	*rand.Rand
	centre  world.Vec
	walkers []world.ID
}

func (y *yard) near(at world.Vec, reach world.Length) world.Vec {
	scatter := func(v world.Length) world.Length {
		return max(-world.MaxCoordinate, min(world.MaxCoordinate, v-reach+world.Length(y.Int32N(2*int32(reach)+1))))
	}
	return world.Vec{X: scatter(at.X), Y: at.Y, Z: scatter(at.Z)}
}

func (y *yard) yaw() world.Angle {
	return world.Angle(y.IntN(4))*world.QuarterTurn + world.Angle(y.IntN(2)*y.IntN(int(world.QuarterTurn)))
}

func (y *yard) spawnBeside(at world.Vec) {
	kinds := []world.Kind{world.Door, world.Gate, world.Hatch, world.Shutter, world.Slider, world.Slider, world.Wall}
	object := world.Object{Kind: kinds[y.IntN(len(kinds))], At: y.near(at, 4*world.Meter), Yaw: y.yaw()}
	if object.Kind == world.Wall {
		object.Size = []world.Vec{m(3, 2, 0.2), m(90, 2, 0.2), m(9, 0.1, 9)}[y.IntN(3)]
		object.At.Y += world.Length(y.IntN(2)) * 2400
	}
	if y.IntN(4) == 0 {
		object.Mount, object.At = truck, y.near(world.Vec{}, 2*world.Meter)
	}
	y.spawn(object)
}

// disturb makes one change near a walker, at once or in the coming tick.
func (y *yard) disturb() {
	at, objects := y.actor(y.walkers[y.IntN(len(y.walkers))]).At, y.AppendObjects(nil)
	if len(objects) < 8 {
		y.spawnBeside(at)
		return
	}
	switch o := y.object(objects[y.IntN(len(objects))]); y.IntN(8) {
	case 0:
		y.ok(y.Remove(o.ID))
	case 1:
		y.ok(y.Place(truck, y.near(at, 4*world.Meter)), y.Turn(truck, y.yaw()))
	case 2:
		y.ok(y.Move(truck, y.near(y.actor(truck).At, world.Meter)))
	case 3:
		y.ok(y.Place(y.walkers[0], y.near(y.centre, 8*world.Meter)))
	default:
		if o.Kind.IsDoor() {
			y.ok(y.Bolt(o.ID, !o.Open), y.Unbolt(o.ID))
		}
	}
}

// walk tries one move by the shortcut, or else queues it, and reports whether the shortcut took it.
func (y *yard) walk(id world.ID, truth uncached) bool {
	a, _ := y.internals().Actor(id)
	before := a.Shape()
	to := y.near(before.At, []world.Length{2, 50, 300, 2000, 18000}[y.IntN(5)])
	if y.IntN(8) == 0 {
		to = y.near(y.centre, 6*world.Meter)
		to.Y += world.Length(y.IntN(2)) * 4 * world.Meter
	}
	if y.IntN(8) == 0 {
		to.Y = max(y.centre.Y, to.Y+world.Length(y.IntN(601))-400)
	}
	want := geom.Slide(before, to, truth)
	if near := a.TryMove(to); near != nil {
		require.Equal(y.t, want, y.internals().Query.SlideNear(near, before, to), "tick %d: from %+v to %v", y.Tick(), before, to)
		if near.Covers(want) && truth.crossesATrigger(before, want) {
			require.NotEmpty(y.t, near.Triggers, "tick %d: from %+v to %v", y.Tick(), before, to)
		}
		y.ok(y.Move(id, to))
		return false
	}
	require.Equal(y.t, want, a.Body().At, "tick %d: from %+v to %v", y.Tick(), before, to)
	require.False(y.t, truth.crossesATrigger(before, to), "tick %d: from %+v to %v", y.Tick(), before, to)
	return true
}

// look compares sight among a walker's kept solids with sight from a body that keeps none, and counts the verdicts of the first.
func (y *yard) look(id world.ID, verdicts map[bool]int) {
	a, _ := y.internals().Actor(id)
	stranger := *a.Body()
	for _, target := range y.AppendObjects(nil) {
		o, _ := y.internals().Object(target)
		if !a.Knows(geom.Cube(o.Placement().At, 0)) {
			continue
		}
		sees := y.internals().Query.Sees(a.Body(), o)
		require.Equal(y.t, y.internals().Query.Sees(&stranger, o), sees, "tick %d: from %+v to %d", y.Tick(), stranger, target)
		verdicts[sees]++
	}
}

func TestTheShortcutsOfMovesAndSightAgreeWithTheFullWay(t *testing.T) {
	const edge, ticks = world.MaxCoordinate, 1500
	for seed, centre := range []world.Vec{{}, m(16.384, 0, -16.384), {X: edge, Z: -edge}, {X: -edge, Y: -edge, Z: edge}} {
		y := yard{scene: newScene(t), Rand: rand.New(rand.NewPCG(uint64(seed), 0)), centre: centre}
		y.add(world.Actor{ID: truck, Class: world.Vehicle, At: centre})
		for _, radius := range []world.Length{0, 0, 1, 1500, world.MaxSize / 2} {
			id, err := y.AddActor(world.Actor{At: centre, Radius: radius})
			y.ok(err)
			y.walkers = append(y.walkers, id)
		}
		shortcuts, verdicts := 0, map[bool]int{}
		for range ticks {
			y.disturb()
			truth := uncachedOf(y.scene)
			for _, id := range y.walkers {
				if y.walk(id, truth) {
					shortcuts++
				}
				y.look(id, verdicts)
			}
			y.step()
		}
		moves := ticks * len(y.walkers)
		assert.True(t, shortcuts > moves/10 && shortcuts < moves*9/10, "%d of %d moves took the shortcut", shortcuts, moves)
		assert.Greater(t, min(verdicts[true], verdicts[false]), 100)
	}
}
