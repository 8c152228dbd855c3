package replica

import (
	"fmt"

	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/internal/wire"
	"github.com/latchkey/latchkey/world"
)

// Receive applies a packet from the server at once; the next Step returns its
// events. It does not keep the packet.
//
// One that is malformed, cut short, or of another version or epoch returns an
// error and changes nothing. One that is repeated or late is no error: it is
// ignored, and the server makes up for it.
func (r *Replica) Receive(packet []byte) error {
	u := &r.update
	if err := u.Decode(packet, r.config.Epoch); err != nil {
		return err
	}
	if u.Protocol != wire.Protocol1 {
		return fmt.Errorf("%w: got %d", wire.ErrVersion, u.Protocol)
	}
	if r.ack.Newest == 0 {
		if err := r.welcome(u); err != nil {
			return err
		}
	}
	r.ackDue = !r.config.Reliable
	if u.Number <= r.ack.Newest {
		return nil
	}
	if u.HasWelcome {
		r.roundTrip.welcomed(r.steps, r.ack.Newest == 0)
	}
	r.ack.Apply(u.Number)

	for i := range u.Objects {
		r.put(&u.Objects[i])
	}
	for _, door := range u.Doors {
		r.move(door)
	}
	for _, id := range r.holdings.leavers(u, r.store) {
		r.drop(id)
	}
	for _, outcome := range u.Outcomes {
		r.hear(outcome)
	}
	return nil
}

func (r *Replica) welcome(u *wire.Update) error {
	switch {
	case !u.HasWelcome:
		return fmt.Errorf("packet %d needs the connection's earlier ones, which this replica has not had", u.Number)
	case u.Welcome.Reliable != r.config.Reliable:
		return fmt.Errorf("the server has Reliable %t for this connection, and the replica has %t", u.Welcome.Reliable, r.config.Reliable)
	}
	r.store.Rules, r.store.Tick = u.Welcome.Rules, max(0, u.Welcome.Tick-1)
	return nil
}

// put stores an object in place of whatever has its id.
func (r *Replica) put(d *wire.Object) {
	before, known := r.query.Object(d.ID)
	if known {
		r.holdings.name(before.Link)
		r.forget(d.ID)
	}
	if d.Mount.Vehicle != 0 {
		vehicle := r.poseOf(d.Mount.Vehicle)
		d.Placement.At, d.Placement.Yaw = store.Mounted(d.Mount, vehicle.at, vehicle.yaw)
	}
	o := r.store.Insert(&d.ObjectRecord)
	r.holdings.add(d.ID, holding{regions: d.Regions(r.store.Rules.RegionSize), described: r.ack.Newest, named: r.ack.Newest})
	if d.Kind.IsDoor() {
		r.setMotion(o, d.Motion())
	}
	if log := r.traces[d.ID]; log != nil {
		_ = r.store.SetTrace(d.ID, log) // fails only for an id that it lacks
	}
	if known {
		r.reportChanges(&before, d)
	} else {
		r.reportAppearance(d)
	}
}

// move gives a door its new motion. If the door is not here, its record was lost and will come again.
func (r *Replica) move(d wire.Door) {
	o, ok := r.store.Object(d.ID)
	if !ok || o.Door() == nil {
		return
	}
	before, motion := *o.Door(), d.Motion(o.Animation().Swing)
	r.holdings.name(before.Link)
	r.setMotion(o, motion)
	r.reportMotion(d.ID, before.Open, before.Bolted, motion)
}

func (r *Replica) setMotion(o store.Object, m wire.Motion) {
	id, door, endsAt := o.ID(), o.Door(), r.store.Now().After(m.Remaining)
	door.Open, door.Bolted = m.Open, m.Bolted
	o.Collider().Leaves = m.Remaining == 0 && !m.Held
	if o.Animation().EndsAt = 0; m.Remaining > 0 {
		o.Animation().EndsAt = endsAt
		r.swings.Set(endsAt, id)
	}
	h := r.holdings.byID[id]
	h.held, h.named = m.Held, r.ack.Newest
	r.holdings.byID[id] = h
}

// drop takes away an object that has gone, if it is here.
func (r *Replica) drop(id world.ID) {
	if r.store.Has(id) {
		r.emit(world.Event{Kind: world.EventVanished, Target: id})
		r.forget(id)
	}
}

func (r *Replica) forget(id world.ID) {
	o, _ := r.store.Object(id)
	r.store.Delete(o)
	r.holdings.remove(id)
}
