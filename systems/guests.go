package systems

import (
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
)

// placeFor returns where a grant would put a player on a list, or why it would change nothing.
// A grant by name to one who came by code is a change: they will outlast the code.
func placeFor(guests *store.Guests, player components.PlayerID, byCode bool) (int, components.Reason) {
	i := slices.IndexFunc(guests.Players[:], func(p components.PlayerID) bool { return p == player || p == 0 })
	switch {
	case i < 0:
		return i, components.ReasonListFull
	case guests.Players[i] == player && (byCode || !guests.ByCode[i]):
		return i, components.ReasonNoChange
	}
	return i, components.Allowed
}

// grant makes a player a guest of a lock, unless its list is full.
func grant(s *server.State, o store.Object, player components.PlayerID, byCode bool, actor components.ID) components.Reason {
	guests, _ := s.BuiltIn.Guests.Get(o.ID())
	i, reason := placeFor(&guests, player, byCode)
	if reason == components.ReasonListFull {
		return reason
	}
	if reason == components.Allowed {
		guests.Players[i], guests.ByCode[i] = player, byCode
		changeGuests(s, o, &guests, components.Event{Kind: components.EventGranted, Actor: actor, Player: player})
	}
	return components.Allowed
}

func revoke(s *server.State, o store.Object, player components.PlayerID, actor components.ID) {
	guests, _ := s.BuiltIn.Guests.Get(o.ID())
	if i := slices.Index(guests.Players[:], player); i >= 0 {
		dropGuest(&guests, i)
		changeGuests(s, o, &guests, components.Event{Kind: components.EventRevoked, Actor: actor, Player: player})
	}
}

func dropGuest(guests *store.Guests, i int) {
	_, _ = slices.Delete(guests.Players[:], i, i+1), slices.Delete(guests.ByCode[:], i, i+1) // in place, leaving a zero at the end
}

func changeGuests(s *server.State, o store.Object, guests *store.Guests, e components.Event) {
	changeLock(s, o, func(member store.Object) {
		setGuests(s, member, guests)
		e.Target = member.ID()
		s.Emit(e)
	})
}

func setGuests(s *server.State, o store.Object, guests *store.Guests) {
	if guests.Players[0] == 0 {
		s.RemoveValue(o.ID(), s.BuiltIn.Guests.Column)
	} else {
		s.BuiltIn.Guests.Set(o.ID(), *guests)
	}
}
