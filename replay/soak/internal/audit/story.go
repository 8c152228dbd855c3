package audit

import (
	"fmt"

	"github.com/latchkey/latchkey/replay/soak/internal/referee"
	"github.com/latchkey/latchkey/world"
)

// story is an object as a game would know it from a replica's events alone.
type story struct {
	Present, Open, Bolted bool
	Text                  string
}

// hear refuses an event that tells nothing new, unless it is part of an appearance.
func (s *story) hear(e world.Event) error {
	before := *s
	if s.Present == (e.Kind == world.EventAppeared) {
		return fmt.Errorf("has the event %v, when present is %t", e.Kind, s.Present)
	}
	switch e.Kind {
	case world.EventAppeared, world.EventVanished:
		*s = story{Present: !s.Present}
	case world.EventDoorOpened, world.EventDoorClosed:
		s.Open = e.Kind == world.EventDoorOpened
	case world.EventBolted, world.EventUnbolted:
		s.Bolted = e.Kind == world.EventBolted
	case world.EventSignWritten:
		s.Text = e.Text
	default:
		return nil
	}
	if *s == before && !e.Immediate {
		return fmt.Errorf("has the event %v twice", e.Kind)
	}
	return nil
}

func (s *story) check(o *world.ObjectState) error {
	if truth := (story{o.ID != 0, o.Open, o.Bolted, o.Text}); truth != *s {
		return fmt.Errorf("has changed without an event: it has %s", referee.Difference(truth, *s))
	}
	return nil
}
