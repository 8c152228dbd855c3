package relay

import (
	"math/bits"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/internal/wire"
)

// describe fills in an object as it travels, with its owners and without its components.
func (r *Relay) describe(d *wire.Object, o store.Object) {
	*d = wire.Object{}
	if o.Read(&d.ObjectRecord); d.Kind.IsDoor() {
		d.SetMotion(r.motionOf(d.Door, d.Animation, d.Collider))
	}
	long := d.Kind == components.KindWall && max(d.Placement.Size.X, d.Placement.Size.Z) > r.store.Rules.RegionSize
	if d.Mount.Vehicle != 0 || d.Door.Link != 0 || long {
		if home := r.home(o); d.Mount.Vehicle != 0 || home != r.cellAt(d.Placement.At).Area() {
			d.Home = home
		}
	}
}

func (r *Relay) motion(o store.Object) wire.Motion {
	return r.motionOf(*o.Door(), *o.Animation(), *o.Collider())
}

// motionOf counts from the last tick completed. A door that the host has changed
// since then has a tick more than its swing to go.
func (r *Relay) motionOf(door components.Door, animation components.Animation, collider components.Collider) wire.Motion {
	remaining := components.Ticks(max(0, animation.EndsAt-r.store.Tick))
	return wire.Motion{Remaining: remaining, Open: door.Open, Bolted: door.Bolted, Held: remaining == 0 && !collider.Leaves}
}

func (r *Relay) writeMotion(w *wire.Writer, group []store.Object) {
	for _, o := range group {
		w.Door(o.ID(), r.motion(o), o.Animation().Swing)
	}
}

// lookUps writes what a client's own queue names.
func (t *Task) lookUps() bool {
	for pending := &t.client.pending; pending.len() > 0; {
		n := pending.all()[0]
		if pending.drop(1); !t.migrantWritten(n) && !t.lookUp(n) {
			pending.pushFront(n)
			return false
		}
	}
	return true
}

// lookUp writes what is true now of the thing that a note names.
func (t *Task) lookUp(n note) bool {
	switch n.topic {
	case topicSecret:
		return t.secret(n)
	case topicCredentials:
		return t.credentials(n)
	}
	client := t.client
	o, exists := t.store.Object(n.id)
	secret := exists && t.isSecret(o)
	switch {
	case exists && !client.protocol.HasKind(o.Kind()):
		return true
	case exists && !secret && t.home(o).Meets(client.view),
		secret && n.topic == topicValues && client.holdsSecret(n.id) && t.seesNow(o): // they did not fit beside its record
		if !t.about(o, &n) {
			return false
		}
	case secret && client.holdsSecret(n.id):
		client.secretChanged(n.id)
		return true
	case secret && n.topic == topicWhole && t.seesNow(o): // it has become one since the client's last look
		t.show(client, o)
		client.secretChanged(n.id)
		return true
	case n.topic == topicWhole:
		if !t.gone(n.id, !exists) {
			return false
		}
	case n.topic == topicValues && !exists:
		return t.peerValues(n)
	default:
		return true // its going is told by another note, or by the view
	}
	t.sent(n)
	return true
}

// sent notes that the packet speaks of something.
func (t *Task) sent(n note) {
	client := t.client
	if client.flights.notes.push(n); len(client.migrants) > 0 && n.topic >= topicWhole {
		if i, found := client.findMigrant(n.id); found {
			client.migrants[i].writtenIn = client.flights.sent + 1
		}
	}
}

func (t *Task) about(o store.Object, n *note) bool {
	switch n.topic {
	case topicMotion:
		if t.hasLink(o.Group()) {
			return true
		}
		mark := t.writer.Mark()
		t.writeMotion(&t.writer, o.Group())
		return t.fits(mark, 0)
	case topicValues:
		t.values = t.appendVisible(t.values[:0], n.id, t.accessTo(t.client, o))
		return t.someValues(n)
	default:
		return t.whole(o, 0)
	}
}

