package replay_test

import (
	"bytes"
	"cmp"
	"io"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/replay"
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

// BenchmarkRecording runs two like worlds by turns, and takes the fastest time of
// each tick of their loop, so that a busy machine does not show in the difference.
func BenchmarkRecording(b *testing.B) {
	const ticks = len(crowd{}.paths)
	plain, watched := newCrowd(b, 10_000, 1000), newCrowd(b, 10_000, 1000)
	var file bytes.Buffer
	_, err := replay.Record(&file, watched.World, replay.Options{KeyframeTicks: -1})
	require.NoError(b, err)
	var fastest [2][ticks]time.Duration
	for b.Loop() {
		file.Reset()
		for i, c := range []*crowd{plain, watched} {
			for tick := range ticks {
				start := time.Now()
				c.tick()
				took := time.Since(start)
				fastest[i][tick] = min(cmp.Or(fastest[i][tick], took), took)
			}
		}
	}
	var base, added time.Duration
	for tick := range ticks {
		base, added = base+fastest[0][tick], added+fastest[1][tick]-fastest[0][tick]
	}
	b.ReportMetric(base.Seconds()*1e6/float64(ticks), "plain-µs/tick")
	b.ReportMetric(added.Seconds()*1e6/float64(ticks), "added-µs/tick")
	b.ReportMetric(float64(file.Len()/ticks), "B/tick")
}

func BenchmarkMillionDoors(b *testing.B) {
	c := newCrowd(b, 1_000_000, 1000)
	file := snapshot(b, c.World)
	b.Run("snapshot", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			require.NoError(b, replay.Snapshot(io.Discard, c.World))
		}
		b.ReportMetric(float64(len(file)), "file-B")
	})
	b.Run("restore", func(b *testing.B) {
		for b.Loop() {
			require.NoError(b, restore(file))
		}
	})
}
