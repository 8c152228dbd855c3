// Package audit runs a scenario against every invariant. The referee judges the
// world; this package adds its hash, its restores, its replicas and panics.
package audit

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/replay/internal/inspect"
	"github.com/latchkey/latchkey/replay/internal/play"
	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/replay/soak/internal/referee"
	"github.com/latchkey/latchkey/world"
)

// The invariants beyond the referee's.
const (
	Hash      referee.Invariant = "hash"      // the incremental hash equals a full one
	Restore   referee.Invariant = "restore"   // a restored world goes on as its twin does
	Recording referee.Invariant = "recording" // a recording of the twin replays to the same hashes and events
	Replicas  referee.Invariant = "replicas"  // they converge, never step back and hear of nothing unseen
	Requests  referee.Invariant = "requests"  // a client's request applies at most once and gets one true answer
	Panic     referee.Invariant = "panic"
)

// Meddler is given the world and then its twin at the start of each Step, once
// the inputs have been noted. Tests use one to damage what is under audit.
type Meddler func(*server.State, []*play.Client)

// run is one audit. It is the world's journal, which is how it hears the inputs.
type run struct {
	runner   *play.Runner
	referee  *referee.Referee
	twin     twin
	facts    facts
	watchers map[*play.Client]*watcher
	ledger   ledger
	meddle   Meddler
	tally    *Tally
	pilots   map[world.ID]pilot
	foreseen *world.Reason // by Can, of the tick's first request

	rulesAt, restoredAt world.Tick // when they last changed, and when it last was
}

// Run plays a scenario, without its own checks, and adds what it reaches to the
// tally. It stops at the first broken invariant, which it returns, or at
// [referee.Undecided]. An error is bad input or the end of ctx. The meddler may be nil.
func Run(ctx context.Context, s *script.Scenario, tally *Tally, meddle Meddler) (broken *referee.Violation, err error) {
	r := &run{
		facts: newFacts(s), watchers: map[*play.Client]*watcher{}, ledger: ledger{}, pilots: map[world.ID]pilot{},
		meddle: meddle, tally: tally, restoredAt: -2,
	}
	var tick world.Tick
	defer func() {
		if cause := recover(); cause != nil {
			broken = &referee.Violation{Invariant: Panic, Tick: tick, Detail: fmt.Sprintf("%v\n%s", cause, debug.Stack())}
		}
	}()
	if r.runner, err = play.New(s); err != nil {
		return nil, err
	}
	if err = r.twin.start(s); err != nil {
		return nil, err
	}
	r.referee, r.state().Journal = referee.New(r.state(), s.Names), r
	for tick = 1; !r.runner.Done() && broken == nil && err == nil; tick++ {
		if err = ctx.Err(); err == nil {
			broken, err = r.step()
		}
	}
	if broken != nil || err != nil {
		return broken, err
	}
	if cause := r.twin.checkRecording(ctx); cause != nil && ctx.Err() == nil {
		return &referee.Violation{Invariant: Recording, Tick: s.Ticks, Detail: cause.Error()}, nil
	}
	return nil, ctx.Err()
}

func (r *run) state() *server.State { return inspect.StateOf(r.runner.World()) }

func (r *run) step() (*referee.Violation, error) {
	frame, err := r.runner.Step()
	violation := func(broken referee.Invariant, cause error) (*referee.Violation, error) {
		return &referee.Violation{Invariant: broken, Tick: frame.Tick, Detail: cause.Error()}, nil
	}
	if bad, ok := errors.AsType[*script.Error](err); ok && errors.Is(err, play.ErrRestore) {
		return violation(Restore, bad.Err)
	} else if ok && bad.Line == 0 { // no step's fault: one end refused the other's packet
		return violation(Replicas, bad.Err)
	} else if err != nil {
		return nil, err
	}
	if restores(frame) {
		r.restoredAt = frame.Tick
	}
	r.tally.add(frame, r.runner.Clients())
	if broken := r.referee.Judge(r.runner.World(), frame.Events); broken != nil {
		return broken, nil
	}
	for _, check := range [...]struct {
		invariant referee.Invariant
		test      func(play.Frame) error
	}{
		{Hash, r.checkHash}, {Restore, r.checkTwin}, {Replicas, r.checkReplicas}, {Requests, r.checkRequests},
		{referee.Movement, r.checkSpeeds}, {referee.Authority, r.checkDeserters}, {referee.Queries, r.checkCan},
	} {
		if err := check.test(frame); err != nil {
			return violation(check.invariant, err)
		}
	}
	return nil, nil
}

// Command is part of [server.Journal].
func (r *run) Command(c *server.Command) {
	if c.Op == server.OpSetRules {
		r.rulesAt = r.state().Now()
	}
	r.referee.Command(c)
	r.twin.command(c)
}

// Begin is part of [server.Journal].
func (r *run) Begin(in *server.Inputs) {
	r.referee.Begin(in, r.state().Hooks)
	r.foresee(in)
	r.twin.queue(in, r.state().Hooks)
	if r.meddle != nil {
		r.meddle(r.state(), r.runner.Clients())
		r.meddle(inspect.StateOf(r.twin.world), nil)
	}
	r.twin.events = r.twin.world.Step()
}

// Verdict is part of [server.Journal]. The referee and the twin ask the hooks themselves.
func (r *run) Verdict(server.Verdict) {}

// Effect is part of [server.Journal]. A scenario has no game's code to give one.
func (r *run) Effect(*server.Command) {}

// Call is part of [server.Journal].
func (r *run) Call(server.Site, world.Reason) {}

// End is part of [server.Journal].
func (r *run) End([]world.Event) {}

func (r *run) name(id world.ID) string { return r.runner.Scenario().Names.Of(id) }
