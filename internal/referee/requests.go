package referee

import (
	"slices"

	c "github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
)

// guesses is a player's history of wrong codes.
type guesses struct {
	wrong  []c.Tick
	freeAt c.Tick // the end of its lock-out
}

func (r *Referee) serve(q *server.Request) {
	switch a := r.actor(q.Actor); {
	case a == nil:
		q.Outcome = c.ReasonUnknownActor
	case r.tooSoon(a, q.Action):
		q.Outcome = c.ReasonRateLimited
	case a.Dead:
		q.Outcome = c.ReasonDead
	case q.Blueprint != nil:
		q.Outcome = r.build(a, q.Blueprint)
	default:
		q.Outcome = r.use(a, r.object(q.Target), &q.Request)
	}
	if q.Outcome != c.Allowed {
		r.expect(c.Event{Kind: c.EventDenied, Actor: q.Actor, Target: q.Target, Reason: q.Outcome})
	}
}

func (r *Referee) tooSoon(a *actor, action c.Action) bool {
	if r.rules.Singleplayer || r.now >= a.readyAt[action] {
		a.readyAt[action], a.drops[action] = r.now.After(r.rules.Pace[action]), 0
		return false
	}
	if a.drops[action]++; a.drops[action] == r.rules.FloodDrops {
		r.expect(c.Event{Kind: c.EventFlooding, Actor: a.ID})
	}
	return true
}

func (r *Referee) inReach(a *actor, o *object) bool {
	return distance(a.At, o.At) <= float64(r.rules.Reach)
}

func (r *Referee) use(a *actor, o *object, q *c.Request) c.Reason {
	switch {
	case o == nil:
		return c.ReasonUnknownTarget
	case !r.inReach(a, o):
		return c.ReasonTooFar
	case q.Action == c.ActionToggle && o.Kind.IsDoor():
		return r.toggle(a, o, q)
	case q.Action == c.ActionWrite && o.Kind.HasText():
		return r.inscribe(a, o, q)
	case q.Action == c.ActionOpenStorage && o.Kind == c.KindStorage:
		return r.openStorage(a, o, q)
	case q.Action == c.ActionCloseStorage && o.Kind == c.KindStorage:
		if o.Holder != a.ID {
			return c.ReasonNoChange
		}
		r.release(a)
		return c.Allowed
	case q.Action == c.ActionDress && o.Kind == c.KindMannequin:
		reason := r.tryLock(a, o, q.Code)
		if reason == c.Allowed {
			o.Outfit = q.Outfit
			r.expect(c.Event{Kind: c.EventDressed, Target: o.ID, Actor: a.ID})
		}
		return reason
	}
	return c.ReasonWrongKind
}

func (r *Referee) toggle(a *actor, o *object, q *c.Request) c.Reason {
	anyDoor := func(is func(*object) bool) bool { return slices.ContainsFunc(o.pool.doors, is) }
	switch {
	case o.pool.governor() != nil:
		return c.ReasonAutomatic
	case o.Open == q.Open:
		return c.ReasonNoChange
	case o.Bolted:
		return c.ReasonBolted
	case anyDoor(func(door *object) bool { return r.now < door.coolsAt }):
		return c.ReasonCooldown
	case anyDoor(r.doorwayObstructed):
		return c.ReasonObstructed
	}
	if reason := r.tryLock(a, o, q.Code); reason != c.Allowed {
		return reason
	}
	if anyDoor(func(door *object) bool {
		return vetoes(r.hooks.Toggle, c.Attempt{Actor: a.ID, Target: door.ID, Open: q.Open})
	}) {
		return c.ReasonVetoed
	}
	r.setOpen(o, q.Open, c.CauseRequest, a.ID)
	return c.Allowed
}

func vetoes(hook func(c.Attempt) bool, attempt c.Attempt) bool { return hook != nil && !hook(attempt) }

func (r *Referee) doorwayObstructed(o *object) bool {
	if o.barred() {
		return r.obstructed(o, o.box(), r.barrier(o))
	}
	return r.obstructed(o, o.box())
}

func (r *Referee) inscribe(a *actor, o *object, q *c.Request) c.Reason {
	if reason := r.tryLock(a, o, q.Code); reason != c.Allowed {
		return reason
	}
	text, reason := r.checkText(o.Kind, q.Text)
	if reason == c.Allowed && r.hooks.Write != nil {
		rewritten, allow := r.hooks.Write(c.Attempt{Actor: a.ID, Target: o.ID, Text: text})
		if !allow {
			return c.ReasonVetoed
		}
		text, reason = r.checkText(o.Kind, rewritten)
	}
	if reason == c.Allowed {
		r.write(o, text, a.ID)
	}
	return reason
}

func (r *Referee) openStorage(a *actor, o *object, q *c.Request) c.Reason {
	switch reason := r.tryLock(a, o, q.Code); {
	case reason != c.Allowed:
		return reason
	case o.Holder != 0 && o.Holder != a.ID:
		return c.ReasonInUse
	case vetoes(r.hooks.OpenStorage, c.Attempt{Actor: a.ID, Target: o.ID}):
		return c.ReasonVetoed
	case o.Holder == 0:
		r.release(a)
		a.Holding, o.Holder = o.ID, a.ID
		r.expect(c.Event{Kind: c.EventStorageOpened, Target: o.ID, Actor: a.ID})
	}
	return c.Allowed
}

func (r *Referee) passes(a *actor, o *object) bool {
	owns := a.Player != 0 && a.Player == o.Owner
	belongs := a.Group != 0 && a.Group == o.Group
	alone := r.rules.Singleplayer && a.Class == c.ClassPlayer
	return !o.Locked || owns || belongs || a.Admin || slices.Contains(a.Keys, o.Key) || alone
}

func (r *Referee) tryLock(a *actor, o *object, code string) c.Reason {
	if r.passes(a, o) {
		return c.Allowed
	}
	if code == "" || !o.Coded {
		return c.ReasonLocked
	}
	who := server.Guesser{Player: a.Player, Actor: either(a.Player == 0, a.ID, 0)}
	if r.guesses[who] == nil {
		r.guesses[who] = &guesses{}
	}
	g := r.guesses[who]
	switch {
	case r.now < g.freeAt:
		return c.ReasonLockedOut
	case code == o.code:
		return c.Allowed
	}
	g.wrong = append(g.wrong, r.now)
	if first := len(g.wrong) - r.rules.CodeTries; first >= 0 && r.now-g.wrong[first] <= c.Tick(r.rules.CodeWindow) {
		*g = guesses{freeAt: r.now.After(r.rules.LockOut)}
	}
	return c.ReasonWrongCode
}
