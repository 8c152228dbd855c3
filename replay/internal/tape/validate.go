package tape

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/query"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/systems"
)

// checkTicks refuses a moment that no rule could have set by now.
func checkTicks(s *server.State, ticks ...components.Tick) error {
	for _, tick := range ticks {
		if err := store.CheckRange("a timer's tick", tick, 0, s.Now().After(store.MaxTicks)+1); err != nil {
			return err
		}
	}
	return nil
}

func checkAbove(id, other components.ID) error {
	if id <= other {
		return fmt.Errorf("id %d must be above %d", id, other)
	}
	return nil
}

// checkObject runs for each object of a world, so it does only the checks that can fail for this one.
func (b *builder) checkObject(r *store.ObjectRecord) error {
	if r.ID == 0 {
		return checkAbove(r.ID, 0)
	}
	if (r.ID <= b.lastObject || r.ID >= b.firstActor && r.ID <= b.lastActor) && b.Has(r.ID) {
		return fmt.Errorf("id %d is used twice", r.ID)
	}
	err := r.Validate(&b.Rules)
	if err == nil && len(r.With) > 0 {
		err = b.CheckValues(r.With)
	}
	if err == nil && r.Door.ReadyAt|r.Animation.EndsAt|r.Trigger.CloseAt|r.Switch.ReadyAt != 0 {
		err = checkTicks(b.State, r.Door.ReadyAt, r.Animation.EndsAt, r.Trigger.CloseAt, r.Switch.ReadyAt)
	}
	return err
}

func checkActor(s *server.State, r *store.ActorRecord) error {
	if r.Class != components.ClassVehicle && (r.Size.X != 0 || r.Size.Z != 0) {
		return errors.New("only a vehicle has a width or a length")
	}
	return cmp.Or(r.Validate(), checkTicks(s, r.RateLimit.ReadyAt[:]...))
}

// reservations are the ids set aside for builds that have yet to be served.
type reservations map[components.ID]bool

func reservedIn(in *server.Inputs) reservations {
	reserved := reservations{}
	for i := range in.Requests {
		if r := &in.Requests[i]; r.Blueprint != nil {
			reserved[r.Target] = true
		}
	}
	return reserved
}

func checkQueues(in *server.Inputs) error {
	if max(len(in.Moves), len(in.Shots), len(in.Requests)) > server.MaxQueued {
		return fmt.Errorf("a tick has more than %d inputs of one sort", server.MaxQueued)
	}
	return nil
}

// checkInputs makes the checks that the queued inputs met when they were
// submitted, but for a move's actor, which may have gone since. It uses up the reservations.
func checkInputs(s *server.State, reserved reservations) error {
	for i := range s.Inputs.Moves {
		m := &s.Inputs.Moves[i]
		err := cmp.Or(store.CheckRange("motion", m.Motion, server.Sweep, server.Turn), store.CheckPoint("destination", m.To), store.CheckYaw(m.Yaw))
		if err != nil {
			return fmt.Errorf("a move of id %d: %w", m.Actor, err)
		}
	}
	for _, shot := range s.Inputs.Shots {
		if err := query.CheckSegment(shot.From, shot.To); err != nil {
			return fmt.Errorf("a shot: %w", err)
		}
	}
	for i := range s.Inputs.Requests {
		r := &s.Inputs.Requests[i]
		if err := systems.CheckRequest(s, r); err != nil {
			return fmt.Errorf("a request of id %d: %w", r.Actor, err)
		}
		if r.Blueprint == nil {
			continue
		}
		if id := r.Target; id == 0 || id != r.Blueprint.ID || !reserved[id] || !s.IDUsed(id) || s.Has(id) {
			return fmt.Errorf("id %d is not reserved for a build", r.Blueprint.ID)
		}
		delete(reserved, r.Target)
	}
	return nil
}

// finish adds what had to wait for the rest, and checks that no object is missing.
func (b *builder) finish() error {
	if objects, _ := b.Counts(); b.version > 1 && uint64(objects) != uint64(b.head.objects) {
		return fmt.Errorf("the state has %d objects, and claims %d", objects, b.head.objects)
	}
	if heard := b.Backlog.Heard[:]; !slices.IsSorted(heard) || uint64(slices.Max(heard)) > uint64(len(b.Backlog.Events)) {
		return fmt.Errorf("the backlog has %d events, and its stages have heard %v", len(b.Backlog.Events), heard[1:])
	}
	if b.version == 1 {
		for _, r := range b.retired {
			b.head.retiredShare += store.Mix(uint64(r.First))
		}
	}
	if err := cmp.Or(b.RestoreRetired(b.retired, b.head.retiredShare), b.SetBlueprints(b.blueprints)); err != nil {
		return err
	}
	return b.checkReferences()
}

// checkReferences checks that each id names what the systems take it to name.
func (b *builder) checkReferences() error {
	if through := b.IDs.Through; through < math.MaxUint32 && b.IDUsed(through+1) {
		return fmt.Errorf("id %d is both used and the next to be given out", through+1)
	}
	reserved := reservedIn(&b.Inputs)
	for _, id := range b.referring {
		o, _ := b.Object(id)
		if err := cmp.Or(b.checkLink(o), b.checkHolder(o), b.checkTargets(o, reserved)); err != nil {
			return fmt.Errorf("object with id %d: %w", id, err)
		}
	}
	for _, id := range b.AppendActorIDs(nil) {
		a, _ := b.Actor(id)
		held := a.Access().Holding
		if o, ok := b.Object(held); held != 0 && (!ok || o.Storage() == nil || o.Storage().Holder != id) {
			return fmt.Errorf("actor with id %d: it holds %d, which is no storage of which it is the holder", id, held)
		}
	}
	return checkInputs(b.State, reserved)
}

func (b *builder) checkLink(o store.Object) error {
	if o.Door() == nil {
		return nil
	}
	group := o.Group()
	door, first := o.Record(), group[0].Record()
	switch {
	case first.ID != door.Door.Link || len(group) < 2:
		return fmt.Errorf("link %d is not the first of two or more linked doors", door.Door.Link)
	case first.Door.Open != door.Door.Open || first.Door.Bolted != door.Door.Bolted || first.Mount.Vehicle != door.Mount.Vehicle:
		return fmt.Errorf("it differs from link %d in open, bolted or mount", first.ID)
	}
	return nil
}

func (b *builder) checkHolder(o store.Object) error {
	if o.Storage() == nil {
		return nil
	}
	holder := o.Storage().Holder
	if a, ok := b.Actor(holder); !ok || a.Access().Holding != o.ID() {
		return fmt.Errorf("holder %d is no actor that holds it", holder)
	}
	return nil
}

// checkTargets allows a target that is gone, as long as nothing can take its id.
func (b *builder) checkTargets(o store.Object, reserved reservations) error {
	if o.Switch() == nil {
		return nil
	}
	for _, id := range o.Targets() {
		if target, ok := b.Object(id); ok && target.Door() == nil || !b.IDUsed(id) || reserved[id] {
			return fmt.Errorf("target %d is not a door and never was", id)
		}
	}
	return nil
}
