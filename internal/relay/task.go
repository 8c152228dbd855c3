package relay

import (
	"cmp"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/internal/wire"
)

// Task is the scratch with which one goroutine serves clients. Several may run
// at once, for different clients, while nothing else uses the store.
//
// Its methods that write part of a packet report whether they wrote all they had.
type Task struct {
	*Relay
	client *Client
	writer wire.Writer
	limit  int             // what the records may reach
	full   bool            // something did not fit
	bulky  bool            // the packet has pages, or a part of the setup
	start  int             // where the records of objects and actors begin
	links  []components.ID // written whole in this packet

	needsSetup bool // the packet cannot be read without the setup
	hasSetup   bool // it has a part of that

	reply   wire.Reply
	object  wire.Object
	values  []Value
	members []store.Object
	apart   []components.ID
	sources []source
	moving  []*peer
}

// NewTask returns a task for another goroutine.
func (r *Relay) NewTask() *Task { return &Task{Relay: r} }

// AppendPacket appends a client's next packet, or nothing if it has nothing to
// hear or must acknowledge some first. No change may be waiting for [Relay.Flushed].
func (t *Task) AppendPacket(dst []byte, id uint32, maxBytes int) ([]byte, error) {
	s, err := t.clients.find(id)
	if err != nil {
		return dst, err
	}
	limit, err := wire.Cap(maxBytes, t.settings.leastCap[s.protocol])
	if err != nil {
		return dst, err
	}
	t.clients.prefetchAfter(id, t.store.Tick)
	if s.actorsVersion != t.actorsVersion || s.viewer != nil && !s.viewBounds.Contains(geom.Around(s.viewer.At, 0)) {
		t.follow(s.client)
	}
	if t.store.Tick >= s.lookAt {
		t.look(s.client)
	}
	if t.store.Tick >= s.overdueAt {
		t.probe(s.client)
	}
	if !s.awake || s.client.flights.full() {
		return dst, nil
	}
	return t.build(dst, s.client, limit), nil
}

func (t *Task) build(dst []byte, client *Client, limit int) []byte {
	f := &client.flights
	notes, pages := f.notes.len(), f.pages.len()
	t.client, t.limit, t.links = client, limit-1, t.links[:0]
	t.full, t.bulky, t.needsSetup, t.hasSetup = false, false, false, false

	viewLast := t.begin()
	empty, viewSince := t.writer.Len(), client.viewSince
	var done bool
	if client.extended() {
		done = t.withSetup()
	} else {
		done = t.fill()
	}
	client.awake = !done || client.actorSync != nil || client.pending.len() > 0
	if t.writer.Len() == empty && !client.viewDue {
		return dst
	}
	if viewLast {
		t.writer.View(t.safeView())
	}
	t.requireSetup()
	t.writer.End()

	f.launch(flight{t.store.Tick, int32(f.notes.len() - notes), uint16(f.pages.len() - pages), t.bulky})
	client.viewDue = false
	if !viewLast && client.viewSince != viewSince { // it narrowed too late for this packet
		client.announceView()
	}
	client.traffic.bytesSent += uint64(t.writer.Len())
	if client.reliable {
		client.settle(wire.Ack{Newest: f.sent})
	}
	t.setOverdue(client)
	return append(dst, t.writer.Bytes()...)
}

// begin writes what a client must have before it can use a packet, until it is
// known to have it. The result says that the view has to wait for the packet's end.
func (t *Task) begin() (viewLast bool) {
	client, f := t.client, &t.client.flights
	if client.extended() && client.setup.version != t.settings.setupVersion {
		client.setup = setupProgress{version: t.settings.setupVersion, welcomeSince: f.sent + 1}
	}
	t.writer.Begin(client.epoch, wire.Header{Protocol: client.protocol, Number: f.sent + 1, Tick: t.store.Tick})
	if f.acked == 0 || client.extended() && f.acked < client.setup.welcomeSince {
		t.writer.Welcome(&wire.Welcome{Tick: t.store.Tick, Rules: t.store.Rules, Reliable: client.reliable})
	}
	switch {
	case f.acked >= client.viewSince:
	case len(client.migrants) == 0:
		t.writer.View(client.view)
	default:
		t.limit -= wire.MaxView
		return true
	}
	return false
}

// fits takes back what was written since a mark unless it leaves some bytes spare.
func (t *Task) fits(mark wire.Mark, spare int) bool {
	if t.writer.Len()+spare <= t.limit {
		return true
	}
	t.writer.Rewind(mark)
	t.full = true
	return false
}

