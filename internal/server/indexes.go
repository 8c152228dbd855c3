package server

import (
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/store"
)

// Owners finds the objects that belong to a player or a group. One that leaves
// is only counted, and swept out once half have, so that a change costs a constant.
type Owners[K components.PlayerID | components.GroupID] struct {
	store   *store.Store
	ownerOf func(*components.Lock) K
	lists   map[K]ownedList
}

type ownedList struct {
	ids  []components.ID
	left int
}

func newOwners[K components.PlayerID | components.GroupID](s *store.Store, ownerOf func(*components.Lock) K) Owners[K] {
	return Owners[K]{s, ownerOf, map[K]ownedList{}}
}

// Add follows an object's coming to an owner.
func (x *Owners[K]) Add(owner K, id components.ID) {
	if owner != 0 {
		list := x.lists[owner]
		list.ids = append(list.ids, id)
		x.lists[owner] = list
	}
}

// Drop follows an object's leaving an owner, or the world.
func (x *Owners[K]) Drop(owner K) {
	if owner == 0 {
		return
	}
	list := x.lists[owner]
	if list.left++; 2*list.left > len(list.ids) {
		list = ownedList{ids: x.AppendIDs(nil, owner)}
	}
	if x.lists[owner] = list; len(list.ids) == 0 {
		delete(x.lists, owner)
	}
}

// AppendIDs appends what an owner has, in order.
func (x *Owners[K]) AppendIDs(dst []components.ID, owner K) []components.ID {
	start := len(dst)
	for _, id := range x.lists[owner].ids {
		if o, ok := x.store.Object(id); ok && x.ownerOf(o.Lock()) == owner {
			dst = append(dst, id)
		}
	}
	slices.Sort(dst[start:])
	return dst[:start+len(slices.Compact(dst[start:]))]
}

// Interlock names a set of doors of which one at most is open or swinging.
type Interlock struct {
	Owner components.PlayerID
	Name  string
}

// InterlockOf returns a door's interlock, if it has one.
func (s *State) InterlockOf(o store.Object) (Interlock, bool) {
	interlock, ok := s.BuiltIn.Interlock.Get(o.ID())
	if !ok || o.Door() == nil {
		return Interlock{}, false
	}
	return Interlock{o.Lock().Owner, interlock.Name}, true
}

// IsAjar reports whether a door is open or still swinging shut.
func (s *State) IsAjar(o store.Object) bool { return o.Door().Open || o.Animation().EndsAt > s.Now() }

// TakeInterlock notes a door as the one that its interlock waits for, if it has one and is ajar.
func (s *State) TakeInterlock(o store.Object) {
	if interlock, ok := s.InterlockOf(o); ok && s.IsAjar(o) {
		s.lastOpened[interlock] = o.ID()
	}
}

// LeaveInterlock comes before a door's removal or transfer.
func (s *State) LeaveInterlock(o store.Object) {
	if interlock, ok := s.InterlockOf(o); ok && s.lastOpened[interlock] == o.ID() {
		delete(s.lastOpened, interlock)
	}
}

// AjarIn returns the door of an interlock that is open or swinging, if one is.
func (s *State) AjarIn(interlock Interlock) (store.Object, bool) {
	o, ok := s.Object(s.lastOpened[interlock])
	return o, ok && s.IsAjar(o)
}
