package replaytest

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/replay/internal/inspect"
	"github.com/latchkey/latchkey/replay/internal/tape"
	"github.com/latchkey/latchkey/systems"
	"github.com/latchkey/latchkey/world"
)

// Sync watches a world until the test ends; drive it as usual. At every tick a
// twin is restored from a snapshot, given the same inputs and hook verdicts, and
// stepped. The first tick at which the two differ in state or events fails the test.
//
// Each tick costs what exists. The world cannot be recorded meanwhile.
func Sync(t testing.TB, w *world.World) {
	t.Helper()
	s := &syncer{t: t, live: inspect.StateOf(w), tick: tape.Tick{Version: tape.Latest}}
	if s.live.Journal != nil {
		t.Fatal("the world is being recorded or watched already")
	}
	must(t, s.restoreFrom(s.live))
	s.live.Journal = s
	t.Cleanup(s.stop)
}

// syncer is the live world's journal.
type syncer struct {
	t          testing.TB
	live, twin *server.State
	tick       tape.Tick
	scratch    codec.Coder
}

func (s *syncer) restoreFrom(source *server.State) error {
	var file bytes.Buffer
	if err := replay.Snapshot(&file, (*world.World)(server.Wrap(source))); err != nil {
		return err
	}
	twin, err := replay.Restore(&file)
	if err != nil {
		return fmt.Errorf("the snapshot does not restore: %w", err)
	}
	s.twin = inspect.StateOf(twin)
	return nil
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

func (s *syncer) Command(c *server.Command) {
	command := *c
	if command.Objects = slices.Clone(c.Objects); c.Actor != nil {
		command.Actor = new(*c.Actor)
	}
	_ = systems.Apply(s.twin, &command) // whatever it does differently shows in the state or the events
}

// Begin restores the twin once more, now that it has events pending and inputs queued.
func (s *syncer) Begin(in *server.Inputs) {
	s.twin.Inputs, s.tick.Verdicts = *in, nil
	s.check(s.live.Now(), s.restoreFrom(s.twin))
}

func (s *syncer) Verdict(v server.Verdict) { s.tick.Verdicts = append(s.tick.Verdicts, v) }

func (s *syncer) End(events []world.Event) { s.check(s.live.Tick, s.compare(events)) }

func (s *syncer) compare(events []world.Event) error {
	twinEvents, _ := s.tick.Run(s.twin, &s.scratch)
	d, differ := inspect.FirstDifference(s.live, s.twin, nil)
	for event := range inspect.Pair(nil, nil).Events(events, twinEvents) {
		d, differ = event, true
	}
	if differ {
		return errors.New(d.Sentence("the live world", "the restored one"))
	}
	return s.restoreFrom(s.live)
}
