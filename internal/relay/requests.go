package relay

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/internal/wire"
)

// inbox lets each of a client's requests in at most once, and in order.
type inbox struct {
	due     bool   // some answer is
	newest  uint64 // the number of the last request taken
	entered int    // how many are in the coming tick
	answers queue[answer]
	held    queue[wire.Request] // until the inputs that came before them have been applied
}

type answer struct {
	wire.Outcome
	door components.ID // of a toggle
	due  bool          // it goes in the next packet
}

// entered is a client's request that waits for the tick.
type entered struct {
	client *Client
	number uint64
	target components.ID
	action components.Action
	place  int // negative for one that is malformed
}

// Queue is the coming tick's list of requests.
type Queue interface {
	// Full reports that it takes no more.
	Full() bool
	// Add returns the request's place, or an error if it is malformed.
	Add(actor components.ID, request components.Request) (place int, err error)
}

// Receive takes a client's packet. On an error it changes nothing.
func (t *Task) Receive(id uint32, packet []byte, queue Queue) error {
	header, err := t.clients.find(id)
	if err != nil {
		return err
	}
	client, reply := header.client, &t.reply
	if err := reply.DecodeUpTo(client.protocol, packet, client.epoch); err != nil {
		return err
	}
	if acked, sent := reply.Ack.Newest, client.flights.sent; acked > sent {
		return fmt.Errorf("%w: it acknowledges packet %d, and only %d were sent", wire.ErrMalformed, acked, sent)
	}
	client.traffic.packetsReceived++
	client.traffic.bytesReceived += uint64(len(packet))
	t.acknowledge(client, reply.Ack)
	if len(reply.Inputs)+len(reply.Requests) > 0 {
		t.Lock()
		defer t.Unlock()
		t.takeInputs(client, reply.FirstInput, reply.Inputs)
		t.takeRequests(client, reply.Requests, queue)
	}
	return nil
}

// takeRequests leaves those for which there is no room, and the client sends them again.
func (r *Relay) takeRequests(client *Client, requests []wire.Request, queue Queue) {
	inbox := &client.inbox
	for i := range requests {
		switch request := &requests[i]; {
		case request.Number <= inbox.newest:
			client.repeatAnswer(request.Number)
			continue
		case client.actorSync != nil && (request.After > 0 || inbox.held.len() > 0):
			if inbox.held.len() == wire.MaxRequests {
				return
			}
			inbox.held.push(*request)
			r.wake(client)
		case !r.enter(client, request, queue):
			return
		}
		inbox.newest = requests[i].Number
	}
}

// enter puts a request in the coming tick, if there is room.
func (r *Relay) enter(client *Client, q *wire.Request, queue Queue) bool {
	if client.inbox.entered >= r.store.Rules.RequestsPerTick || queue.Full() {
		return false
	}
	place := -1
	request, err := r.unpack(q.Request)
	if err == nil {
		if at, err := queue.Add(client.actor, request); err == nil {
			place = at
		}
	}
	client.inbox.entered++
	r.entered = append(r.entered, entered{client, q.Number, q.Target, request.Action, place})
	return true
}

// unpack turns a request that came by its name into the one that the manifest has under it.
func (r *Relay) unpack(q components.Request) (components.Request, error) {
	if q.Action != components.ActionCustom {
		return q, nil
	}
	index, known := r.store.Manifest.RequestNamed(q.Name)
	if !known {
		return q, components.ReasonVetoed
	}
	request, err := r.store.Manifest.Unpack(index, store.BytesOf(q.Payload))
	request.Target, request.Code = q.Target, q.Code
	return request, err
}

func (client *Client) repeatAnswer(number uint64) {
	answers := client.inbox.answers.all()
	if i, found := slices.BinarySearchFunc(answers, number, func(a answer, n uint64) int { return cmp.Compare(a.Number, n) }); found {
		answers[i].due, client.inbox.due, client.awake = true, true, true
	}
}

// Answer stores the outcomes of the requests that entered the tick just run, given each by its place.
func (r *Relay) Answer(outcomeAt func(place int) components.Reason) {
	for _, e := range r.entered {
		a := answer{Outcome: wire.Outcome{Number: e.number, Reason: components.ReasonVetoed}, due: true}
		if e.place >= 0 {
			a.Reason = r.disclose(e, outcomeAt(e.place))
		}
		if e.action == components.ActionToggle && e.client.extended() {
			a.door = e.target
		}
		inbox := &e.client.inbox
		if inbox.answers.len() == wire.MaxRequests {
			inbox.answers.drop(1)
		}
		inbox.answers.push(a)
		inbox.entered, inbox.due, e.client.awake = 0, true, true
	}
	clear(r.entered)
	r.entered = r.entered[:0]
}

// disclose returns a reason as a client hears it. One that shows that an id
// exists, of something that the client may not know of, becomes too_far.
func (r *Relay) disclose(e entered, reason components.Reason) components.Reason {
	client, target := e.client, e.target
	switch reason {
	case components.Allowed, components.ReasonRateLimited, components.ReasonDead, components.ReasonUnknownActor:
		return reason
	case components.ReasonWrongKind:
		if e.action == components.ActionBuildBlueprint {
			return reason // it is of the name, and the same for any target
		}
	case components.ReasonUnknownTarget:
		if !r.store.Rules.Sight || !r.seemsInReach(client, target) {
			return components.ReasonTooFar
		}
		reason = components.ReasonOutOfSight // as if it were still there
	}
	if r.conceals(client, target, reason) {
		return components.ReasonTooFar
	}
	if !client.protocol.HasReason(reason) {
		return components.ReasonVetoed
	}
	return reason
}

// conceals reports whether an object or an actor is one that a client neither holds nor sees, or did
// not see when its request got this reason.
func (r *Relay) conceals(client *Client, id components.ID, reason components.Reason) bool {
	own, exists := r.store.Actor(client.actor)
	if r.settings.secretRange == 0 || !exists {
		return false
	}
	if o, ok := r.store.Object(id); ok {
		return r.isSecret(o) && !client.holdsSecret(id) && (reason == components.ReasonOutOfSight || !r.query.Sees(own.Body(), o))
	}
	other, ok := r.store.Actor(id)
	return ok && id != client.actor && !r.query.SeesBody(own.Body(), other.Body())
}

func (t *Task) outcomes() bool {
	inbox := &t.client.inbox
	if !inbox.due {
		return true
	}
	for i, answers := 0, inbox.answers.all(); i < len(answers); i++ {
		if a := &answers[i]; a.due {
			if !t.outcome(a) {
				return false
			}
			a.due = false
		}
	}
	inbox.due = false
	return true
}

// outcome adds to that of a toggle the door's motion, which a client that predicted it settles on.
func (t *Task) outcome(a *answer) bool {
	mark := t.writer.Mark()
	if o, ok := t.store.Object(a.door); ok && o.Door() != nil && !t.isSecret(o) && t.home(o).Meets(t.client.view) {
		t.writeMotion(&t.writer, o.Group())
	}
	t.writer.Outcome(a.Outcome)
	t.needsSetup = t.needsSetup || a.Reason >= store.FirstGameReason
	return t.fits(mark, 0)
}
