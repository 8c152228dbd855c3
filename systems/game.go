package systems

import (
	"cmp"
	"fmt"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
)

// runGame runs the game's systems of one stage that have a timer due or an event to hear.
func runGame(s *server.State, stage components.Stage) {
	if len(s.Manifest.Systems) == 0 {
		return
	}
	// Between them, these are every event since this stage of the last tick.
	earlier, later := s.Backlog.Events[s.Backlog.Heard[stage]:], s.Events
	s.Backlog.Heard[stage] = uint32(len(later))
	_ = call(s, server.Site{Point: server.Point(stage)}, server.MayCommand, func() components.Reason {
		for _, system := range s.Game.Systems {
			if declared := &s.Manifest.Systems[system.Index]; declared.Stage == stage {
				s.Heard = appendWanted(appendWanted(s.Heard[:0], earlier, system.Events), later, system.Events)
				if takeDue(s, declared.Timer); len(s.Due) > 0 || len(s.Heard) > 0 {
					system.Run(s.Due, s.Heard)
				}
			}
		}
		return components.Allowed
	})
}

func appendWanted(dst, events []components.Event, wanted server.EventSet) []components.Event {
	for i := 0; i < len(events) && wanted != 0; i++ {
		if wanted.Has(events[i].Kind) {
			dst = append(dst, events[i])
		}
	}
	return dst
}

// takeDue spends a system's timers by command, so that a replay need not know which systems were there to run.
func takeDue(s *server.State, timer store.Column) {
	s.Due = s.AppendDue(s.Due[:0], timer)
	for _, id := range s.Due {
		_ = Apply(s, &server.Command{Op: server.OpUnset, Target: id, Value: store.Value{Name: s.Manifest.Layout(timer).Name}}) // it cannot fail
	}
}

// call runs the game's code at a site, or in a replay what it came to, and
// journals that. So no tool needs a game's code.
func call(s *server.State, site server.Site, may server.Permission, code func() components.Reason) components.Reason {
	if p := s.Playback; p != nil && (!p.HookOnly || site.Point == server.PointHook) {
		code = func() components.Reason { return playBack(s, site) }
	}
	var reason components.Reason
	s.Effects = 0
	callOut(s, may, false, func() { reason = code() })
	if !s.Manifest.IsAnswer(reason) {
		reason = components.ReasonVetoed
	}
	if s.Journal != nil && (s.Effects > 0 || reason != components.Allowed) {
		s.Journal.Call(site, reason)
	}
	return reason
}

func playBack(s *server.State, site server.Site) components.Reason {
	p := s.Playback
	for p.HookOnly && len(p.Calls) > 0 && p.Calls[0].Point != server.PointHook {
		p.Calls = p.Calls[1:]
	}
	if len(p.Calls) == 0 || p.Calls[0].Site != site {
		return components.Allowed
	}
	recorded := &p.Calls[0]
	p.Calls = p.Calls[1:]
	for i := range recorded.Commands {
		given := s.Effects
		if err := Apply(s, &recorded.Commands[i]); s.Effects == given {
			p.Err = cmp.Or(p.Err, fmt.Errorf("command %d of the game's code: %w", i+1, err))
		}
	}
	return recorded.Reason
}

// callOut runs the game's code with what it may not do barred. If that panics, the tick is never finished.
func callOut(s *server.State, may server.Permission, dryRun bool, code func()) {
	inHook, permission, returned := s.InHook, s.Permission, false
	defer func() {
		s.InHook, s.Permission = inHook, permission
		s.Poisoned = s.Poisoned || !returned && !dryRun
	}()
	s.InHook, s.Permission = true, may
	code()
	returned = true
}

// handle gives a game's request to its handler. With none in this process, it is refused.
func (v *validation) handle(t *store.RequestType) components.Reason {
	if t.Admission.Lock && v.target != (store.Object{}) {
		if reason := v.tryLock(); reason != components.Allowed {
			return reason
		}
	}
	if v.dryRun {
		return components.Allowed
	}
	return call(v.s, server.Site{Point: server.PointHandler, Request: v.index}, server.MayCommand, func() components.Reason {
		if handler := v.s.Game.Handlers[v.request.Name]; handler != nil {
			return handler(v.request.Actor, v.request.Target, v.request.Payload)
		}
		return components.ReasonVetoed
	})
}
