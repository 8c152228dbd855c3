// Package bench measures Latchkey through its public API, with every check,
// the hash and real packets on. docs/performance.md has the results.
//
// [Run] times one workload, as `sim bench` does. The others are
// Go benchmarks:
//
//	go test -run '^$' -bench . ./bench
package bench

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"time"

	"github.com/latchkey/latchkey/internal/store"
)

// Map is a layout of objects, one to 67 m², with a way for players to move among them.
type Map string

const (
	// Field has only doors, in the open. A fifth are proximity doors and a third
	// are locked. Players walk straight and ask for a toggle twice a second.
	Field Map = "field"
	// Walled has bases of four rooms, each with 17 walls, 4 doors, a slider, 2 storages
	// and a sign. Players run from door to door, use them and slide along the walls.
	Walled Map = "walled"
)

// Options size a workload, in which each player makes a swept move every tick
// and has a client that acknowledges.
type Options struct {
	Doors    int // Walled has five objects for each, and rounds up to whole bases
	Players  int
	Ticks    int  // how many to measure, after the warm-up
	Baseline bool // time the textbook use of arche and resolv instead, which has no replication
	Map      Map  // empty is Field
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

	Map                Map     `json:"map"`
	Objects            int     `json:"objects"`
	HeapBytesPerObject float64 `json:"heap_bytes_per_object"`
}

// Run builds a workload, warms it up past the first sync and times it.
// It reads the process's memory statistics, so nothing else should be running.
func Run(ctx context.Context, o Options) (Result, error) {
	const maxObjects = 20_000_000
	load, maxDoors := fieldWorkload(o.Doors, o.Players), maxObjects
	switch o.Map {
	case "", Field:
	case Walled:
		load = walledWorkload((o.Doors+doorsPerBase-1)/doorsPerBase*objectsPerBase, o.Players)
		maxDoors = maxObjects / objectsPerBase * doorsPerBase
	default:
		return Result{}, fmt.Errorf("map is %q; it must be %s or %s", o.Map, Field, Walled)
	}
	if err := cmp.Or(
		store.CheckRange("doors", o.Doors, 1, maxDoors),
		store.CheckRange("players", o.Players, 0, 100_000),
		store.CheckRange("ticks", o.Ticks, 1, 10_000_000),
	); err != nil {
		return Result{}, err
	}
	times := make([]time.Duration, o.Ticks)
	empty := settledMemory()
	sim, err := start(load, o.Baseline)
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

	ticks, heap := float64(o.Ticks), float64(before.HeapAlloc)-float64(empty.HeapAlloc)
	return Result{
		Doors: o.Doors, Players: o.Players, Ticks: o.Ticks, Baseline: o.Baseline, Map: load.layout, Objects: load.objects,
		StepMeanMicros:      micros(total.step) / ticks,
		ReplicateMeanMicros: micros(total.replicate) / ticks,
		TickP99Micros:       micros(percentile99(times)),
		AllocsPerTick:       float64(after.Mallocs-before.Mallocs) / ticks,
		HeapBytesPerDoor:    heap / float64(o.Doors),
		HeapBytesPerObject:  heap / float64(load.objects),
		DoorChangesPerTick:  float64(total.doorChanges) / ticks,
		BytesPerTick:        float64(total.bytes) / ticks,
	}, nil
}

func start(load workload, baseline bool) (simulation, error) {
	if baseline {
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
