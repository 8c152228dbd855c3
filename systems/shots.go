package systems

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
)

// fireShots stops each shot at the nearest solid or live switch.
func fireShots(s *server.State) {
	for _, shot := range s.Inputs.Shots {
		hit := s.Query.Shot(shot.From, shot.To)
		o, ok := s.Object(hit.Object)
		if !ok {
			continue
		}
		s.Emit(components.Event{Kind: components.EventShotStopped, Target: hit.Object, At: hit.At})
		if hit.Part == components.PartSwitch {
			hitSwitch(s, o)
		}
	}
}

func hitSwitch(s *server.State, o store.Object) {
	panel := o.Switch()
	if s.Now() < panel.ReadyAt {
		return
	}
	o.TouchHidden()
	panel.ReadyAt = s.Now().After(panel.Retrigger)
	s.Emit(components.Event{Kind: components.EventSwitchShot, Target: o.ID()})
	if !panel.Opens {
		return
	}
	for _, id := range o.Targets() {
		if door, ok := s.Object(id); ok && !door.Door().Bolted {
			setOpen(s, door, true, components.CauseSwitch, 0)
		}
	}
}
