package relay

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/wire"
)

const (
	// minWindow is how many packets may always be unacknowledged: all that one ack can vouch for.
	minWindow = wire.AckSpan
	// maxWindow is a packet a tick over a round trip of 20 s, at the default rate.
	maxWindow = 1024
	// pageWindow is how many of them may have pages, which leaves the rest to changes.
	pageWindow = minWindow * 3 / 4
	// maxNotes bounds what a client may have unacknowledged, and again what it may have pending.
	maxNotes = 1 << 14
)

// flights are the packets that a client has not acknowledged, from oldest to
// sent, with what each spoke of. On a reliable link there are none.
type flights struct {
	sent   uint64 // the number of the last packet
	oldest uint64 // sent+1 when none is in flight
	acked  uint64 // the newest packet that an ack has named

	// The packets since acked. One stays here after it is given up, so that its
	// ack measures the round trip however late it comes.
	recent queue[flight]
	notes  queue[note]
	pages  queue[wire.Page]

	window  int32
	bulky   int32           // how many in flight have pages, or parts of the setup
	timeout components.Tick // follows the longest round trips of late
	probeAt components.Tick // no repair goes unasked before this tick
	probes  components.Tick // repairs that have gone unasked since the last ack
}

type flight struct {
	sentAt components.Tick
	notes  int32
	pages  uint16
	bulky  bool
}

func (f *flights) count() uint64 { return f.sent + 1 - f.oldest }

func (f *flights) full() bool { return f.count() >= uint64(f.window) || f.notes.len() >= maxNotes }

// at returns one of the recent packets.
func (f *flights) at(number uint64) flight {
	return f.recent.items[len(f.recent.items)-1-int(f.sent-number)]
}

// launch notes a packet as sent.
func (f *flights) launch(packet flight) {
	if f.recent.len() == maxWindow {
		f.recent.drop(1)
	}
	f.recent.push(packet)
	if f.sent++; packet.bulky {
		f.bulky++
	}
}

// acknowledge takes a client's ack.
func (r *Relay) acknowledge(client *Client, ack wire.Ack) {
	f, now := &client.flights, r.store.Tick
	if client.reliable {
		client.traffic.hearReliable(ack.Newest, now)
		return
	}
	if ack.Newest <= f.acked {
		return
	}
	if f.sent-ack.Newest < maxWindow {
		sample := now - f.at(ack.Newest).sentAt
		client.traffic.measureRoundTrip(sample)
		// An ack can be long delayed, so one sample may only double the estimate.
		sample = min(sample, 2*f.timeout+r.settings.probeGap)
		f.timeout = max(sample, (sample+f.timeout)/2)
	}
	// A client that acknowledges often can have more in flight than one ack vouches for.
	if f.window = minWindow; ack.Newest-f.acked <= pageWindow {
		f.window = int32(min(maxWindow, minWindow+f.timeout))
	}
	client.traffic.measureLoss(ack, f.acked)
	client.settle(ack)
	r.setOverdue(client)
}

// settle forgets every packet up to the ack's newest. A client drops a packet
// older than one it has applied, so one that it has missed is lost for good.
func (client *Client) settle(ack wire.Ack) {
	f := &client.flights
	f.acked, f.probes = ack.Newest, 0
	for f.oldest <= ack.Newest {
		client.settleOldest(ack.Applied(f.oldest))
	}
	f.recent.drop(f.recent.len() - int(min(f.sent-f.acked, maxWindow)))
}

// probe gives up packets in flight whose acks are overdue, until one calls for a
// repair. The repair draws an ack, which settles the others.
func (r *Relay) probe(client *Client) {
	f, now := &client.flights, r.store.Tick
	client.setup.sent = client.setup.acked // or the client may have to refuse the repair, and so not acknowledge it
	for now >= client.overdueAt {
		if client.settleOldest(false) {
			f.probes = min(f.probes+1, probesPerStep*maxBackOff)
			f.probeAt = now + r.settings.probeGap*max(1, f.probes/probesPerStep)
		}
		r.setOverdue(client)
	}
}

// setOverdue follows any change to a client's flights.
func (r *Relay) setOverdue(client *Client) {
	f := &client.flights
	if client.overdueAt = never; f.count() > 0 {
		client.overdueAt = max(f.probeAt, f.at(f.oldest).sentAt+f.timeout+f.timeout/4+r.settings.probeGap)
	}
}

// After each probesPerStep unanswered probes the gap between them grows, up to maxBackOff times.
const (
	probesPerStep = 16
	maxBackOff    = 4
)

// settleOldest forgets the oldest packet in flight. If it did not arrive, what
// it spoke of is scheduled again, and the result says whether there was any.
func (client *Client) settleOldest(arrived bool) (repair bool) {
	f := &client.flights
	oldest := f.at(f.oldest)
	notes := f.notes.all()[:oldest.notes]
	if !arrived {
		for _, n := range notes {
			client.lost(n)
		}
		for _, page := range f.pages.all()[:oldest.pages] {
			client.schedulePage(page, 0)
		}
		client.viewDue, client.awake = client.viewDue || f.acked < client.viewSince, true
		repair = len(notes) > 0 || oldest.pages > 0 || client.viewDue
		if client.actorSync != nil && client.actorSync.selfIn == f.oldest {
			client.actorSync.self, repair = wire.Self{}, true
		}
	} else if client.extended() || len(client.migrants)+len(client.secrets) > 0 {
		for _, n := range notes {
			client.arrived(n, f.oldest)
		}
	}
	f.notes.drop(int(oldest.notes))
	if oldest.bulky {
		f.pages.drop(int(oldest.pages))
		f.bulky--
	}
	f.oldest++
	return repair
}

func (client *Client) lost(n note) {
	switch n.topic {
	case topicSetup:
		client.setup.lost(n)
	case topicActor, topicPose:
		client.actorSync.lost(n)
	default:
		client.schedule(n)
	}
}

func (client *Client) arrived(n note, packet uint64) {
	switch n.topic {
	case topicSetup:
		client.setup.arrived(n)
	case topicActor:
		client.actorSync.arrived(n.id, packet)
	case topicSecret:
		client.secretArrived(n.id, packet)
		client.migrantArrived(n.id, packet)
	case topicWhole:
		client.migrantArrived(n.id, packet)
	}
}
