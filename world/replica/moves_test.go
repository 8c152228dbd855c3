package replica_test

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
)

var north = world.Vec{Z: world.Meter} // ten times the stride

// runner has a player at the origin who heads north from now on.
func runner(t *testing.T, link weather) (*game, *player) {
	g := newGame(t, world.Config{})
	p := g.enter(world.Actor{})
	g.run(30)
	p.weather, p.events, p.onStep = link, nil, func() { g.must(p.Move(north, world.QuarterTurn)) }
	return g, p
}

// halt lets the server catch up, and returns where both ends then have the player.
func (g *game) halt(p *player) world.Vec {
	p.onStep = nil
	g.run(200)
	truth, _ := g.Actor(p.actor)
	shown, _ := p.Actor(p.actor)
	require.Equal(g.t, truth.Body, shown.Body)
	require.Zero(g.t, p.Unconfirmed())
	return truth.At
}

func TestAMoveShowsAtOnceAndIsCutToTheSpeedLimit(t *testing.T) {
	g, p := runner(t, weather{latency: 5})
	g.run(1)
	assert.Equal(t, world.Meters(0, 0, 0.1), p.Me().At)
	at, yaw, _ := p.Pose(p.Self(), 0.5)
	assert.Equal(t, []any{world.Meters(0, 0, 0.05), world.QuarterTurn / 2}, []any{at, yaw})
	require.ErrorContains(t, p.Move(north, 0), "one move a tick")
	require.ErrorContains(t, p.Move(world.Meters(math.NaN(), 0, 0), 0), "offset")
	g.run(49)
	assert.Equal(t, world.Meters(0, 0, 5), g.halt(p))
	assert.Empty(t, p.told())
}

func TestNoMoveIsLostWithHalfThePackets(t *testing.T) {
	g, p := runner(t, weather{latency: 5, jitter: 2, loss: 0.5, duplicate: 0.1})
	g.run(100)
	assert.Equal(t, world.Meters(0, 0, 10), g.halt(p))
	assert.Empty(t, p.told())
}

func TestACorrectionSaysHowFarOffThePredictionWas(t *testing.T) {
	g, p := runner(t, weather{latency: 5})
	g.run(20)
	g.spawn(world.Object{Kind: world.Wall, At: world.Meters(0, 0, 2.5), Size: world.Meters(9, 3, 0.2)})
	for count(p.events, world.EventCorrected) == 0 {
		require.Less(t, g.Tick(), world.Tick(99))
		before := p.Me().At
		g.run(1)
		if last := len(p.events) - 1; last >= 0 && p.events[last].Kind == world.EventCorrected {
			assert.Equal(t, before.Sub(p.Me().At), p.events[last].At)
		}
	}
	assert.InDelta(t, 2, g.halt(p).Z.Meters(), 0.01)
	assert.Equal(t, 1, count(p.events, world.EventCorrected))
}

func TestATeleportAndADeathAreOneCorrectionEach(t *testing.T) {
	g, p := runner(t, weather{latency: 5})
	g.run(20)
	g.must(g.Place(p.actor, world.Meters(50, 0, 0)))
	g.run(20)
	g.must(g.Kill(p.actor))
	g.run(20)
	assert.Equal(t, 50*world.Meter, g.halt(p).X)
	assert.Equal(t, 2, count(p.events, world.EventCorrected))
}

func TestAFastClockIsHeldBackAndNeverCorrected(t *testing.T) {
	g, p := runner(t, weather{latency: 5})
	for range 100 { // 5% fast
		g.run(20)
		g.exchange(p)
		require.Less(t, p.Unconfirmed(), 35)
	}
	g.halt(p)
	assert.Zero(t, count(p.events, world.EventCorrected))
}

func TestAReliableLinkCarriesEachMoveOnce(t *testing.T) {
	g := newGame(t, world.Config{})
	p := g.connectBy(g.actor(world.Actor{}), world.Connection{Protocol: 2, Reliable: true})
	g.must(g.SetSpeedLimit(p.actor, world.Speed{Ground: 5 * world.Meter}))
	p.weather.latency = 10
	g.run(30)
	p.onStep = func() { g.must(p.Move(north, world.Angle(p.Tick()))) }
	g.run(100)
	assert.Less(t, len(p.up.parcels[0].data), 20)
	assert.Equal(t, world.Meters(0, 0, 10), g.halt(p))
}