func (t *Task) gone(id components.ID, destroyed bool) bool {
	mark := t.writer.Mark()
	if destroyed && t.client.extended() {
		t.writer.Destroyed(id)
	} else {
		t.writer.Gone(id)
	}
	delete(t.client.access, id)
	return t.fits(mark, 0)
}

// hasLink reports whether the packet has the whole of a link already.
func (t *Task) hasLink(group []store.Object) bool {
	return len(group) > 1 && slices.Contains(t.links, group[0].ID())
}

// whole writes an object and the doors linked with it, with their components.
// Those that no packet could hold as well are left for the next ones.
func (t *Task) whole(o store.Object, spare int) bool {
	client, group := t.client, o.Group()
	if t.hasLink(group) {
		return true
	}
	mark, first := t.writer.Mark(), t.writer.Len() == t.start
	var valued uint32 // a bit for each member
	for i, member := range group {
		if t.describeFor(client, member); t.object.HasValues {
			valued |= 1 << i
		}
		t.writer.Object(&t.object)
	}
	if !t.fits(mark, spare) {
		return false
	}
	for ; valued != 0; valued &= valued - 1 {
		member := group[bits.TrailingZeros32(valued)]
		t.values = t.appendVisible(t.values[:0], member.ID(), t.accessTo(client, member))
		if !t.allValues(member.ID(), mark, first, spare) {
			return false
		}
	}
	if len(group) > 1 {
		t.links = append(t.links, group[0].ID())
	}
	return true
}

// describeFor fills t.object with what one client may know of an object.
func (t *Task) describeFor(client *Client, o store.Object) {
	d := &t.object
	t.describe(d, o)
	if !t.settings.hideOwners && !client.extended() {
		return
	}
	access := t.accessTo(client, o)
	client.setAccess(d.ID, access)
	if t.settings.hideOwners && access&AccessOwners == 0 {
		d.Lock.Owner, d.Lock.Group = 0, 0
	}
	if client.extended() && t.store.HasValues(d.ID) {
		t.values = t.appendVisible(t.values[:0], d.ID, access)
		d.HasValues, d.Guest = len(t.values) > 0, access&accessGuest != 0
	}
}

// allValues writes t.values after the record of what has them, which began at a
// mark. If they do not fit, it takes that record back too, unless it was the
// packet's first: then no later packet would do better, and the rest is scheduled.
func (t *Task) allValues(id components.ID, mark wire.Mark, first bool, spare int) bool {
	rest, done := t.writeValues(id, wire.AllComponents(), spare)
	switch {
	case done:
	case first:
		t.client.schedule(note{id, rest, topicValues})
	default:
		t.writer.Rewind(mark)
		return false
	}
	return true
}

// someValues writes the span of t.values that a note names. If only the start
// fits, it schedules the rest and narrows the note, so that a loss repeats no more than that.
func (t *Task) someValues(n *note) bool {
	rest, done := t.writeValues(n.id, n.span, 0)
	if done || rest == n.span {
		return done
	}
	t.client.schedule(note{n.id, rest, topicValues})
	n.span.Last = rest.First - 1
	return true
}

// writeValues writes as much of a span of t.values as fits, and returns what is left of the span.
func (t *Task) writeValues(id components.ID, span wire.Span, spare int) (rest wire.Span, done bool) {
	values := t.values
	for len(values) > 0 && values[0].Component < span.First {
		values = values[1:]
	}
	room, written, count := t.limit-spare-t.writer.Len()-wire.MaxValuesFrame, span, 0
	for ; count < len(values) && values[count].Component <= span.Last; count++ {
		if room -= wire.MaxValueFrame + len(values[count].Bytes); room < 0 {
			written.Last = values[count].Component - 1
			break
		}
	}
	if t.full = t.full || room < 0; room < 0 && count == 0 {
		return span, false
	}
	t.needsSetup = true
	t.writer.OpenValues(id, written)
	for _, v := range values[:count] {
		t.writer.Value(v.Component, v.Bytes)
	}
	t.writer.Close()
	return wire.Span{First: written.Last + 1, Last: span.Last}, written == span
}
