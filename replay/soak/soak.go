// Package soak runs random worlds, inputs, packet faults and restores against
// the invariants of the simulation, as sim soak does. A seed is the same run on
// every machine, and a failure comes back as a short scenario file.
// docs/soak.md lists the invariants.
package soak

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"sync"

	"github.com/latchkey/latchkey/replay/internal/quote"
	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/replay/soak/internal/audit"
	"github.com/latchkey/latchkey/replay/soak/internal/invent"
	"github.com/latchkey/latchkey/replay/soak/internal/referee"
	"github.com/latchkey/latchkey/replay/soak/internal/shrink"
	"github.com/latchkey/latchkey/world"
)

// Soak does runs and counts what they reach. The zero value is ready. A Soak must be
// used by one goroutine at a time, and any number of them may run side by side.
type Soak struct {
	tally  audit.Tally
	meddle audit.Meddler // nil but in tests
}

// Failure is a broken invariant.
type Failure struct {
	Invariant string     // its name, such as "colliders"
	Tick      world.Tick // of Scenario
	Detail    string     // what was seen, in words that may change; it can hold text of the scenario's
	Scenario  []byte     // a scenario file, in YAML, that breaks the same invariant
}

// Seed runs the scenario of a seed, and returns nil if every invariant held. A
// failure is shrunk, as far as that gets before ctx ends. An error means that ctx ended first.
func (s *Soak) Seed(ctx context.Context, seed uint64) (*Failure, error) {
	return s.conclude(ctx, s.try(ctx, seed))
}

// Seeds is [Soak.Seed] for so many seeds from first on, with every core, up to the
// first that fails. The result and the counts are those of running them in turn.
// It calls clean, unless that is nil, with each seed that held, in order.
func (s *Soak) Seeds(ctx context.Context, first, count uint64, clean func(seed uint64)) (*Failure, error) {
	var running sync.WaitGroup
	defer running.Wait()
	ahead, stop := context.WithCancel(ctx)
	defer stop()
	var queue []chan *trial
	for done := range count {
		// Seeds differ in length, so more are under way than there are cores.
		for len(queue) < 4*runtime.GOMAXPROCS(0) && uint64(len(queue)) < count-done {
			result, seed := make(chan *trial, 1), first+done+uint64(len(queue))
			running.Go(func() { result <- s.try(ahead, seed) })
			queue = append(queue, result)
		}
		t := <-queue[0]
		if queue = queue[1:]; t.broken != nil || t.err != nil {
			stop()
		}
		if failure, err := s.conclude(ctx, t); failure != nil || err != nil {
			return failure, err
		}
		if clean != nil {
			clean(first + done)
		}
	}
	return nil, nil
}

// trial is what came of one seed, before it is counted or shrunk.
type trial struct {
	scenario *script.Scenario
	tally    audit.Tally
	broken   *referee.Violation
	err      error
}

func (s *Soak) try(ctx context.Context, seed uint64) *trial {
	t := &trial{scenario: invent.Scenario(seed)}
	t.broken, t.err = s.audit(ctx, t.scenario, &t.tally)
	return t
}

func (s *Soak) audit(ctx context.Context, scenario *script.Scenario, tally *audit.Tally) (*referee.Violation, error) {
	broken, err := audit.Run(ctx, scenario, tally, s.meddle)
	if broken != nil && broken.Invariant == referee.Undecided {
		tally.Undecided++
		return nil, nil
	}
	return broken, err
}

func (s *Soak) conclude(ctx context.Context, t *trial) (*Failure, error) {
	s.tally.Merge(&t.tally)
	if t.err != nil && ctx.Err() == nil {
		// Every input that is generated is valid, so it is the refusal that is wrong.
		return failure(t.scenario, &referee.Violation{Invariant: referee.Authority, Detail: "valid input is refused: " + t.err.Error()}), nil
	}
	if t.broken == nil {
		return nil, t.err
	}
	return s.shrunk(ctx, t.scenario, t.broken), nil
}

// File runs a scenario file against the invariants, in place of its own expect
// and never. It does not shrink. An error means bad input, or that ctx ended.
func (s *Soak) File(ctx context.Context, path string) (*Failure, error) {
	scenario, err := script.Load(path)
	if err != nil {
		return nil, err
	}
	broken, err := s.audit(ctx, scenario, &s.tally)
	if broken == nil {
		return nil, err
	}
	return failure(scenario, broken), nil
}

func (s *Soak) shrunk(ctx context.Context, scenario *script.Scenario, broken *referee.Violation) *Failure {
	found := map[*script.Scenario]*referee.Violation{scenario: broken}
	short := shrink.Scenario(scenario, func(candidate *script.Scenario) (world.Tick, bool) {
		v, _ := audit.Run(ctx, candidate, new(audit.Tally), s.meddle) // a cut that makes bad input is no use
		if v == nil || v.Invariant != broken.Invariant {
			return 0, false
		}
		found[candidate] = v
		return v.Tick, true
	})
	return failure(short, found[short])
}

func failure(scenario *script.Scenario, v *referee.Violation) *Failure {
	return &Failure{Invariant: string(v.Invariant), Tick: v.Tick, Detail: v.Detail, Scenario: scenario.YAML()}
}

// String says what broke, in words that are safe for a terminal.
func (f *Failure) String() string {
	lines := strings.Split(f.Detail, "\n") // a panic comes with its stack
	for i, line := range lines {
		lines[i] = quote.Terminal(strings.TrimSpace(line))
	}
	return fmt.Sprintf("the invariant %q broke at tick %d: %s", f.Invariant, f.Tick, strings.Join(lines, "\n    "))
}

// Ticks returns how many ticks have been checked.
func (s *Soak) Ticks() int64 { return s.tally.Ticks }

// Undecided returns how many runs ended early, at a tick whose outcome the rules leave open.
func (s *Soak) Undecided() int64 { return s.tally.Undecided }

// Events returns how often each kind of event has come, on servers and replicas
// together. Every kind is a key, also one that has not been reached.
func (s *Soak) Events() map[world.EventKind]int64 { return counts[world.EventKind](s.tally.Events[:]) }

// Denials is [Soak.Events] for the reasons of [world.EventDenied].
func (s *Soak) Denials() map[world.Reason]int64 { return counts[world.Reason](s.tally.Reasons[:]) }

func counts[K ~uint8](tally []int64) map[K]int64 {
	all := map[K]int64{}
	for i := 1; i < len(tally); i++ {
		all[K(i)] = tally[i]
	}
	return all
}
