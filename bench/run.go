// Package bench measures Latchkey through its public API, with every check,
// the hash and real packets on. docs/performance.md has the results.
//
// [Run] times the main workload, as `sim bench` does. The other workloads are
// Go benchmarks:
//
//	go test -run '^$' -bench . ./bench
package bench

import (
	"cmp"
	"context"
	"runtime"
	"runtime/debug"
	"slices"
	"time"

	"github.com/latchkey/latchkey/internal/store"
)

// Options size the main workload: one door to 67 m², a fifth of them proximity
// doors and a third locked, among players who each make a swept move every tick,
// ask for a toggle twice a second and have a client that acknowledges.
type Options struct {
	Doors    int
	Players  int
	Ticks    int  // how many to measure, after the warm-up
	Baseline bool // time the textbook use of arche and resolv instead, which has no replication
}

// Result is what [Run] measured. Times are in microseconds.
type Result struct {
	Doors    int  `json:"doors"`
	Players  int  `json:"players"`
	Ticks    int  `json:"ticks"`
	Baseline bool `json:"baseline"`

	StepMeanMicros      float64 `json:"step_mean_us"`      // submitting the inputs, and Step
	ReplicateMeanMicros float64 `json:"replicate_mean_us"` // taking every ack and building every packet
	TickP99Micros       float64 `json:"tick_p99_us"`       // of the two together
	AllocsPerTick       float64 `json:"allocs_per_tick"`
	HeapBytesPerDoor    float64 `json:"heap_bytes_per_door"` // all live heap, players and clients included
	DoorChangesPerTick  float64 `json:"door_changes_per_tick"`
	BytesPerTick        float64 `json:"packet_bytes_per_tick"`
}

// Run builds the main workload, warms it up past the first sync and times it.
// It reads the process's memory statistics, so nothing else should be running.
func Run(ctx context.Context, o Options) (Result, error) {
	if err := cmp.Or(
		store.CheckRange("doors", o.Doors, 1, 20_000_000),
		store.CheckRange("players", o.Players, 0, 100_000),
		store.CheckRange("ticks", o.Ticks, 1, 10_000_000),
	); err != nil {
		return Result{}, err
	}
	times := make([]time.Duration, o.Ticks)
	empty := settledMemory()
	sim, err := start(o)
	if err != nil {
		return Result{}, err
	}
	before := settledMemory()

	var total sample
	for i := range times {
		s, err := sim.tick()
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return Result{}, err
		}
		total.add(s)
		times[i] = s.step + s.replicate
	}
	var after runtime.MemStats
	runtime.ReadMemStats(&after)

	ticks := float64(o.Ticks)
	return Result{
		Doors: o.Doors, Players: o.Players, Ticks: o.Ticks, Baseline: o.Baseline,
		StepMeanMicros:      micros(total.step) / ticks,
		ReplicateMeanMicros: micros(total.replicate) / ticks,
		TickP99Micros:       micros(percentile99(times)),
		AllocsPerTick:       float64(after.Mallocs-before.Mallocs) / ticks,
		HeapBytesPerDoor:    (float64(before.HeapAlloc) - float64(empty.HeapAlloc)) / float64(o.Doors),
		DoorChangesPerTick:  float64(total.doorChanges) / ticks,
		BytesPerTick:        float64(total.bytes) / ticks,
	}, nil
}

func start(o Options) (simulation, error) {
	load := mainWorkload(o.Doors, o.Players)
	if o.Baseline {
		b := newBaseline(load)
		return b, warmUp(b)
	}
	g, err := newGame(load)
	if err != nil {
		return nil, err
	}
	return g, g.warmUp()
}

// warmUp runs for longer than the longest timer.
func warmUp(sim simulation) error {
	const ticks = 300
	for range ticks {
		if _, err := sim.tick(); err != nil {
			return err
		}
	}
	return nil
}

func (s *sample) add(other sample) {
	s.step += other.step
	s.replicate += other.replicate
	s.doorChanges += other.doorChanges
	s.bytes += other.bytes
}

// settledMemory also returns free pages at once, or the runtime would be doing so, and allocating, during the ticks.
func settledMemory() (stats runtime.MemStats) {
	debug.FreeOSMemory()
	runtime.ReadMemStats(&stats)
	return stats
}

func percentile99(times []time.Duration) time.Duration {
	slices.Sort(times)
	return times[(len(times)*99+99)/100-1]
}

func micros(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }
