package replica_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
)

// timed has a player on a link of 5 ticks each way and some jitter, whose clock is checked in each step.
func timed(t *testing.T) (*game, *player) {
	g := newGame(t, world.Config{})
	p := g.enter(world.Actor{})
	p.weather = weather{latency: 5, jitter: 4, loss: 0.1}
	g.run(200)
	last, next := p.Time(0), p.Time(1)
	p.onStep = func() {
		require.InDelta(t, next, p.Time(0), 1e-4, "it jumped")
		require.Greater(t, p.Time(0), last)
		require.LessOrEqual(t, p.Time(0), last+2)
		last, next = p.Time(0), p.Time(1)
	}
	return g, p
}

func (g *game) requireInTime(p *player) {
	g.t.Helper()
	require.InDelta(g.t, float64(g.Tick())-6, p.Time(0), 3.5)
	require.InDelta(g.t, p.Time(0), float64(p.Tick()), 0.5)
}

func (g *game) runServerAlone(p *player, ticks int) {
	for range ticks {
		g.Step()
		g.transmit(p)
	}
}

func TestTheClockFollowsTheServerThroughDrift(t *testing.T) {
	g, p := timed(t)
	for range 60 { // this end is 1% fast
		g.run(100)
		g.exchange(p)
		g.requireInTime(p)
	}
	for range 60 { // and then as slow
		g.run(100)
		g.runServerAlone(p, 1)
		g.requireInTime(p)
	}
	assert.InDelta(t, 300*time.Millisecond, p.RoundTrip(), float64(100*time.Millisecond))
}

func TestTheClockComesBackAfterAStall(t *testing.T) {
	for name, stall := range map[string]func(g *game, p *player){
		"of the server": func(g *game, p *player) {
			for range 150 {
				g.exchange(p)
			}
		},
		"of the client": func(g *game, p *player) { g.runServerAlone(p, 150) },
		"of the link": func(g *game, p *player) {
			for p.weather.latency = 150; p.weather.latency > 5; p.weather.latency-- {
				g.run(1)
				g.requireInTime(p)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			g, p := timed(t)
			stall(g, p)
			g.run(450)
			g.requireInTime(p)
		})
	}
}

func TestTheClockCatchesUpWithAnHourInSeconds(t *testing.T) {
	g, p := timed(t)
	p.onStep = nil
	for range 3600 * 50 {
		g.Step()
	}
	g.run(900)
	g.requireInTime(p)
}

func TestOtherActorsAreDrawnSmoothlyWhereTheyWere(t *testing.T) {
	for name, c := range map[string]struct {
		link  weather
		every int // ticks between packets
	}{
		"perfect":      {weather{}, 1},
		"rough":        {weather{latency: 5, jitter: 3, loss: 0.1}, 1},
		"rare packets": {weather{latency: 5}, 5},
	} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t, world.Config{})
			npc, p := g.actor(world.Actor{Class: world.NPC, Player: 4}), g.enter(world.Actor{})
			p.weather = c.link
			var last world.Vec
			uneven := 0
			for tick := range 1000 {
				g.must(g.Place(npc, world.Vec{X: world.Length(g.Tick()+1) * 100}))
				p.packets = 1 - min(1, tick%c.every)
				g.run(1)
				for _, fraction := range []float64{0, 0.5} {
					at, _, _ := p.Pose(npc, fraction)
					if tick > 200 {
						require.InDelta(t, float64(p.PoseTick())*100, float64(at.X), 400)
						require.InDelta(t, 50, float64(at.X-last.X), 100)
						if math.Abs(float64(at.X-last.X-50)) > 15 {
							uneven++
						}
					}
					last = at
				}
			}
			assert.Less(t, uneven, 32, "2%% of the frames")
			assert.Less(t, p.Tick()-p.PoseTick(), world.Tick(12))

			p.packets = 1
			g.run(60)
			truth, _ := g.Actor(npc)
			at, _, _ := p.Pose(npc, 0)
			held, _ := p.Actor(npc)
			assert.Equal(t, []any{truth.At, truth}, []any{at, held})
		})
	}
}

func TestAnActorTurnsTheShortWayAndIsNotDrawnInMidTeleport(t *testing.T) {
	g := newGame(t, world.Config{})
	cart := g.actor(world.Actor{Class: world.Vehicle, Yaw: world.Degrees(350)})
	tailgate := g.spawn(world.Object{Kind: world.Door, Mount: cart, At: world.Meters(0, 0, -2)})
	p := g.enter(world.Actor{})
	g.run(300)
	g.must(g.Turn(cart, world.Degrees(10)))
	g.run(1)
	_, yaw, _ := p.Pose(cart, 0.5)
	assert.InDelta(t, 0, int16(yaw), 1)

	g.must(g.Place(cart, world.Meters(100, 0, 0)))
	for range 5 {
		g.run(1)
		at, _, _ := p.Pose(cart, 0.5)
		assert.Contains(t, []world.Length{0, 100 * world.Meter}, at.X)
	}
	g.requireEqual(p, []world.ID{tailgate})
}
