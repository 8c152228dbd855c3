// Package play runs a scenario a tick at a time, with real replicas on
// simulated links. A scenario gives the same lines on every CPU.
package play

import (
	"maps"

	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/replay/internal/journal"
	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/profanity"
)

// Runner is a scenario in progress. It never changes the scenario. It must be
// used by one goroutine at a time.
type Runner struct {
	scenario *script.Scenario
	world    *world.World
	pending  []script.Step
	walks    []walk                    // in the order of starting
	walking  map[world.ID]*script.Step // each actor's latest walk, unless a move or a place has ended it
	links    map[world.ID][]world.ID   // the doors that have been linked to each first door
	hooks    *policies                 // nil until the first hook step

	names    journal.Names // the scenario's, and those of what has been built from blueprints
	unbuilt  []build
	built    map[world.ID]world.ID // the world's id for each of the scenario's that names a build from a blueprint
	recorder *replay.Recorder      // to be told those names; may be nil

	clients  []*Client // in the order of joining
	clientOf map[world.ID]*Client
	vehicles []vehicle
	epoch    uint32            // the last one given out
	filter   *profanity.Filter // made for the first client that wants it
	packet   []byte
	lines    []journal.Line
}

// Frame is one tick of a run. Its slices are reused by the next [Runner.Step].
type Frame struct {
	Tick   world.Tick
	Steps  []script.Step
	Events []world.Event  // the server's
	Lines  []journal.Line // the server's events, then each client's, then the probes
}

// New builds a scenario's world and stops at tick 0. Every error is a [*script.Error].
func New(s *script.Scenario) (*Runner, error) {
	w, err := Build(s)
	if err != nil {
		return nil, err
	}
	r := &Runner{
		scenario: s, world: w, pending: s.Steps,
		links: map[world.ID][]world.ID{}, walking: map[world.ID]*script.Step{}, clientOf: map[world.ID]*Client{},
	}
	if r.names = s.Names; len(s.Blueprints) > 0 {
		r.names, r.built = journal.Names{}, map[world.ID]world.ID{}
		maps.Copy(r.names, s.Names)
	}
	for _, o := range s.Objects {
		r.noteLink(o.Object)
	}
	for _, a := range s.Actors {
		if a.Class == world.Vehicle {
			r.vehicles = append(r.vehicles, vehicle{id: a.ID})
		}
	}
	return r, nil
}

// Scenario returns what is being run.
func (r *Runner) Scenario() *script.Scenario { return r.scenario }

// World returns the server's world. Between ticks it may be given other inputs too.
func (r *Runner) World() *world.World { return r.world }

// Clients returns the connected clients, in the order of joining, until the next Step.
func (r *Runner) Clients() []*Client { return r.clients }

// Done reports whether the scenario's last tick has run. Step still works after it.
func (r *Runner) Done() bool { return r.world.Tick() >= r.scenario.Ticks }

// Step submits the next tick's steps in order, runs the tick and exchanges
// packets. After an error, which is a [*script.Error], the run is over.
func (r *Runner) Step() (Frame, error) {
	f := Frame{Tick: r.world.Tick() + 1}
	due := 0
	for due < len(r.pending) && r.pending[due].Tick <= f.Tick {
		due++
	}
	f.Steps, r.pending = r.pending[:due], r.pending[due:]
	for i := range f.Steps {
		if err := r.submit(&f.Steps[i]); err != nil {
			return f, located(r.scenario, f.Steps[i].Line, err)
		}
	}
	if err := r.stride(f.Steps); err != nil {
		return f, err
	}

	f.Events, r.lines = r.world.Step(), r.lines[:0]
	r.nameBuilds(f.Events)
	for _, e := range f.Events {
		r.lines = append(r.lines, r.source(nil).Event(e))
	}
	if err := r.replicate(); err != nil {
		return f, located(r.scenario, 0, err)
	}
	for i := range f.Steps {
		if s := &f.Steps[i]; s.Do == script.Probe {
			r.lines = append(r.lines, r.probe(s))
		}
	}
	f.Lines = r.lines
	return f, nil
}

// source is the server's for a nil client.
func (r *Runner) source(c *Client) journal.Source {
	if c == nil {
		return journal.Source{Names: r.names}
	}
	return journal.Source{Names: r.names, Client: c.Actor, Display: c.Replica.Display, Predicts: c.Connection.Predict}
}
