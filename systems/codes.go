package systems

import (
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
)

// tryCode is the only place where a code is compared, and so where a wrong one is counted.
func (v *validation) tryCode() components.Reason {
	s := v.s
	_, code := v.target.Secrets()
	if code == "" || v.request.Code == "" {
		return components.ReasonLocked
	}
	guesser := server.Guesser{Player: v.Who.Player}
	if guesser.Player == 0 {
		guesser.Actor = v.request.Actor
	}
	wrong, _ := s.BuiltIn.WrongCodes.Get(v.request.Target)
	switch record := s.Guesses.Of(guesser); {
	case record.LockedOut && s.Now() < record.ForgetAt, jammed(s, &wrong):
		return components.ReasonLockedOut
	case v.request.Code == code:
		return components.Allowed
	default:
		countAgainstPlayer(s, record)
		countAgainstLock(s, v.target, &wrong, v.request.Actor)
		return components.ReasonWrongCode
	}
}

func countAgainstPlayer(s *server.State, record server.GuessRecord) {
	now, rules := s.Now(), &s.Rules
	record.Wrong = slices.DeleteFunc(record.Wrong, func(at components.Tick) bool { return at.After(rules.CodeWindow) < now })
	record.Wrong = append(record.Wrong, now)
	record.ForgetAt = now.After(rules.CodeWindow) + 1
	if record.LockedOut = len(record.Wrong) >= rules.CodeTries; record.LockedOut {
		record.Wrong, record.ForgetAt = nil, now.After(rules.LockOut)
	}
	s.Guesses.Put(record)
}

// ageOf returns how long ago a lock's nth latest wrong code came, and whether it still counts.
func ageOf(s *server.State, wrong *store.WrongCodes, n int) (components.Tick, bool) {
	age := s.Now() - wrong.Latest + components.Tick(wrong.Ages[n]) - 1
	return age, wrong.Ages[n] != 0 && age <= components.Tick(s.Rules.LockWindow)
}

// jammed reports whether a lock has had all the wrong codes that its window takes.
func jammed(s *server.State, wrong *store.WrongCodes) bool {
	if s.Rules.LockTries == 0 {
		return false
	}
	_, counts := ageOf(s, wrong, s.Rules.LockTries-1)
	return counts
}

func countAgainstLock(s *server.State, o store.Object, before *store.WrongCodes, actor components.ID) {
	if s.Rules.LockTries == 0 {
		return
	}
	wrong := store.WrongCodes{Latest: s.Now(), Ages: [store.MaxLockTries]components.Ticks{1}}
	for n := range s.Rules.LockTries - 1 {
		if age, counts := ageOf(s, before, n); counts {
			wrong.Ages[n+1] = components.Ticks(age) + 1
		}
	}
	for _, member := range o.Group() {
		s.BuiltIn.WrongCodes.Set(member.ID(), wrong)
	}
	if jammed(s, &wrong) {
		s.Emit(components.Event{Kind: components.EventLockJammed, Target: o.ID(), Actor: actor})
	}
}

// checkCodeEntry is all of entering a code but the look at it.
func (r *Requester) checkCodeEntry(o store.Object, request *components.Request) components.Reason {
	switch _, code := o.Secrets(); {
	case r.Who.Player == 0:
		return components.ReasonWrongKind // only a player can be a guest
	case code == "" || request.Code == "":
		return components.ReasonLocked
	}
	return components.Allowed
}

func (v *validation) enterCode() components.Reason {
	if reason := v.checkCodeEntry(v.target, &v.request.Request); reason != components.Allowed || v.dryRun {
		return reason
	}
	if reason := v.tryCode(); reason != components.Allowed {
		return reason
	}
	return grant(v.s, v.target, v.Who.Player, true, v.request.Actor)
}

// setCode gives a lock a code, and drops the guests who came by the old one.
func setCode(s *server.State, o store.Object, code string) {
	key, _ := o.Secrets()
	guests, _ := s.BuiltIn.Guests.Get(o.ID())
	for i := store.MaxGuests - 1; i >= 0; i-- {
		if guests.ByCode[i] {
			dropGuest(&guests, i)
		}
	}
	changeLock(s, o, func(member store.Object) {
		member.SetSecrets(key, code)
		setGuests(s, member, &guests)
	})
}

func changeCode(s *server.State, o store.Object, code string, actor components.ID) {
	setCode(s, o, code)
	for _, member := range o.Group() {
		s.Emit(components.Event{Kind: components.EventCodeChanged, Target: member.ID(), Actor: actor})
	}
}
