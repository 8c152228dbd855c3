package systems

import (
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/query"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
)

// suspendColliders turns a touched door's leaves off until its swing ends.
func suspendColliders(s *server.State, o store.Object) {
	o.Collider().Leaves = false
	s.CheckLeavesAt(o.Animation().EndsAt, o.ID())
}

// restoreColliders turns on the leaves that have come to rest with nobody in
// them, and reports the net change of the tick. Waiting, for as long as it
// takes, is what keeps a door from ever pushing anyone.
func restoreColliders(s *server.State) {
	now := s.Now()
	s.Due = s.Due[:0]
	for id, due := s.LeafChecks.Due(now); due; id, due = s.LeafChecks.Due(now) {
		s.Due = append(s.Due, id)
	}
	for i, id := range s.Due {
		s.PrefetchAt(s.Due, i)
		if o, ok := s.Object(id); ok && !o.Collider().Leaves && s.Rules.NextLeafCheck(*o.Animation(), now) == now {
			checkLeaves(s, o)
		}
	}
	for _, id := range inOrder(s.Unreported) {
		if o, ok := s.Object(id); ok {
			reportColliders(s, o)
		}
	}
	s.Unreported, s.Swings = s.Unreported[:0], s.Swings[:0]
}

func checkLeaves(s *server.State, o store.Object) {
	now, id := s.Now(), o.ID()
	// Replicas expect the leaves back as the swing ends, and hear only what differs from that.
	room, expected := !LeavesObstructed(s.Query, o), now == o.Animation().EndsAt
	if room != expected {
		o.Touch()
	}
	if room {
		o.TouchHidden()
		o.Collider().Leaves = true
		s.Unreported = append(s.Unreported, id)
		return
	}
	s.CheckLeavesAt(now.After(s.Rules.LeafRecheck), id)
	if log := s.Tracer(id); log != nil {
		log.Info("leaves_held", "tick", now)
	}
}

// LeavesObstructed reports whether someone stands where a door's leaves come to rest.
func LeavesObstructed(q *query.Query, o store.Object) bool {
	leaves, count := o.Shape().Leaves(o.Door().Open)
	for _, leaf := range leaves[:count] {
		if obstructed(q, obstructors(o.Mount() != nil), leaf) {
			return true
		}
	}
	return false
}

func reportColliders(s *server.State, o store.Object) {
	collider := o.Collider()
	if collider == nil || collider.ReportedLeaves == collider.Leaves {
		return
	}
	o.TouchHidden()
	collider.ReportedLeaves = collider.Leaves
	reportSolid(s, o.ID(), collider.Leaves, components.EventCollidersOn, components.EventCollidersOff)
}

// obstructors are players and vehicles, but vehicles never obstruct what is mounted.
func obstructors(mounted bool) components.ClassSet {
	if mounted {
		return 1 << components.ClassPlayer
	}
	return 1<<components.ClassPlayer | 1<<components.ClassVehicle
}

// obstructed reports whether one living actor of some classes overlaps all of the boxes.
func obstructed(q *query.Query, classes components.ClassSet, boxes ...geom.Box) bool {
	return slices.ContainsFunc(q.LivingIn(boxes[0].AABB()), func(a store.Actor) bool {
		shape := a.Shape()
		return classes.Has(a.Body().Class) && !slices.ContainsFunc(boxes, func(box geom.Box) bool { return !shape.Overlaps(box) })
	})
}
