package systems

import (
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
)

func removeObject(s *server.State, o store.Object, actor components.ID) {
	releaseStorage(s, o)
	rest := slices.DeleteFunc(slices.Clone(o.Group()), func(member store.Object) bool { return member == o })
	s.Emit(components.Event{Kind: components.EventRemoved, Target: o.ID(), Actor: actor})
	s.Uninstall(o)
	regroup(s, rest)
	if len(rest) > 0 {
		followLeadTrigger(s, rest[0])
	}
}

// regroup mends a group that has lost a door: the next one is first, and one alone is no group.
func regroup(s *server.State, rest []store.Object) {
	var first components.ID
	if len(rest) > 1 {
		first = rest[0].ID()
	}
	for _, member := range rest {
		if member.Door().Link != first {
			member.Relink(first)
		}
		review(s, member, components.ReviewCount)
	}
}

func removeActor(s *server.State, a store.Actor) {
	id := a.ID()
	release(s, a)
	reviewAround(s, a)
	for _, rider := range slices.Clone(s.Riders(id)) {
		removeObject(s, rider, 0)
	}
	s.Emit(components.Event{Kind: components.EventRemoved, Target: id})
	s.DropTags(a.Credentials().Tags)
	s.DeleteActor(a)
	s.IDs.Retire(id)
}