func TestAnActorThatTheHostMovesIsFollowedAndNotCorrected(t *testing.T) {
	g := newGame(t, world.Config{})
	p := g.connectBy(g.actor(world.Actor{}), world.Connection{Protocol: 2, Actors: true})
	g.run(30)
	p.events, p.onStep = nil, func() { g.must(p.Move(north, 0)) } // with no speed limit, that does nothing
	g.must(g.Place(p.actor, world.Meters(3, 0, 0)))
	g.run(10)
	at, _, _ := p.Pose(p.actor, 0)
	assert.Equal(t, world.Meters(3, 0, 0), at)
	assert.Empty(t, p.told())
}

func TestNeitherEndAllocatesForMovesActorsAndComponents(t *testing.T) {
	g := newGame(t, world.Config{})
	points := must(world.Register[health](g.World, "health", world.VisibleToAll))
	g.spawn(world.Object{Kind: world.Wall, At: world.Meters(0, 0, 1), Size: world.Meters(9, 3, 0.2)})
	npc, p := g.actor(world.Actor{Class: world.NPC}), g.enter(world.Actor{})
	g.settle()
	var packet []byte
	assertNoAllocation(t, 2, func(n int) {
		var err error
		g.must(g.Place(npc, world.Vec{X: world.Length(n * 10)}))
		g.must(points.Set(npc, health{Points: int32(n)}))
		g.Step()
		packet, err = g.AppendPacket(packet[:0], p.client, 0)
		g.must(err)
		g.must(p.Receive(packet))
		p.Step()
		g.must(p.Move(world.Vec{X: world.Length(n/20%2*100 - 50), Z: 50}, 0))
		p.Pose(npc, 0.5)
		packet, err = p.AppendPacket(packet[:0], 0)
		g.must(err)
		g.must(g.Receive(p.client, packet))
	})
}

func TestAProximityDoorIsForeseenToOpenUntilItHasIgnoredThePlayer(t *testing.T) {
	for tag, admitted := range map[string]bool{"": true, "staff": false} {
		g, p := runner(t, weather{latency: 10})
		trigger := &world.Trigger{Size: world.Meters(2, 2, 0.6), Tags: strings.Fields(tag)}
		g.spawn(world.Object{Kind: world.Slider, At: world.Meters(0, 0, 5), Trigger: trigger})
		g.run(150)
		assert.Equal(t, admitted, g.halt(p).Z > 5*world.Meter)
		assert.Equal(t, admitted, count(p.events, world.EventCorrected) == 0)

		p.events = nil
		for _, z := range []world.Length{-100, 100} {
			p.onStep = func() { g.must(p.Move(world.Vec{Z: z}, 0)) }
			g.run(120)
		}
		assert.Zero(t, count(p.events, world.EventCorrected), "back and forth again")
	}
}

func TestTheMovesOfARemovedActorAreNotSentForEver(t *testing.T) {
	g, p := runner(t, weather{latency: 5})
	g.run(20)
	g.must(g.Remove(p.actor))
	g.run(20)
	assert.Zero(t, p.Unconfirmed())
	assert.Empty(t, must(p.AppendPacket(nil, 0)))
}

func TestAMoveThatRequestsLeaveNoRoomForFollowsOnAReliableLink(t *testing.T) {
	g := newGame(t, world.Config{})
	p := g.connectBy(g.actor(world.Actor{}), world.Connection{Protocol: 2, Reliable: true})
	g.must(g.SetSpeedLimit(p.actor, world.Speed{Ground: 5 * world.Meter}))
	g.run(5)
	for length := 580; length < 600; length++ {
		g.must(p.Move(north, 0))
		for range 2 {
			p.submit(t, world.Request{Action: world.ActionWrite, Target: 9, Text: strings.Repeat("a", length)})
		}
		g.run(5)
	}
	assert.Equal(t, world.Meters(0, 0, 2), g.halt(p))
}
