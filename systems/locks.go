package systems

import (
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
)

// tryLock puts the requester to the target's lock, and then any code that it offers.
func (v *validation) tryLock() components.Reason {
	if v.passes(v.target) {
		return components.Allowed
	}
	if v.dryRun {
		return components.ReasonLocked
	}
	reason := v.tryCode()
	// A game's request can offer the code of a wall or a switch, whose guests nobody could revoke.
	if reason == components.Allowed && v.s.Rules.GuestsByCode && v.Who.Player != 0 && v.target.Kind().Usable() {
		_ = grant(v.s, v.target, v.Who.Player, true, v.request.Actor) // with the list full, the code still lets this request by
	}
	return reason
}

func setLocked(s *server.State, o store.Object, locked bool, actor components.ID) {
	if o.Lock().Engaged() == locked {
		return
	}
	override, kind := components.OverrideUnlocked, components.EventUnlocked
	if locked {
		override, kind = components.OverrideLocked, components.EventLocked
	}
	changeLock(s, o, func(member store.Object) {
		member.Lock().Override = override
		restartRelock(s, member, s.Now())
		s.Emit(components.Event{Kind: kind, Target: member.ID(), Actor: actor})
	})
}

func transfer(s *server.State, o store.Object, owner components.PlayerID, group components.GroupID) components.Reason {
	old := *o.Lock()
	if old.Owner == owner && old.Group == group {
		return components.Allowed
	}
	if old.Owner != owner && slices.ContainsFunc(o.Group(), func(member store.Object) bool { return clashesUnder(s, member, owner) }) {
		return components.ReasonInterlocked
	}
	changeLock(s, o, func(member store.Object) {
		id, lock := member.ID(), member.Lock()
		s.LeaveInterlock(member)
		lock.Owner, lock.Group = owner, group
		s.TakeInterlock(member)
		s.ByOwner.Add(owner, id)
		s.ByOwner.Drop(old.Owner)
		s.ByGroup.Add(group, id)
		s.ByGroup.Drop(old.Group)
		s.RemoveValue(id, s.BuiltIn.Guests.Column)
		s.Emit(components.Event{Kind: components.EventTransferred, Target: id})
	})
	return components.Allowed
}

func setKey(s *server.State, o store.Object, key string) {
	if old, code := o.Secrets(); old != key {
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

// shareLock gives a door that joins others their count of wrong codes and
// their guests. If they have no guests, it gives them its own.
func shareLock(s *server.State, o store.Object) {
	guests := s.BuiltIn.Guests.Column
	for _, partner := range o.Group() {
		if partner == o {
			continue
		}
		s.CopyValue(o.ID(), partner.ID(), s.BuiltIn.WrongCodes.Column)
		if s.HasValue(partner.ID(), guests) {
			s.CopyValue(o.ID(), partner.ID(), guests)
		} else if s.HasValue(o.ID(), guests) {
			s.CopyValue(partner.ID(), o.ID(), guests)
			review(s, partner, components.ReviewCount)
		}
	}
}
