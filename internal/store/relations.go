package store

import (
	"cmp"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
)

// Group returns the objects that change with this one, itself included: the
// first door, then the rest by id. The store owns the slice.
func (o Object) Group() []Object {
	if linked := o.linked(); linked != nil {
		return linked
	}
	return []Object{o} // stays on the caller's stack, since Group is inlined
}

func (o Object) linked() []Object {
	if door := o.Door(); door != nil && door.Link != 0 {
		return o.store.links[door.Link]
	}
	return nil
}

// Linked returns the doors that name this one as their first. The store owns the slice.
func (s *Store) Linked(first components.ID) []Object { return s.links[first] }

// Relink moves a door to the group of another first door, or to none.
func (o Object) Relink(first components.ID) {
	o.Touch()
	o.leaveLink()
	o.Door().Link = first
	o.joinLink()
}

func (o Object) joinLink() {
	if door := o.Door(); door != nil && door.Link != 0 {
		o.store.links[door.Link] = insertByID(o.store.links[door.Link], door.Link, o)
	}
}

func (o Object) leaveLink() {
	if door := o.Door(); door != nil && door.Link != 0 {
		removeFrom(o.store.links, door.Link, o)
	}
}

// Riders returns what is mounted on a vehicle, in order of id. The store owns the slice.
func (s *Store) Riders(vehicle components.ID) []Object { return s.riders[vehicle] }

// Carry moves a vehicle's riders to where its pose puts them.
func (s *Store) Carry(vehicle components.ID, at components.Vec, yaw components.Angle) {
	for _, o := range s.riders[vehicle] {
		if s.Past != nil {
			s.Past.Changing(o)
		}
		o.leaveGrid()
		place := o.Placement()
		place.At, place.Yaw = Mounted(*o.Mount(), at, yaw)
		o.enterGrid()
		if s.Observer != nil {
			s.Observer.Moved(o)
		}
	}
}

// PlaceOnMount gives a record its place in the world, and reports whether its mount is a vehicle that exists.
func (s *Store) PlaceOnMount(r *ObjectRecord) bool {
	vehicle, ok := s.Actor(r.Mount.Vehicle)
	if !ok || vehicle.Body().Class != components.ClassVehicle {
		return false
	}
	r.Placement.At, r.Placement.Yaw = Mounted(r.Mount, vehicle.Body().At, vehicle.Body().Yaw)
	return true
}

// Mounted returns a rider's pose in the world, given its vehicle's.
func Mounted(mount components.Mount, at components.Vec, yaw components.Angle) (components.Vec, components.Angle) {
	return at.Add(geom.Rotate(mount.At, yaw)), (yaw + mount.Yaw).Normalized()
}

// insertByID keeps a list in order of id, but with first ahead of all.
func insertByID(list []Object, first components.ID, o Object) []Object {
	rank := func(o Object) components.ID {
		if o.ID() == first {
			return 0
		}
		return o.ID()
	}
	i, _ := slices.BinarySearchFunc(list, o, func(a, b Object) int { return cmp.Compare(rank(a), rank(b)) })
	return slices.Insert(list, i, o)
}

func removeFrom(lists map[components.ID][]Object, key components.ID, o Object) {
	list := lists[key]
	switch i := slices.Index(list, o); {
	case len(list) == 1:
		delete(lists, key)
	case i == 0: // a vehicle's riders go from the first on, and must not each move all the rest
		lists[key] = list[1:]
	default:
		lists[key] = slices.Delete(list, i, i+1)
	}
}
