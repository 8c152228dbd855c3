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
		s.By = s.AuthorOf(shot.By)
		s.Emit(components.Event{Kind: components.EventShotStopped, Target: hit.Object, At: hit.At})
		if hit.Part == components.PartSwitch && s.Now() >= o.Switch().ReadyAt {
			s.Emit(components.Event{Kind: components.EventSwitchShot, Target: hit.Object})
			workSwitch(s, o)
		}
	}
	s.By = server.Author{}
}

func (v *validation) press() components.Reason {
	if !v.dryRun {
		press(v.s, v.target, v.request.Actor)
	}
	return components.Allowed
}

// press is always reported, and then does what a shot would.
func press(s *server.State, o store.Object, actor components.ID) {
	s.Emit(components.Event{Kind: components.EventSwitchPressed, Target: o.ID(), Actor: actor})
	if s.Query.IsLiveSwitch(o) && s.Now() >= o.Switch().ReadyAt {
		workSwitch(s, o)
	}
}

// workSwitch opens a switch's doors, but for those that a bolt or an interlock holds.
func workSwitch(s *server.State, o store.Object) {
	panel := o.Switch()
	o.TouchHidden()
	if panel.ReadyAt = s.Now().After(panel.Retrigger); !panel.Opens {
		return
	}
	for _, id := range o.Targets() {
		if door, ok := s.Object(id); ok && !door.Door().Bolted {
			setOpen(s, door, true, components.CauseSwitch, 0)
		}
	}
}

// reviewPlate presses a pressure plate when someone arrives on an empty one.
func reviewPlate(s *server.State, o store.Object) {
	o.Trigger().Review = components.ReviewNone
	count, _ := countOccupants(s, o)
	state, _ := s.BuiltIn.PlateState.Get(o.ID())
	if state.Occupied == (count > 0) {
		return
	}
	state.Occupied = count > 0
	if s.BuiltIn.PlateState.Set(o.ID(), state); state.Occupied {
		s.By = s.AuthorOf(s.Picked[0])
		press(s, o, s.By.Actor)
		s.By = server.Author{}
	}
}
