package systems

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
)

// openStorage gives a storage its one holder. Opening the one already held is granted and changes nothing.
func (v *validation) openStorage() components.Reason {
	if reason := v.tryLock(); reason != components.Allowed {
		return reason
	}
	actor, holder := v.request.Actor, v.target.Storage().Holder
	switch {
	case holder != 0 && holder != actor:
		return components.ReasonInUse
	case !v.allowedBy(v.s.Hooks.OpenStorage, v.request.Target):
		return components.ReasonVetoed
	case holder != actor && !v.dryRun:
		release(v.s, v.actor)
		v.actor.TouchHidden()
		v.target.TouchHidden()
		v.actor.Access().Holding, v.target.Storage().Holder = v.request.Target, actor
		v.s.Holders[actor] = struct{}{}
		v.s.Emit(components.Event{Kind: components.EventStorageOpened, Target: v.request.Target, Actor: actor})
	}
	return components.Allowed
}

func (v *validation) closeStorage() components.Reason {
	if v.target.Storage().Holder != v.request.Actor {
		return components.ReasonNoChange
	}
	if !v.dryRun {
		release(v.s, v.actor)
	}
	return components.Allowed
}

// release closes the storage that an actor holds, if any.
func release(s *server.State, a store.Actor) {
	o, ok := s.Object(a.Access().Holding)
	if !ok {
		return
	}
	a.TouchHidden()
	o.TouchHidden()
	a.Access().Holding, o.Storage().Holder = 0, 0
	delete(s.Holders, a.ID())
	s.Emit(components.Event{Kind: components.EventStorageClosed, Target: o.ID(), Actor: a.ID()})
}

// releaseStorage closes an object, if it is a storage that someone holds.
func releaseStorage(s *server.State, o store.Object) {
	if storage := o.Storage(); storage != nil && storage.Holder != 0 {
		holder, _ := s.Actor(storage.Holder)
		release(s, holder)
	}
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

// recheckHolders closes storage that its holder could no longer open. Much can
// bring that about, a door across the room for one, so each holder is looked at every so often.
func recheckHolders(s *server.State) {
	if every := components.Tick(s.Rules.StorageRecheck); every == 0 || s.Now()%every != 0 {
		return
	}
	s.Due = appendHolders(s.Due[:0], s)
	for _, id := range inOrder(s.Due) {
		a, _ := s.Actor(id)
		o, _ := s.Object(a.Access().Holding)
		holder := Requester{s.Query, a.Body(), a.Credentials()}
		if holder.Foresee(&components.Request{Action: components.ActionOpenStorage, Target: o.ID()}) != components.Allowed {
			release(s, a)
		}
	}
}

// appendHolders appends the actors who hold a storage, in no order.
func appendHolders(dst []components.ID, s *server.State) []components.ID {
	for id := range s.Holders {
		dst = append(dst, id)
	}
	return dst
}

// ReleaseFor lets go, by a recorded command, of the storage that an actor holds
// when its client has gone, if the rules say so.
func ReleaseFor(s *server.State, actor components.ID) error {
	if s.Rules.StorageRecheck == 0 {
		return nil
	}
	s.Inputs.CancelOpenings(actor) // or it could open one with its last packet, and hold it for good
	if _, holds := s.Holders[actor]; !holds {
		return nil
	}
	return Apply(s, &server.Command{Op: server.OpRelease, Target: actor})
}
