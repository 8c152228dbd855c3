package systems

import (
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
)

// runTriggers lets proximity doors and plates react to their occupants, and then closes
// the doors whose time is up. Only triggers marked for review are looked at, so an
// idle one costs nothing.
func runTriggers(s *server.State) {
	reviews := inOrder(s.Reviews)
	for i, id := range reviews {
		s.PrefetchAt(reviews, i)
		switch o, ok := s.Object(id); {
		case !ok || o.Trigger().Review == components.ReviewNone:
		case o.Door() == nil:
			reviewPlate(s, o)
		default:
			reviewOccupants(s, o)
		}
	}
	s.Reviews = s.Reviews[:0]
	reviewWatched(s)
	now := s.Now()
	for id, due := s.CloseTimers.Due(now); due; id, due = s.CloseTimers.Due(now) {
		switch o, ok := s.Object(id); {
		case !ok || o.Trigger().CloseAt == 0 || o.Trigger().CloseAt > now:
		case s.Rules.TimersWait && someoneInDoorway(s, o):
			setCloseTimer(s, o, now+1)
		default:
			setOpen(s, o, false, components.CauseTimer, 0)
		}
	}
}

func reviewOccupants(s *server.State, o store.Object) {
	before, watched := o.Trigger().Roll, len(s.Watched)
	count, roll := countOccupants(s, o)
	if t := o.Trigger(); len(s.Watched) > watched && len(o.Group()) == 1 && t.Review == components.ReviewCount && t.Occupants == count && t.Roll == roll {
		return // it would only be marked again
	}
	react := false
	for _, member := range o.Group() {
		if t := member.Trigger(); t != nil {
			react = react || t.Review == components.ReviewReact || t.Occupants != count || t.Roll != roll
			member.TouchHidden()
			t.Occupants, t.Roll, t.Review = count, roll, components.ReviewNone
		}
	}
	if !react {
		return
	}
	door := o.Door()
	if log := s.Tracer(o.ID()); log != nil {
		log.Info("occupants", "tick", s.Now(), "count", count, "bolted", door.Bolted)
	}
	switch t := leadTrigger(o); {
	case door.Bolted:
	case count > 0 && !door.Open && hasInterlock(s, o):
		startWaiting(s, o)
	case count > 0:
		openFor(s, o, roll-before)
		setCloseTimer(s, o, 0)
	case door.Open && t.AutoClose:
		setCloseTimer(s, o, s.Now().After(t.CloseDelay))
	}
}

// openFor opens a door for the occupants in Picked. Its author is the one
// whose arrival made this change to their hash, or else the first.
func openFor(s *server.State, o store.Object, change uint64) {
	if len(s.Picked) > 0 {
		arrived := slices.IndexFunc(s.Picked, func(id components.ID) bool { return store.Mix(uint64(id)) == change })
		s.By = s.AuthorOf(s.Picked[max(0, arrived)])
	}
	setOpen(s, o, true, components.CauseTrigger, 0)
	s.By = server.Author{}
}

// leadTrigger returns the trigger whose timings a door follows: the first in its group, if any.
func leadTrigger(o store.Object) *components.Trigger {
	for _, member := range o.Group() {
		if t := member.Trigger(); t != nil {
			return t
		}
	}
	return nil
}

// followLeadTrigger puts a group that has lost a door under the timings of the trigger
// now first. A timer that is running runs on, unless that trigger has none.
func followLeadTrigger(s *server.State, o store.Object) {
	if t := leadTrigger(o); t != nil && (t.CloseAt == 0 || !t.AutoClose) {
		restartMaxOpen(s, o, s.Now())
	}
}

// restartMaxOpen follows a change of state. A door that is now open with nobody
// there gets its time limit; any other has no timer.
func restartMaxOpen(s *server.State, o store.Object, since components.Tick) {
	t, door := leadTrigger(o), o.Door()
	switch {
	case t == nil:
	case door.Open && !door.Bolted && t.Occupants == 0 && t.AutoClose && t.MaxOpen > 0:
		setCloseTimer(s, o, since.After(t.MaxOpen))
	default:
		setCloseTimer(s, o, 0)
	}
}

// setCloseTimer sets the timer of a door's group, or cancels it with zero.
func setCloseTimer(s *server.State, o store.Object, at components.Tick) {
	for _, member := range o.Group() {
		t := member.Trigger()
		if t == nil || t.CloseAt == at {
			continue
		}
		member.TouchHidden()
		if t.CloseAt = at; at != 0 {
			s.CloseAt(at, member.ID())
		}
		if log := s.Tracer(member.ID()); log != nil {
			log.Info("close_timer", "tick", s.Now(), "running", at != 0, "closes_at", at)
		}
	}
}
