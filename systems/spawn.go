package systems

import (
	"cmp"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
)

// spawn adds all of the objects or none. Announced, they belong to the coming
// tick; otherwise they are loaded, as if they had been there at the last one.
func spawn(s *server.State, records []store.ObjectRecord, announce bool) error {
	if err := checkBatch(s, records); err != nil {
		return err
	}
	since := s.Tick
	if announce {
		since = s.Now()
	}
	for i := range records {
		create(s, &records[i], since)
		if announce {
			s.Emit(components.Event{Kind: components.EventSpawned, Target: records[i].ID})
		}
	}
	s.SettleIDs()
	return nil
}

// create installs a new object at rest: in its end pose, with its colliders on and no cooldown.
func create(s *server.State, r *store.ObjectRecord, since components.Tick) {
	r.Door.ReadyAt, r.Animation.EndsAt, r.Switch.ReadyAt, r.Storage.Holder = 0, 0, 0, 0
	r.Collider = components.Collider{Leaves: true, ReportedLeaves: true, ReportedBarrier: !r.Door.Open && r.Mount.Vehicle == 0}

	// A trigger that joins others shares their occupants and their timer.
	var pooled components.Trigger
	if first, ok := s.Object(r.Door.Link); ok && first.Door().Link == 0 {
		first.Relink(r.Door.Link)
	}
	for _, partner := range s.Linked(r.Door.Link) {
		if t := partner.Trigger(); t != nil {
			pooled = *t
		}
	}
	t := &r.Trigger
	t.Occupants, t.Roll, t.CloseAt, t.Review = pooled.Occupants, pooled.Roll, pooled.CloseAt, components.ReviewNone

	o := s.Install(r)
	restartRelock(s, o, since)
	if o.Door() == nil {
		return
	}
	shareLock(s, o)
	restartClose(s, o, since)
	if o.Trigger() == nil {
		return
	}
	if leadTrigger(o) == o.Trigger() {
		restartMaxOpen(s, o, since)
	}
	if s.Picked = appendOccupants(s.Picked[:0], s, o); len(s.Picked) > 0 {
		review(s, o, components.ReviewReact)
	}
	reviewWatched(s)
}

func addActor(s *server.State, r *store.ActorRecord) error {
	id, err := s.ChooseID(r.ID)
	if err = cmp.Or(r.Validate(), s.CheckValues(r.With), err); err != nil {
		return err
	}
	r.ID, r.Holding = id, 0
	reviewAround(s, s.InstallActor(r))
	s.MakeRoom()
	s.SettleIDs()
	return nil
}

// reserve uses up an id, choosing one if it is zero.
func reserve(s *server.State, id *components.ID) (err error) {
	if *id, err = s.ChooseID(*id); err == nil {
		s.IDs.Retire(*id)
		s.SettleIDs()
	}
	return err
}
