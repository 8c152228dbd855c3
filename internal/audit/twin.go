package audit

import (
	"fmt"
	"slices"

	"github.com/latchkey/latchkey/internal/play"
	"github.com/latchkey/latchkey/internal/script"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/systems"
	"github.com/latchkey/latchkey/world"
)

// twin is a world that gets the same inputs as the one under audit, has no clients and is never restored.
type twin struct {
	world  *world.World
	events []world.Event
}

func newTwin(s *script.Scenario) (*twin, error) {
	if !slices.ContainsFunc(s.Steps, func(s script.Step) bool { return s.Do == script.Restore }) {
		return nil, nil
	}
	w, err := play.Build(s)
	return &twin{world: w}, err
}

func (t *twin) command(c *server.Command) {
	copied := *c
	copied.Objects = slices.Clone(c.Objects)
	_ = systems.Apply(stateOf(t.world), &copied) // any other outcome than the original's shows in the events or the hash
}

func (t *twin) step(in *server.Inputs, hooks server.Hooks) {
	s := stateOf(t.world)
	s.Hooks = hooks
	s.Inputs = server.Inputs{Moves: slices.Clone(in.Moves), Shots: slices.Clone(in.Shots), Requests: slices.Clone(in.Requests)}
	t.events = t.world.Step()
}

func (r *run) checkTwin(f play.Frame) error {
	if r.twin == nil {
		return nil
	}
	w := r.runner.World()
	if !slices.Equal(f.Events, r.twin.events) {
		return fmt.Errorf("the events are %+v, and those of a twin that was never restored are %+v", f.Events, r.twin.events)
	}
	if got, want := w.Hash(), r.twin.world.Hash(); got != want {
		return fmt.Errorf("the hash is %016x, and that of a twin that was never restored is %016x", got, want)
	}
	if got, want := w.UnusedTags(), r.twin.world.UnusedTags(); !slices.Equal(got, want) {
		return fmt.Errorf("the unused tags are %q, and those of a twin that was never restored are %q", got, want)
	}
	return nil
}

// checkHash puts the ids and the guesses, which keep sums of their own, into a state that has had no history.
func (r *run) checkHash(play.Frame) error {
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
