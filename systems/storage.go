package systems

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
)

// openStorage gives a storage its one holder. Opening the one already held is granted and changes nothing.
func (h *hearing) openStorage() components.Reason {
	if reason := h.tryLock(); reason != components.Allowed {
		return reason
	}
	actor, holder := h.request.Actor, h.target.Storage().Holder
	switch {
	case holder != 0 && holder != actor:
		return components.ReasonInUse
	case !h.allowedBy(h.s.Hooks.OpenStorage, h.target):
		return components.ReasonVetoed
	case holder != actor && !h.dryRun:
		release(h.s, h.actor)
		h.actor.Touch()
		h.target.TouchHidden()
		h.actor.Access().Holding, h.target.Storage().Holder = h.request.Target, actor
		h.s.Emit(components.Event{Kind: components.EventStorageOpened, Target: h.request.Target, Actor: actor})
	}
	return components.Allowed
}

func (h *hearing) closeStorage() components.Reason {
	if h.target.Storage().Holder != h.request.Actor {
		return components.ReasonNoChange
	}
	if !h.dryRun {
		release(h.s, h.actor)
	}
	return components.Allowed
}

// release closes the storage that an actor holds, if any.
func release(s *server.State, a store.Actor) {
	o, ok := s.Object(a.Access().Holding)
	if !ok {
		return
	}
	a.Touch()
	o.TouchHidden()
	a.Access().Holding, o.Storage().Holder = 0, 0
	s.Emit(components.Event{Kind: components.EventStorageClosed, Target: o.ID(), Actor: a.ID()})
}

// releaseStretched closes storage that is now out of its holder's reach. It
// runs after all moves, so a passenger may follow a vehicle within one tick.
func releaseStretched(s *server.State) {
	for _, id := range inOrder(s.Stretched) {
		a, _ := s.Actor(id)
		if o, ok := s.Object(a.Access().Holding); ok && !s.Query.InReach(o, a.Body().At) {
			release(s, a)
		}
	}
	s.Stretched = s.Stretched[:0]
}
