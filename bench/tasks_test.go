//go:build !released

package bench

import (
	"slices"
	"sync/atomic"
	"testing"
	"time"
)

// BenchmarkTwoCores builds the main workload's packets on one core and on two, by turns.
// The cores take batches of clients from the two ends of the list until they meet, since most of
// the work is for the few clients with a new region in view. The second goroutine spins between ticks, as a game's job system does, since waking
// a sleeping thread would take much of the time that is measured.
func BenchmarkTwoCores(b *testing.B) {
	const turn = 200 // ticks; long enough for the clients to settle in each core's cache
	const batch = 20
	g := warmGame(b, mainWorkload)
	front := slices.Collect(slices.Chunk(g.clients, batch))
	back := slices.Clone(front)
	slices.Reverse(back)
	own, other := g.world.NewPacketTask(), g.world.NewPacketTask()
	var (
		alone, together time.Duration
		packets         [2][]byte
		pending         atomic.Bool
		left            atomic.Int32 // batches
	)
	share := func(task server, batches [][]client, packet []byte) []byte {
		for ; left.Add(-1) >= 0; batches = batches[1:] {
			if _, err := serve(task, batches[0], &packet); err != nil {
				b.Error(err)
			}
		}
		return packet
	}
	for b.Loop() {
		for range turn {
			alone += mustTick(b, g).replicate
		}
		go func() {
			for range turn {
				for !pending.Load() {
					continue
				}
				packets[1] = share(other, back, packets[1])
				pending.Store(false)
			}
		}()
		for range turn {
			_, err := g.tickWith(func() (int, error) {
				together += timed(func() {
					left.Store(int32(len(front)))
					pending.Store(true)
					for packets[0] = share(own, front, packets[0]); pending.Load(); {
						continue
					}
				})
				return 0, nil
			})
			check(b, err)
		}
	}
	b.ReportMetric(float64(together)/float64(b.N*turn), "ns/op")
	b.ReportMetric(float64(alone)/float64(together), "times-one")
}
