package audit

import (
	"fmt"
	"slices"

	"github.com/latchkey/latchkey/replay/internal/play"
	"github.com/latchkey/latchkey/world"
)

// provisionalTimeout is a replica's, in ticks, until it has heard from the server.
const provisionalTimeout = 50

// longestWait is the most seconds that a replica allows for a slow link.
const longestWait = 60

// ledger accounts for the requests that clients make. Equal ones cannot be told apart, so they share an entry.
type ledger map[wish]entry

type wish struct {
	actor world.ID
	world.Request
}

type entry struct {
	unserved int            // made, and not yet in the server's queue
	outcomes []world.Reason // of those that the server has served, by any route
}

func (r *run) checkRequests(f play.Frame) error {
	for _, served := range r.referee.Requests() {
		key := wish{served.Actor, served.Request}
		e := r.ledger[key]
		if served.Outcome == world.ReasonUnknownTarget {
			served.Outcome = world.ReasonTooFar // all that a client may learn
		}
		r.ledger[key] = entry{e.unserved, append(e.outcomes, served.Outcome)}
	}
	for _, c := range r.runner.Clients() {
		if err := r.checkAnswers(r.watchers[c], f.Tick); err != nil {
			return fmt.Errorf("%s's %w", r.name(c.Actor), err)
		}
	}
	// Between ticks, whatever is queued has come from a client.
	for _, queued := range r.state().Inputs.Requests {
		key := wish{queued.Actor, queued.Request}
		e := r.ledger[key]
		if e.unserved == 0 {
			return fmt.Errorf("%s's %v of %s is queued more often than it was made", r.name(key.actor), key.Action, r.name(key.Target))
		}
		r.ledger[key] = entry{e.unserved - 1, e.outcomes}
	}
	return nil
}

func (r *run) checkAnswers(w *watcher, now world.Tick) error {
	for _, request := range w.Requests[len(w.asked):] {
		e := r.ledger[wish{w.Actor, request}]
		r.ledger[wish{w.Actor, request}], w.asked = entry{e.unserved + 1, e.outcomes}, append(w.asked, now)
	}
	for _, e := range w.Events {
		if e.Request == 0 {
			continue
		}
		if int(e.Request) > len(w.asked) || w.asked[e.Request-1] == 0 {
			return fmt.Errorf("request %d is answered and was not pending", e.Request)
		}
		w.asked[e.Request-1] = 0
		outcomes := r.ledger[wish{w.Actor, w.Requests[e.Request-1]}].outcomes
		if e.Reason != world.ReasonTimedOut && !slices.Contains(outcomes, e.Reason) {
			return fmt.Errorf("request %d is answered %v, and the server's outcomes were %v", e.Request, e.Reason.String(), outcomes)
		}
	}
	timeout := world.Tick(max(provisionalTimeout, int(r.rules.RequestTimeout), longestWait*r.rules.TickRate))
	if i := slices.IndexFunc(w.asked, func(at world.Tick) bool { return at != 0 && now-at > timeout }); i >= 0 {
		return fmt.Errorf("request %d is neither answered nor timed out", i+1)
	}
	return nil
}
