package systems

import (
	"cmp"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
)

// inTheWay returns a door that is ajar in the interlock of this one, or of one linked with it.
func inTheWay(s *server.State, o store.Object) (store.Object, bool) {
	for _, member := range o.Group() {
		if interlock, ok := s.InterlockOf(member); ok {
			if other, ajar := s.AjarIn(interlock); ajar && other != member {
				return other, true
			}
		}
	}
	return store.Object{}, false
}

// interlocked reports whether an interlock keeps a door from opening.
func interlocked(s *server.State, o store.Object) bool {
	_, stopped := inTheWay(s, o)
	return stopped
}

// clashesUnder reports whether a door would be the second one ajar in its interlock if it had another owner.
func clashesUnder(s *server.State, o store.Object, owner components.PlayerID) bool {
	interlock, ok := s.InterlockOf(o)
	_, taken := s.AjarIn(server.Interlock{Owner: owner, Name: interlock.Name})
	return ok && taken && s.IsAjar(o)
}

// interlockOf returns the interlock of a new door, and whether it has one.
func interlockOf(s *server.State, r *store.ObjectRecord) (server.Interlock, bool) {
	interlock, ok := s.BuiltIn.Interlock.In(r.With)
	return server.Interlock{Owner: r.Lock.Owner, Name: interlock.Name}, ok
}

// arrivesSecond reports whether a new door would be the second one ajar in its interlock.
func arrivesSecond(s *server.State, r *store.ObjectRecord) bool {
	interlock, ok := interlockOf(s, r)
	_, taken := s.AjarIn(interlock)
	return ok && taken && r.Door.Open
}

func hasInterlock(s *server.State, o store.Object) bool {
	return slices.ContainsFunc(o.Group(), func(member store.Object) bool { return s.HasValue(member.ID(), s.BuiltIn.Interlock.Column) })
}

// startWaiting queues a closed proximity door for its interlock, unless it is queued already.
func startWaiting(s *server.State, o store.Object) {
	for _, member := range o.Group() {
		if id := member.ID(); member.Trigger() != nil && !s.HasValue(id, s.BuiltIn.Waiting.Column) {
			s.BuiltIn.Waiting.Set(id, store.Waiting{Since: s.Now()})
			s.Waiters = append(s.Waiters, id)
		}
	}
}

// admitWaiters opens the proximity doors whose turn has come, the longest waiter first.
func admitWaiters(s *server.State) {
	if len(s.Waiters) == 0 {
		return
	}
	waiting := s.BuiltIn.Waiting
	since := func(id components.ID) components.Tick {
		w, _ := waiting.Get(id)
		return w.Since
	}
	s.Waiters = slices.DeleteFunc(inOrder(s.Waiters), func(id components.ID) bool { return !s.HasValue(id, waiting.Column) })
	slices.SortStableFunc(s.Waiters, func(a, b components.ID) int { return cmp.Compare(since(a), since(b)) })
	clear(s.Reserved)
	for _, id := range s.Waiters { // those that join meanwhile are for the next tick
		o, _ := s.Object(id)
		if door := o.Door(); door == nil || door.Open || door.Bolted || o.Trigger() == nil || o.Trigger().Occupants == 0 {
			s.RemoveValue(id, waiting.Column)
			continue
		}
		first := reserveTurn(s, o)
		if other, stopped := inTheWay(s, o); stopped {
			waitFor(s, id, other)
		} else if first {
			countOccupants(s, o)
			openFor(s, o, 0)
		}
	}
	reviewWatched(s)
}

// reserveTurn reports whether no door that has waited longer wants one of the same interlocks.
func reserveTurn(s *server.State, o store.Object) (first bool) {
	first = true
	for _, member := range o.Group() {
		if interlock, ok := s.InterlockOf(member); ok {
			_, wanted := s.Reserved[interlock]
			s.Reserved[interlock], first = struct{}{}, first && !wanted
		}
	}
	return first
}

// waitFor closes a proximity door that has kept another waiting for its MaxOpen,
// so that nobody holds an airlock by standing near it. That door then takes its turn again.
func waitFor(s *server.State, waiter components.ID, other store.Object) {
	w, _ := s.BuiltIn.Waiting.Get(waiter)
	if w.For != other.ID() {
		w.For, w.ForSince = other.ID(), s.Now()
		s.BuiltIn.Waiting.Set(waiter, w)
	}
	t, door := leadTrigger(other), other.Door()
	if t == nil || !t.AutoClose || t.MaxOpen == 0 || !door.Open || door.Bolted || s.Now() < w.ForSince.After(t.MaxOpen) || someoneInDoorway(s, other) {
		return
	}
	if setOpen(s, other, false, components.CauseTimer, 0); t.Occupants > 0 {
		startWaiting(s, other)
	}
}
