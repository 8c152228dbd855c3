package relay

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/wire"
)

// inbox lets each of a client's requests in at most once, and in order.
type inbox struct {
	due     bool   // some answer is
	newest  uint64 // the number of the last request let in
	entered int    // how many are in the coming tick
	answers queue[answer]
}

type answer struct {
	wire.Outcome
	due bool // it goes in the next packet
}

// entered is a client's request that waits for the tick.
type entered struct {
	client *Client
	number uint64
	place  int
}

// Enqueue puts an actor's request in the coming tick and returns its place
// there, or reports that there is no room.
type Enqueue func(actor components.ID, request components.Request) (place int, ok bool)

// Receive takes a client's packet. On an error it changes nothing.
func (r *Relay) Receive(id uint32, packet []byte, enqueue Enqueue) error {
	client, err := r.clients.find(id)
	if err != nil {
		return err
	}
	if err := r.reply.Decode(packet, client.epoch); err != nil {
		return err
	}
	if acked, sent := r.reply.Ack.Newest, client.flights.sent; acked > sent {
		return fmt.Errorf("%w: it acknowledges packet %d, and only %d were sent", wire.ErrMalformed, acked, sent)
	}
	r.acknowledge(client, r.reply.Ack)

	inbox := &client.inbox
	for i := range r.reply.Requests {
		request := &r.reply.Requests[i]
		if request.Number <= inbox.newest {
			client.repeatAnswer(request.Number)
			continue
		}
		if inbox.entered >= r.store.Rules.RequestsPerTick {
			break // the client sends the rest again
		}
		place, ok := enqueue(client.actor, request.Request)
		if !ok {
			break
		}
		inbox.newest, inbox.entered = request.Number, inbox.entered+1
		r.entered = append(r.entered, entered{client, request.Number, place})
	}
	return nil
}

func (client *Client) repeatAnswer(number uint64) {
	answers := client.inbox.answers.front(client.inbox.answers.len())
	if i, found := slices.BinarySearchFunc(answers, number, func(a answer, n uint64) int { return cmp.Compare(a.Number, n) }); found {
		answers[i].due, client.inbox.due, client.awake = true, true, true
	}
}

// Answer stores the outcomes of the requests that entered the tick just run, given each by its place.
func (r *Relay) Answer(outcomeAt func(place int) components.Reason) {
	for _, e := range r.entered {
		reason := outcomeAt(e.place)
		if reason == components.ReasonUnknownTarget {
			reason = components.ReasonTooFar // or a client could tell which ids exist
		}
		inbox := &e.client.inbox
		if inbox.answers.len() == wire.MaxRequests {
			inbox.answers.drop(1)
		}
		inbox.answers.push(answer{wire.Outcome{Number: e.number, Reason: reason}, true})
		inbox.entered, inbox.due, e.client.awake = 0, true, true
	}
	clear(r.entered)
	r.entered = r.entered[:0]
}
