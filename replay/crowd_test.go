package replay_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
)

// crowd is a field of doors in which every player moves at every tick, round a loop of 100 random strides.
type crowd struct {
	*world.World
	players, doors []world.ID
	paths          [100][]world.Vec
}

func newCrowd(tb testing.TB, doors, players int) *crowd {
	w, err := world.New(world.Config{})
	require.NoError(tb, err)
	c, random := &crowd{World: w}, rand.New(rand.NewPCG(1, 1))
	jitter := func(most int32) world.Length { return world.Length(random.Int32N(2*most+1) - most) }
	objects, side := make([]world.Object, doors), int(math.Sqrt(float64(doors)))
	for i := range objects {
		at := world.Vec{X: world.Length(i%side)*8200 + jitter(2000), Z: world.Length(i/side)*8200 + jitter(2000)}
		objects[i] = world.Object{Kind: world.Door, At: at, Yaw: world.Angle(random.Int32N(1 << 16)), Owner: world.PlayerID(i / 10)}
	}
	c.doors, err = w.Load(objects...)
	require.NoError(tb, err)
	for i := range players {
		at := objects[i].At.Add(world.Meters(3, 0, 0))
		id, err := w.AddActor(world.Actor{At: at})
		require.NoError(tb, err)
		c.players = append(c.players, id)
		for tick := range c.paths {
			at = at.Add(world.Vec{X: jitter(100), Z: jitter(100)})
			c.paths[tick] = append(c.paths[tick], at)
		}
	}
	return c
}

func (c *crowd) tick() {
	now := int(c.Tick())
	for i, to := range c.paths[now%len(c.paths)] {
		check(c.Move(c.players[i], to))
		if i%25 == now%25 {
			check(c.Toggle(c.players[i], c.doors[i], now%100 < 50))
		}
	}
	c.Step()
}
