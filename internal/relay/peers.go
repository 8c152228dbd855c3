package relay

import (
	"cmp"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/internal/wire"
)

// actorSync is the state of a client that is told of actors, or moves its own.
type actorSync struct {
	others    bool   // it is told of more than its own
	newcomers bool   // the view may have actors that are not among peers
	peers     []peer // in order of id
	freeSlots []wire.Slot
	slots     int // how many have ever been used

	// Where there was no room for every record.
	resumeAt   components.ID // the first that was left out
	posesFirst bool          // records had the last turn

	self        wire.Self // as last sent, without what changes by itself
	selfIn      uint64    // the packet that had it
	heartbeatAt components.Tick

	inputs    queue[numberedInput]
	received  uint64 // the number of the newest input
	applied   uint64
	appliedAt components.Tick
	waiting   bool // the client is among Relay.movers
}

// peer is an actor in a client's view.
type peer struct {
	*trackedActor
	state peerState
	due   bool // its record must be sent, or that it is gone
	slot  wire.Slot
	since uint64 // the last packet before it came to its state

	// What was last sent.
	digest uint64
	at     components.Vec
	yaw    components.Angle
	exact  bool
	waited uint32 // packets that had no room for its pose

	seen    bool // at the last check
	seenAt  components.Tick
	checkAt components.Tick
}

type peerState uint8

const (
	peerHidden    peerState = iota // the client has nothing of it
	peerAnnounced                  // it may not know its slot yet, so its moves go as whole records
	peerKnown
	peerLeaving
)

func (b *actorSync) find(id components.ID) (int, bool) {
	return slices.BinarySearchFunc(b.peers, id, func(p peer, id components.ID) int { return cmp.Compare(p.ID, id) })
}

func (b *actorSync) lost(n note) {
	if i, found := b.find(n.id); found {
		p := &b.peers[i]
		p.exact, p.due = false, p.due || n.topic == topicActor && p.state != peerHidden
	}
}

func (b *actorSync) arrived(id components.ID, packet uint64) {
	i, found := b.find(id)
	if !found || packet <= b.peers[i].since {
		return
	}
	switch p := &b.peers[i]; p.state {
	case peerAnnounced:
		p.state = peerKnown
	case peerLeaving:
		p.state, p.due = peerHidden, false
	}
}

// meetNewcomers adds the actors that have come into the view.
func (t *Task) meetNewcomers() {
	client, b := t.client, t.client.actorSync
	known := len(b.peers)
	meet := func(a *trackedActor) {
		if _, found := slices.BinarySearchFunc(b.peers[:known], a.ID, func(p peer, id components.ID) int { return cmp.Compare(p.ID, id) }); !found {
			b.peers = append(b.peers, peer{trackedActor: a})
		}
	}
	if b.others {
		for cell := range client.view.Cells {
			for _, a := range t.actors.byRegion[cell] {
				meet(a)
			}
		}
	} else if own := t.actors.byID[client.actor]; own != nil {
		meet(own)
	}
	if b.newcomers = false; len(b.peers) > known {
		slices.SortFunc(b.peers, func(p, q peer) int { return cmp.Compare(p.ID, q.ID) })
	}
}

// reviewPeers decides which actors the client should hold.
func (t *Task) reviewPeers() {
	client, b := t.client, t.client.actorSync
	if b.newcomers {
		t.meetNewcomers()
	}
	left := false
	for i := range b.peers {
		p := &b.peers[i]
		shown, held := t.shows(p), p.state == peerAnnounced || p.state == peerKnown
		switch {
		case shown && !held && client.hasSlotFor(p):
			p.state, p.due, p.since, p.slot = peerAnnounced, true, client.flights.sent, b.takeSlot()
		case !shown && held:
			p.state, p.due, p.since, b.freeSlots = peerLeaving, true, client.flights.sent, append(b.freeSlots, p.slot)
		}
		left = left || client.hasLeft(p)
	}
	if left {
		b.peers = slices.DeleteFunc(b.peers, func(p peer) bool { return client.hasLeft(&p) })
	}
}

