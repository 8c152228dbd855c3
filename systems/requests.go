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
	s.Due = s.Due[:0]
	for i := range s.Inputs.Requests {
		s.Due = append(s.Due, s.Inputs.Requests[i].Target)
	}
	for i := range s.Inputs.Requests {
		s.PrefetchAt(s.Due, i)
		r := &s.Inputs.Requests[i]
		v := validation{s: s, request: *r, index: uint32(i)}
		s.By = s.AuthorOf(r.Actor)
		if r.Outcome = v.decide(); r.Outcome != components.Allowed {
			s.Emit(components.Event{Kind: components.EventDenied, Actor: r.Actor, Target: r.Target, Reason: r.Outcome, Text: s.Manifest.ReasonName(r.Outcome)})
		}
		r.Unread = !v.read
		if v.flooding {
			s.Emit(components.Event{Kind: components.EventFlooding, Actor: r.Actor})
		}
	}
	s.By = server.Author{}
}

// Can returns what a request would get in the coming tick, without a look at its code. It changes nothing.
func Can(s *server.State, r server.Request) components.Reason {
	if r.Action > components.ActionBuild && s.Manifest.CheckRequest(&r.Request) != nil {
		return components.ReasonWrongKind
	}
	v := validation{s: s, request: r, dryRun: true}
	return v.decide()
}

// validation is one request on its way through the checks. Can takes the same way
// and stops short of each change, so the two cannot disagree.
type validation struct {
	s       *server.State
	request server.Request
	index   uint32 // in the tick
	dryRun  bool

	Requester
	actor    store.Actor
	target   store.Object
	read     bool // it got past the rate limit
	flooding bool
}

// decide returns the first reason that applies, or carries the request out.
func (v *validation) decide() (reason components.Reason) {
	var known bool
	switch v.actor, known = v.s.Actor(v.request.Actor); {
	case !known:
		return components.ReasonUnknownActor
	case v.rateLimited():
		return components.ReasonRateLimited
	}
	if v.read = true; v.actor.Body().Dead {
		return components.ReasonDead
	}
	v.Requester = Requester{v.s.Query, v.actor.Body(), v.actor.Credentials()}
	if v.request.Blueprint != nil || v.request.Action == components.ActionBuildBlueprint {
		return v.build()
	}
	if v.target, reason = v.Admit(&v.request.Request); reason != components.Allowed {
		return reason
	}
	if !v.allowed(0, components.Vec{}) {
		return components.ReasonVetoed
	}
	switch v.request.Action {
	case components.ActionToggle:
		return v.toggle()
	case components.ActionWrite:
		return v.write()
	case components.ActionOpenStorage:
		return v.openStorage()
	case components.ActionCloseStorage:
		return v.closeStorage()
	case components.ActionDress:
		return v.dress()
	case components.ActionEnterCode:
		return v.enterCode()
	case components.ActionPress:
		return v.press()
	case components.ActionCustom:
		return v.handle(typeOf(v.s.Store, &v.request.Request))
	default:
		return v.manage()
	}
}

// rateLimited paces the actions of format 1 in the actor's own record, and the rest in a component for each.
func (v *validation) rateLimited() bool {
	s, action := v.s, v.request.Action
	if s.Rules.Singleplayer {
		return false
	}
	if action == components.ActionBuildBlueprint {
		action = components.ActionBuild
	}
	if int(action) < len(s.Rules.Pace) {
		if s.Rules.Pace[action] != 0 && !v.dryRun {
			v.actor.TouchHidden()
		}
		limit := v.actor.RateLimit()
		return v.pace(s.Rules.Pace[action], &limit.ReadyAt[action], &limit.Drops[action])
	}
	t := typeOf(s.Store, &v.request.Request)
	if t == nil {
		return false
	}
	interval := t.Admission.Interval
	if action != components.ActionCustom {
		interval = s.Rules.Pace[components.ActionToggle]
	}
	limit, _ := s.RateLimits(t).Get(v.request.Actor)
	early := v.pace(interval, &limit.ReadyAt, &limit.Drops)
	if interval != 0 && !v.dryRun {
		s.RateLimits(t).Set(v.request.Actor, limit)
	}
	return early
}

func (v *validation) pace(interval components.Ticks, readyAt *components.Tick, drops *uint8) (early bool) {
	early = interval != 0 && v.s.Now() < *readyAt
	switch {
	case interval == 0 || v.dryRun:
	case !early:
		*readyAt, *drops = v.s.Now().After(interval), 0
	case *drops < math.MaxUint8:
		*drops++
		v.flooding = int(*drops) == v.s.Rules.FloodDrops
	}
	return early
}

func (v *validation) dress() components.Reason {
	if reason := v.tryLock(); reason != components.Allowed || v.dryRun {
		return reason
	}
	v.target.Touch()
	*v.target.Outfit() = v.request.Outfit
	v.s.Emit(components.Event{Kind: components.EventDressed, Target: v.request.Target, Actor: v.request.Actor})
	return components.Allowed
}
