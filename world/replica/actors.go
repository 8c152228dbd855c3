package replica

import (
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/internal/wire"
	"github.com/latchkey/latchkey/world"
)

type pose struct {
	at  world.Vec
	yaw world.Angle
}

func poseOf(a store.Actor) pose { return pose{a.Body().At, a.Body().Yaw} }

// actors is what a replica knows of actors besides their bodies, which are in the store.
type actors struct {
	byID   map[world.ID]*heldActor
	bySlot map[wire.Slot]world.ID

	movedAt world.Tick // the last packet in which someone was on the move; zero if they have all stopped since
}

type heldActor struct {
	slot   wire.Slot
	player world.PlayerID
	track  track
}

// Self returns the id of the client's own actor. It is 0 unless the host has
// asked for actors on this connection or set this one's speed limit, and a packet has said so.
func (r *Replica) Self() world.ID {
	if _, ok := r.actors.byID[r.mover.self.Actor]; !ok {
		return 0
	}
	return r.mover.self.Actor
}

// Actor returns an actor's body and player, and whether the replica holds it.
// Another's place is the newest that has come, rounded while it moves; the client's own is predicted.
func (r *Replica) Actor(id world.ID) (world.ActorState, bool) {
	a, ok := r.store.Actor(id)
	if !ok {
		return world.ActorState{}, false
	}
	return world.ActorState{Body: *a.Body(), Credentials: world.Credentials{Player: r.actors.byID[id].player}}, true
}

// AppendActors appends the id of every actor that the replica holds to dst, in order.
func (r *Replica) AppendActors(dst []world.ID) []world.ID { return r.store.AppendActorIDs(dst) }

// Pose returns where to draw an actor, in a frame a fraction (0 to 1) of the way
// to the next Step. Others are interpolated, at [Replica.PoseTick]. The client's
// own, once it has moved, goes from where this tick's Move began to where it ended.
func (r *Replica) Pose(actor world.ID, fraction float64) (at world.Vec, yaw world.Angle, ok bool) {
	a, ok := r.store.Actor(actor)
	if !ok {
		return world.Vec{}, 0, false
	}
	p := poseOf(a)
	switch m := &r.mover; {
	case actor != m.self.Actor || m.last() == 0:
		p = r.actors.byID[actor].track.at(fine(r.steps) + r.clock.drawn.at(fraction))
	case m.nextAt > r.steps:
		p = m.from.toward(p, unit(fraction))
	}
	return p.at, p.yaw, true
}

// putActor takes an actor's record. Whatever else has its id, or has another shape, cannot be the same thing.
func (r *Replica) putActor(d *wire.Actor) {
	a, known := r.store.Actor(d.ID)
	if !known || a.Body().Class != d.Class || a.Body().Size != d.Size || a.Body().Radius != d.Radius {
		r.drop(d.ID, true)
		a = r.store.InsertActor(&store.ActorRecord{ActorState: world.ActorState{Body: d.Body}})
		r.actors.byID[d.ID], r.arrived = &heldActor{}, append(r.arrived, d.ID)
		r.emit(world.Event{Kind: world.EventActorAppeared, Target: d.ID, Immediate: true})
	}
	m, told := r.actors.byID[d.ID], pose{d.At, d.Yaw}
	r.actors.release(d.ID, m.slot)
	m.slot, m.player, r.actors.bySlot[d.Slot] = d.Slot, d.Player, d.ID
	if a.Body().Dead, a.Access().Player = d.Dead, 0; d.Foreign {
		a.Access().Player = stranger
	}
	if d.ID != r.mover.self.Actor { // reconcile places that one
		r.place(a, told)
	}
	r.track(m, told)
	r.clearValuesUnless(d.HasValues, d.ID)
}

// stranger stands for the owner of a vehicle that is someone else's, whom a client is not told.
const stranger = ^world.PlayerID(0)

func (c *actors) release(id world.ID, slot wire.Slot) {
	if c.bySlot[slot] == id {
		delete(c.bySlot, slot)
	}
}

// applyPoses moves the actors that a packet has poses for. One whose record was lost will come again.
func (r *Replica) applyPoses(poses []wire.Pose) {
	if len(poses) == 0 {
		return
	}
	if r.actors.movedAt != 0 {
		r.clock.needed(r.actors.movedAt, r.steps, r.second())
	}
	r.actors.movedAt = 0
	for _, p := range poses {
		a, ok := r.store.Actor(r.actors.bySlot[p.Slot])
		if !ok || a.ID() == r.mover.self.Actor {
			continue
		}
		told := pose{p.At, p.Yaw}
		if !p.Exact || a.Body().Class == world.Vehicle && told != poseOf(a) {
			r.actors.movedAt = r.newest
		}
		r.place(a, told)
		r.track(r.actors.byID[a.ID()], told)
	}
}

func (r *Replica) track(m *heldActor, p pose) {
	m.track.add(sample{r.clock.since(r.newest), p}, fine(r.steps)+r.clock.drawn.at(1), r.second())
}

// place puts an actor somewhere, and carries along what is mounted on it.
func (r *Replica) place(a store.Actor, p pose) {
	if a.SetPose(p.at, p.yaw); a.Body().Class == world.Vehicle {
		r.carry(a.ID(), p)
	}
}

func (r *Replica) dropActor(a store.Actor, destroyed bool) {
	id := a.ID()
	r.emit(world.Event{Kind: world.EventActorVanished, Target: id, Destroyed: destroyed})
	if a.Body().Class == world.Vehicle {
		r.park(id)
	}
	if m := &r.mover; id == m.self.Actor { // no word on its inputs will come
		m.first, m.inputs, m.madeAt = m.last(), m.inputs[:0], m.madeAt[:0]
	}
	r.actors.release(id, r.actors.byID[id].slot)
	delete(r.actors.byID, id)
	r.store.DeleteActor(a)
}
