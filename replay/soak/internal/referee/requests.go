package referee

import (
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
)

// guesses is a player's history of wrong codes.
type guesses struct {
	wrong  []components.Tick
	freeAt components.Tick // the end of its lock-out
}

func (r *Referee) serve(q *server.Request) {
	switch a := r.actor(q.Actor); {
	case a == nil:
		q.Outcome = components.ReasonUnknownActor
	case r.tooSoon(a, q.Action):
		q.Outcome = components.ReasonRateLimited
	case a.Dead:
		q.Outcome = components.ReasonDead
	case q.Blueprint != nil:
		q.Outcome = r.build(a, q.Blueprint)
	default:
		q.Outcome = r.use(a, r.object(q.Target), &q.Request)
	}
	if q.Outcome != components.Allowed {
		r.expect(components.Event{Kind: components.EventDenied, Actor: q.Actor, Target: q.Target, Reason: q.Outcome})
	}
}

func (r *Referee) tooSoon(a *actor, action components.Action) bool {
	if r.rules.Singleplayer || r.now >= a.readyAt[action] {
		a.readyAt[action], a.drops[action] = r.now.After(r.rules.Pace[action]), 0
		return false
	}
	if a.drops[action]++; a.drops[action] == r.rules.FloodDrops {
		r.expect(components.Event{Kind: components.EventFlooding, Actor: a.ID})
	}
	return true
}

func (r *Referee) inReach(a *actor, o *object) bool {
	return distance(a.At, o.At) <= float64(r.rules.Reach)
}

func (r *Referee) use(a *actor, o *object, q *components.Request) components.Reason {
	switch {
	case o == nil:
		return components.ReasonUnknownTarget
	case !r.inReach(a, o):
		return components.ReasonTooFar
	case q.Action == components.ActionToggle && o.Kind.IsDoor():
		return r.toggle(a, o, q)
	case q.Action == components.ActionWrite && o.Kind.HasText():
		return r.inscribe(a, o, q)
	case q.Action == components.ActionOpenStorage && o.Kind == components.KindStorage:
		return r.openStorage(a, o, q)
	case q.Action == components.ActionCloseStorage && o.Kind == components.KindStorage:
		if o.Holder != a.ID {
			return components.ReasonNoChange
		}
		r.release(a)
		return components.Allowed
	case q.Action == components.ActionDress && o.Kind == components.KindMannequin:
		reason := r.tryLock(a, o, q.Code)
		if reason == components.Allowed {
			o.Outfit = q.Outfit
			r.expect(components.Event{Kind: components.EventDressed, Target: o.ID, Actor: a.ID})
		}
		return reason
	}
	return components.ReasonWrongKind
}

func (r *Referee) toggle(a *actor, o *object, q *components.Request) components.Reason {
	anyDoor := func(is func(*object) bool) bool { return slices.ContainsFunc(o.pool.doors, is) }
	switch {
	case o.pool.governor() != nil:
		return components.ReasonAutomatic
	case o.Open == q.Open:
		return components.ReasonNoChange
	case o.Bolted:
		return components.ReasonBolted
	case anyDoor(func(door *object) bool { return r.now < door.coolsAt }):
		return components.ReasonCooldown
	case anyDoor(r.doorwayObstructed):
		return components.ReasonObstructed
	}
	if reason := r.tryLock(a, o, q.Code); reason != components.Allowed {
		return reason
	}
	if anyDoor(func(door *object) bool {
		return vetoes(r.hooks.Toggle, components.Attempt{Actor: a.ID, Target: door.ID, Open: q.Open})
	}) {
		return components.ReasonVetoed
	}
	r.setOpen(o, q.Open, components.CauseRequest, a.ID)
	return components.Allowed
}

func vetoes(hook func(components.Attempt) bool, attempt components.Attempt) bool {
	return hook != nil && !hook(attempt)
}

func (r *Referee) doorwayObstructed(o *object) bool {
	if o.barred() {
		return r.obstructed(o, o.box(), r.barrier(o))
	}
	return r.obstructed(o, o.box())
}

func (r *Referee) inscribe(a *actor, o *object, q *components.Request) components.Reason {
	if reason := r.tryLock(a, o, q.Code); reason != components.Allowed {
		return reason
	}
	text, reason := r.checkText(o.Kind, q.Text)
	if reason == components.Allowed && r.hooks.Write != nil {
		rewritten, allow := r.hooks.Write(components.Attempt{Actor: a.ID, Target: o.ID, Text: text})
		if !allow {
			return components.ReasonVetoed
		}
		text, reason = r.checkText(o.Kind, rewritten)
	}
	if reason == components.Allowed {
		r.write(o, text, a.ID)
	}
	return reason
}

func (r *Referee) openStorage(a *actor, o *object, q *components.Request) components.Reason {
	switch reason := r.tryLock(a, o, q.Code); {
	case reason != components.Allowed:
		return reason
	case o.Holder != 0 && o.Holder != a.ID:
		return components.ReasonInUse
	case vetoes(r.hooks.OpenStorage, components.Attempt{Actor: a.ID, Target: o.ID}):
		return components.ReasonVetoed
	case o.Holder == 0:
		r.release(a)
		a.Holding, o.Holder = o.ID, a.ID
		r.expect(components.Event{Kind: components.EventStorageOpened, Target: o.ID, Actor: a.ID})
	}
	return components.Allowed
}

func (r *Referee) passes(a *actor, o *object) bool {
	owns := a.Player != 0 && a.Player == o.Owner
	belongs := a.Group != 0 && a.Group == o.Group
	alone := r.rules.Singleplayer && a.Class == components.ClassPlayer
	return !o.Locked || owns || belongs || a.Admin || slices.Contains(a.Keys, o.Key) || alone
}

func (r *Referee) tryLock(a *actor, o *object, code string) components.Reason {
	if r.passes(a, o) {
		return components.Allowed
	}
	if code == "" || !o.Coded {
		return components.ReasonLocked
	}
	who := server.Guesser{Player: a.Player, Actor: either(a.Player == 0, a.ID, 0)}
	if r.guesses[who] == nil {
		r.guesses[who] = &guesses{}
	}
	g := r.guesses[who]
	switch {
	case r.now < g.freeAt:
		return components.ReasonLockedOut
	case code == o.code:
		return components.Allowed
	}
	g.wrong = append(g.wrong, r.now)
	if first := len(g.wrong) - r.rules.CodeTries; first >= 0 && r.now-g.wrong[first] <= components.Tick(r.rules.CodeWindow) {
		*g = guesses{freeAt: r.now.After(r.rules.LockOut)}
	}
	return components.ReasonWrongCode
}
