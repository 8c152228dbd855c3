package replica_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/internal/wire"
	"github.com/latchkey/latchkey/world"
)

const cheatStride = 90 * world.Millimeter

// cheat writes its own packets, so that it can send what no replica would.
type cheat struct {
	*game
	id     world.ID
	client world.ClientID
	inputs uint64
	asked  uint64
}

func newCheat(g *game, actor world.Actor) *cheat {
	c := &cheat{game: g, id: g.actor(actor)}
	g.must(g.SetSpeedLimit(c.id, world.Speed{Ground: 50 * cheatStride}))
	return c.twin()
}

// twin returns another connection of the same actor.
func (c *cheat) twin() *cheat {
	client, err := c.Connect(c.id, world.Connection{Protocol: 2})
	c.must(err)
	return &cheat{game: c.game, id: c.id, client: client}
}

func (c *cheat) send(count int, input wire.Input, requests ...world.Request) {
	reply := wire.Reply{Protocol: wire.Protocol2, FirstInput: c.inputs + 1}
	for range count {
		reply.Inputs = append(reply.Inputs, input)
	}
	c.inputs += uint64(count)
	for _, request := range requests {
		c.asked++
		reply.Requests = append(reply.Requests, wire.Request{Number: c.asked, Request: request, After: c.inputs})
	}
	packet, _, _ := reply.Append(nil, 0, wire.DefaultPacket)
	c.must(c.Receive(c.client, packet))
}

func (c *cheat) at() world.Vec {
	state, _ := c.Actor(c.id)
	return state.At
}

func stepZ(z world.Length) wire.Input { return wire.Input{Step: world.Vec{Z: z}} }

func TestNoTimingOrSizeOfInputsBeatsTheSpeedLimit(t *testing.T) {
	const ticks = 300
	random := rand.New(rand.NewPCG(3, 4))
	anyLength := func() world.Length { return world.Length(random.IntN(2001)-1000) >> random.IntN(9) }
	for name, test := range map[string]struct {
		send  func(c, twin *cheat, tick int)
		wants world.Length // how far it gets, if that is plain
	}{
		"honest":    {func(c, _ *cheat, _ int) { c.send(1, stepZ(cheatStride)) }, ticks * cheatStride},
		"too large": {func(c, _ *cheat, _ int) { c.send(1, wire.Input{Step: world.Vec{Y: wire.MaxStep, Z: wire.MaxStep}}) }, ticks * cheatStride},
		"too fast": {func(c, _ *cheat, _ int) {
			for range 3 {
				c.send(wire.MaxInputs, stepZ(cheatStride))
			}
		}, ticks * cheatStride},
		"many and small": {func(c, _ *cheat, _ int) { c.send(wire.MaxInputs, stepZ(cheatStride/3)) }, ticks * cheatStride},
		"two connections": {func(c, twin *cheat, _ int) {
			c.send(1, stepZ(cheatStride))
			twin.send(1, stepZ(cheatStride))
		}, ticks * cheatStride},
		"saved up": {func(c, _ *cheat, tick int) {
			if tick == ticks-10 {
				c.send(wire.MaxInputs, stepZ(cheatStride))
			}
		}, 10 * cheatStride},
		"anything": {func(c, twin *cheat, _ int) {
			for range random.IntN(4) {
				[]*cheat{c, twin}[random.IntN(2)].send(random.IntN(5), wire.Input{Step: world.Vec{X: anyLength(), Y: anyLength(), Z: anyLength()}})
			}
		}, 0},
	} {
		t.Run(name, func(t *testing.T) {
			c := newCheat(newGame(t, world.Config{}), world.Actor{})
			twin := c.twin()
			for tick := range ticks {
				before := c.at()
				test.send(c, twin, tick)
				c.Step()
				step := c.at().Sub(before)
				require.LessOrEqual(t, math.Hypot(float64(step.X), float64(step.Z)), float64(cheatStride), "tick %d", tick)
				require.Zero(t, step.Y)
			}
			if assert.NotZero(t, c.at()); test.wants != 0 {
				assert.Equal(t, world.Vec{Z: test.wants}, c.at())
			}
		})
	}
}

func TestNoInputsGetOutOfAClosedRoom(t *testing.T) {
	for _, class := range []world.Class{world.Player, world.Vehicle} {
		g := newGame(t, world.Config{})
		g.vault()
		actor := world.Actor{Class: class, At: world.Meters(0, 0, 3)}
		if class == world.Vehicle {
			actor.Size = world.Meters(1, 1, 4)
		}
		c := newCheat(g, actor)
		g.must(g.SetSpeedLimit(c.id, world.Speed{Ground: 300 * world.Meter}))
		for range 1000 {
			step := world.Vec{X: world.Length(g.random.IntN(20_001) - 10_000), Y: wire.MaxStep, Z: world.Length(g.random.IntN(20_001) - 10_000)}
			shift := g.random.IntN(5)
			c.send(1+g.random.IntN(8), wire.Input{Step: world.Vec{X: step.X >> shift, Y: step.Y, Z: step.Z >> shift}, Yaw: world.Angle(g.random.IntN(1 << 16))})
			g.Step()
			at := c.at()
			require.True(t, at.X > -3*world.Meter && at.X < 3*world.Meter && at.Z > 0 && at.Z < 6*world.Meter && at.Y == 0, "%v at %v", class, at)
		}
		state, _ := g.Actor(c.id)
		assert.Equal(t, class == world.Vehicle, state.Yaw == 0)
	}
}

func TestInputsMoveOnlyTheLivingWhoHaveALimit(t *testing.T) {
	c := newCheat(newGame(t, world.Config{}), world.Actor{})
	moves := func() bool {
		before, _ := c.Actor(c.id)
		c.send(1, wire.Input{Step: world.Vec{Z: 10}, Yaw: before.Yaw + 1})
		c.Step()
		after, _ := c.Actor(c.id)
		return after.Body != before.Body
	}
	assert.True(t, moves())
	c.must(c.Kill(c.id))
	assert.False(t, moves())
	c.must(c.Revive(c.id))
	assert.True(t, moves())
	c.must(c.SetSpeedLimit(c.id, world.Speed{}))
	assert.False(t, moves())

	require.ErrorIs(t, c.SetSpeedLimit(99, world.Speed{}), world.ReasonUnknownActor)
	require.ErrorContains(t, c.SetSpeedLimit(c.id, world.Speed{Ground: -1}), "ground speed is -0.001 m")
}

func TestAnInputDoesNotUndoTheHostsTeleport(t *testing.T) {
	c := newCheat(newGame(t, world.Config{}), world.Actor{})
	c.must(c.Place(c.id, world.Meters(100, 0, 0)))
	c.send(2, stepZ(cheatStride))
	c.Step()
	c.Step()
	assert.Equal(t, world.Vec{X: 100 * world.Meter, Z: cheatStride}, c.at())
}

func TestARequestIsServedBetweenTheInputsThatItWasMadeBetween(t *testing.T) {
	g := newGame(t, world.Config{Rules: world.HardenedRules()})
	door := g.door(0, 5.5) // out of reach until the sixth step
	c := newCheat(g, world.Actor{})
	g.Step()
	c.send(6, stepZ(cheatStride), toggle(door, true))
	c.send(30, stepZ(-1))
	for range 5 {
		require.Empty(t, g.Step())
	}
	assert.Equal(t, 1, count(g.Step(), world.EventDoorOpened))
	assert.Equal(t, 6*cheatStride, c.at().Z)
}
