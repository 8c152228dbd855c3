package tape

import (
	"fmt"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/replay/internal/blocks"
	"github.com/latchkey/latchkey/systems"
)

// Prepare applies a tick's commands and puts its inputs in place of any that are queued.
func (t *Tick) Prepare(s *server.State) error {
	if err := t.prepare(s); err != nil {
		return blocks.Damaged(fmt.Errorf("tick %d: %w", s.Now(), err))
	}
	return nil
}

func (t *Tick) prepare(s *server.State) error {
	reserved := reservedIn(&s.Inputs)
	for i := range t.Commands {
		command := &t.Commands[i]
		if err := applyCommand(s, command); err != nil {
			return fmt.Errorf("command %d: %w", i+1, err)
		}
		if command.Op == server.OpReserve {
			reserved[command.Target] = true
		}
	}
	in := &s.Inputs
	in.Moves = append(in.Moves[:0], t.Inputs.Moves...)
	in.Shots = append(in.Shots[:0], t.Inputs.Shots...)
	in.Requests = append(in.Requests[:0], t.Inputs.Requests...)
	return checkInputs(s, reserved)
}

// applyCommand takes a refusal by rule as it was taken live. Bad input is never recorded, so it is an error.
func applyCommand(s *server.State, command *server.Command) error {
	if command.Actor != nil {
		if err := checkActor(s, command.Actor); err != nil {
			return err
		}
	}
	applied := s.Inputs.Commands
	if err := systems.Apply(s, command); s.Inputs.Commands == applied {
		return err
	}
	return nil
}

// Run steps a prepared state, with the tick's verdicts in place of hooks. It
// returns the events, and in words how the outcome departs from the recorded one, if it does.
func (t *Tick) Run(s *server.State, scratch *codec.Coder) (events []components.Event, departure string) {
	asked := 0
	next := func(components.Attempt) (string, bool) {
		if asked++; asked > len(t.Verdicts) {
			return "", false
		}
		return t.Verdicts[asked-1].Text, t.Verdicts[asked-1].Allow
	}
	allow := func(a components.Attempt) bool {
		_, allowed := next(a)
		return allowed
	}
	hooks := s.Hooks
	s.Hooks = server.Hooks{Toggle: allow, OpenStorage: allow, Write: next}
	events = systems.Step(s)
	s.Hooks = hooks

	switch got, want := t.Version.outcome(s, events, scratch), t.Outcome; {
	case got.Hash != want.Hash:
		departure = HashDeparture(got.Hash, want.Hash)
	case got.Events != want.Events:
		departure = fmt.Sprintf("the number of events is %d, and was recorded as %d", got.Events, want.Events)
	case got.Digest != want.Digest:
		departure = "the events are not those that were recorded"
	case asked != len(t.Verdicts):
		departure = fmt.Sprintf("the number of hook verdicts is %d, and was recorded as %d", asked, len(t.Verdicts))
	}
	return events, departure
}

// HashDeparture says that a hash is not the recorded one.
func HashDeparture(got, want uint64) string {
	return fmt.Sprintf("the hash is %016x, and was recorded as %016x", got, want)
}
