// Package scenario runs scenario files and checks them, as sim run does. A
// scenario is a world, the steps taken in it and the events that must and must
// not follow; docs/scenarios.md gives the format.
package scenario

import (
	"context"

	"github.com/latchkey/latchkey/replay/internal/journal"
	"github.com/latchkey/latchkey/replay/internal/play"
	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/world"
)

// Scenario is a loaded file. It never changes, so any number of goroutines may run it at once.
type Scenario struct{ model *script.Scenario }

// Load reads a YAML or JSON file and any level that it names. An error gives
// the file, the line and, for a misspelling, the nearest valid word.
func Load(path string) (*Scenario, error) { return wrap(script.Load(path)) }

// Parse is [Load] for text at hand, which it does not keep. The path names it
// in messages, and a level is found relative to it.
func Parse(path string, data []byte) (*Scenario, error) { return wrap(script.Parse(path, data)) }

func wrap(model *script.Scenario, err error) (*Scenario, error) {
	if err != nil {
		return nil, err
	}
	return &Scenario{model}, nil
}

// Name returns the name that the file gives, which may be empty.
func (s *Scenario) Name() string { return s.model.Name }

// Run plays the scenario in a new world. A failed check is in the result; an
// error means that the world refused a definition or that ctx ended.
func (s *Scenario) Run(ctx context.Context) (*Result, error) {
	run, err := play.Run(ctx, s.model)
	if err != nil {
		return nil, err
	}
	result := &Result{Lines: make([]Line, len(run.Lines)), Warnings: run.Warnings, Hash: run.Hash}
	for i, l := range run.Lines {
		result.Lines[i] = Line{l}
	}
	for _, f := range run.Failures {
		result.Failures = append(result.Failures, f.String())
	}
	return result, nil
}

// Result is a finished run. It belongs to the caller.
type Result struct {
	Lines    []Line   // the same on every run and every machine; the last is the end line
	Failures []string // each failed check, with its file, line and nearest events; none is a pass
	Warnings []string // likely mistakes, such as a trigger tag that no actor carried
	Hash     uint64   // of the world's state at the end
}

// Line is one entry of the event stream.
type Line struct{ line journal.Line }

// Tick returns when it happened.
func (l Line) Tick() world.Tick { return l.line.Tick }

// Event returns what happened, such as "door_opened".
func (l Line) Event() string { return l.line.Event }

// Field returns a field such as "target", and whether the line has it. Text is
// unquoted, and numbers and booleans are spelt as in JSON.
func (l Line) Field(name string) (value string, ok bool) { return l.line.Get(name) }

// String says what happened in words that are safe for a terminal. The wording may change.
func (l Line) String() string { return l.line.Sentence() }

// MarshalJSON returns the object that sim run --json prints.
func (l Line) MarshalJSON() ([]byte, error) { return l.line.AppendJSON(nil), nil }
