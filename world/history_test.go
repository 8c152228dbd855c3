package world_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
)

func ExampleWorld_CastAt() {
	w := must(world.New(world.Config{}))
	succeed(w.KeepHistory(world.MaxHistory))
	door := must(w.Spawn(world.Object{Kind: world.Door, Open: true}))
	w.Step()
	sawItOpen := w.Tick()
	succeed(w.Close(door))
	w.Step()

	from, to := world.Meters(0, 1, -5), world.Meters(0, 1, 5)
	fmt.Println("now:", must(w.Cast(from, to)).Object == door)
	fmt.Println("then:", must(w.CastAt(sawItOpen, from, to)).Object == door)
	// Output:
	// now: true
	// then: false
}

func TestACastIntoThePastHitsWhatACastThenDid(t *testing.T) {
	w, random := must(world.New(world.Config{})), rand.New(rand.NewPCG(5, 6))
	anywhere := func(y float64) world.Vec { return world.Meters(random.Float64()*20, y, random.Float64()*20) }
	truck := must(w.AddActor(world.Actor{Class: world.Vehicle}))
	build := func() {
		o := world.Object{Kind: world.Kind(1 + random.IntN(6)), At: anywhere(0), Yaw: world.Angle(random.IntN(1 << 16)), Open: random.IntN(2) == 0}
		if o.Kind == world.Wall {
			o.Size, o.Open = world.Meters(3, 3, 0.3), false
		}
		if random.IntN(5) == 0 {
			o.Mount, o.At = truck, world.Meters(random.Float64()*4, 0, random.Float64()*4)
		}
		must(w.Spawn(o))
	}
	for range 40 {
		build()
	}
	w.Step()
	succeed(w.KeepHistory(time.Second))
	var segments [30][2]world.Vec
	for i := range segments {
		segments[i] = [2]world.Vec{anywhere(1), anywhere(0.5)}
	}

	then, differed := map[world.Tick][]world.Hit{}, 0
	for range 300 {
		for _, s := range segments {
			then[w.Tick()] = append(then[w.Tick()], must(w.Cast(s[0], s[1])))
		}
		ids := w.AppendObjects(nil)
		_ = []func(world.ID) error{w.Open, w.Close, w.Open, w.Close, w.Remove, func(world.ID) error { build(); return nil }}[random.IntN(6)](ids[random.IntN(len(ids))])
		if random.IntN(4) == 0 {
			succeed(w.Place(truck, anywhere(0)))
			succeed(w.Turn(truck, world.Angle(random.IntN(1<<16))))
		}
		for _, back := range []world.Tick{0, 1, world.Tick(random.IntN(50)), 50} { // with a command of the coming tick applied
			tick := max(1, w.Tick()-back)
			for i, s := range segments {
				if got := must(w.CastAt(tick, s[0], s[1])); got != then[tick][i] {
					require.Equal(t, then[tick][i], got, "tick %d from tick %d", tick, w.Tick())
				} else if got != then[w.Tick()][i] {
					differed++
				}
			}
		}
		w.Step()
	}
	assert.Greater(t, differed, 1000)
}

func TestACastOutsideTheHistoryIsRefused(t *testing.T) {
	w := must(world.New(world.Config{}))
	castAt := func(tick world.Tick) error { return errorOf(w.CastAt(tick, world.Vec{}, m(1, 0, 0))) }
	require.ErrorContains(t, castAt(0), "call KeepHistory first")
	require.ErrorContains(t, w.KeepHistory(2*time.Second), "must be from 0s to 1s")
	w.Step()
	succeed(w.KeepHistory(200 * time.Millisecond))
	require.EqualError(t, castAt(0), "tick 0 is outside the history, which is from 1 to 1")
	for range 99 {
		w.Step()
	}
	require.NoError(t, castAt(90))
	require.Error(t, castAt(89))
	require.Error(t, castAt(101))
	require.ErrorContains(t, errorOf(w.CastAt(100, world.Vec{X: world.MaxCoordinate + 1}, world.Vec{})), "start is")
	succeed(w.KeepHistory(0))
	require.ErrorContains(t, castAt(100), "keeps no history")
}

func TestThePastKeepsABarrierAsWallsAndRulesThenShapedIt(t *testing.T) {
	floor := world.Object{ID: fence, Kind: world.Wall, At: m(0, 2.4, 0), Size: m(4, 0.1, 4)}
	from, to := m(0, 2.51, -1), m(0, 2.51, 1) // over the floor, where only an untrimmed barrier reaches
	s := newScene(t, world.Object{ID: front, Kind: world.Door})
	s.ok(s.KeepHistory(time.Second))
	s.step()
	for i, change := range []func() error{
		func() error { return errorOf(s.Spawn(floor)) },
		func() error { return s.SetRules(withRules(func(r *world.Rules) { r.TrimBarriers = false }).Rules) },
		func() error { return s.SetRules(world.DefaultRules()) },
		func() error { return s.Remove(fence) },
		func() error { return s.SetRules(withRules(func(r *world.Rules) { r.BarrierMargin = 0 }).Rules) },
	} {
		tick, then := s.Tick(), must(s.Cast(from, to))
		s.ok(change())
		s.step()
		require.NotEqual(t, then, must(s.Cast(from, to)), "change %d", i)
		assert.Equal(t, then, must(s.CastAt(tick, from, to)), "change %d", i)
	}
}
