package replica

import (
	"fmt"

	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/internal/wire"
	"github.com/latchkey/latchkey/world"
)

// Receive applies a packet from the server at once; the next Step returns its
// events. It does not keep the packet. The first one sets the connection's protocol.
//
// One that is malformed, cut short, or of another version or epoch returns an
// error and changes nothing. So does one that gives a field of a bound component
// or request another type. One that is repeated or late is no error: it is
// ignored, and the server makes up for it.
func (r *Replica) Receive(packet []byte) error {
	u := &r.update
	if err := u.Decode(packet, r.config.Epoch); err != nil {
		return err
	}
	if err := r.checkConnection(u); err != nil {
		return err
	}
	if u.Number > r.ack.Newest {
		usable, err := r.takeSetup(u)
		if err != nil {
			return err
		}
		if usable {
			r.apply(u)
		}
	}
	r.ackDue = r.ackDue || r.ack.Newest > 0 && (!r.config.Reliable || u.HasHeartbeat)
	return nil
}

func (r *Replica) checkConnection(u *wire.Update) error {
	switch first := r.ack.Newest == 0; {
	case !first && u.Protocol != r.protocol:
		return fmt.Errorf("%w: got %d, want %d", wire.ErrVersion, u.Protocol, r.protocol)
	case first && !u.HasWelcome:
		return fmt.Errorf("packet %d needs the connection's earlier ones, which this replica has not had", u.Number)
	case first && u.Welcome.Reliable != r.config.Reliable:
		return fmt.Errorf("the server has Reliable %t for this connection, and the replica has %t", u.Welcome.Reliable, r.config.Reliable)
	}
	return nil
}

func (r *Replica) apply(u *wire.Update) {
	r.keepTime(u)
	r.ack.Apply(u.Number)
	predicting := len(r.mover.inputs) > 0
	if u.HasSelf {
		r.confirm(u.Self)
	}
	for i := range u.Credentials {
		r.takeCredentials(&u.Credentials[i])
	}

	for i := range u.Actors {
		r.putActor(&u.Actors[i])
	}
	r.applyPoses(u.Poses)
	for i := range u.Objects {
		r.put(&u.Objects[i])
	}
	for _, door := range u.Doors {
		r.move(door)
	}
	r.setValues(u.Values)
	for _, gone := range r.holdings.departures(u, r.store) {
		r.drop(gone.id, gone.destroyed() && r.protocol >= wire.Protocol2)
	}
	r.followLinks(u.Objects)
	for _, outcome := range u.Outcomes {
		r.takeOutcome(outcome)
	}

	if self, ok := r.actors.byID[u.Self.Actor]; ok {
		r.track(self, pose{u.Self.At, u.Self.Yaw})
	}
	r.reconcile(predicting)
	r.arrived = r.arrived[:0]
}

// keepTime takes the welcome, and all that a packet says of the server's clock and the round trip.
func (r *Replica) keepTime(u *wire.Update) {
	if r.ack.Newest == 0 {
		r.protocol, r.store.Tick = u.Protocol, max(0, u.Welcome.Tick-1)
		r.clock.origin = r.store.Tick - world.Tick(r.steps)
		r.roundTrip.start(r.steps, u)
	}
	if u.HasSetup {
		r.roundTrip.setUp(r.steps, u.Setup.Version)
	}
	if u.HasWelcome {
		r.welcome(&u.Welcome.Rules)
	}
	if u.HasHeartbeat {
		r.roundTrip.reported = u.RoundTrip
	}
	if r.protocol >= wire.Protocol2 {
		r.newest = u.Tick
		r.clock.observe(u.Tick, r.steps, r.second())
	}
}

// put stores an object in place of whatever has its id.
func (r *Replica) put(d *wire.Object) {
	if _, isActor := r.store.Actor(d.ID); isActor {
		r.drop(d.ID, true)
	}
	held := holding{regions: d.Regions(r.store.Rules.RegionSize), described: r.ack.Newest, named: r.ack.Newest, guest: d.Guest}
	held.door.open = d.Door.Open
	motion, shown := d.Motion(), swing{open: d.Door.Open}
	before, known := r.query.Object(d.ID)
	if known {
		if old, _ := r.store.Object(d.ID); old.Door() != nil {
			held.door, shown = r.holdings.byID[d.ID].door, swingOf(old)
		}
		d.With = r.keepValues(d.ID)
		r.clearValuesUnless(d.HasValues, d.ID)
		r.holdings.name(before.Link)
		r.forget(d.ID)
	}
	if d.Mount.Vehicle != 0 {
		vehicle := r.vehiclePose(d.Mount.Vehicle)
		d.Placement.At, d.Placement.Yaw = store.Mounted(d.Mount, vehicle.at, vehicle.yaw)
	}
	o := r.store.Insert(&d.ObjectRecord)
	r.holdings.add(d.ID, held)
	if d.Kind.IsDoor() {
		shown.applyTo(o)
		r.setMotion(o, motion)
	}
	if log := r.traces[d.ID]; log != nil {
		_ = r.store.SetTrace(d.ID, log) // fails only for an id that it lacks
	}
	if known {
		r.reportChanges(&before)
	} else {
		r.reportAppearance(d.ID)
		r.arrived = append(r.arrived, d.ID)
	}
}

// drop takes away an object or an actor that has gone, if it is here.
func (r *Replica) drop(id world.ID, destroyed bool) {
	if a, ok := r.store.Actor(id); ok {
		r.dropActor(a, destroyed)
	} else if r.store.Has(id) {
		r.emit(world.Event{Kind: world.EventVanished, Target: id, Destroyed: destroyed})
		r.forget(id)
	}
}

func (r *Replica) forget(id world.ID) {
	o, _ := r.store.Object(id)
	r.store.Delete(o)
	r.holdings.remove(id)
}
