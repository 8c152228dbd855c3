package systems

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
)

// replicate diffs what the tick touched against what clients were last told,
// encodes each region's net changes once, and stores the outcomes of clients' requests.
func replicate(s *server.State) {
	s.Relay.Flush()
	s.Relay.Answer(func(place int) components.Reason { return s.Inputs.Requests[place].Outcome })
}

// Receive takes a client's packet. Its new requests join the host's own in the
// queue, so from here on nothing can tell them apart, a recording included.
func Receive(s *server.State, client uint32, packet []byte) error {
	return s.Relay.Receive(client, packet, func(actor components.ID, request components.Request) (int, bool) {
		err := QueueRequest(s, &server.Request{Actor: actor, Request: request})
		return len(s.Inputs.Requests) - 1, err == nil
	})
}
