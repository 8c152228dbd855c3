package replaytest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/timer"
	"github.com/latchkey/latchkey/replay/replaytest"
	"github.com/latchkey/latchkey/world"
)

// witness keeps the failures that a helper reports.
type witness struct {
	testing.TB
	said string
}

func (w *witness) Error(args ...any)                 { w.said += fmt.Sprintln(args...) }
func (w *witness) Errorf(format string, args ...any) { w.Error(fmt.Sprintf(format, args...)) }
func (w *witness) Fatal(args ...any)                 { w.Error(args...); runtime.Goexit() }
func (w *witness) Fatalf(format string, args ...any) { w.Fatal(fmt.Sprintf(format, args...)) }

func failures(t *testing.T, test func(testing.TB)) string {
	w, done := &witness{TB: t}, make(chan struct{})
	go func() {
		defer close(done)
		test(w)
	}()
	<-done
	return w.said
}

// opening is a scenario that expects the door to open at tick 5.
func opening(t *testing.T, tick int) string {
	path := filepath.Join(t.TempDir(), "opening.yaml")
	require.NoError(t, os.WriteFile(path, fmt.Appendf(nil, `
ticks: 50
objects: [{id: front, kind: door}]
steps: [{tick: %d, do: open, target: front}]
expect: [{tick: 5, event: door_opened}]`, tick), 0o600))
	return path
}

func TestAScenarioFailsTheTestWithItsChecks(t *testing.T) {
	good, late := opening(t, 5), opening(t, 6)
	for _, run := range []func(testing.TB, string){replaytest.RunSynced, func(t testing.TB, path string) { replaytest.Run(t, path) }} {
		assert.Empty(t, failures(t, func(t testing.TB) { run(t, good) }))
		assert.Contains(t, failures(t, func(t testing.TB) { run(t, late) }), "opening.yaml:5")
		assert.Contains(t, failures(t, func(t testing.TB) { run(t, "missing.yaml") }), "missing.yaml")
	}
}

func TestAGoldenRecordingIsMadeOnRequestAndThenHeldTo(t *testing.T) {
	path, good, late := filepath.Join(t.TempDir(), "testdata", "opening.rec"), opening(t, 5), opening(t, 6)
	check := func(scenario string) string {
		return failures(t, func(t testing.TB) { replaytest.Golden(t, path, replaytest.Run(t, scenario)) })
	}
	t.Setenv(replaytest.UpdateVariable, "")
	assert.Contains(t, check(good), "set LATCHKEY_UPDATE=1")
	t.Setenv(replaytest.UpdateVariable, "1")
	assert.Empty(t, check(good))
	t.Setenv(replaytest.UpdateVariable, "")
	assert.Empty(t, check(good))
	assert.Contains(t, check(late), "tick 5: front: open is true in A and false in B")
}

func TestTheSyncTestCatchesPlantedFaults(t *testing.T) {
	const door = 1
	for fault, c := range map[string]struct {
		plant func(*server.State)
		want  string
	}{
		"none":                 {func(*server.State) {}, ""},
		"a dropped timer":      {func(s *server.State) { s.LeafChecks = timer.Queue{} }, "tick 26: #1: event is none in the live world and {event colliders_on"},
		"a barrier left off":   {func(s *server.State) { s.Unreported = nil }, "tick 1: #1: event is none in the live world and {event barrier_on"},
		"an unrecorded change": {func(s *server.State) { o, _ := s.Object(door); o.Touch(); o.Lock().Locked = true }, "tick 1: #1: locked is true"},
		"an unhashed change":   {func(s *server.State) { o, _ := s.Object(door + 1); o.Lock().Locked = true }, "tick 1: the snapshot does not restore"},
	} {
		w, err := world.New(world.Config{})
		require.NoError(t, err)
		_, err = w.Load(world.Object{ID: door, Kind: world.Door, Open: true}, world.Object{Kind: world.Sign})
		require.NoError(t, err)
		said := &witness{TB: t}
		replaytest.Sync(said, w)
		require.NoError(t, w.Close(door))
		c.plant((*server.Handle)(w).State())
		for range 50 {
			w.Step()
		}
		assert.Contains(t, said.said, c.want, fault)
		assert.Equal(t, c.want == "", said.said == "", fault)
	}
}

func TestTheTourSurvivesARestoreAtEveryTick(t *testing.T) {
	replaytest.RunSynced(t, "../../cmd/sim/tour.yaml")
}
