package bench

import (
	"bytes"
	"errors"
	"io"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/replay"
)

func BenchmarkSnapshot(b *testing.B) {
	g := mustGame(b, mainWorkload)
	var file bytes.Buffer
	for b.Loop() {
		file.Reset()
		check(b, replay.Snapshot(&file, g.world))
	}
	b.ReportMetric(float64(file.Len())/million, "B/object")
}

func BenchmarkRestore(b *testing.B) {
	var file bytes.Buffer
	require.NoError(b, replay.Snapshot(&file, mustGame(b, mainWorkload).world))
	for b.Loop() {
		b.StopTimer()
		runtime.GC()
		b.StartTimer()
		_, err := replay.Restore(bytes.NewReader(file.Bytes()))
		check(b, err)
	}
}

// BenchmarkKeyframes records the main workload with the default options, from
// its start until the second keyframe is due, and reports its longest step.
func BenchmarkKeyframes(b *testing.B) {
	g := warmGame(b, mainWorkload)
	steps := make([]time.Duration, 2*60*g.world.TickRate()-1)
	for b.Loop() {
		recorder, err := replay.Record(io.Discard, g.world, replay.Options{})
		require.NoError(b, err)
		runtime.GC()
		var total time.Duration
		for i := range steps {
			steps[i] = mustTick(b, g).step
			total += steps[i]
		}
		require.NoError(b, recorder.Close())
		mean := float64(total) / float64(len(steps))
		b.ReportMetric(mean, "ns/op")
		b.ReportMetric(float64(slices.Max(steps)), "longest-ns")
		b.ReportMetric(float64(slices.Max(steps))/mean, "longest-means")
		b.ReportMetric(float64(percentile99(steps))/mean, "p99-means")
	}
}

// counter is a writer that only counts.
type counter int

func (c *counter) Write(p []byte) (int, error) {
	*c += counter(len(p))
	return len(p), nil
}

// BenchmarkRecording plays twin games by turns, and records one of them without keyframes.
func BenchmarkRecording(b *testing.B) {
	const turn = 100 // ticks; long enough that each game has the caches to itself
	plain, recorded := warmGame(b, walledWorkload(100_000, 1000)), warmGame(b, walledWorkload(100_000, 1000))
	var written counter
	recorder, err := replay.Record(&written, recorded.world, replay.Options{KeyframeTicks: -1})
	require.NoError(b, err)
	written = 0

	var without, with sample
	for b.Loop() {
		for range turn {
			without.add(mustTick(b, plain))
		}
		for range turn {
			with.add(mustTick(b, recorded))
		}
	}
	require.NoError(b, recorder.Close())
	b.ReportMetric(float64(with.step+with.replicate)/float64(b.N*turn), "ns/op")
	b.ReportMetric(100*(float64(with.step+with.replicate)/float64(without.step+without.replicate)-1), "%-added")
	b.ReportMetric(float64(written)/float64(b.N*turn), "B/tick")
}

// BenchmarkReplay re-simulates and checks one tick among 100,000 objects.
func BenchmarkReplay(b *testing.B) {
	g := warmGame(b, workload{layout: Walled, objects: 100_000, players: 1000, among: 100_000})
	var file bytes.Buffer
	recorder, err := replay.Record(&file, g.world, replay.Options{KeyframeTicks: -1})
	require.NoError(b, err)
	for range 2000 {
		mustTick(b, g)
	}
	require.NoError(b, recorder.Close())
	player, err := replay.NewPlayer(bytes.NewReader(file.Bytes()))
	require.NoError(b, err)

	for b.Loop() {
		if err = player.Step(); errors.Is(err, io.EOF) {
			b.StopTimer()
			err = errors.Join(player.Seek(player.Info().First), player.Step())
			b.StartTimer()
		}
		check(b, err)
	}
}
