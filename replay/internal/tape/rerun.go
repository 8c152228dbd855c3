package tape

import (
	"fmt"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/replay/internal/blocks"
	"github.com/latchkey/latchkey/replay/internal/quote"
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
	Queue(s, &t.Inputs)
	for _, call := range t.Calls {
		for i := range call.Commands {
			if err := checkCommand(s, &call.Commands[i]); err != nil {
				return fmt.Errorf("command %d of the game's code: %w", i+1, err)
			}
		}
	}
	return checkInputs(s, reserved)
}

// Queue puts a copy of some moves, shots and requests in place of those that a state has queued.
func Queue(s *server.State, from *server.Inputs) {
	in := &s.Inputs
	in.Moves = append(in.Moves[:0], from.Moves...)
	in.Shots = append(in.Shots[:0], from.Shots...)
	in.Requests = append(in.Requests[:0], from.Requests...)
}

// checkCommand checks what only a file, and no game, could have got wrong.
func checkCommand(s *server.State, command *server.Command) error {
	if command.Actor != nil {
		return checkActor(s, command.Actor)
	}
	return nil
}

// applyCommand takes a refusal by rule as it was taken live. Bad input is never recorded, so it is an error.
func applyCommand(s *server.State, command *server.Command) error {
	if err := checkCommand(s, command); err != nil {
		return err
	}
	applied := s.Inputs.Commands
	if err := systems.Apply(s, command); s.Inputs.Commands == applied {
		return err
	}
	return nil
}

// step runs a prepared state's tick with the recorded verdicts in place of hooks, and returns how many were asked for.
func (t *Tick) step(s *server.State, playback *server.Playback) (events []components.Event, asked int) {
	next := func(components.Attempt) (string, bool) {
		if asked++; asked > len(t.Verdicts) {
			return "", false
		}
		return t.Verdicts[asked-1].Text, t.Verdicts[asked-1].Allow
	}
	// Only a game's own code makes a dry run within a tick, and no answer to one is recorded.
	own := s.Hooks
	allow := func(hook func(components.Attempt) bool) func(components.Attempt) bool {
		return func(a components.Attempt) bool {
			if a.DryRun {
				return hook == nil || hook(a)
			}
			_, allowed := next(a)
			return allowed
		}
	}
	s.Hooks.Toggle, s.Hooks.OpenStorage = allow(own.Toggle), allow(own.OpenStorage)
	s.Hooks.Write = func(a components.Attempt) (string, bool) {
		switch {
		case !a.DryRun:
			return next(a)
		case own.Write != nil:
			return own.Write(a)
		}
		return a.Text, true
	}
	s.Playback = playback
	events = systems.Step(s)
	s.Hooks, s.Playback = own, nil
	return events, asked
}

// Rerun steps a prepared state with its own systems and handlers. Only the hooks are played back.
func (t *Tick) Rerun(s *server.State) []components.Event {
	events, _ := t.step(s, &server.Playback{Calls: t.Calls, HookOnly: true})
	return events
}

// Run steps a prepared state, with what the tick recorded in place of the game's code. It
// returns the events, and in words how the outcome departs from the recorded one, if it does.
func (t *Tick) Run(s *server.State, scratch *codec.Coder) (events []components.Event, departure string) {
	playback := &server.Playback{Calls: t.Calls}
	events, asked := t.step(s, playback)
	switch got, want := t.Version.outcome(s, events, scratch), t.Outcome; {
	case playback.Err != nil:
		departure = quote.Terminal(playback.Err.Error())
	case got.Hash != want.Hash:
		departure = HashDeparture(got.Hash, want.Hash)
	case got.Events != want.Events:
		departure = fmt.Sprintf("the number of events is %d, and was recorded as %d", got.Events, want.Events)
	case got.Digest != want.Digest:
		departure = "the events are not those that were recorded"
	case asked != len(t.Verdicts):
		departure = fmt.Sprintf("the number of hook verdicts is %d, and was recorded as %d", asked, len(t.Verdicts))
	case len(playback.Calls) > 0:
		departure = fmt.Sprintf("%d of the %d recorded calls of the game's code were never made", len(playback.Calls), len(t.Calls))
	}
	return events, departure
}

// HashDeparture says that a hash is not the recorded one.
func HashDeparture(got, want uint64) string {
	return fmt.Sprintf("the hash is %016x, and was recorded as %016x", got, want)
}
