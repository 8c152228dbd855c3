package replica

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/latchkey/latchkey/internal/wire"
	"github.com/latchkey/latchkey/world"
)

// outbox holds the unanswered requests, oldest first.
type outbox struct {
	requests []wire.Request
	tickets  []ticket // one for each request

	lastNumber uint64          // on this connection
	lastID     world.RequestID // on this replica
	due        bool            // the requests go in the next packet
	toggleAt   step            // when the rate limit lets another toggle through
}

func (out *outbox) newID() world.RequestID {
	out.lastID = max(1, out.lastID+1) // it wraps, past zero
	return out.lastID
}

type ticket struct {
	id     world.RequestID
	madeAt step
}

// Submit asks the server for something, and changes nothing here. The request
// is resent until a Step returns [world.EventAccepted] or [world.EventDenied]
// with this id. It applies at most once. If no answer comes within the server's
// RequestTimeout or three round trips, whichever is longer, the reason is
// [world.ReasonTimedOut], and it may or may not have applied.
//
// It is an error to have more than 64 requests pending. The actions after
// [world.ActionBuild] need protocol 2: one made before the first packet waits for
// it, and is denied with [world.ReasonVetoed] if the server speaks protocol 1.
func (r *Replica) Submit(request world.Request) (world.RequestID, error) {
	out := &r.outbox
	request, err := r.forPackets(request)
	if err != nil {
		return 0, err
	}
	if len(out.requests) == wire.MaxRequests {
		return 0, fmt.Errorf("%d requests are pending, which is the limit", len(out.requests))
	}
	out.lastNumber++
	out.requests = append(out.requests, wire.Request{Number: out.lastNumber, Request: request, After: r.mover.last()})
	out.tickets, out.due = append(out.tickets, ticket{out.newID(), r.steps}), true
	r.roundTrip.asked(r.steps, out.lastNumber)
	if rules := &r.store.Rules; request.Action == world.ActionToggle && r.steps >= out.toggleAt && !rules.Singleplayer {
		out.toggleAt = r.steps + step(rules.Pace[world.ActionToggle])
	}
	return out.lastID, nil
}

// forPackets returns a request in the form that travels, or says why it cannot.
func (r *Replica) forPackets(request world.Request) (world.Request, error) {
	manifest := &r.store.Manifest
	if err := r.checkProtocol(request.Action); err != nil {
		return request, err
	}
	if request.Action == world.ActionCustom && r.setup.complete {
		if err := manifest.CheckRequest(&request); err != nil {
			return request, err
		}
	}
	request, err := wire.Named(manifest, request)
	return request, cmp.Or(err, wire.CheckRequest(request))
}

func (r *Replica) checkProtocol(action world.Action) error {
	if action > world.ActionBuild && r.protocol == wire.Protocol1 {
		return fmt.Errorf("the action %v needs protocol 2, and this connection has protocol 1", action)
	}
	return nil
}

func needsProtocol2(q wire.Request) bool { return q.Action == world.ActionCustom }

// Pending reports whether a request has been neither answered nor given up.
func (r *Replica) Pending(id world.RequestID) bool {
	return slices.ContainsFunc(r.outbox.tickets, func(t ticket) bool { return t.id == id })
}

// AppendPacket appends the replica's next packet to dst, or nothing if it has
// nothing to say. Call it once a tick.
//
// maxBytes caps the packet. Zero means 1,200, and less than 512 is an error. A
// request too long for the cap is denied with [world.ReasonTooLong].
func (r *Replica) AppendPacket(dst []byte, maxBytes int) ([]byte, error) {
	limit, err := wire.Cap(maxBytes, wire.MinReply)
	if err != nil {
		return dst, err
	}
	out, reply := &r.outbox, wire.Reply{Protocol: r.protocol, Ack: r.ack}
	if out.due {
		reply.Requests = out.requests
	}
	if i := slices.IndexFunc(reply.Requests, needsProtocol2); i >= 0 && r.protocol < wire.Protocol2 {
		reply.Requests = reply.Requests[:i] // the later ones must not overtake it
	}
	reply.FirstInput, reply.Inputs = r.mover.unsent(r.config.Reliable)
	if len(reply.Requests)+len(reply.Inputs) == 0 && !r.ackDue {
		return dst, nil
	}
	packet, fitted, moved := reply.Append(dst, r.config.Epoch, limit)
	if fitted == 0 && len(reply.Requests) > 0 {
		r.settle(0, world.ReasonTooLong)
		return r.AppendPacket(dst, maxBytes)
	}
	if r.ackDue = false; moved { // the requests may have left no room
		r.mover.sent = r.mover.last()
	}
	out.due = out.due && len(reply.Requests) < len(out.requests)
	return packet, nil
}

func (r *Replica) expireRequests() {
	out := &r.outbox
	out.due = out.due || !r.config.Reliable
	for r.protocol == wire.Protocol1 && slices.ContainsFunc(out.requests, needsProtocol2) {
		r.settle(slices.IndexFunc(out.requests, needsProtocol2), world.ReasonVetoed)
	}
	timeout, predictions := step(r.roundTrip.timeout(&r.store.Rules)), len(r.toggles)
	for len(out.tickets) > 0 && r.steps-out.tickets[0].madeAt >= timeout {
		r.settle(0, world.ReasonTimedOut)
	}
	if len(r.toggles) < predictions {
		r.reconcile(len(r.mover.inputs) > 0)
	}
}

// takeOutcome settles the request that an outcome answers, if it is still pending. The
// server may have turned others away for that one's sake, so they go again even on a reliable link.
func (r *Replica) takeOutcome(outcome wire.Outcome) {
	r.outbox.due = true
	r.roundTrip.answer(r.steps, outcome.Number, r.outbox.lastNumber)
	if i := slices.IndexFunc(r.outbox.requests, func(q wire.Request) bool { return q.Number == outcome.Number }); i >= 0 {
		r.settle(i, outcome.Reason)
	}
}

// settle reports the outcome of the i-th pending request.
func (r *Replica) settle(i int, reason world.Reason) {
	out := &r.outbox
	r.endPrediction(out.tickets[i].id)
	r.emit(world.Event{
		Kind:   either(reason == world.Allowed, world.EventAccepted, world.EventDenied),
		Target: out.requests[i].Target, Request: out.tickets[i].id, Reason: reason, Text: r.store.Manifest.ReasonName(reason),
	})
	out.requests, out.tickets = slices.Delete(out.requests, i, i+1), slices.Delete(out.tickets, i, i+1)
}
