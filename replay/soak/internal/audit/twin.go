package audit

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/replay/internal/inspect"
	"github.com/latchkey/latchkey/replay/internal/play"
	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/replay/soak/internal/referee"
	"github.com/latchkey/latchkey/systems"
	"github.com/latchkey/latchkey/world"
)

// twin is a world that gets the same inputs as the one under audit, has no clients and is never restored.
type twin struct {
	world  *world.World
	events []world.Event

	recorder  *replay.Recorder // nil in most runs
	recording bytes.Buffer
}

// start records the runs of one seed in three, and of every file that names no seed.
func (t *twin) start(s *script.Scenario) (err error) {
	if t.world, err = play.Build(s); err == nil && s.Config.Seed%3 == 0 {
		t.recorder, err = replay.Record(&t.recording, t.world, replay.Options{KeyframeTicks: 50})
	}
	return err
}

func (t *twin) checkRecording(ctx context.Context) error {
	if t.recorder == nil {
		return nil
	}
	if err := t.recorder.Close(); err != nil {
		return err
	}
	return replay.Verify(ctx, bytes.NewReader(t.recording.Bytes()))
}

func (t *twin) command(c *server.Command) {
	copied := *c
	copied.Objects = slices.Clone(c.Objects)
	_ = systems.Apply(inspect.StateOf(t.world), &copied) // any other outcome than the original's shows in the events or the hash
}

func (t *twin) queue(in *server.Inputs, hooks server.Hooks) {
	s := inspect.StateOf(t.world)
	s.Hooks = hooks
	s.Inputs.Moves, s.Inputs.Shots, s.Inputs.Requests = slices.Clone(in.Moves), slices.Clone(in.Shots), slices.Clone(in.Requests)
}

func (r *run) checkTwin(f play.Frame) error {
	w := r.runner.World()
	for i := range max(len(f.Events), len(r.twin.events)) {
		if got, want := nth(f.Events, i), nth(r.twin.events, i); got != want {
			return fmt.Errorf("event %d is not that of a twin that was never restored: it has %s", i+1, referee.Difference(got, want))
		}
	}
	if got, want := w.Hash(), r.twin.world.Hash(); got != want {
		return fmt.Errorf("the hash is %016x, and that of a twin that was never restored is %016x", got, want)
	}
	if got, want := w.UnusedTags(), r.twin.world.UnusedTags(); !slices.Equal(got, want) {
		return fmt.Errorf("the unused tags are %q, and those of a twin that was never restored are %q", got, want)
	}
	return nil
}

func nth(events []world.Event, i int) world.Event {
	if i < len(events) {
		return events[i]
	}
	return world.Event{}
}

// checkHash puts the ids and the guesses, which keep sums of their own, into a state that has had no history.
func (r *run) checkHash(f play.Frame) error {
	if len(f.Steps)+len(f.Events) == 0 && f.Tick%8 != 0 {
		return nil // a sum that has gone wrong stays wrong
	}
	s := r.state()
	if got, want := s.Store.Hash(), s.FullHash(); got != want {
		return fmt.Errorf("objects and actors hash to %016x by their changes and to %016x in full", got, want)
	}
	fresh := server.State{Store: s.Store, IDs: server.IDs{Through: s.IDs.Through}}
	for _, id := range s.IDs.Retired() {
		fresh.IDs.Retire(id)
	}
	for _, record := range s.Guesses.Records() {
		fresh.Guesses.Put(record)
	}
	if got, want := s.Hash(), fresh.Hash(); got != want {
		return fmt.Errorf("with used ids and wrong codes, the hash is %016x by its changes and %016x in full", got, want)
	}
	return nil
}
