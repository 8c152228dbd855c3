package referee

import (
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/replay/internal/journal"
	"github.com/latchkey/latchkey/world"
)

func (r *Referee) compareStates(w *world.World) {
	for _, o := range r.objects {
		if got, ok := w.Object(o.ID); !ok {
			r.fail(Authority, o.ID, "is missing")
		} else if got != o.ObjectState {
			r.fail(brokenBy(&got, o), o.ID, "has %s", Difference(got, o.ObjectState))
		}
		r.compareValues(o.ID, o.values)
		r.compareGuests(w, o)
	}
	for _, a := range r.actors {
		got, _ := w.Actor(a.ID)
		if got.At != a.At || got.Yaw != a.Yaw {
			r.fail(Movement, a.ID, "was pushed: it has %s", Difference(got.Body, a.Body))
		} else if !sameActor(&got, &a.ActorState) {
			r.fail(Authority, a.ID, "has %s", Difference(got, a.ActorState))
		}
		r.compareValues(a.ID, a.values)
	}
	if stats := w.Stats(); stats.Objects != len(r.objects) || stats.Actors != len(r.actors) {
		for _, id := range w.AppendActors(w.AppendObjects(nil)) {
			if r.object(id) == nil && r.actor(id) == nil {
				r.fail(Authority, id, "exists without cause")
			}
		}
	}
}

func sameActor(a, b *components.ActorState) bool {
	return a.Body == b.Body && a.Holding == b.Holding && a.Player == b.Player && a.Group == b.Group && a.Admin == b.Admin &&
		slices.Equal(a.Keys, b.Keys) && slices.Equal(a.Tags, b.Tags)
}

func brokenBy(got *components.ObjectState, want *object) Invariant {
	switch {
	case got.Occupants != want.Occupants, got.Open != want.Open && want.pool != nil && want.pool.lead() != nil:
		return Triggers
	case got.Open != want.Open:
		return Authority
	case got.Barrier != want.Barrier:
		return Seal
	case got.Colliders != want.Colliders:
		return Colliders
	}
	return Authority
}

// compareEvents ignores the order within a tick, which the rules leave open.
func (r *Referee) compareEvents(events []components.Event) {
	missing := r.expected
	for _, e := range events {
		i := slices.IndexFunc(missing, func(want components.Event) bool { return r.matches(e, want) })
		if i < 0 {
			r.fail(concerns(e.Kind), e.Target, "has an event without cause: %s%s", r.describe(e), r.instead(e, missing))
			return
		}
		missing = slices.Delete(missing, i, i+1)
	}
	for _, e := range missing {
		r.fail(concerns(e.Kind), e.Target, "lacks an event: %s", r.describe(e))
	}
}

// matches lets any door of a link be the one that its pooled trigger or timer moved.
func (r *Referee) matches(got, want components.Event) bool {
	if want.Cause >= anyOfPool {
		want.Cause = either(got.Cause == components.CauseLink && r.object(want.Target).Link != 0, components.CauseLink, want.Cause-anyOfPool)
	}
	return got == want
}

func (r *Referee) instead(got components.Event, missing []components.Event) string {
	for _, want := range missing {
		if want.Target == got.Target {
			return "; the rules give " + r.describe(want)
		}
	}
	return ""
}

func (r *Referee) describe(e components.Event) string {
	e.Cause %= anyOfPool
	return string(journal.Source{Names: r.names}.Event(e).AppendJSON(nil))
}

func concerns(kind components.EventKind) Invariant {
	switch kind {
	case components.EventBarrierOn, components.EventBarrierOff:
		return Seal
	case components.EventCollidersOn, components.EventCollidersOff:
		return Colliders
	case components.EventShotStopped, components.EventSwitchShot:
		return Shots
	case components.EventSwitchPressed:
		return Triggers
	}
	return Authority
}

// probeSeals casts through the middle of each sealed doorway, as a host's own physics would.
func (r *Referee) probeSeals(w *world.World) {
	for _, o := range r.objects {
		// Each has its turn, and one more for any news of it.
		if (r.now+components.Tick(o.ID))%16 != 0 && !slices.ContainsFunc(r.reported, func(e components.Event) bool { return e.Target == o.ID }) {
			continue
		}
		// A door that is thinner than the rounding of the probe's ends could be missed.
		if o.pool == nil || !o.sealed() || min(o.Size.X, o.Size.Y, o.Size.Z) < 20 {
			continue
		}
		// Off centre, where double leaves meet.
		centre, across := components.Vec{X: o.Size.X / 4, Y: o.Size.Y / 2}, components.Vec{Z: o.Size.Z}
		if o.Kind == components.KindHatch {
			across = components.Vec{Y: o.Size.Y}
		}
		from, to := o.At.Add(rotated(centre.Sub(across), o.Yaw)), o.At.Add(rotated(centre.Add(across), o.Yaw))
		// An error means that the probe left the world.
		if hit, err := w.Cast(from, to); err == nil && hit.Object == 0 {
			r.fail(Seal, o.ID, "is sealed, and a cast from %v to %v passes through it", from, to)
		}
	}
}
