package bench

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
)

const million = 1_000_000

var mainWorkload = walledWorkload(million, 1000)

func forSizes(b *testing.B, run func(b *testing.B, objects int)) {
	for _, objects := range []int{10_000, 100_000, million} {
		b.Run(fmt.Sprint("objects=", objects), func(b *testing.B) { run(b, objects) })
	}
}

func measureWorkload(b *testing.B, load workload) {
	empty := settledMemory().HeapAlloc
	g := warmGame(b, load)
	heap := settledMemory().HeapAlloc - empty
	measureTicks(b, g)
	b.ReportMetric(float64(heap)/float64(load.objects), "heap-B/object")
	b.ReportMetric(float64(g.digest>>32), "digest")
}

// BenchmarkTick is the walled map. With a million objects it is the main workload.
func BenchmarkTick(b *testing.B) {
	forSizes(b, func(b *testing.B, objects int) { measureWorkload(b, walledWorkload(objects, 1000)) })
}

func BenchmarkField(b *testing.B) {
	forSizes(b, func(b *testing.B, doors int) { measureWorkload(b, fieldWorkload(doors, 1000)) })
}

func BenchmarkBaseline(b *testing.B) {
	run := func(b *testing.B, load workload) {
		sim := newBaseline(load)
		require.NoError(b, warmUp(sim))
		measureTicks(b, sim)
	}
	forSizes(b, func(b *testing.B, objects int) { run(b, walledWorkload(objects, 1000)) })
	b.Run("field=100000", func(b *testing.B) { run(b, fieldWorkload(100_000, 1000)) })
}

// BenchmarkHardened is the main workload under the hardened rules.
func BenchmarkHardened(b *testing.B) {
	load := mainWorkload
	load.hardened = true
	measureWorkload(b, load)
}

// BenchmarkPlayers is the main workload with ten times the players.
func BenchmarkPlayers(b *testing.B) { measureWorkload(b, walledWorkload(million, 10_000)) }

// BenchmarkPaced sleeps between ticks as a server at 50 Hz does, so that each starts cold.
func BenchmarkPaced(b *testing.B) {
	g := warmGame(b, mainWorkload)
	clock := time.NewTicker(time.Second / 50)
	defer clock.Stop()
	measure(b, func() sample {
		<-clock.C
		return mustTick(b, g)
	})
}

// BenchmarkIdle has 1,000 connected players who do nothing.
func BenchmarkIdle(b *testing.B) {
	g := warmGame(b, mainWorkload)
	measure(b, func() sample {
		return sample{step: timed(func() { g.world.Step() }), replicate: timed(func() { flush(b, g) })}
	})
}

// BenchmarkCrowd packs 1,000 players into four bases.
func BenchmarkCrowd(b *testing.B) {
	load := walledWorkload(10_000, 1000)
	load.among = 4 * objectsPerBase
	measureWorkload(b, load)
}

// BenchmarkTwoWorlds reports the throughput of two worlds on two goroutines as a multiple of one alone.
func BenchmarkTwoWorlds(b *testing.B) {
	games := []*game{warmGame(b, walledWorkload(100_000, 1000)), warmGame(b, walledWorkload(100_000, 1000))}
	run := func(games []*game) {
		var running sync.WaitGroup
		for _, g := range games {
			running.Go(func() { assert.NoError(b, warmUp(g)) })
		}
		running.Wait()
	}
	var alone, together time.Duration
	for b.Loop() {
		alone += timed(func() { run(games[:1]) })
		together += timed(func() { run(games) })
	}
	b.ReportMetric(2*float64(alone)/float64(together), "times-one")
}

// BenchmarkJoin is the whole cost of 100 clients' first sync among 100,000 objects.
func BenchmarkJoin(b *testing.B) {
	load := walledWorkload(100_000, 100)
	load.clients = 0
	g := mustGame(b, load)
	var ticks, bytes int
	for b.Loop() {
		check(b, g.connect(g.players...))
		var err error
		ticks, bytes, err = g.drain()
		check(b, err)
		for _, c := range g.clients {
			check(b, g.world.Disconnect(c.id))
		}
		g.clients = g.clients[:0]
	}
	b.ReportMetric(float64(ticks), "ticks")
	b.ReportMetric(float64(bytes)/100, "B/client")
}

// BenchmarkBurst has the host change many doors in one tick, and tells 1,000 clients all of it.
func BenchmarkBurst(b *testing.B) {
	for _, load := range []workload{mainWorkload, fieldWorkload(100_000, 1000)} {
		for _, changes := range []int{1000, 10_000} {
			b.Run(fmt.Sprint("map=", load.layout, "/changes=", changes), func(b *testing.B) { measureBurst(b, load, changes) })
		}
	}
}

func measureBurst(b *testing.B, load workload, changes int) {
	g := warmGame(b, load)
	measure(b, func() (s sample) {
		s.doorChanges = changes
		s.step = timed(func() {
			// The second object of a base is a door.
			for door := 1; door < load.objects; door += load.objects / changes {
				if g.open[door] = !g.open[door]; g.open[door] {
					check(b, g.world.Open(world.ID(door+1)))
				} else {
					check(b, g.world.Close(world.ID(door+1)))
				}
			}
			g.world.Step()
		})
		s.replicate = timed(func() { flush(b, g) })
		for range 30 { // until the leaves are at rest
			g.world.Step()
			flush(b, g)
		}
		return s
	})
}

// BenchmarkChurn adds 100 spawns and 100 removals to each tick among 100,000 objects.
func BenchmarkChurn(b *testing.B) {
	const objects, perTick = 100_000, 100
	g := warmGame(b, walledWorkload(objects, 1000))
	var standing [50 * perTick]world.ID
	next := 0
	measure(b, func() sample {
		churn := timed(func() {
			for range perTick {
				slot := &standing[next%len(standing)]
				if *slot != 0 {
					check(b, g.world.Remove(*slot))
				}
				extra := g.scene.object(next % objects * 7919 % objects)
				if extra.At.Y = 3 * world.Meter; extra.Kind == world.Slider {
					extra.Kind = world.Door
				}
				var err error
				*slot, err = g.world.Spawn(extra)
				check(b, err)
				next++
			}
		})
		s := mustTick(b, g)
		s.step += churn
		return s
	})
}
