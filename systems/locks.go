package systems

import (
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
)

// tryLock puts the requester to the target's lock, and then any code that it offers.
func (h *hearing) tryLock() components.Reason {
	who := h.actor.Credentials()
	if h.s.Query.Passes(h.target, h.actor.Body().Class, who) {
		return components.Allowed
	}
	_, code := h.target.Secrets()
	if code == "" || h.request.Code == "" {
		return components.ReasonLocked
	}
	guesser := server.Guesser{Player: who.Player}
	if who.Player == 0 {
		guesser.Actor = h.request.Actor
	}
	switch record := h.s.Guesses.Of(guesser); {
	case record.LockedOut && h.s.Now() < record.ForgetAt:
		return components.ReasonLockedOut
	case h.request.Code == code:
		return components.Allowed
	default:
		countWrongCode(h.s, record)
		return components.ReasonWrongCode
	}
}

func countWrongCode(s *server.State, record server.GuessRecord) {
	now, rules := s.Now(), &s.Rules
	record.Wrong = slices.DeleteFunc(record.Wrong, func(at components.Tick) bool { return at.After(rules.CodeWindow) < now })
	record.Wrong = append(record.Wrong, now)
	record.ForgetAt = now.After(rules.CodeWindow) + 1
	if record.LockedOut = len(record.Wrong) >= rules.CodeTries; record.LockedOut {
		record.Wrong, record.ForgetAt = nil, now.After(rules.LockOut)
	}
	s.Guesses.Put(record)
}

func setLocked(s *server.State, o store.Object, locked bool) {
	if o.Lock().Engaged() == locked {
		return
	}
	override, kind := components.OverrideUnlocked, components.EventUnlocked
	if locked {
		override, kind = components.OverrideLocked, components.EventLocked
	}
	changeLock(s, o, func(member store.Object) {
		member.Lock().Override = override
		s.Emit(components.Event{Kind: kind, Target: member.ID()})
	})
}

func transfer(s *server.State, o store.Object, owner components.PlayerID, group components.GroupID) {
	if lock := o.Lock(); lock.Owner == owner && lock.Group == group {
		return
	}
	changeLock(s, o, func(member store.Object) {
		member.Lock().Owner, member.Lock().Group = owner, group
		s.Emit(components.Event{Kind: components.EventTransferred, Target: member.ID()})
	})
}

func setSecrets(s *server.State, o store.Object, key, code string) {
	if oldKey, oldCode := o.Secrets(); oldKey != key || oldCode != code {
		changeLock(s, o, func(member store.Object) { member.SetSecrets(key, code) })
	}
}

// changeLock changes the lock of every linked door, and with it who occupies their triggers.
func changeLock(s *server.State, o store.Object, change func(store.Object)) {
	for _, member := range o.Group() {
		member.Touch()
		change(member)
		review(s, member, components.ReviewCount)
	}
}
