package replica

import (
	"slices"

	"github.com/latchkey/latchkey/internal/store"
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
// It only submits any other request, any under protocol 1, and a toggle that is
// sure to meet the rate limit, the cooldown or someone in the doorway.
func (r *Replica) Predict(actor world.Actor, request world.Request) (world.RequestID, error) {
	likely := request.Action == world.ActionToggle && r.setup.complete &&
		r.Can(actor, request) == world.Allowed && r.wouldSwing(&actor, request.Target)
	id, err := r.Submit(request)
	if err != nil || !likely {
		return id, err
	}
	toggle := predictedToggle{id, request.Target, request.Open, r.mover.last(), r.steps}
	r.toggles = append(r.toggles, toggle)
	r.foreseeToggle(toggle)
	target, _ := r.store.Object(toggle.door)
	for _, door := range target.Group() {
		r.reverse(door, true)
		h := r.holdings.byID[door.ID()]
		h.door.readyAt = r.arrival(r.steps).After(r.store.Rules.Cooldown)
		r.holdings.byID[door.ID()] = h
	}
	return id, nil
}

// wouldSwing makes those of the server's checks that depend on when the toggle gets there.
func (r *Replica) wouldSwing(actor *world.Actor, id world.ID) bool {
	if r.steps < r.outbox.toggleAt {
		return false
	}
	defer r.standDown(r.standIn(r.viewer(actor)))
	target, _ := r.store.Object(id)
	return !slices.ContainsFunc(target.Group(), func(door store.Object) bool {
		return r.arrival(r.steps) < r.holdings.byID[door.ID()].door.readyAt || systems.DoorwayObstructed(r.query, door)
	})
}

// reverse shows a door starting toward its other state, from the pose that it has in this frame.
func (r *Replica) reverse(o store.Object, predicted bool) {
	h := r.holdings.byID[o.ID()]
	h.door.ahead = true
	r.holdings.byID[o.ID()] = h
	r.show(o, swingOf(o).reversed(r.store.Tick, o.Animation().Swing))
	r.emit(world.Event{Kind: doorEvent(o.Door().Open), Target: o.ID(), Predicted: predicted})
}

// isPredicted reports whether a toggle of the door, or of one linked with it, is shown and unanswered.
func (r *Replica) isPredicted(o store.Object) bool {
	return slices.ContainsFunc(r.toggles, func(t predictedToggle) bool {
		target, ok := r.store.Object(t.door)
		return ok && slices.Contains(target.Group(), o)
	})
}

// endPrediction follows a request's outcome, which travels with its door's present motion.
func (r *Replica) endPrediction(request world.RequestID, reason world.Reason) {
	i := slices.IndexFunc(r.toggles, func(t predictedToggle) bool { return t.request == request })
	if i < 0 {
		return
	}
	target, ok := r.store.Object(r.toggles[i].door)
	if r.toggles = slices.Delete(r.toggles, i, i+1); !ok || target.Door() == nil || r.isPredicted(target) {
		return
	}
	for _, door := range target.Group() {
		h := r.holdings.byID[door.ID()]
		if door.Door().Open == h.door.open {
			continue
		}
		if reason != world.Allowed {
			h.door.readyAt = 0
			r.holdings.byID[door.ID()] = h
		}
		r.reverse(door, false)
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
