package bench

import (
	"fmt"
	"testing"
	"time"

	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/world"
)

// rig is a world whose calls must succeed.
type rig struct {
	*world.World
	tb testing.TB
}

func newRig(tb testing.TB) rig {
	w, err := world.New(world.Config{})
	check(tb, err)
	return rig{w, tb}
}

func (r rig) id(id world.ID, err error) world.ID {
	check(r.tb, err)
	return id
}

func (r rig) wall(at world.Vec, degrees float64, size world.Vec) {
	r.id(r.Spawn(world.Object{Kind: world.Wall, At: at, Yaw: world.Degrees(degrees), Size: size}))
}

// pace times 100 players who walk 18 m to and fro beside the origin, for each move.
func (r rig) pace() time.Duration {
	const players, ticks = 100, 800
	var ids [players]world.ID
	for i := range ids {
		ids[i] = r.id(r.AddActor(world.Actor{}))
	}
	r.Step()
	return timed(func() {
		for tick := range ticks {
			for i, id := range ids {
				check(r.tb, r.Move(id, world.Meters(0.09*float64(min(tick%400, 400-tick%400)), 0, float64(i)/100)))
			}
			r.Step()
		}
	}) / (players * ticks)
}

// walledIn returns a world of 100,000 objects, and a point in a corner of it with a wall 2 m away.
func walledIn(tb testing.TB) (rig, world.Vec) {
	r := rig{mustGame(tb, walledWorkload(100_000, 0)).world, tb}
	r.wall(world.Meters(-1.5, 0, -1.5), 45, world.Meters(6, 3, 0.2))
	r.Step()
	return r, world.Meters(-3, 0, -3)
}

