package audit

import (
	"fmt"
	"slices"

	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/replay/internal/play"
	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/systems"
	"github.com/latchkey/latchkey/world"
)

// pilot follows an actor that a client has been allowed to move.
type pilot struct {
	limit  world.Length // the highest that it has been given
	at     world.Vec
	walked bool // by the host, whom no limit binds
}

// checkSpeeds holds every tick of a client's moves to its share of the speed limit.
func (r *run) checkSpeeds(f play.Frame) error {
	var steered []world.ID
	for _, s := range f.Steps {
		p := r.pilots[s.Actor]
		switch s.Do {
		case script.Join:
			p.limit = max(p.limit, s.Connection.SpeedLimit)
		case script.Place, script.Move, script.Walk:
			p.walked = s.Do == script.Walk && !s.Remote
		default:
			continue
		}
		r.pilots[s.Actor], steered = p, append(steered, s.Actor)
	}
	for _, defined := range r.runner.Scenario().Actors {
		p := r.pilots[defined.ID]
		a, exists := r.runner.World().Actor(defined.ID)
		if p.limit == 0 || !exists {
			continue
		}
		const rounding = 8 * world.Millimeter // of a slide's legs
		stride, from := p.limit/world.Length(r.runner.World().TickRate()), p.at
		if from.Y = a.At.Y; !p.walked && !slices.Contains(steered, a.ID) && geom.CompareDistance(from, a.At, stride+rounding) > 0 {
			return fmt.Errorf("%s's client took it from %v to %v, and its stride is %v", r.name(a.ID), p.at, a.At, stride)
		}
		p.at = a.At
		r.pilots[a.ID] = p
	}
	return nil
}

// checkDeserters looks for storage that is held for a client that has gone.
func (r *run) checkDeserters(f play.Frame) error {
	for i, s := range f.Steps {
		a, _ := r.runner.World().Actor(s.Actor)
		if s.Do != script.Leave || a.Holding == 0 || r.referee.Rules().StorageRecheck == 0 || r.rulesAt == f.Tick || restores(f) {
			continue
		}
		returns := func(s script.Step) bool {
			return s.Actor == a.ID && (s.Do == script.Join || s.Do == script.OpenStorage)
		}
		if !slices.ContainsFunc(f.Steps[i:], returns) {
			return fmt.Errorf("%s holds %s, though its client has disconnected", r.name(a.ID), r.name(a.Holding))
		}
	}
	return nil
}

// foresee asks Can about the first request of a tick, if nothing comes before it and it has no code.
func (r *run) foresee(in *server.Inputs) {
	if r.foreseen = nil; len(in.Moves)+len(in.Shots) == 0 && len(in.Requests) > 0 && in.Requests[0].Code == "" {
		r.foreseen = new(systems.Can(r.state(), in.Requests[0]))
	}
}

func (r *run) checkCan(f play.Frame) error {
	if served := r.referee.Requests(); r.foreseen != nil && served[0].Outcome != *r.foreseen {
		return fmt.Errorf("%s's %v got %v, and Can said %v", r.name(served[0].Actor), served[0].Action, served[0].Outcome.String(), r.foreseen.String())
	}
	for _, c := range r.runner.Clients() {
		if w := r.watchers[c]; !w.flawed && c.Connection.Protocol != 1 && len(f.Steps) > 0 && !w.isAhead() {
			if err := r.checkPrompt(w, &f.Steps[len(f.Steps)-1]); err != nil {
				return err
			}
		}
	}
	return nil
}

// isAhead reports whether a replica may be showing what the server has yet to confirm.
func (w *watcher) isAhead() bool {
	return w.Replica.Unconfirmed() > 0 || w.Connection.Predict && slices.ContainsFunc(w.asked, func(a asked) bool { return a.at != 0 })
}

// checkPrompt puts what a step asks, or else a toggle of its target, to Can on both sides.
func (r *run) checkPrompt(w *watcher, s *script.Step) error {
	request, ok := s.Request()
	if !ok {
		request = world.Request{Action: world.ActionToggle, Target: s.Target, Open: true}
	}
	isBuild, target := request.Action == world.ActionBuildBlueprint, w.known[request.Target]
	unsure := func(p *fact) bool {
		o := w.known[p.id]
		matters := p.isSolid() || o.got.isSolid() || isBuild && (p.Kind != 0 || o.got.Kind != 0)
		return matters && (o.sight != visible || o.secret)
	}
	actor, exists := r.runner.World().ActorDefinition(w.Actor)
	known := either(isBuild, request.Target == 0, target != nil && target.sight == visible && !target.got.IsActor)
	if !exists || !known || request.Action == world.ActionCloseStorage || slices.ContainsFunc(r.facts.all, unsure) {
		return nil
	}
	// The other reasons depend on what a client is not told.
	told := []world.Reason{
		world.Allowed, world.ReasonTooFar, world.ReasonOutOfSight, world.ReasonWrongKind, world.ReasonAutomatic, world.ReasonNoChange,
		world.ReasonBolted, world.ReasonLocked, world.ReasonNotOwner, world.ReasonListFull, world.ReasonClaimed, world.ReasonBlocked,
	}
	got, want := w.Replica.Can(actor, request), r.runner.World().Can(w.Actor, request)
	if got != want && got != world.ReasonObstructed && slices.Contains(told, want) {
		return fmt.Errorf("to %s's %v of %s, Can says %v on the replica and %v on the server",
			r.name(w.Actor), request.Action, r.name(request.Target), got.String(), want.String())
	}
	return nil
}
