package world_test

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/world"
)

func TestAddingAndRemovingLeavesNothingBehind(t *testing.T) {
	const rounds = 20_000
	s := newScene(t)
	for i := range world.ID(rounds) {
		tags := []string{fmt.Sprint("tag ", i)}
		door, actor := 1_000_000+2*i, 1_000_001+2*i
		s.spawn(world.Object{ID: door, Kind: world.Slider, Owner: world.PlayerID(i), Interlock: tags[0], Swing: time.Hour, RelockAfter: time.Hour,
			Trigger: &world.Trigger{Tags: tags, MaxOpen: time.Hour}})
		s.add(world.Actor{ID: actor, Tags: tags, At: outside()})
		s.ok(s.Open(door), s.Lock(door), s.Unlock(door), s.Remove(door), s.Remove(actor))
		s.Step()
	}
	var file bytes.Buffer
	s.ok(replay.Snapshot(&file, s.World))
	assert.Less(t, file.Len(), rounds)
	assert.Less(t, s.Stats().Timers, rounds/5)
	assert.LessOrEqual(t, len(s.internals().Tags), 1024)
	ranges, _ := s.internals().IDs.RetiredRanges()
	assert.Len(t, ranges, 1)
	s.restored().rejectsObject("used already", world.Object{ID: 1_020_000, Kind: world.Sign})
}

func TestASystemKeepsNeitherABurstOfEventsNorSpentTimers(t *testing.T) {
	const burst = 70_000
	s, heard := newScene(t, storage()), 0
	s.ok(s.AddSystem(world.System{
		Name: "count", Stage: world.BeforeMoves, On: []world.EventKind{world.EventLocked, world.EventUnlocked},
		Run: func(_ []world.ID, events []world.Event) { heard += len(events) },
	}))
	s.ok(s.Unlock(chest), s.After(chest, "count", 40*time.Millisecond), s.After(chest, "count", world.Never))
	for range burst / 2 {
		_, _ = s.Lock(chest), s.Unlock(chest)
	}
	s.through(3)
	assert.GreaterOrEqual(t, heard, burst)
	assert.Less(t, cap(s.internals().Backlog.Events)+cap(s.internals().Heard), burst)
	assert.Zero(t, s.Stats().Timers)
}

// Each of these should take the same time for each unit of its size.
func BenchmarkGrowth(b *testing.B) {
	for _, size := range []int{400, 4000} {
		b.Run(fmt.Sprint("guessers/", size), func(b *testing.B) {
			w := must(world.New(withRules(func(r *world.Rules) { r.StorageInterval, r.CodeWindow = 0, 0 })))
			lock := must(w.Spawn(world.Object{Kind: world.Storage, Locked: true, Code: "1"}))
			for i := range 10 * size {
				must(w.AddActor(world.Actor{Player: world.PlayerID(1<<30 - i)}))
			}
			actors := w.AppendActors(nil)
			for b.Loop() {
				for _, actor := range actors {
					_ = w.Submit(actor, withCode(taking(lock), "2"))
				}
				w.Step()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(actors)), "ns/each")
		})
		b.Run(fmt.Sprint("tags/", size), func(b *testing.B) {
			wanted, carried := make([]string, size), make([]string, size)
			for i := range size {
				wanted[i], carried[i] = fmt.Sprint("wanted ", i), fmt.Sprint("actors ", i)
			}
			w := must(world.New(world.Config{}))
			must(w.Spawn(world.Object{Kind: world.Slider, Trigger: &world.Trigger{Tags: wanted}}))
			actor := must(w.AddActor(world.Actor{Tags: carried}))
			for b.Loop() {
				_ = w.Revive(actor)
				w.Step()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*size), "ns/each")
		})
	}
}
