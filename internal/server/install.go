package server

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/store"
)

// Install inserts an object as the record has it, and indexes it and whatever it has pending.
func (s *State) Install(r *store.ObjectRecord) store.Object {
	if r.Mount.Vehicle != 0 {
		s.PlaceOnMount(r)
	}
	o := s.Insert(r)
	s.ByOwner.Add(r.Lock.Owner, r.ID)
	s.ByGroup.Add(r.Lock.Group, r.ID)
	if r.Kind.IsDoor() {
		s.installDoor(o, r)
	} else if r.Kind == components.KindSwitch && o.Trigger() != nil {
		// A plate's review is not saved. One too many changes nothing.
		s.UseTags(o.Tags(), false)
		o.Trigger().Review, s.Reviews = components.ReviewCount, append(s.Reviews, r.ID)
	}
	return o
}

func (s *State) installDoor(o store.Object, r *store.ObjectRecord) {
	if !r.Collider.Leaves {
		s.CheckLeavesAt(s.Rules.NextLeafCheck(r.Animation, s.Now()), r.ID)
	}
	if r.Collider.ReportedLeaves != r.Collider.Leaves || r.Collider.ReportedBarrier != o.HasBarrier() {
		s.Unreported = append(s.Unreported, r.ID)
	}
	if len(r.With) > 0 {
		s.TakeInterlock(o)
		if s.HasValue(r.ID, s.BuiltIn.Waiting.Column) {
			s.Waiters = append(s.Waiters, r.ID)
		}
	}
	if r.Automatic {
		s.UseTags(r.Tags, false)
		if r.Trigger.CloseAt != 0 {
			s.CloseAt(r.Trigger.CloseAt, r.ID)
		}
		if r.Trigger.Review != components.ReviewNone {
			s.Reviews = append(s.Reviews, r.ID)
		}
	}
}

// Uninstall deletes an object, and takes it out of the indexes that would not notice.
func (s *State) Uninstall(o store.Object) {
	id, lock := o.ID(), *o.Lock()
	if o.Trigger() != nil {
		s.DropTags(o.Tags())
	}
	s.LeaveInterlock(o)
	s.Delete(o)
	s.ByOwner.Drop(lock.Owner)
	s.ByGroup.Drop(lock.Group)
	s.IDs.Retire(id)
}

// InstallActor is Install for an actor.
func (s *State) InstallActor(r *store.ActorRecord) store.Actor {
	s.UseTags(r.Tags, true)
	if r.Holding != 0 {
		s.Holders[r.ID] = struct{}{}
	}
	return s.InsertActor(r)
}

// CheckLeavesAt wakes a door whose leaves are off.
func (s *State) CheckLeavesAt(tick components.Tick, door components.ID) {
	s.LeafChecks.Set(tick, door)
	s.LeafChecks.Prune(func(at components.Tick, id components.ID) bool {
		o, ok := s.Object(id)
		return ok && s.Rules.NextLeafCheck(*o.Animation(), at) == at
	})
}

// CloseAt wakes a door whose trigger's timer is set for that tick.
func (s *State) CloseAt(tick components.Tick, door components.ID) {
	s.CloseTimers.Set(tick, door)
	s.CloseTimers.Prune(func(at components.Tick, id components.ID) bool {
		o, ok := s.Object(id)
		return ok && o.Trigger().CloseAt == at
	})
}
