package referee

import (
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
)

// serve is told what the world made of the request, for a distance too close to call.
func (r *Referee) serve(q *server.Request, served components.Reason) {
	r.as(q.Actor, func() {
		switch a := r.actor(q.Actor); {
		case a == nil:
			q.Outcome = components.ReasonUnknownActor
		case r.tooSoon(a, either(q.Action == components.ActionBuildBlueprint, components.ActionBuild, q.Action)):
			q.Outcome = components.ReasonRateLimited
		case a.Dead:
			q.Outcome = components.ReasonDead
		case q.Blueprint != nil || q.Action == components.ActionBuildBlueprint:
			q.Outcome = r.build(a, q, served)
		default:
			q.Outcome = r.use(a, r.object(q.Target), &q.Request)
		}
		if q.Outcome != components.Allowed {
			r.expect(components.Event{Kind: components.EventDenied, Actor: q.Actor, Target: q.Target, Reason: q.Outcome})
		}
	})
}

func (r *Referee) tooSoon(a *actor, action components.Action) bool {
	interval := r.rules.Pace[either(action > components.ActionBuild, components.ActionToggle, action)]
	if r.rules.Singleplayer || interval == 0 {
		return false
	}
	if r.now >= a.readyAt[action] {
		a.readyAt[action], a.drops[action] = r.now.After(interval), 0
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

func (o *object) takes(action components.Action) bool {
	switch action {
	case components.ActionToggle:
		return o.Kind.IsDoor()
	case components.ActionWrite:
		return o.Kind.HasText()
	case components.ActionOpenStorage, components.ActionCloseStorage:
		return o.Kind == components.KindStorage
	case components.ActionDress:
		return o.Kind == components.KindMannequin
	case components.ActionPress:
		return o.Pressable
	}
	return o.hasLock() || action == components.ActionDismantle
}

// admit makes the checks that come before the hook.
func (r *Referee) admit(a *actor, o *object, q *components.Request) components.Reason {
	switch {
	case o == nil:
		return components.ReasonUnknownTarget
	case !r.inReach(a, o):
		return components.ReasonTooFar
	case r.rules.Sight && !r.sees(a, o):
		return components.ReasonOutOfSight
	case !o.takes(q.Action):
		return components.ReasonWrongKind
	case q.Action != components.ActionToggle:
	case o.pool.lead() != nil:
		return components.ReasonAutomatic
	case o.Open == q.Open:
		return components.ReasonNoChange
	case o.Bolted:
		return components.ReasonBolted
	}
	return components.Allowed
}

func (r *Referee) use(a *actor, o *object, q *components.Request) (reason components.Reason) {
	if reason = r.admit(a, o, q); reason != components.Allowed {
		return reason
	}
	if vetoes(r.hooks.Allow, components.Attempt{Actor: a.ID, Target: o.ID, Action: q.Action, Open: q.Open}) {
		return components.ReasonVetoed
	}
	switch q.Action {
	case components.ActionToggle:
		return r.toggle(a, o, q)
	case components.ActionWrite:
		return r.inscribe(a, o, q)
	case components.ActionOpenStorage:
		return r.openStorage(a, o, q)
	case components.ActionCloseStorage:
		if o.Holder != a.ID {
			return components.ReasonNoChange
		}
		r.release(a)
	case components.ActionDress:
		if reason = r.tryLock(a, o, q.Code); reason == components.Allowed {
			o.Outfit = q.Outfit
			r.expect(components.Event{Kind: components.EventDressed, Target: o.ID, Actor: a.ID})
		}
	case components.ActionEnterCode:
		return r.enterCode(a, o, q.Code)
	case components.ActionPress:
		r.press(o, a.ID)
	default:
		return r.manage(a, o, q)
	}
	return reason
}

func (r *Referee) manage(a *actor, o *object, q *components.Request) components.Reason {
	switch {
	case !manages(a, o):
		return components.ReasonNotOwner
	case q.Action == components.ActionGrant:
		return r.grant(o, guest{player: q.Player}, a.ID)
	case q.Action == components.ActionRevoke:
		return r.revoke(o, q.Player, a.ID)
	case q.Action == components.ActionChangeCode:
		r.changeCode(o, q.NewCode, a.ID)
	case q.Action == components.ActionDismantle:
		r.remove(o, a.ID)
	case o.Locked == q.Locked:
		return components.ReasonNoChange
	default:
		r.setLocked(o, q.Locked, a.ID)
	}
	return components.Allowed
}

func (r *Referee) toggle(a *actor, o *object, q *components.Request) components.Reason {
	anyDoor := func(is func(*object) bool) bool { return slices.ContainsFunc(o.pool.doors, is) }
	switch {
	case anyDoor(func(door *object) bool { return r.now < door.coolsAt }):
		return components.ReasonCooldown
	case anyDoor(r.doorwayObstructed):
		return components.ReasonObstructed
	case q.Open && r.inTheWay(o) != nil:
		return components.ReasonInterlocked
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

// recheckHolders takes storage from those who could no longer open it without a code.
func (r *Referee) recheckHolders() {
	if r.rules.StorageRecheck == 0 || r.now%components.Tick(r.rules.StorageRecheck) != 0 {
		return
	}
	for _, a := range r.actors {
		if o := r.object(a.Holding); o != nil && (!r.passes(a, o) || !r.inReach(a, o) || r.rules.Sight && !r.sees(a, o)) {
			r.release(a)
		}
	}
}
