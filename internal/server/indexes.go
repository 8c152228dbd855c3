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
	lists   map[K]*ownedList
	// The last list added to, which saves a lookup for each object of a base.
	newestOwner K
	newest      *ownedList
}

type ownedList struct {
	// runs has single ids, and ranges as first, zero, last, since a base's ids often follow each other.
	runs        []components.ID
	added, left int32
	room        [4]components.ID // the first that runs has
}

func (l *ownedList) add(id components.ID) {
	l.added++
	switch n := len(l.runs); {
	case n == 0 || l.runs[n-1]+1 != id:
		l.runs = append(l.runs, id)
	case n > 1 && l.runs[n-2] == 0:
		l.runs[n-1] = id
	default:
		l.runs = append(l.runs, 0, id)
	}
}

func newOwners[K components.PlayerID | components.GroupID](s *store.Store, ownerOf func(*components.Lock) K) Owners[K] {
	return Owners[K]{store: s, ownerOf: ownerOf, lists: map[K]*ownedList{}}
}

// Add follows an object's coming to an owner.
func (x *Owners[K]) Add(owner K, id components.ID) {
	if owner == 0 {
		return
	}
	if owner != x.newestOwner {
		if x.newestOwner, x.newest = owner, x.lists[owner]; x.newest == nil {
			x.newest = &ownedList{}
			x.newest.runs, x.lists[owner] = x.newest.room[:0], x.newest
		}
	}
	x.newest.add(id)
}

// Drop follows an object's leaving an owner, or the world.
func (x *Owners[K]) Drop(owner K) {
	list := x.lists[owner]
	if list == nil {
		return
	}
	if list.left++; 2*list.left <= list.added {
		return
	}
	ids := x.AppendIDs(nil, owner)
	*list = ownedList{}
	for _, id := range ids {
		list.add(id)
	}
	if len(ids) == 0 {
		delete(x.lists, owner)
		x.newestOwner = 0
	}
}

// AppendIDs appends what an owner has, in order.
func (x *Owners[K]) AppendIDs(dst []components.ID, owner K) []components.ID {
	start, list := len(dst), x.lists[owner]
	for i := 0; list != nil && i < len(list.runs); i++ {
		first, last := list.runs[i], list.runs[i]
		if first == 0 { // what lies between the ends of a range
			first, last = list.runs[i-1]+1, list.runs[i+1]-1
		}
		for id := uint64(first); id <= uint64(last); id++ {
			if o, ok := x.store.Object(components.ID(id)); ok && x.ownerOf(o.Lock()) == owner {
				dst = append(dst, o.ID())
			}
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
