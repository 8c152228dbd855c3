//go:build !released

package bench

import (
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

// BenchmarkTwoCores builds the main workload's packets on one core and on two, by turns.
// The second goroutine spins between ticks, as a game's job system does, since waking
// a sleeping thread would take much of the time that is measured.
func BenchmarkTwoCores(b *testing.B) {
	const turn = 200 // ticks; long enough for the clients to settle in each core's cache
	g := warmGame(b, mainWorkload)
	half := len(g.clients) / 2
	own, other := g.world.NewPacketTask(), g.world.NewPacketTask()
	var (
		alone, together time.Duration
		packets         [2][]byte
		pending         atomic.Bool
	)
	share := func(task server, clients []client, packet []byte) []byte {
		_, err := serve(task, clients, &packet)
		assert.NoError(b, err)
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
				packets[1] = share(other, g.clients[half:], packets[1])
				pending.Store(false)
			}
		}()
		for range turn {
			_, err := g.tickWith(func() (int, error) {
				together += timed(func() {
					pending.Store(true)
					for packets[0] = share(own, g.clients[:half], packets[0]); pending.Load(); {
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
