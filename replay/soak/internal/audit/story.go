package audit

import (
	"fmt"
	"slices"

	"github.com/latchkey/latchkey/replay/soak/internal/referee"
	"github.com/latchkey/latchkey/world"
)

// story is an object or an actor as a game would know it from a replica's events alone.
type story struct {
	outline
	components []string
}

type outline struct {
	Present, Open, Bolted bool
	Text                  string
}

// hear refuses an event that tells nothing new, unless it is part of an appearance.
func (s *story) hear(e world.Event) error {
	before := s.outline
	if s.Present == (e.Kind == world.EventAppeared || e.Kind == world.EventActorAppeared) {
		return fmt.Errorf("has the event %v, when present is %t", e.Kind, s.Present)
	}
	switch e.Kind {
	case world.EventAppeared, world.EventVanished, world.EventActorAppeared, world.EventActorVanished:
		*s = story{outline: outline{Present: !s.Present}}
	case world.EventDoorOpened, world.EventDoorClosed:
		s.Open = e.Kind == world.EventDoorOpened
	case world.EventBolted, world.EventUnbolted:
		s.Bolted = e.Kind == world.EventBolted
	case world.EventSignWritten:
		s.Text = e.Text
	case world.EventComponentAdded, world.EventComponentChanged, world.EventComponentRemoved:
		return s.hearOfComponent(e)
	default:
		return nil
	}
	if s.outline == before && !e.Immediate {
		return fmt.Errorf("has the event %v twice", e.Kind)
	}
	return nil
}

func (s *story) hearOfComponent(e world.Event) error {
	switch i := slices.Index(s.components, e.Text); {
	case (i < 0) != (e.Kind == world.EventComponentAdded):
		return fmt.Errorf("has the event %v for %s, when it has the components %q", e.Kind, e.Text, s.components)
	case e.Kind == world.EventComponentAdded:
		s.components = append(s.components, e.Text)
	case e.Kind == world.EventComponentRemoved:
		s.components = slices.Delete(s.components, i, i+1)
	}
	return nil
}

func (s *story) check(o *state) error {
	if truth := (outline{o.ID != 0, o.Open, o.Bolted, o.Text}); truth != s.outline {
		return fmt.Errorf("has changed without an event: it has %s", referee.Difference(truth, s.outline))
	}
	return nil
}
