package bench

import (
	"bytes"
	"errors"
	"io"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/replay"
)

func BenchmarkSnapshot(b *testing.B) {
	forSizes(b, []int{1_000_000}, func(b *testing.B, doors int) {
		g := warmGame(b, workload{objects: doors, players: 1000, among: doors})
		var file bytes.Buffer
		for b.Loop() {
			file.Reset()
			check(b, replay.Snapshot(&file, g.world))
		}
		b.ReportMetric(float64(file.Len())/float64(doors), "B/door")
	})
}

func BenchmarkRestore(b *testing.B) {
	forSizes(b, []int{1_000_000}, func(b *testing.B, doors int) {
		var file bytes.Buffer
		require.NoError(b, replay.Snapshot(&file, warmGame(b, workload{objects: doors, players: 1000, among: doors}).world))
		for b.Loop() {
			_, err := replay.Restore(bytes.NewReader(file.Bytes()))
			check(b, err)
		}
	})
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
	plain, recorded := warmGame(b, fieldWorkload(100_000, 1000)), warmGame(b, fieldWorkload(100_000, 1000))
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

// BenchmarkReplay re-simulates and checks one tick of the main workload.
func BenchmarkReplay(b *testing.B) {
	g := warmGame(b, workload{objects: 100_000, players: 1000, among: 100_000})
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