func (client *Client) hasLeft(p *peer) bool {
	return p.state == peerHidden && (p.removed || !client.view.Has(p.cell))
}

// hasSlotFor keeps the last slot from the actors that are reviewed before the client's own.
func (client *Client) hasSlotFor(p *peer) bool {
	free := wire.MaxActors - client.actorSync.slots + len(client.actorSync.freeSlots)
	return free > 1 || free == 1 && p.ID >= client.actor
}

func (b *actorSync) takeSlot() (slot wire.Slot) {
	if last := len(b.freeSlots) - 1; last >= 0 {
		slot, b.freeSlots = b.freeSlots[last], b.freeSlots[:last]
		return slot
	}
	b.slots++
	return wire.Slot(b.slots - 1)
}

// peers writes the actors that have come, gone or changed, and then the poses of those that have moved.
// If they do not all fit, the two take turns, and the records go on from where they stopped.
func (t *Task) peers() bool {
	b := t.client.actorSync
	if b == nil {
		return true
	}
	t.reviewPeers()
	posed := b.posesFirst
	if b.posesFirst, t.moving = false, t.moving[:0]; posed && !t.posesAlone() {
		return false
	}
	first, start := 0, t.writer.Len()
	if b.resumeAt != 0 {
		first, _ = b.find(b.resumeAt)
	}
	for _, peers := range [...][]peer{b.peers[first:], b.peers[:first]} {
		for i := range peers {
			if p := &peers[i]; p.state != peerHidden && !t.peer(p, posed) {
				b.resumeAt, b.posesFirst, t.moving = p.ID, t.writer.Len() > start, t.moving[:0]
				return false
			}
		}
	}
	b.resumeAt = 0
	return len(t.moving) == 0 || t.poses()
}

// posesAlone writes the poses that are due, ahead of any record.
func (t *Task) posesAlone() bool {
	peers := t.client.actorSync.peers
	for i := range peers {
		if p := &peers[i]; p.seen && t.needsPose(p) {
			t.moving = append(t.moving, p)
		}
	}
	done := len(t.moving) == 0 || t.poses()
	t.moving = t.moving[:0]
	return done
}

// needsPose is false of the client's own actor, whose pose is in the record of itself.
func (t *Task) needsPose(p *peer) bool {
	return p.state == peerKnown && p.ID != t.client.actor && (p.moved() || !p.exact && p.movedAt < t.store.Tick)
}

func (p *peer) moved() bool { return p.At != p.at || p.Yaw != p.yaw }

// peer writes an actor's record if that is due, or else adds it to t.moving if its pose is.
func (t *Task) peer(p *peer, posed bool) bool {
	if p.state == peerLeaving {
		return !p.due || t.gone(p.ID, p.removed && p.seen) && t.told(p)
	}
	if !p.seen {
		return true
	}
	d, access, digest := t.describeActor(t.client, p.trackedActor)
	switch {
	case p.due || digest != p.digest:
		if !t.actor(p, &d, access, true) {
			return false
		}
		p.digest, p.exact = digest, p.exact || !posed // a client applies a rounded pose after the record
		return t.told(p)
	case p.state == peerAnnounced && p.ID != t.client.actor && p.moved():
		p.exact = false // for no note will say whether this one arrives
		return t.actor(p, &d, access, false)
	case t.needsPose(p):
		t.moving = append(t.moving, p)
	}
	return true
}

func (t *Task) told(p *peer) bool {
	p.due = false
	t.client.flights.notes.push(note{id: p.ID, topic: topicActor})
	return true
}

func (t *Task) actor(p *peer, d *wire.Actor, access Access, withValues bool) bool {
	mark, first := t.writer.Mark(), t.writer.Len() == t.start
	t.values = t.appendVisible(t.values[:0], p.ID, access)
	d.Slot, d.HasValues = p.slot, len(t.values) > 0
	if t.writer.Actor(d); !t.fits(mark, 0) || withValues && d.HasValues && !t.allValues(p.ID, mark, first, 0) {
		return false
	}
	p.at, p.yaw = p.At, p.Yaw
	return true
}