// backlog is how a client stands whose last packet could not hold everything.
type backlog struct {
	congested bool
	blocked   bool // the packet had no room for even one object
	behind    bool // it left entries unread

	// For how many packets each source has waited. A journal's count is in its watch.
	pending, peers, pages uint32
}

// fill writes all that the client has yet to be told, or what matters most of it.
func (t *Task) fill() (done bool) {
	b := &t.client.backlog
	done = b.blocked || t.outcomes() && t.self()
	if t.start = t.writer.Len(); b.congested {
		done = done && t.byPriority()
	} else {
		done = done && t.changes() && t.lookUps() && t.peers() && t.pages()
	}
	blocked := t.full && t.writer.Len() == t.start && !b.blocked
	if b.blocked {
		done = t.outcomes() && t.self() && done
	}
	b.congested, b.blocked, b.behind = t.full, blocked, t.full && t.client.unread != [len(t.client.unread)]uint64{}
	return done
}

// source is one of the things that compete for a congested client's packets.
type source struct {
	kind   sourceKind
	watch  int
	weight uint32
	waited *uint32
}

type sourceKind uint8

const (
	sourcePending sourceKind = iota
	sourcePeers
	sourceJournal
	sourcePages
)

// A source's priority is its weight times how long it has waited, so none starves.
const (
	pendingWeight     = 32
	peersWeight       = 16
	nearJournalWeight = 8 // one less for each region of distance
	farJournalWeight  = 5
	pagesWeight       = 4
)

func (s source) priority() uint64 { return uint64(s.weight) * (uint64(*s.waited) + 1) }

// byPriority lets each source write in turn, until the packet is full.
func (t *Task) byPriority() bool {
	client, b := t.client, &t.client.backlog
	t.sources = append(t.sources[:0],
		source{kind: sourcePending, weight: pendingWeight, waited: &b.pending},
		source{kind: sourcePeers, weight: peersWeight, waited: &b.peers},
		source{kind: sourcePages, weight: pagesWeight, waited: &b.pages})
	for i := range client.unreadWatches {
		w := &client.watches[i]
		distance := t.distanceTo(w.cell, client.at())
		if b.behind && distance <= nearChanges {
			t.promoteNear(w)
		}
		weight := max(farJournalWeight, nearJournalWeight-(distance+t.store.Rules.RegionSize-1)/t.store.Rules.RegionSize)
		t.sources = append(t.sources, source{sourceJournal, i, uint32(weight), &w.waited})
	}
	slices.SortStableFunc(t.sources, func(a, b source) int { return cmp.Compare(b.priority(), a.priority()) })

	done := true
	for _, s := range t.sources {
		if *s.waited++; t.full {
			continue
		}
		before := t.writer.Len()
		done = t.serve(s) && done
		// Scraps at the end of a packet do not count as a turn.
		if wrote := t.writer.Len() - before; !t.full || wrote >= t.limit/4 || wrote > 0 && before == t.start {
			*s.waited = 0
		}
	}
	return done && len(client.pages) == 0
}

func (t *Task) serve(s source) bool {
	switch s.kind {
	case sourcePending:
		return t.lookUps()
	case sourcePeers:
		return t.peers()
	case sourceJournal:
		return t.journal(s.watch)
	default:
		return t.pages()
	}
}

// nearChanges is the distance within which a change does not wait its turn in a journal.
const nearChanges = 16 * components.Meter

// promoteNear copies the changes beside a client's actor to its own queue, while that is short.
func (t *Task) promoteNear(w *watch) {
	client, g := t.client, w.region
	near := geom.Around(client.at(), nearChanges)
	for n := max(g.base, w.read+uint64(w.scanned)); n < g.head; n++ {
		e := &g.journal.entries[n-g.base]
		if e.superseded == 0 && e.protocol <= client.protocol && near.Contains(geom.Around(components.Vec{X: e.x, Z: e.z}, 0)) &&
			client.pending.len() < client.promoted(e.topic) {
			client.schedule(e.note)
		}
	}
	w.scanned = uint32(g.head - w.read)
}

// promoted returns how long a queue may be for a change to join it. Motions are
// small and matter most. Others can fill every packet, so they must not outrank pages.
func (client *Client) promoted(t topic) int {
	switch {
	case t == topicMotion:
		return 256
	case len(client.pages) > 0:
		return 0
	}
	return 4
}
