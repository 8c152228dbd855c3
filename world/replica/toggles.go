package replica

import (
	"slices"

	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/internal/wire"
	"github.com/latchkey/latchkey/systems"
	"github.com/latchkey/latchkey/world"
)

// predictedToggle is a toggle that is shown and awaits its answer.
type predictedToggle struct {
	request world.RequestID
	door    world.ID
	open    bool
	after   uint64 // the last input made before it
	madeAt  step
}

// Predict is [Replica.Submit] for a request whose effect should show at once.
// If it is a toggle that [Replica.Can] allows the actor, the door and those linked
// with it start to swing now, and the next Step has their events, marked Predicted.
// Acceptance adds no second event. A denial swings them back, with an event.
//
// Such a toggle that would come within the rate limit or the door's cooldown is
// denied here and not sent, since one that jitter let through would take the
// prediction by surprise. Any other request, and any under protocol 1, is only submitted.
func (r *Replica) Predict(actor world.Actor, request world.Request) (world.RequestID, error) {
	if request.Action != world.ActionToggle || !r.setup.complete || r.Can(actor, request) != world.Allowed {
		return r.Submit(request)
	}
	target, _ := r.store.Object(request.Target)
	servedAt := max(r.forecast.tick, r.arrival(r.steps))
	if reason := r.tooSoon(target, servedAt); reason != world.Allowed {
		id := r.outbox.newID()
		r.emit(world.Event{Kind: world.EventDenied, Target: request.Target, Request: id, Reason: reason})
		return id, nil
	}
	id, err := r.Submit(request)
	if err != nil || r.obstructed(&actor, target) {
		return id, err
	}
	toggle := predictedToggle{id, request.Target, request.Open, r.mover.last(), r.steps}
	r.toggles = append(r.toggles, toggle)
	r.foreseeToggle(toggle)
	for _, door := range target.Group() {
		r.reverse(door, true, servedAt.After(r.store.Rules.Cooldown))
	}
	return id, nil
}

func (r *Replica) tooSoon(target store.Object, servedAt world.Tick) world.Reason {
	coolsDown := func(door store.Object) bool { return servedAt < r.holdings.byID[door.ID()].door.readyAt }
	switch {
	case r.steps < r.outbox.toggleAt:
		return world.ReasonRateLimited
	case slices.ContainsFunc(target.Group(), coolsDown):
		return world.ReasonCooldown
	}
	return world.Allowed
}

func (r *Replica) obstructed(actor *world.Actor, target store.Object) bool {
	defer r.standDown(r.standAt(r.viewer(actor)))
	return slices.ContainsFunc(target.Group(), func(door store.Object) bool { return systems.DoorwayObstructed(r.query, door) })
}

// reverse shows a door starting toward its other state, from the pose that it has in this frame.
func (r *Replica) reverse(o store.Object, predicted bool, readyAt world.Tick) {
	h := r.holdings.byID[o.ID()]
	h.door.ahead, h.door.readyAt = true, readyAt
	r.holdings.byID[o.ID()] = h
	r.show(o, swingOf(o).reversed(r.store.Tick, o.Animation().Swing))
	r.emit(world.Event{Kind: doorEvent(o.Door().Open), Target: o.ID(), Predicted: predicted})
}

// isPredicted reports whether a toggle of the door, or of one linked with it, is shown and unanswered.
func (r *Replica) isPredicted(o store.Object) bool {
	_, predicted := r.predictedOpen(o)
	return predicted
}

// predictedOpen returns the state that the target of such a toggle shows, or else the server's.
func (r *Replica) predictedOpen(o store.Object) (open, predicted bool) {
	for _, t := range r.toggles {
		if target, ok := r.store.Object(t.door); ok && target.Door() != nil && slices.Contains(target.Group(), o) {
			return target.Door().Open, true
		}
	}
	return r.holdings.byID[o.ID()].door.open, false
}

// followLinks keeps linked doors together when one joins them during a prediction, or its target leaves them.
func (r *Replica) followLinks(described []wire.Object) {
	for i := 0; i < len(described) && len(r.toggles) > 0; i++ {
		if o, ok := r.store.Object(described[i].ID); ok && o.Door() != nil {
			if open, predicted := r.predictedOpen(o); open != o.Door().Open {
				r.reverse(o, predicted, 0)
			}
		}
	}
}

// endPrediction follows a request's outcome, which travels with its door's present motion.
func (r *Replica) endPrediction(request world.RequestID) {
	i := slices.IndexFunc(r.toggles, func(t predictedToggle) bool { return t.request == request })
	if i < 0 {
		return
	}
	target, ok := r.store.Object(r.toggles[i].door)
	if r.toggles = slices.Delete(r.toggles, i, i+1); !ok || target.Door() == nil || r.isPredicted(target) {
		return
	}
	for _, door := range target.Group() {
		if door.Door().Open != r.holdings.byID[door.ID()].door.open {
			r.reverse(door, false, 0)
		}
	}
}

// Confirmed is [Replica.Object] without predictions: the object as the server
// last described it. Compare this one with the server's state.
func (r *Replica) Confirmed(id world.ID) (world.ObjectState, bool) {
	if door := r.holdings.byID[id].door; door.ahead {
		o, _ := r.store.Object(id)
		defer swingOf(o).applyTo(o)
		swing{door.open, door.endsAt <= r.store.Tick && !door.held, door.endsAt}.applyTo(o)
	}
	return r.Object(id)
}
