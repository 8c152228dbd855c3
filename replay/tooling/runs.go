package tooling

import (
	"context"
	"io"

	"github.com/latchkey/latchkey/replay/internal/play"
	"github.com/latchkey/latchkey/world"
)

type (
	// Runner is a scenario in progress.
	Runner = play.Runner
	// Frame is one tick of a run.
	Frame = play.Frame
	// Result is a finished run.
	Result = play.Result
	// Link is one direction of a simulated network.
	Link = play.Link
)

// Build returns a scenario's world at tick 0.
func Build(s *Scenario) (*world.World, error) { return play.Build(s) }

// NewRunner sets a scenario up at tick 0.
func NewRunner(s *Scenario) (*Runner, error) { return play.New(s) }

// Run plays a scenario to its end.
func Run(ctx context.Context, s *Scenario) (*Result, error) { return play.Run(ctx, s) }

// Record is [Run] with a recording.
func Record(ctx context.Context, s *Scenario, dst io.Writer) (*Result, error) {
	return play.Record(ctx, s, dst)
}

// NewLink returns a simulated link.
func NewLink(tickRate int, seed, stream uint64) *Link { return play.NewLink(tickRate, seed, stream) }

// Toward returns the point at most a distance along the way from one point to another.
func Toward(from, to world.Vec, distance world.Length) world.Vec {
	return play.Toward(from, to, distance)
}
