package bench

import (
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func mustGame(tb testing.TB, load workload) *game {
	g, err := newGame(load)
	require.NoError(tb, err)
	return g
}

func warmGame(tb testing.TB, load workload) *game {
	g := mustGame(tb, load)
	require.NoError(tb, g.warmUp())
	return g
}

func mustTick(tb testing.TB, sim simulation) sample {
	s, err := sim.tick()
	check(tb, err)
	return s
}

// check is require.NoError without its cost, for timed loops.
func check(tb testing.TB, err error) {
	if err != nil {
		tb.Fatal(err)
	}
}

// measure reports the mean of some ticks. Its ns/op is step plus replicate,
// and leaves out the time spent inventing the inputs.
func measure(b *testing.B, tick func() sample) {
	var total sample
	times := make([]time.Duration, 0, 1<<16)
	runtime.GC()
	b.ReportAllocs()
	for b.Loop() {
		s := tick()
		total.add(s)
		times = append(times, s.step+s.replicate)
	}
	n := float64(b.N)
	b.ReportMetric(float64(total.step+total.replicate)/n, "ns/op")
	b.ReportMetric(float64(total.step)/n, "step-ns/op")
	b.ReportMetric(float64(total.replicate)/n, "replicate-ns/op")
	b.ReportMetric(float64(total.doorChanges)/n, "changes/op")
	b.ReportMetric(float64(total.bytes)/n, "packet-B/op")
	b.ReportMetric(float64(percentile99(times)), "p99-ns")
}

func measureTicks(b *testing.B, sim simulation) {
	measure(b, func() sample { return mustTick(b, sim) })
}

// timed returns how long a call takes.
func timed(call func()) time.Duration {
	start := time.Now()
	call()
	return time.Since(start)
}

// flush builds packets within one tick until no client has more coming.
func flush(tb testing.TB, g *game) {
	for {
		sent, err := g.replicate()
		if check(tb, err); sent == 0 {
			return
		}
	}
}
