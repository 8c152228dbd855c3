package systems

import (
	"cmp"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
)

// A closed door is sealed by a barrier: its doorway, expanded by a margin and made
// thin. It is solid exactly while the door is Sealed, which is from the moment
// that it closes, so there is no tick for a fast player to outrun.

// moveBarrier follows a touched door's change of state. Closing expands the barrier at
// once. Opening drops it at once, unless the door is one that takes time to clear.
func moveBarrier(s *server.State, o store.Object) {
	id, b := o.ID(), &s.BuiltIn
	if delay, ok := b.ClearAfter.Get(id); ok && o.Door().Open {
		s.SetTimer(id, b.ClearTimer, s.Now().After(delay.Ticks))
	} else {
		s.RemoveValue(id, b.ClearTimer)
	}
	s.Unreported = append(s.Unreported, id)
	if s.By != (server.Author{}) || len(s.Swings) > 0 { // nobody's swing matters only after somebody's
		s.Swings = append(s.Swings, server.Swing{Door: id, By: s.By})
	}
}

// expandBarriers drops the barriers that have cleared, and reports the net change of the tick.
func expandBarriers(s *server.State) {
	s.Due = s.AppendDue(s.Due[:0], s.BuiltIn.ClearTimer)
	for _, id := range s.Due {
		s.RemoveValue(id, s.BuiltIn.ClearTimer)
		s.Unreported = append(s.Unreported, id)
	}
	slices.SortStableFunc(s.Swings, func(a, b server.Swing) int { return cmp.Compare(a.Door, b.Door) })
	s.Unreported = inOrder(s.Unreported)
	for _, id := range s.Unreported {
		o, ok := s.Object(id)
		if !ok || o.Door() == nil || o.Collider().ReportedBarrier == o.HasBarrier() {
			continue
		}
		o.TouchHidden()
		o.Collider().ReportedBarrier = o.HasBarrier()
		reportSolid(s, id, o.HasBarrier(), components.EventBarrierOn, components.EventBarrierOff)
	}
}

// reportSolid emits a change to a door's solids as the doing of whoever last swung it in this tick.
func reportSolid(s *server.State, door components.ID, solid bool, on, off components.EventKind) {
	e := components.Event{Kind: off, Target: door}
	if solid {
		e.Kind = on
	}
	after, _ := slices.BinarySearchFunc(s.Swings, door, func(swing server.Swing, id components.ID) int {
		return cmp.Or(cmp.Compare(swing.Door, id), -1)
	})
	if after > 0 && s.Swings[after-1].Door == door {
		e.By, e.ByPlayer = s.Swings[after-1].By.Actor, s.Swings[after-1].By.Player
	}
	s.Emit(e)
}