// peerValues writes the components of an actor that did not fit beside its record.
func (t *Task) peerValues(n note) bool {
	b := t.client.actorSync
	if b == nil {
		return true
	}
	i, found := b.find(n.id)
	if !found || b.peers[i].removed || b.peers[i].state != peerAnnounced && b.peers[i].state != peerKnown {
		return true
	}
	p := &b.peers[i]
	if !p.seen {
		p.due = true
		return true
	}
	_, access, _ := t.describeActor(t.client, p.trackedActor)
	if t.values = t.appendVisible(t.values[:0], n.id, access); !t.someValues(&n) {
		return false
	}
	t.sent(n)
	return true
}

// poses writes those of t.moving, or if they cannot all fit, of the nearest and those that have waited longest.
func (t *Task) poses() bool {
	at, moving := t.client.at(), t.moving
	room := max(0, t.limit-t.writer.Len()-wire.MaxPosesFrame) / wire.UsualPose
	if len(moving) > room {
		// Beside the viewer an actor counts some twenty times as much as at the edge of the default view.
		priority := func(p *peer) uint64 {
			far := max(p.At.X-at.X, at.X-p.At.X, p.At.Z-at.Z, at.Z-p.At.Z)
			return uint64(p.waited+1) << 32 / uint64(16*components.Meter+far)
		}
		slices.SortFunc(moving, func(p, q *peer) int {
			return cmp.Or(cmp.Compare(priority(q), priority(p)), cmp.Compare(p.slot, q.slot))
		})
		for _, p := range moving[room:] {
			p.waited++
		}
		moving, t.full = moving[:room], true
	}
	if len(moving) == 0 {
		return false
	}
	slices.SortFunc(moving, func(p, q *peer) int { return cmp.Compare(p.slot, q.slot) })
	t.writer.OpenPoses(at)
	for i, p := range moving {
		mark, exact := t.writer.Mark(), p.Class == components.ClassVehicle || p.movedAt < t.store.Tick
		if t.writer.Pose(wire.Pose{Slot: p.slot, At: p.At, Yaw: p.Yaw, Exact: exact}); !t.fits(mark, wire.CloseBytes) {
			for _, p := range moving[i:] {
				p.waited++
			}
			break
		}
		// One that is still moving needs no note, since another pose will follow.
		if p.at, p.yaw, p.waited, p.exact = p.At, p.Yaw, 0, p.movedAt < t.store.Tick; p.exact {
			t.client.flights.notes.push(note{id: p.ID, topic: topicPose})
		}
	}
	t.writer.Close()
	return !t.full
}

// heartbeatMilliseconds is the longest that such a client goes without the server's tick.
const heartbeatMilliseconds = 500

// self writes the state of the client's own actor if that has changed, and the heartbeat if it is due.
func (t *Task) self() bool {
	client, b, now := t.client, t.client.actorSync, t.store.Tick
	if b == nil {
		return true
	}
	if now >= b.heartbeatAt {
		mark := t.writer.Mark()
		if t.writer.Heartbeat(components.Ticks(client.traffic.roundTripTicks())); !t.fits(mark, 0) {
			return false
		}
		if b.heartbeatAt = now + t.milliseconds(heartbeatMilliseconds); client.traffic.timed == 0 {
			client.traffic.timed, client.traffic.timedAt = client.flights.sent+1, now
		}
	}
	if client.viewer == nil {
		return true
	}
	self := wire.Self{Actor: client.actor, Input: b.applied, At: client.viewer.At, Yaw: client.viewer.Yaw, Stride: client.user.strideOf(client.viewer)}
	if self == b.self {
		return true
	}
	mark, full := t.writer.Mark(), self
	full.Age, full.Queued = components.Ticks(min(now-b.appliedAt, components.Tick(store.MaxTicks))), b.inputs.len()
	if t.writer.Self(&full); !t.fits(mark, 0) {
		return false
	}
	b.self, b.selfIn, t.needsSetup = self, client.flights.sent+1, true
	return true
}
