package systems

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
)

// suspendColliders turns a touched door's leaves off until its swing ends.
func suspendColliders(s *server.State, o store.Object) {
	o.Collider().Leaves = false
	s.LeafChecks.Set(o.Animation().EndsAt, o.ID())
	s.Unreported = append(s.Unreported, o.ID())
}

// restoreColliders turns on the leaves that have come to rest with nobody in
// them, and reports the net change of the tick. Waiting, for as long as it
// takes, is what keeps a door from ever pushing anyone.
func restoreColliders(s *server.State) {
	now := s.Now()
	for id, due := s.LeafChecks.Due(now); due; id, due = s.LeafChecks.Due(now) {
		if o, ok := s.Object(id); ok && !o.Collider().Leaves && s.NextLeafCheck(*o.Animation(), now) == now {
			checkLeaves(s, o)
		}
	}
	for _, id := range inOrder(s.Unreported) {
		if o, ok := s.Object(id); ok {
			reportColliders(s, o)
		}
	}
	s.Unreported = s.Unreported[:0]
}

func checkLeaves(s *server.State, o store.Object) {
	now, id := s.Now(), o.ID()
	// Replicas expect the leaves back as the swing ends, and hear only what differs from that.
	room, expected := !leavesObstructed(s, o), now == o.Animation().EndsAt
	if room != expected {
		o.Touch()
	}
	if room {
		o.TouchHidden()
		o.Collider().Leaves = true
		s.Unreported = append(s.Unreported, id)
		return
	}
	s.LeafChecks.Set(now.After(s.Rules.LeafRecheck), id)
	if log := s.Tracer(id); log != nil {
		log.Info("leaves_held", "tick", now)
	}
}

func leavesObstructed(s *server.State, o store.Object) bool {
	leaves, count := o.Shape().Leaves(o.Door().Open)
	for _, leaf := range leaves[:count] {
		if obstructed(s, o.Mount() != nil, leaf) {
			return true
		}
	}
	return false
}

func reportColliders(s *server.State, o store.Object) {
	collider := o.Collider()
	if collider.ReportedLeaves == collider.Leaves {
		return
	}
	o.TouchHidden()
	collider.ReportedLeaves = collider.Leaves
	kind := components.EventCollidersOff
	if collider.Leaves {
		kind = components.EventCollidersOn
	}
	s.Emit(components.Event{Kind: kind, Target: o.ID()})
}
