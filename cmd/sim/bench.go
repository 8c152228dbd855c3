package main

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/latchkey/latchkey/bench"
)

type benchCommand struct {
	Doors    int    `default:"100000" placeholder:"N" help:"How many doors; the walled map has five objects for each (default ${default})."`
	Players  int    `default:"1000" placeholder:"N" help:"How many moving players, each with a client (default ${default})."`
	Ticks    int    `default:"1000" placeholder:"N" help:"How many ticks to time, after the warm-up (default ${default})."`
	Map      string `default:"field" enum:"field,walled" help:"field has doors in the open, and walled has bases of four rooms (default ${default})."`
	Baseline bool   `help:"Time the same workload written the textbook way, with no replication."`
	JSON     bool   `help:"Print one JSON object."`

	Crowd crowdFlags `embed:""`
}

const benchReport = `%d doors, %d players, %d ticks
  step          %10.1f µs
  replicate     %10.1f µs
  tick, p99     %10.1f µs
  allocations   %10.3f a tick
  heap          %10.0f bytes a door
  door changes  %10.1f a tick
  packets       %10.0f bytes a tick
`

const objectsReport = "  objects       %10d, at %.0f bytes each\n"

func (b *benchCommand) Run(c *console, line *kong.Context) error {
	if len(b.Crowd.Nodes) > 0 {
		if flag := firstGiven(line, "doors", "ticks", "map", "baseline"); flag != "" {
			return fmt.Errorf("--%s does not apply with --nodes", flag)
		}
		return b.Crowd.run(c, b.Players, b.JSON)
	}
	if flag := firstGiven(line, "world", "seconds", "key"); flag != "" {
		return fmt.Errorf("--%s needs --nodes", flag)
	}
	r, err := bench.Run(c.ctx, bench.Options{Doors: b.Doors, Players: b.Players, Ticks: b.Ticks, Baseline: b.Baseline, Map: bench.Map(b.Map)})
	if err != nil {
		return err
	}
	if b.JSON {
		return json.NewEncoder(c.stdout).Encode(r)
	}
	_, err = fmt.Fprintf(c.stdout, benchReport, r.Doors, r.Players, r.Ticks, r.StepMeanMicros, r.ReplicateMeanMicros,
		r.TickP99Micros, r.AllocsPerTick, r.HeapBytesPerDoor, r.DoorChangesPerTick, r.BytesPerTick)
	if err == nil && r.Objects != r.Doors {
		_, err = fmt.Fprintf(c.stdout, objectsReport, r.Objects, r.HeapBytesPerObject)
	}
	return err
}

// firstGiven returns the first of some flags that the user typed, which their defaults would hide.
func firstGiven(line *kong.Context, flags ...string) string {
	for _, part := range line.Path {
		if part.Flag != nil && slices.Contains(flags, part.Flag.Name) {
			return part.Flag.Name
		}
	}
	return ""
}
