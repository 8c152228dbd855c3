package replica

import (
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
// It is an error to have more than 64 requests pending.
func (r *Replica) Submit(request world.Request) (world.RequestID, error) {
	out := &r.outbox
	if err := wire.CheckRequest(request); err != nil {
		return 0, err
	}
	if len(out.requests) == wire.MaxRequests {
		return 0, fmt.Errorf("%d requests are pending, which is the limit", len(out.requests))
	}
	out.lastNumber++
	out.lastID = max(1, out.lastID+1) // it wraps, past zero
	out.requests = append(out.requests, wire.Request{Number: out.lastNumber, Request: request})
	out.tickets, out.due = append(out.tickets, ticket{out.lastID, r.steps}), true
	r.roundTrip.asked(r.steps, out.lastNumber)
	return out.lastID, nil
}

// Pending reports whether a request has been neither answered nor given up.
func (r *Replica) Pending(id world.RequestID) bool {
	return slices.ContainsFunc(r.outbox.tickets, func(t ticket) bool { return t.id == id })
}

// AppendPacket appends the replica's next packet to dst, or nothing if it has
// nothing to say. Call it once a tick.
//
// maxBytes caps the packet. Zero means 1,200, and less than 512 is an error. A
// write too long for the cap is denied with [world.ReasonTooLong].
func (r *Replica) AppendPacket(dst []byte, maxBytes int) ([]byte, error) {
	limit, err := wire.Cap(maxBytes, wire.MinReply)
	if err != nil {
		return dst, err
	}
	out, reply := &r.outbox, wire.Reply{Ack: r.ack}
	if out.due {
		reply.Requests = out.requests
	}
	if len(reply.Requests) == 0 && !r.ackDue {
		return dst, nil
	}
	packet, fitted := reply.Append(dst, r.config.Epoch, limit)
	if fitted == 0 && len(reply.Requests) > 0 {
		r.settle(0, world.ReasonTooLong)
		return r.AppendPacket(dst, maxBytes)
	}
	r.ackDue, out.due = false, false
	return packet, nil
}

func (r *Replica) expireRequests() {
	out := &r.outbox
	out.due = out.due || !r.config.Reliable
	timeout := step(r.roundTrip.timeout(&r.store.Rules, r.config.Reliable))
	for len(out.tickets) > 0 && r.steps-out.tickets[0].madeAt >= timeout {
		r.settle(0, world.ReasonTimedOut)
	}
}

// hear settles the request that an outcome answers, if it is still pending. The
// server may have turned others away for that one's sake, so they go again even on a reliable link.
func (r *Replica) hear(outcome wire.Outcome) {
	r.outbox.due = true
	r.roundTrip.answer(r.steps, outcome.Number, r.outbox.lastNumber)
	if i := slices.IndexFunc(r.outbox.requests, func(q wire.Request) bool { return q.Number == outcome.Number }); i >= 0 {
		r.settle(i, outcome.Reason)
	}
}

// settle reports the outcome of the i-th pending request.
func (r *Replica) settle(i int, reason world.Reason) {
	out := &r.outbox
	r.emit(world.Event{
		Kind:   either(reason == world.Allowed, world.EventAccepted, world.EventDenied),
		Target: out.requests[i].Target, Request: out.tickets[i].id, Reason: reason,
	})
	out.requests, out.tickets = slices.Delete(out.requests, i, i+1), slices.Delete(out.tickets, i, i+1)
}
