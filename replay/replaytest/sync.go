package replaytest

import (
	"errors"
	"testing"

	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/replay/internal/inspect"
	"github.com/latchkey/latchkey/world"
)

// Sync watches a world until the test ends; drive it as usual. At every tick a
// twin is restored from a snapshot, given the same inputs and what the game's
// code did, and stepped. The first tick at which the two differ in state or events fails the test.
//
// Each tick costs what exists. The world cannot be recorded meanwhile.
func Sync(t testing.TB, w *world.World) {
	t.Helper()
	s := &syncer{t: t, live: inspect.StateOf(w)}
	if s.live.Journal != nil {
		t.Fatal("the world is being recorded or watched already")
	}
	must(t, s.restoreFrom(s.live))
	s.live.Journal = s
	t.Cleanup(s.stop)
}

// syncer is the live world's journal.
type syncer struct {
	twin
	t    testing.TB
	live *server.State
}

func (s *syncer) stop() {
	if s.live.Journal == s {
		s.live.Journal = nil
	}
}

func (s *syncer) check(tick world.Tick, err error) {
	if err != nil {
		s.t.Errorf("sync test: tick %d: %v", tick, err)
		s.stop()
	}
}

// Begin restores the twin once more, now that it has events pending and inputs queued.
func (s *syncer) Begin(in *server.Inputs) {
	s.twin.Begin(in)
	s.check(s.live.Now(), s.restoreFrom(s.state))
}

func (s *syncer) End(events []world.Event) { s.check(s.live.Tick, s.compare(events)) }

func (s *syncer) compare(events []world.Event) error {
	twinEvents, _ := s.tick.Run(s.state, &s.scratch)
	d, differ := inspect.FirstDifference(s.live, s.state, nil)
	for event := range inspect.Pair(nil, nil).Events(events, twinEvents) {
		d, differ = event, true
	}
	if differ {
		return errors.New(d.Sentence("the live world", "the restored one"))
	}
	return s.restoreFrom(s.live)
}
