package world

import (
	"fmt"
	"time"

	"github.com/latchkey/latchkey/internal/relay"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/wire"
	"github.com/latchkey/latchkey/systems"
)

// ClientID names a connection to one world. Zero names none. Clients are not
// part of the world's state, so a restored world has none.
type ClientID uint32

// Connection describes a client's link. Its replica must be given the same Epoch and Reliable.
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
	id, err := w.state().Relay.Connect(actor, relay.Connection(connection))
	return ClientID(id), err
}

// Disconnect drops a client. Its actor stays, and so do its requests that are waiting for Step.
// Under the hardened rules, an actor that has no client left lets go of its storage.
func (w *World) Disconnect(client ClientID) error {
	if err := w.state().Barred(); err != nil {
		return err
	}
	deserted, err := w.state().Relay.Disconnect(uint32(client))
	if deserted == 0 {
		return err
	}
	return systems.ReleaseFor(w.state(), deserted)
}

// Receive takes a packet from a client's replica, and queues its new requests
// and inputs for Step. It does not keep the packet. One that is malformed, cut
// short, or of another version or epoch returns an error and changes nothing.
func (w *World) Receive(client ClientID, packet []byte) error {
	return w.ownTask().Receive(client, packet)
}

// AppendPacket appends a client's next packet to dst, or nothing if there is
// nothing to say. Call it for each client after Step, or less often to save
// packets. Calling it again in the same tick sends more of a join, until the
// client has to acknowledge some. The packet shows the world as it is now,
// commands given since Step included.
//
// maxBytes caps the packet, and zero means 1,200. A cap too small for the
// largest sign, link or component is an error: under the default rules, one below 800.
func (w *World) AppendPacket(dst []byte, client ClientID, maxBytes int) ([]byte, error) {
	return w.ownTask().AppendPacket(dst, client, maxBytes)
}

// PacketTask lets one more goroutine serve clients. Between Steps, any number of
// tasks may run at once, if no two have the same client and nothing else uses
// the world. Keep a task from tick to tick: it holds the buffers. The zero value panics.
type PacketTask struct {
	state *server.State
	task  *relay.Task
}

// NewPacketTask returns a task, for the host to run. The world starts no goroutine.
func (w *World) NewPacketTask() PacketTask { return PacketTask{w.state(), w.state().Relay.NewTask()} }

func (w *World) ownTask() PacketTask { return PacketTask{w.state(), &w.state().Relay.Own} }

// Receive is [World.Receive]. Requests that come through different tasks are queued in no set order.
func (t PacketTask) Receive(client ClientID, packet []byte) error {
	if err := t.state.Barred(); err != nil {
		return err
	}
	return systems.Receive(t.state, t.task, uint32(client), packet)
}

// AppendPacket is [World.AppendPacket], and gives the same bytes.
func (t PacketTask) AppendPacket(dst []byte, client ClientID, maxBytes int) ([]byte, error) {
	if err := t.state.Barred(); err != nil {
		return dst, err
	}
	return systems.AppendPacket(t.state, t.task, dst, uint32(client), maxBytes)
}

// Speed is how far an actor may go in a second, along the ground and up or down.
type Speed struct{ Ground, Vertical Length }

// SetSpeedLimit lets an actor's clients of protocol 2 move it. Each of their
// inputs becomes a [World.Move], ahead of the host's own, and is recorded as one.
// They can turn it too, unless it is a vehicle. The dead do not move.
//
// No tick takes the actor further than a tick's share of the limit, rounded down
// to the millimetre, however the inputs are timed. The world has no gravity, so
// a client with a Vertical limit can fly. The zero Speed takes the control away.
//
// Like clients, limits are not part of the world's state, so a restored world has none.
func (w *World) SetSpeedLimit(actor ID, limit Speed) error {
	if err := w.state().BarredFrom(server.OpKill); err != nil { // wherever a command may be given
		return err
	}
	for _, speed := range [...]Length{limit.Ground, limit.Vertical} {
		if speed > 0 && speed < Length(w.TickRate()) {
			return fmt.Errorf("a speed of %v a second is under a millimetre a tick, so the actor could not move", speed)
		}
	}
	return w.state().Relay.SetSpeed(actor, relay.Speed(limit))
}

// ClientStats measures a client's link from the server's end.
type ClientStats struct {
	// RoundTrip is a mean of the last few, with the time that the client takes to
	// answer. It is zero until measured, which on a reliable link needs actors or a speed limit.
	RoundTrip time.Duration
	// Loss is the share of the last hundred or so packets that the client did not apply, from 0 to 1.
	Loss float64

	PacketsSent, PacketsReceived uint64
	BytesSent, BytesReceived     uint64

	Unacknowledged int // packets
	Backlog        int // changes and objects that have yet to be sent
	Inputs         int // of movement, that have yet to be applied
}

// ClientStats returns a client's measures.
func (w *World) ClientStats(client ClientID) (ClientStats, error) {
	stats, err := w.state().Relay.Stats(uint32(client))
	return ClientStats(stats), err
}
