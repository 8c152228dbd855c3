package relay

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/wire"
)

const (
	// window is how many packets may be unacknowledged: all that one ack can vouch for.
	window = wire.AckSpan
	// pageWindow leaves part of the window to changes.
	pageWindow = window * 3 / 4
	// maxNotes bounds what a client may have unacknowledged, and again what it may be owed.
	maxNotes = 1 << 14
)

// flights are the packets that a client has not acknowledged, from oldest to
// sent, with what each spoke of. On a reliable link there are none.
type flights struct {
	sent   uint64 // the number of the last packet
	oldest uint64 // sent+1 when none is in flight
	acked  uint64 // the newest packet that an ack has named

	// The last packets sent. One stays here after it is given up, so that a late
	// ack still measures the round trip.
	recent queue[flight]
	notes  queue[note]
	pages  queue[wire.Page]

	roundTrip components.Tick // smoothed
	probeAt   components.Tick // no repair goes unasked before this tick
	probes    components.Tick // repairs that have gone unasked since the last ack
}

type flight struct {
	sentAt       components.Tick
	notes, pages int32
}

func (f *flights) count() uint64 { return f.sent + 1 - f.oldest }

func (f *flights) full() bool { return f.count() >= window || f.notes.len() >= maxNotes }

// at returns one of the recent packets.
func (f *flights) at(number uint64) flight {
	return f.recent.items[len(f.recent.items)-1-int(f.sent-number)]
}

// launch notes a packet as sent.
func (f *flights) launch(packet flight) {
	if f.recent.len() == window {
		f.recent.drop(1)
	}
	f.recent.push(packet)
	f.sent++
}

// acknowledge settles every packet up to the ack's newest. A client drops a
// packet older than one it has applied, so one that it has missed is lost for good.
func (r *Relay) acknowledge(client *Client, ack wire.Ack) {
	f := &client.flights
	if ack.Newest <= f.acked {
		return
	}
	if f.sent-ack.Newest < window {
		// An ack can be long delayed, so one sample may only double the estimate.
		sample := min(r.store.Tick-f.at(ack.Newest).sentAt, 2*f.roundTrip+r.probeGap)
		f.roundTrip = max(sample, (sample+f.roundTrip)/2)
	}
	f.acked, f.probes = ack.Newest, 0
	for f.oldest <= ack.Newest {
		client.settleOldest(ack.Applied(f.oldest))
	}
	f.recent.drop(f.recent.len() - int(min(f.sent-f.acked, window)))
}

// probe gives up the oldest packet in flight if its ack is overdue, and reports
// whether that calls for a repair. The repair draws an ack, which settles the others.
func (r *Relay) probe(client *Client) bool {
	f, now := &client.flights, r.store.Tick
	for f.count() > 0 && now >= f.probeAt {
		oldest := f.at(f.oldest)
		if now < oldest.sentAt+f.roundTrip+f.roundTrip/4+r.probeGap {
			break
		}
		client.settleOldest(false)
		if oldest.notes > 0 || oldest.pages > 0 || client.viewDue {
			f.probes = min(f.probes+1, probesPerStep*maxBackOff)
			f.probeAt = now + r.probeGap*max(1, f.probes/probesPerStep)
			return true
		}
	}
	return false
}

// After each probesPerStep unanswered probes the gap between them grows, up to maxBackOff times.
const (
	probesPerStep = 16
	maxBackOff    = 4
)

// settleOldest forgets the oldest packet in flight. If it did not arrive, the
// client is owed what it spoke of.
func (client *Client) settleOldest(arrived bool) {
	f := &client.flights
	oldest := f.at(f.oldest)
	if !arrived {
		for _, n := range f.notes.front(int(oldest.notes)) {
			client.owe(n)
		}
		for _, page := range f.pages.front(int(oldest.pages)) {
			client.owePage(page)
		}
		client.viewDue = client.viewDue || f.acked < client.viewSince
		client.awake = true
	}
	f.notes.drop(int(oldest.notes))
	f.pages.drop(int(oldest.pages))
	f.oldest++
}
