package world

import (
	"github.com/latchkey/latchkey/internal/wire"
	"github.com/latchkey/latchkey/systems"
)

// ClientID names a connection to one world. Zero names none. Clients are not
// part of the world's state, so a restored world has none.
type ClientID uint32

// Connection describes a client's link. Its replica must be given the same values.
type Connection struct {
	// Epoch marks the connection's packets, and those with another are refused.
	// Make it differ from that of any earlier connection whose packets could
	// still arrive, also across restarts. A random number will do.
	Epoch uint32
	// Reliable turns acknowledgements off, for a link that delivers every packet in order.
	Reliable bool

	// Protocol is the version that the server speaks, 1 or 2. Zero is 1, which every
	// release reads. Only protocol 2 has components, fixtures, the requests and
	// reasons that came with them, actors and movement. A replica needs no telling.
	Protocol int
	// Actors has the client told of the actors in its view, its own included, with
	// their components. It needs protocol 2.
	Actors bool
}

// ErrEpoch matches, under errors.Is, the error for a packet of another
// connection, from a world or a replica. Such packets are normal for a moment
// after a reconnection.
const ErrEpoch = wire.ErrEpoch

// Connect adds a client that sees what is around an actor and makes requests as
// that actor. While the actor is dead the client still sees; once it is removed
// the client sees nothing, and its requests get [ReasonUnknownActor].
func (w *World) Connect(actor ID, connection Connection) (ClientID, error) {
	if err := w.state().Barred(); err != nil {
		return 0, err
	}
	id, err := w.state().Relay.Connect(actor, connection.Epoch, connection.Reliable)
	return ClientID(id), err
}

// Disconnect drops a client. Its actor stays, and so do its requests that are waiting for Step.
func (w *World) Disconnect(client ClientID) error {
	if err := w.state().Barred(); err != nil {
		return err
	}
	return w.state().Relay.Disconnect(uint32(client))
}

// Receive takes a packet from a client's replica, and queues its new requests
// for the next Step. It does not keep the packet. One that is malformed, cut
// short, or of another version or epoch returns an error and changes nothing.
func (w *World) Receive(client ClientID, packet []byte) error {
	if err := w.state().Barred(); err != nil {
		return err
	}
	return systems.Receive(w.state(), uint32(client), packet)
}

// AppendPacket appends a client's next packet to dst, or nothing if there is
// nothing to say. Call it for each client after Step, or less often to save
// packets. Calling it again in the same tick sends more of a join, until the
// client has to acknowledge some. The packet shows the world as it is now,
// commands given since Step included.
//
// maxBytes caps the packet, and zero means 1,200. A cap too small for the
// largest sign or link is an error: under the default rules, one below 800.
func (w *World) AppendPacket(dst []byte, client ClientID, maxBytes int) ([]byte, error) {
	if err := w.state().Barred(); err != nil {
		return dst, err
	}
	return w.state().Relay.AppendPacket(dst, uint32(client), maxBytes)
}
