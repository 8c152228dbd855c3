package systems

import (
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
)

// restartClose follows a change to a door's state or bolt. One that closes by itself has a timer while it is open and free.
func restartClose(s *server.State, o store.Object, since components.Tick) {
	restart(s, o, s.BuiltIn.CloseAfter, s.BuiltIn.CloseTimer, since, o.Door().Open && !o.Door().Bolted)
}

// restartRelock follows a change to a lock. One that locks by itself has a timer once it has been unlocked.
func restartRelock(s *server.State, o store.Object, since components.Tick) {
	restart(s, o, s.BuiltIn.RelockAfter, s.BuiltIn.RelockTimer, since, o.Lock().Override == components.OverrideUnlocked)
}

func restart(s *server.State, o store.Object, delays store.Typed[store.Delay], timer store.Column, since components.Tick, runs bool) {
	if delay, ok := delays.Get(o.ID()); ok && runs {
		s.SetTimer(o.ID(), timer, since.After(delay.Ticks))
	} else if ok {
		s.RemoveValue(o.ID(), timer)
	}
}

// forDue spends each timer of a column that has run out, and calls back with its object.
func forDue(s *server.State, timer store.Column, due func(store.Object)) {
	s.Due = s.AppendDue(s.Due[:0], timer)
	for _, id := range s.Due {
		if o, ok := s.Object(id); ok && s.HasValue(id, timer) {
			s.RemoveValue(id, timer)
			due(o)
		}
	}
}

func relock(s *server.State) {
	forDue(s, s.BuiltIn.RelockTimer, func(o store.Object) { setLocked(s, o, true, 0) })
}

// closeTimed closes the doors whose time is up, each as soon as its doorway is clear.
func closeTimed(s *server.State) {
	forDue(s, s.BuiltIn.CloseTimer, func(o store.Object) {
		switch {
		case o.Door() == nil:
		case someoneInDoorway(s, o):
			s.SetTimer(o.ID(), s.BuiltIn.CloseTimer, s.Now()+1)
		default:
			setOpen(s, o, false, components.CauseTimer, 0)
		}
	})
}

// someoneInDoorway reports whether a timer would close a door, or one linked with it, on anyone but a prop.
func someoneInDoorway(s *server.State, o store.Object) bool {
	return slices.ContainsFunc(o.Group(), func(door store.Object) bool {
		return obstructed(s.Query, obstructors(door.Mount() != nil)|1<<components.ClassNPC, door.Shape().Box())
	})
}
