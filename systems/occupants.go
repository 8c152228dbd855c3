package systems

import (
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
)

// countOccupants counts the occupants of a door's group or of a plate, and hashes who they
// are, which is all that it takes to notice that the set has changed. It leaves them in Picked, in order.
func countOccupants(s *server.State, o store.Object) (count uint32, roll uint64) {
	s.Picked = s.Picked[:0]
	for _, member := range o.Group() {
		s.Picked = appendOccupants(s.Picked, s, member)
	}
	s.Picked = inOrder(s.Picked)
	for _, id := range s.Picked {
		roll += store.Mix(uint64(id))
	}
	return uint32(len(s.Picked)), roll
}

func appendOccupants(dst []components.ID, s *server.State, o store.Object) []components.ID {
	t := o.Trigger()
	if t == nil {
		return dst
	}
	box := o.Shape().Trigger(t.Size)
	for _, a := range s.Query.LivingIn(box.AABB()) {
		class := a.Body().Class
		if !t.Classes.Has(class) || !a.Shape().Overlaps(box) {
			continue
		}
		if who := a.Credentials(); !carriesOne(s, who.Tags, o.Tags()) || !s.Query.Passes(o, class, who) {
			continue
		}
		if s.Rules.Sight {
			// Any step or any solid can change what it sees, so the trigger is looked at for as long as it stays.
			s.Watched = append(s.Watched, o.ID())
		}
		if !s.Rules.Sight || seesTrigger(s, a.Body(), o) {
			dst = append(dst, a.ID())
		}
	}
	return dst
}

// seesTrigger takes a plate as a little larger than it is, so that one set flush in the floor is seen.
func seesTrigger(s *server.State, viewer *components.Body, o store.Object) bool {
	if o.Door() != nil {
		return s.Query.Sees(viewer, o)
	}
	const proud = 20 * components.Millimeter
	plate := *o.Placement()
	plate.At.Y, plate.Size = plate.At.Y-proud, plate.Size.Add(components.Vec{X: 2 * proud, Y: 2 * proud, Z: 2 * proud})
	return s.Query.SeesBox(viewer, plate, nil)
}

// reviewWatched marks the triggers that appendOccupants found someone in, who may or may not see them.
func reviewWatched(s *server.State) {
	for _, id := range s.Watched {
		if o, _ := s.Object(id); o.Trigger().Review == components.ReviewNone {
			o.TouchHidden()
			o.Trigger().Review = components.ReviewCount
		}
	}
	s.Reviews, s.Watched = append(s.Reviews, s.Watched...), s.Watched[:0]
}

func carriesOne(s *server.State, carried, wanted []string) bool {
	const few = 8
	if min(len(carried), len(wanted)) <= few {
		return len(wanted) == 0 || slices.ContainsFunc(wanted, func(tag string) bool { return slices.Contains(carried, tag) })
	}
	clear(s.Wanted)
	for _, tag := range wanted {
		s.Wanted[tag] = struct{}{}
	}
	return slices.ContainsFunc(carried, func(tag string) bool {
		_, found := s.Wanted[tag]
		return found
	})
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
	for _, o := range s.Query.ObjectsIn(shape.AABB()) {
		if t := o.Trigger(); t != nil && shape.Overlaps(o.Shape().Trigger(t.Size)) {
			review(s, o, components.ReviewCount)
		}
	}
}
