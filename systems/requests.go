package systems

import (
	"math"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
)

// serveRequests grants or denies each request that players have made.
func serveRequests(s *server.State) {
	s.Guesses.Forget(s.Now())
	for i := range s.Inputs.Requests {
		s.Expect(s.Inputs.Requests[i].Target)
	}
	s.Prefetch()
	for i := range s.Inputs.Requests {
		r := &s.Inputs.Requests[i]
		h := hearing{s: s, request: *r}
		if r.Outcome = h.decide(); r.Outcome != components.Allowed {
			s.Emit(components.Event{Kind: components.EventDenied, Actor: r.Actor, Target: r.Target, Reason: r.Outcome})
		}
		if h.flooding {
			s.Emit(components.Event{Kind: components.EventFlooding, Actor: r.Actor})
		}
	}
}

// Can returns what a request would get in the coming tick, without its code. It changes nothing.
func Can(s *server.State, r server.Request) components.Reason {
	r.Code = ""
	h := hearing{s: s, request: r, dryRun: true}
	return h.decide()
}

// hearing is one request on its way through the checks. Can takes the same way
// and stops short of each change, so the two cannot disagree.
type hearing struct {
	s       *server.State
	request server.Request
	dryRun  bool

	actor    store.Actor
	target   store.Object
	flooding bool
}

// decide returns the first reason that applies, or carries the request out.
func (h *hearing) decide() (reason components.Reason) {
	var known bool
	switch h.actor, known = h.s.Actor(h.request.Actor); {
	case !known:
		return components.ReasonUnknownActor
	case h.rateLimited():
		return components.ReasonRateLimited
	case h.actor.Body().Dead:
		return components.ReasonDead
	case h.request.Blueprint != nil:
		return h.build()
	}
	if h.target, reason = h.s.Query.Target(h.actor.Body().At, &h.request.Request); reason != components.Allowed {
		return reason
	}
	switch h.request.Action {
	case components.ActionToggle:
		return h.toggle()
	case components.ActionWrite:
		return h.write()
	case components.ActionOpenStorage:
		return h.openStorage()
	case components.ActionCloseStorage:
		return h.closeStorage()
	default:
		return h.dress()
	}
}

func (h *hearing) rateLimited() bool {
	rules, action := &h.s.Rules, h.request.Action
	if rules.Singleplayer || int(action) >= len(rules.Pace) || rules.Pace[action] == 0 {
		return false
	}
	limit := h.actor.RateLimit()
	early := h.s.Now() < limit.ReadyAt[action]
	if h.dryRun {
		return early
	}
	h.actor.Touch()
	if !early {
		limit.ReadyAt[action], limit.Drops[action] = h.s.Now().After(rules.Pace[action]), 0
	} else if limit.Drops[action] < math.MaxUint8 {
		limit.Drops[action]++
		h.flooding = int(limit.Drops[action]) == rules.FloodDrops
	}
	return early
}

func (h *hearing) dress() components.Reason {
	if reason := h.tryLock(); reason != components.Allowed || h.dryRun {
		return reason
	}
	h.target.Touch()
	*h.target.Outfit() = h.request.Outfit
	h.s.Emit(components.Event{Kind: components.EventDressed, Target: h.request.Target, Actor: h.request.Actor})
	return components.Allowed
}
