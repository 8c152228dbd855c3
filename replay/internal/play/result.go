package play

import (
	"context"
	"fmt"
	"slices"

	"github.com/latchkey/latchkey/replay/internal/journal"
	"github.com/latchkey/latchkey/replay/internal/quote"
	"github.com/latchkey/latchkey/replay/internal/script"
)

// Result is a finished run.
type Result struct {
	Scenario *script.Scenario
	Lines    []journal.Line // the last is the end line
	Failures []script.Failure
	Warnings []string // safe for a terminal
	Hash     uint64
}

// Run runs a scenario to its end and checks it.
func Run(ctx context.Context, s *script.Scenario) (*Result, error) {
	r, err := New(s)
	if err != nil {
		return nil, err
	}
	return r.Finish(ctx)
}

// Finish runs the remaining ticks and checks their lines.
func (r *Runner) Finish(ctx context.Context) (*Result, error) {
	var lines []journal.Line
	for !r.Done() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		f, err := r.Step()
		if err != nil {
			return nil, err
		}
		lines = append(lines, f.Lines...)
	}
	return r.conclude(lines), nil
}

func (r *Runner) conclude(lines []journal.Line) *Result {
	s := r.scenario
	result := &Result{Scenario: s, Hash: r.world.Hash(), Warnings: slices.Clone(s.Warnings)}
	lines = append(lines, journal.End(r.world.Tick(), result.Hash))
	result.Lines, result.Failures = lines, s.Check(lines)
	for _, tag := range r.world.UnusedTags() {
		result.Warnings = append(result.Warnings,
			fmt.Sprintf("%s: a trigger lists the tag %s, which no actor ever carried", quote.Terminal(s.File), quote.Text(tag)))
	}
	return result
}

// AppendJSON appends the lines, one JSON object to a line.
func (r *Result) AppendJSON(dst []byte) []byte {
	for _, l := range r.Lines {
		dst = append(l.AppendJSON(dst), '\n')
	}
	return dst
}