// growths each time one unit of a job whose cost should not depend on n.
var growths = []struct {
	name         string
	small, large int
	unit         func(tb testing.TB, n int) time.Duration
}{
	{"blocked-move-meters", 25, 2500, func(tb testing.TB, n int) time.Duration {
		r, from := walledIn(tb)
		player := r.id(r.AddActor(world.Actor{At: from}))
		return timed(func() {
			for range 10 {
				check(tb, r.Place(player, from))
				check(tb, r.Move(player, world.Meters(float64(n), 0, float64(n))))
				r.Step()
			}
		}) / 10
	}},
	{"blocked-cast-meters", 25, 2500, func(tb testing.TB, n int) time.Duration {
		r, from := walledIn(tb)
		return timed(func() {
			for range 100 {
				_, err := r.Cast(from, world.Meters(float64(n), 0, float64(n)))
				check(tb, err)
			}
		}) / 100
	}},
	{"floors", 1, 100, func(tb testing.TB, n int) time.Duration {
		r := newRig(tb)
		for floor := range n {
			for i := range 12 {
				r.wall(world.Meters(float64(i/2*4), float64(3*floor), float64(i%2*3-1)), 0, world.Meters(4, 3, 0.2))
			}
		}
		return r.pace()
	}},
	{"slanting-walls", 2, 200, func(tb testing.TB, n int) time.Duration {
		r := newRig(tb)
		for i := range n {
			r.wall(world.Meters(float64(50+3*i), 0, 0), 45, world.Meters(2000, 3, 0.2))
		}
		return r.pace()
	}},
	{"pile", 500, 50_000, func(tb testing.TB, n int) time.Duration {
		r := newRig(tb)
		for range n {
			r.wall(world.Vec{}, 0, world.Meters(1, 1, 1))
		}
		// A door that has been looked at, so that each wall must look for barriers to forget.
		r.id(r.Spawn(world.Object{Kind: world.Door, At: world.Meters(99, 0, 0)}))
		_, err := r.Cast(world.Meters(99, 1, -1), world.Meters(99, 1, 1))
		check(tb, err)
		return timed(func() {
			for id := range world.ID(n) {
				check(tb, r.Remove(id+1))
			}
		}) / time.Duration(n)
	}},
	{"riders", 500, 50_000, func(tb testing.TB, n int) time.Duration {
		r := newRig(tb)
		ship := r.id(r.AddActor(world.Actor{Class: world.Vehicle, Size: world.Meters(2, 2, 4)}))
		for i := range n {
			r.id(r.Spawn(world.Object{Kind: world.Sign, Mount: ship, At: world.Meters(float64(i%250)*4, 0, float64(i/250)*4)}))
		}
		return timed(func() { check(tb, r.Remove(ship)) }) / time.Duration(n)
	}},
	{"disconnections", 100, 10_000, func(tb testing.TB, n int) time.Duration {
		load := walledWorkload(objectsPerBase, n)
		load.hardened = true // under which a client's last request to open storage is cancelled
		g := mustGame(tb, load)
		_, _, err := g.drain()
		check(tb, err)
		for _, player := range g.players {
			check(tb, g.world.Submit(player, world.Request{Action: world.ActionOpenStorage, Target: objectsPerBase - 1}))
		}
		return timed(func() {
			for _, c := range g.clients {
				check(tb, g.world.Disconnect(c.id))
			}
		}) / time.Duration(n)
	}},
	{"guessers", 200, 20_000, func(tb testing.TB, n int) time.Duration {
		r := newRig(tb)
		door := r.id(r.Spawn(world.Object{Kind: world.Storage, Locked: true, Code: "1234"}))
		for i := range n {
			player := r.id(r.AddActor(world.Actor{At: world.Meters(3, 0, 0), Player: world.PlayerID(n - i)}))
			check(tb, r.Submit(player, world.Request{Action: world.ActionOpenStorage, Target: door, Code: "0"}))
		}
		return timed(func() { r.Step() }) / time.Duration(n)
	}},
	{"tags", 40, 4000, func(tb testing.TB, n int) time.Duration {
		r := newRig(tb)
		var wanted, carried []string
		for i := range n {
			wanted, carried = append(wanted, fmt.Sprint("w", i)), append(carried, fmt.Sprint("c", i))
		}
		r.id(r.Spawn(world.Object{Kind: world.Slider, Trigger: &world.Trigger{Tags: wanted}}))
		r.id(r.AddActor(world.Actor{At: world.Meters(0, 0, 1), Tags: carried}))
		return timed(func() { r.Step() }) / time.Duration(n)
	}},
}

// BenchmarkGrowth reports the cost of one unit of each job, and how it grows when n is a hundred times as large.
func BenchmarkGrowth(b *testing.B) {
	for _, g := range growths {
		b.Run(g.name, func(b *testing.B) {
			var small, large time.Duration
			for b.Loop() {
				small, large = small+g.unit(b, g.small), large+g.unit(b, g.large)
			}
			b.ReportMetric(float64(large)/float64(b.N), "ns/op")
			b.ReportMetric(float64(large)/float64(small), "times-small")
		})
	}
}

// BenchmarkLeaks reports what stays after 200,000 rounds of adding and removing: an actor
// with a tag of its own, and a door with an id of the host's choosing and a long swing under way.
func BenchmarkLeaks(b *testing.B) {
	const rounds = 200_000
	for b.Loop() {
		r := newRig(b)
		before := settledMemory().HeapAlloc
		for i := range world.ID(rounds) {
			actor := r.id(r.AddActor(world.Actor{ID: million + 2*i, Tags: []string{fmt.Sprint(i)}}))
			door := r.id(r.Spawn(world.Object{ID: actor + 1, Kind: world.Door, Swing: 100 * time.Hour}))
			check(b, r.Open(door))
			check(b, r.Remove(door))
			check(b, r.Remove(actor))
			r.Step()
		}
		b.ReportMetric(float64(settledMemory().HeapAlloc)-float64(before), "heap-B")
		var file counter
		check(b, replay.Snapshot(&file, r.World))
		b.ReportMetric(float64(file), "snapshot-B")
	}
}
