// Package world is the simulation that a game server embeds: doors, locks and
// signs that clients can only ask to change.
//
// A [World] is a pure state machine. Give it inputs, call [World.Step] once a
// tick, and read the events and packets that come out. It owns no clock,
// goroutine, socket or file, and the same inputs give the same bits on every CPU.
//
// There are two sorts of input. Commands, such as [World.Open], come from the
// host, are trusted and apply at once. Moves, shots and players' requests, such
// as [World.Toggle], wait for Step, which runs them in that order.
//
// Bad input returns an error and changes nothing. A command that the rules
// refuse also emits [EventDenied], and its error matches a [Reason] under
// errors.Is. A request that the rules refuse only emits the event.
//
// A world copies what it keeps of any argument, and results belong to the
// caller, but for the events of Step. docs/embedding.md is the guide.
package world

import (
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/systems"
)

// World is one authoritative simulation. Make one with [New]: the methods of a nil
// or zero World panic.
//
// A World must be used by one goroutine at a time, queries included. Worlds
// share nothing, so any number can run side by side.
type World server.Handle

// New returns an empty world at tick 0. The zero Config gives the defaults.
func New(config Config) (*World, error) {
	rules, err := config.resolve()
	if err != nil {
		return nil, err
	}
	w := (*World)(server.Wrap(server.New(rules)))
	w.SetHooks(config.Hooks)
	return w, nil
}

func (w *World) state() *server.State { return (*server.Handle)(w).State() }

// SetHooks replaces the hooks. Snapshots do not hold them, so a restored world needs them again.
func (w *World) SetHooks(hooks Hooks) { w.state().Hooks = server.Hooks(hooks) }

// Step runs one tick and returns its events in order, starting with those of
// the commands given since the last Step. The world owns the slice and reuses
// it after the next Step; until then it is safe to give commands while reading it.
//
// A tick costs what moved and what changed, not what exists. Step does nothing
// when called from a hook, or after one has panicked; see [Hooks].
func (w *World) Step() []Event {
	if w.state().Barred() != nil {
		return nil
	}
	return systems.Step(w.state())
}

// Tick returns the number of the last tick completed.
func (w *World) Tick() Tick { return w.state().Tick }

// TickRate returns how many ticks make a second.
func (w *World) TickRate() int { return w.state().Rules.TickRate }

// Hash returns a hash of the whole state, which is the same on every machine
// that was given the same inputs. Clients and queued inputs are not in it.
// Step keeps it up to date, so it costs next to nothing.
func (w *World) Hash() uint64 { return w.state().Hash() }
