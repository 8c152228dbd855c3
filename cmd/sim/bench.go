package main

import (
	"encoding/json"
	"errors"
	"fmt"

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

func (b *benchCommand) Run(c *console) error {
	if len(b.Crowd.Nodes) > 0 {
		return b.Crowd.run(c, b.Players, b.JSON)
	}
	if b.Crowd.World != "" || b.Crowd.Key != "" {
		return errors.New("--world and --key need --nodes")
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
