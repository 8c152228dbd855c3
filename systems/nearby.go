package systems

import (
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
)

// livingIn returns the living actors in or near an area, in no order, until its next call.
func livingIn(s *server.State, area geom.Rect) []store.Actor {
	s.NearbyActors = s.AppendLivingIn(s.NearbyActors[:0], area)
	return s.NearbyActors
}

// objectsIn returns the objects that may reach into an area, until its next call.
func objectsIn(s *server.State, area geom.Rect) []store.Object {
	s.NearbyObjects = s.AppendObjectsIn(s.NearbyObjects[:0], area)
	return s.NearbyObjects
}

// obstructed reports whether one player or vehicle overlaps all of the boxes.
// Vehicles never obstruct what is mounted.
func obstructed(s *server.State, mounted bool, boxes ...geom.Box) bool {
	return slices.ContainsFunc(livingIn(s, boxes[0].Bounds()), func(a store.Actor) bool {
		class, shape := a.Body().Class, a.Shape()
		if class != components.ClassPlayer && (class != components.ClassVehicle || mounted) {
			return false
		}
		return !slices.ContainsFunc(boxes, func(box geom.Box) bool { return !shape.Overlaps(box) })
	})
}

// inOrder sorts a work list and drops its repeats, so that the order of events
// owes nothing to the order in which the list was made or rebuilt.
func inOrder(ids []components.ID) []components.ID {
	slices.Sort(ids)
	return slices.Compact(ids)
}
