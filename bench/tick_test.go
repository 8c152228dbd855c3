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

func forSizes(b *testing.B, sizes []int, run func(b *testing.B, doors int)) {
	for _, doors := range sizes {
		b.Run(fmt.Sprint("doors=", doors), func(b *testing.B) { run(b, doors) })
	}
}

// BenchmarkTick is the main workload.
func BenchmarkTick(b *testing.B) {
	forSizes(b, []int{10_000, 100_000, 1_000_000}, func(b *testing.B, doors int) {
		empty := settledMemory().HeapAlloc
		g := warmGame(b, fieldWorkload(doors, 1000))
		heap := settledMemory().HeapAlloc - empty
		measureTicks(b, g)
		b.ReportMetric(float64(heap)/float64(doors), "heap-B/door")
	})
}

func BenchmarkBaseline(b *testing.B) {
	forSizes(b, []int{10_000, 100_000, 1_000_000}, func(b *testing.B, doors int) {
		sim := newBaseline(fieldWorkload(doors, 1000))
		require.NoError(b, warmUp(sim))
		measureTicks(b, sim)
	})
}

// BenchmarkSameArea keeps the players to the ground of 10,000 doors, since a
// small world shows each client more of the changes.
func BenchmarkSameArea(b *testing.B) {
	forSizes(b, []int{10_000, 1_000_000}, func(b *testing.B, doors int) {
		measureTicks(b, warmGame(b, workload{objects: doors, players: 1000, clients: 1000, among: 10_000}))
	})
}

// BenchmarkIdle has 1,000 connected players who do nothing.
func BenchmarkIdle(b *testing.B) {
	forSizes(b, []int{10_000, 1_000_000}, func(b *testing.B, doors int) {
		g := warmGame(b, fieldWorkload(doors, 1000))
		measure(b, func() sample {
			return sample{step: timed(func() { g.world.Step() }), replicate: timed(func() { flush(b, g) })}
		})
	})
}

// BenchmarkCrowd packs 1,000 players around 50 doors.
func BenchmarkCrowd(b *testing.B) {
	measureTicks(b, warmGame(b, workload{objects: 10_000, players: 1000, clients: 1000, among: 50}))
}

// BenchmarkPlayers has ten times the players of BenchmarkTick: at the density
// of its 100,000 doors, and so at ten times the density of its million.
func BenchmarkPlayers(b *testing.B) {
	b.Run("players=10000/doors=1000000", func(b *testing.B) { measureTicks(b, warmGame(b, fieldWorkload(1_000_000, 10_000))) })
}

// BenchmarkPaced sleeps between ticks as a server at 50 Hz does, so that each starts cold.
func BenchmarkPaced(b *testing.B) {
	forSizes(b, []int{10_000, 1_000_000}, func(b *testing.B, doors int) {
		g := warmGame(b, fieldWorkload(doors, 1000))
		clock := time.NewTicker(time.Second / 50)
		defer clock.Stop()
		measure(b, func() sample {
			<-clock.C
			return mustTick(b, g)
		})
	})
}

// BenchmarkTwoWorlds reports the throughput of two worlds on two goroutines as a multiple of one alone.
func BenchmarkTwoWorlds(b *testing.B) {
	games := []*game{warmGame(b, fieldWorkload(100_000, 1000)), warmGame(b, fieldWorkload(100_000, 1000))}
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

// BenchmarkJoin is the whole cost of 100 clients' first sync among 100,000 doors.
func BenchmarkJoin(b *testing.B) {
	g := mustGame(b, workload{objects: 100_000, players: 100, among: 100_000})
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

// BenchmarkBurst changes many of 100,000 doors in one tick, and tells 1,000 clients all of it.
func BenchmarkBurst(b *testing.B) {
	const doors = 100_000
	for _, changes := range []int{1000, 10_000} {
		b.Run(fmt.Sprint("changes=", changes), func(b *testing.B) {
			g := warmGame(b, fieldWorkload(doors, 1000))
			measure(b, func() (s sample) {
				s.doorChanges = changes
				s.step = timed(func() {
					for door := 0; door < doors; door += doors / changes {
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
		})
	}
}

// BenchmarkChurn adds 100 spawns and 100 removals to each tick of the main workload.
func BenchmarkChurn(b *testing.B) {
	const doors, perTick = 100_000, 100
	g := warmGame(b, fieldWorkload(doors, 1000))
	var standing [50 * perTick]world.ID
	next := 0
	measure(b, func() sample {
		churn := timed(func() {
			for range perTick {
				slot := &standing[next%len(standing)]
				if *slot != 0 {
					check(b, g.world.Remove(*slot))
				}
				extra := g.scene.object(next % doors * 7919 % doors)
				extra.Kind, extra.At.Y = world.Door, 3*world.Meter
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

// BenchmarkWalled is the main workload.
func BenchmarkWalled(b *testing.B) {
	for _, objects := range []int{10_000, 100_000, 1_000_000} {
		b.Run(fmt.Sprint("objects=", objects), func(b *testing.B) {
			empty := settledMemory().HeapAlloc
			g := warmGame(b, walledWorkload(objects, 1000))
			heap := settledMemory().HeapAlloc - empty
			measureTicks(b, g)
			b.ReportMetric(float64(heap)/float64(objects), "heap-B/object")
			b.ReportMetric(float64(g.digest>>32), "digest")
		})
	}
}

// BenchmarkHardened is the main workload under the hardened rules.
func BenchmarkHardened(b *testing.B) {
	load := walledWorkload(1_000_000, 1000)
	load.hardened = true
	measureTicks(b, warmGame(b, load))
}
