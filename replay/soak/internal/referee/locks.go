package referee

import (
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/world"
)

const mostGuests = 64

// lock is what linked doors have only one of.
type lock struct {
	guests []guest
	wrong  []components.Tick // when it was given the wrong codes that still count
	denied []components.Tick // when the world said that it was, under the present cap
}

type guest struct {
	player components.PlayerID
	byCode bool
}

// guesses is a player's history of wrong codes.
type guesses struct {
	wrong    []components.Tick
	lapsesAt components.Tick // when the last of them, or the lock-out, is over
	shutOut  bool
}

func (o *object) hasLock() bool {
	return o.Kind != components.KindWall && o.Kind != components.KindSwitch
}

func manages(a *actor, o *object) bool {
	return a.Player != 0 && a.Player == o.Owner || a.Group != 0 && a.Group == o.Group || a.Admin
}

func (l *lock) placeOf(player components.PlayerID) int {
	return slices.IndexFunc(l.guests, func(g guest) bool { return g.player == player })
}

func (r *Referee) passes(a *actor, o *object) bool {
	alone := r.rules.Singleplayer && a.Class == components.ClassPlayer
	return !o.Locked || manages(a, o) || slices.Contains(a.Keys, o.Key) || o.placeOf(a.Player) >= 0 || alone
}

// expectOfEach expects an event of every door that shares a lock.
func (r *Referee) expectOfEach(o *object, e components.Event) {
	for _, member := range o.group() {
		e.Target = member.ID
		r.expect(e)
	}
}

func (r *Referee) setLocked(o *object, locked bool, by components.ID) {
	if o.Locked == locked {
		return
	}
	for _, member := range o.group() {
		member.Locked = locked
		member.relocking.restart(r.now, !locked)
	}
	r.expectOfEach(o, components.Event{Kind: either(locked, components.EventLocked, components.EventUnlocked), Actor: by})
}

func (r *Referee) transfer(o *object, owner components.PlayerID, group components.GroupID) components.Reason {
	if slices.ContainsFunc(o.group(), func(door *object) bool { return r.ajar(door) && r.rival(door, owner) != nil }) {
		return components.ReasonInterlocked
	}
	if o.Owner != owner || o.Group != group {
		for _, member := range o.group() {
			member.Owner, member.Group, member.guests = owner, group, nil
		}
		r.expectOfEach(o, components.Event{Kind: components.EventTransferred})
	}
	return components.Allowed
}

func (o *object) setCode(code string) {
	o.guests = slices.DeleteFunc(o.guests, func(g guest) bool { return g.byCode })
	for _, member := range o.group() {
		member.code, member.Coded = code, code != ""
	}
}

func (r *Referee) changeCode(o *object, code string, by components.ID) {
	o.setCode(code)
	r.expectOfEach(o, components.Event{Kind: components.EventCodeChanged, Actor: by})
}

func (r *Referee) grant(o *object, g guest, by components.ID) components.Reason {
	switch i := o.placeOf(g.player); {
	case i < 0 && len(o.guests) == mostGuests:
		return components.ReasonListFull
	case i < 0:
		o.guests = append(o.guests, g)
	case o.guests[i].byCode && !g.byCode:
		o.guests[i] = g
	default:
		return components.ReasonNoChange
	}
	r.expectOfEach(o, components.Event{Kind: components.EventGranted, Actor: by, Player: g.player})
	return components.Allowed
}

func (r *Referee) revoke(o *object, player components.PlayerID, by components.ID) components.Reason {
	i := o.placeOf(player)
	if i < 0 {
		return components.ReasonNoChange
	}
	o.guests = slices.Delete(o.guests, i, i+1)
	r.expectOfEach(o, components.Event{Kind: components.EventRevoked, Actor: by, Player: player})
	return components.Allowed
}

func (r *Referee) enterCode(a *actor, o *object, code string) components.Reason {
	if a.Player == 0 {
		return components.ReasonWrongKind
	}
	if reason := r.tryCode(a, o, code); reason != components.Allowed {
		return reason
	}
	return unlessSo(r.grant(o, guest{a.Player, true}, a.ID))
}

func (r *Referee) tryLock(a *actor, o *object, code string) components.Reason {
	if r.passes(a, o) {
		return components.Allowed
	}
	reason := r.tryCode(a, o, code)
	if reason == components.Allowed && r.rules.GuestsByCode && a.Player != 0 {
		_ = r.grant(o, guest{a.Player, true}, a.ID) // with the list full, the code still lets this request by
	}
	return reason
}

// within returns those of some ticks that are at most so long ago.
func (r *Referee) within(window components.Ticks, ticks []components.Tick) []components.Tick {
	return slices.DeleteFunc(slices.Clone(ticks), func(at components.Tick) bool { return at.After(window) < r.now })
}

func (r *Referee) jammed(l *lock) bool {
	return r.rules.LockTries > 0 && len(r.within(r.rules.LockWindow, l.wrong)) >= r.rules.LockTries
}

func (r *Referee) tryCode(a *actor, o *object, code string) components.Reason {
	who := server.Guesser{Player: a.Player, Actor: either(a.Player == 0, a.ID, 0)}
	if r.guesses[who] == nil || r.now >= r.guesses[who].lapsesAt {
		r.guesses[who] = &guesses{}
	}
	g := r.guesses[who]
	switch {
	case code == "" || !o.Coded:
		return components.ReasonLocked
	case g.shutOut, r.jammed(o.lock):
		return components.ReasonLockedOut
	case code == o.code:
		return components.Allowed
	}
	g.wrong, g.lapsesAt = append(r.within(r.rules.CodeWindow, g.wrong), r.now), r.now.After(r.rules.CodeWindow)+1
	if len(g.wrong) >= r.rules.CodeTries {
		g.shutOut, g.lapsesAt = true, r.now.After(r.rules.LockOut)
	}
	if r.rules.LockTries > 0 {
		o.wrong = append(r.within(r.rules.LockWindow, o.wrong), r.now)
	}
	if r.jammed(o.lock) {
		r.expect(components.Event{Kind: components.EventLockJammed, Target: o.ID, Actor: a.ID})
	}
	return components.ReasonWrongCode
}

// checkWrongCodes counts the world's own answers, whatever the referee would have given.
func (r *Referee) checkWrongCodes(events []components.Event) {
	for _, e := range events {
		if e.Reason != components.ReasonWrongCode || r.rules.LockTries == 0 || r.object(e.Target) == nil {
			continue
		}
		o := r.object(e.Target)
		if o.denied = append(r.within(r.rules.LockWindow, o.denied), r.now); len(o.denied) > r.rules.LockTries {
			r.fail(Codes, o.ID, "has taken %d wrong codes since tick %d, and its cap is %d", len(o.denied), o.denied[0], r.rules.LockTries)
		}
	}
}

func (r *Referee) compareGuests(w *world.World, o *object) {
	if len(o.guests) == 0 && !r.state.HasValue(o.ID, r.state.BuiltIn.Guests.Column) {
		return
	}
	if got := w.AppendGuests(nil, o.ID); !slices.EqualFunc(got, o.guests, func(p components.PlayerID, g guest) bool { return p == g.player }) {
		r.fail(Authority, o.ID, "has the guests %v, not %v", got, o.guests)
	}
}
