package systems

import (
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
)

// callRoll counts the occupants of a door's group and hashes who they are, which
// is all that it takes to notice that the set has changed.
func callRoll(s *server.State, o store.Object) (count uint32, roll uint64) {
	s.Picked = s.Picked[:0]
	for _, member := range o.Group() {
		s.Picked = appendOccupants(s.Picked, s, member)
	}
	for _, id := range inOrder(s.Picked) {
		count++
		roll += store.Mix(uint64(id))
	}
	return count, roll
}

func appendOccupants(dst []components.ID, s *server.State, o store.Object) []components.ID {
	t := o.Trigger()
	if t == nil {
		return dst
	}
	box := o.Shape().Trigger(t.Size)
	for _, a := range livingIn(s, box.Bounds()) {
		class := a.Body().Class
		if !t.Classes.Has(class) || !a.Shape().Overlaps(box) {
			continue
		}
		if who := a.Credentials(); carriesOne(who.Tags, o.Tags()) && s.Query.Passes(o, class, who) {
			dst = append(dst, a.ID())
		}
	}
	return dst
}

func carriesOne(carried, wanted []string) bool {
	return len(wanted) == 0 || slices.ContainsFunc(wanted, func(tag string) bool { return slices.Contains(carried, tag) })
}

// review marks an object's trigger, if it has one, for this tick's runTriggers.
func review(s *server.State, o store.Object, why components.Review) {
	t := o.Trigger()
	if t == nil || t.Review >= why {
		return
	}
	o.TouchHidden()
	t.Review = why
	s.Reviews = append(s.Reviews, o.ID())
}

func reviewGroup(s *server.State, o store.Object, why components.Review) {
	for _, member := range o.Group() {
		review(s, member, why)
	}
}

// reviewAround marks the triggers that an actor stands in, when it comes, goes or changes.
func reviewAround(s *server.State, a store.Actor) {
	shape := a.Shape()
	for _, o := range objectsIn(s, shape.Bounds()) {
		if t := o.Trigger(); t != nil && shape.Overlaps(o.Shape().Trigger(t.Size)) {
			review(s, o, components.ReviewCount)
		}
	}
}

// reviewCrossed marks the triggers that a move enters or leaves.
func reviewCrossed(s *server.State, a store.Actor, before, after geom.Body) {
	mover := a.Body()
	if mover.Dead {
		return
	}
	areas := []geom.Rect{before.Bounds(), after.Bounds()}
	if areas[0].Meets(areas[1]) {
		areas[0], areas = areas[0].Union(areas[1]), areas[:1]
	}
	for _, area := range areas {
		s.NearbyObjects = a.AppendObjectsAlong(s.NearbyObjects[:0], area, components.Vec{})
		for _, o := range s.NearbyObjects {
			t := o.Trigger()
			if t == nil || !t.Classes.Has(mover.Class) {
				continue
			}
			if box := o.Shape().Trigger(t.Size); before.Overlaps(box) != after.Overlaps(box) {
				review(s, o, components.ReviewCount)
			}
		}
	}
}
