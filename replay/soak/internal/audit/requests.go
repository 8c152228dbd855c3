package audit

import (
	"fmt"
	"slices"

	"github.com/latchkey/latchkey/replay/internal/play"
	"github.com/latchkey/latchkey/world"
)

const (
	// provisionalTimeout is a replica's, in ticks, until it has heard from the server.
	provisionalTimeout = 50
	// longestWait is the most seconds that a replica allows for a slow link.
	longestWait = 60
	// fewPending is how many requests a client can have waiting, and still be sure of an answer to the next.
	fewPending = 4
)

// ledger accounts for the requests that steps make. Equal ones cannot be told apart, so they share an entry.
type ledger map[wish]*entry

type wish struct {
	actor world.ID
	world.Request
}

type entry struct {
	unserved int
	answers  []world.Reason // that a client may be given, for those that the server has served
}

// asked is a client's request. It is zero once it is answered.
type asked struct {
	at       world.Tick
	promised bool // nothing stood in the way of its answer when it was made
}

func (r *run) entryOf(actor world.ID, request world.Request) *entry {
	if s := r.runner.Scenario(); int(request.Target) > len(s.Objects)+len(s.Actors) && len(s.Blueprints) > 0 {
		request.Target = 0 // a step and the world may know it by different ids
	}
	key := wish{actor, request}
	if r.ledger[key] == nil {
		r.ledger[key] = &entry{}
	}
	return r.ledger[key]
}

func (r *run) checkRequests(f play.Frame) error {
	for i := range f.Steps {
		if request, ok := f.Steps[i].Request(); ok {
			r.entryOf(f.Steps[i].Actor, request).unserved++
		}
	}
	for _, served := range r.referee.Requests() {
		if served.Blueprint != nil {
			continue
		}
		e := r.entryOf(served.Actor, served.Request)
		rechecks := r.referee.Rules().StorageRecheck > 0 || r.rulesAt == f.Tick // the client may have left before the rules changed
		if opening := served.Request; e.unserved == 0 && opening.Action == world.ActionCloseStorage && rechecks {
			opening.Action = world.ActionOpenStorage // which is what becomes of one when its client has gone
			e = r.entryOf(served.Actor, opening)
		}
		if e.unserved--; e.unserved < 0 {
			return fmt.Errorf("%s's %v of %s is served more often than it was made", r.name(served.Actor), served.Action, r.name(served.Target))
		}
		e.answers = append(e.answers, r.answers(served.Actor, &served.Request, served.Outcome)...)
	}
	for _, c := range r.runner.Clients() {
		if err := r.checkAnswers(r.watchers[c], f.Tick); err != nil {
			return fmt.Errorf("%s's %w", r.name(c.Actor), err)
		}
	}
	return nil
}

// answers returns what a client may learn of an outcome: never whether an id exists that it has not been told of.
func (r *run) answers(actor world.ID, request *world.Request, outcome world.Reason) []world.Reason {
	var o *watched
	for c, w := range r.watchers {
		if c.Actor == actor {
			o = w.known[request.Target]
		}
	}
	switch isBuild := request.Action == world.ActionBuildBlueprint; {
	case outcome == world.ReasonUnknownTarget && r.referee.Rules().Sight && o != nil && o.spottedAt != 0:
		return []world.Reason{world.ReasonTooFar, world.ReasonOutOfSight} // of what it once knew: a secret that has gone is answered for as if it had not
	case outcome == world.ReasonUnknownTarget, outcome == world.ReasonOutOfSight && !isBuild && o != nil && o.secret && o.spottedAt == 0:
		return []world.Reason{world.ReasonTooFar}
	case outcome != world.Allowed && r.referee.Rules().SecretRange > 0:
		return []world.Reason{outcome, world.ReasonTooFar}
	}
	return []world.Reason{outcome}
}

func (r *run) checkAnswers(w *watcher, now world.Tick) error {
	rules := r.referee.Rules()
	for range w.Requests[len(w.asked):] {
		pending := 0
		for _, a := range w.asked {
			pending += either(a.at != 0, 1, 0)
		}
		// The first packet tells it of the latency, but not of how long the next will be in coming.
		heard := now > w.joinedAt+w.delay+w.interval && 4*w.interval <= world.Tick(rules.RequestTimeout)
		w.asked = append(w.asked, asked{now, heard && pending < fewPending && rules.RequestsPerTick >= fewPending && rules.RequestTimeout >= 20})
	}
	for _, e := range w.Events {
		if e.Request == 0 {
			continue
		}
		if int(e.Request) > len(w.asked) || w.asked[e.Request-1].at == 0 {
			return fmt.Errorf("request %d is answered and was not pending", e.Request)
		}
		answers := r.entryOf(w.Actor, w.Requests[e.Request-1]).answers
		fits := func(answer world.Reason) bool {
			return e.Reason == either(w.Connection.Protocol == 1 && answer > world.ReasonTimedOut, world.ReasonVetoed, answer)
		}
		foreseen := w.Connection.Predict && w.asked[e.Request-1].at == now && (e.Reason == world.ReasonRateLimited || e.Reason == world.ReasonCooldown)
		if e.Reason != world.ReasonTimedOut && !foreseen && !slices.ContainsFunc(answers, fits) {
			return fmt.Errorf("request %d is answered %v, and the server's outcomes were %v", e.Request, e.Reason.String(), answers)
		}
		if e.Reason == world.ReasonTimedOut && w.asked[e.Request-1].promised && !w.unsteady {
			return fmt.Errorf("request %d has timed out on a steady link that loses nothing", e.Request)
		}
		w.asked[e.Request-1] = asked{}
	}
	timeout := world.Tick(max(provisionalTimeout, int(rules.RequestTimeout), longestWait*rules.TickRate))
	if i := slices.IndexFunc(w.asked, func(a asked) bool { return a.at != 0 && now-a.at > timeout }); i >= 0 {
		return fmt.Errorf("request %d is neither answered nor timed out", i+1)
	}
	return nil
}
