package relay

import (
	"math/bits"
	"time"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/wire"
)

// traffic measures a client's link. Its means are fixed-point, in parts of one.
type traffic struct {
	bytesSent, bytesReceived, packetsReceived uint64

	roundTrip int64 // in ticks; zero until measured
	loss      int64

	// On a reliable link only heartbeats draw an ack, and one is timed at a time.
	timed   uint64
	timedAt components.Tick
}

const (
	one            = 1 << 20
	roundTripDecay = 8   // samples that the mean remembers
	lossDecay      = 128 // packets that it remembers
)

func (t *traffic) measureRoundTrip(ticks components.Tick) {
	sample := max(1, int64(ticks)*one)
	if t.roundTrip == 0 {
		t.roundTrip = sample
	}
	t.roundTrip += (sample - t.roundTrip) / roundTripDecay
}

func (t *traffic) roundTripTicks() components.Tick {
	return components.Tick((t.roundTrip + one/2) / one)
}

// measureLoss counts the packets that an ack is the first to speak of.
func (t *traffic) measureLoss(ack wire.Ack, acked uint64) {
	count := min(ack.Newest-acked, wire.AckSpan)
	missed := bits.OnesCount64(ack.Missed & (1<<(count-1) - 1))
	t.loss += (int64(missed)*one - int64(count)*t.loss) / lossDecay
}

func (t *traffic) hearReliable(newest uint64, now components.Tick) {
	if t.timed != 0 && newest >= t.timed {
		t.measureRoundTrip(now - t.timedAt)
		t.timed = 0
	}
}

// Stats measures one client. Package world documents each field.
type Stats struct {
	RoundTrip                    time.Duration
	Loss                         float64
	PacketsSent, PacketsReceived uint64
	BytesSent, BytesReceived     uint64
	Unacknowledged               int
	Backlog                      int
	Inputs                       int
}

// Stats returns a client's measures.
func (r *Relay) Stats(id uint32) (Stats, error) {
	header, err := r.clients.find(id)
	if err != nil {
		return Stats{}, err
	}
	client := header.client
	t := &client.traffic
	s := Stats{
		RoundTrip:   time.Duration(float64(t.roundTrip) / one * float64(time.Second) / float64(r.store.Rules.TickRate)),
		Loss:        float64(t.loss) / one,
		PacketsSent: client.flights.sent, PacketsReceived: t.packetsReceived, BytesSent: t.bytesSent, BytesReceived: t.bytesReceived,
		Unacknowledged: int(client.flights.count()), Backlog: client.pending.len(),
	}
	for i := range client.watches {
		w := &client.watches[i]
		s.Backlog += int(w.region.head - max(w.read, w.region.base))
	}
	for i := range client.pages {
		page := &client.pages[i]
		s.Backlog += len(r.regions[page.Cell].membersIn(page.Page))
	}
	if client.actorSync != nil {
		s.Inputs = client.actorSync.inputs.len()
	}
	return s, nil
}
