package relay

import (
	"encoding/binary"

	"github.com/cespare/xxhash/v2"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/internal/wire"
)

// actorTable follows every actor from region to region, while any client is told of actors.
type actorTable struct {
	clients  int
	byID     map[components.ID]*trackedActor
	byRegion map[wire.Cell][]*trackedActor
	spare    [][]*trackedActor
	digested []byte
	values   []Value
}

// trackedActor is what all clients may need of an actor.
type trackedActor struct {
	components.Body
	movedAt components.Tick
	removed bool

	player components.PlayerID
	group  components.GroupID
	// Digests of all but its pose, by which a client's copy is known to be out of date.
	public, private uint64

	cell  wire.Cell
	place int // in its region's list
}

// TracksActors reports whether [Relay.ActorMoved] has any work to do.
func (r *Relay) TracksActors() bool { return r.actors.clients > 0 }

// ActorMoved must follow a change to an actor's pose.
func (r *Relay) ActorMoved(id components.ID) {
	if a, ok := r.store.Actor(id); ok {
		r.actors.move(r, r.actors.track(a.ID()), a.Body())
	}
}

func (t *actorTable) track(id components.ID) *trackedActor {
	tracked := t.byID[id]
	if tracked == nil {
		tracked = &trackedActor{place: -1}
		t.byID[id] = tracked
	}
	return tracked
}

func (t *actorTable) move(r *Relay, a *trackedActor, body *components.Body) {
	if a.At != body.At || a.Yaw != body.Yaw {
		a.movedAt = r.store.Tick
	}
	a.Body = *body
	from, to, listed := a.cell, r.cellAt(a.At), a.place >= 0
	if listed && from == to {
		return
	}
	t.unlist(a)
	list, found := t.byRegion[to]
	if last := len(t.spare) - 1; !found && last >= 0 {
		list, t.spare = t.spare[last], t.spare[:last]
	}
	a.cell, a.place, t.byRegion[to] = to, len(list), append(list, a)
	if g := r.regions[to]; g != nil {
		for _, w := range g.watchers {
			if w.client.actorSync != nil && (!listed || !w.client.view.Has(from)) {
				w.client.actorSync.newcomers = true
			}
		}
	}
}

func (t *actorTable) unlist(a *trackedActor) {
	if a.place < 0 {
		return
	}
	list := t.byRegion[a.cell]
	if moved := swapOut(&list, a.place); moved != nil {
		(*moved).place = a.place
	}
	if t.byRegion[a.cell], a.place = list, -1; len(list) == 0 {
		delete(t.byRegion, a.cell)
		t.spare = append(t.spare, list)
	}
}

func (t *actorTable) remove(id components.ID) {
	if a := t.byID[id]; a != nil {
		t.unlist(a)
		a.removed = true
		delete(t.byID, id)
	}
}

func (t *actorTable) refresh(r *Relay, actor store.Actor) {
	if t.clients == 0 {
		return
	}
	a, access := t.track(actor.ID()), actor.Access()
	t.move(r, a, actor.Body())
	a.player, a.group = access.Player, access.Group
	digest := func(access Access) uint64 {
		t.values, t.digested = r.appendVisible(t.values[:0], a.ID, access), t.digested[:0]
		for _, v := range t.values {
			t.digested = append(binary.AppendUvarint(t.digested, uint64(v.Component)<<16|uint64(len(v.Bytes))), v.Bytes...)
		}
		return xxhash.Sum64(t.digested)
	}
	a.public, a.private = digest(0), digest(^Access(0))
}

func (t *actorTable) refreshAll(r *Relay) {
	if t.clients == 0 {
		return
	}
	for _, id := range r.store.AppendActorIDs(nil) {
		a, _ := r.store.Actor(id)
		t.refresh(r, a)
	}
}

// startActorSync has a client told of its own actor, and takes its inputs.
func (r *Relay) startActorSync(client *Client, others bool) {
	client.actorSync, client.awake = &actorSync{others: others, newcomers: true}, true
	t := &r.actors
	if t.clients++; t.byID == nil {
		t.byID, t.byRegion = map[components.ID]*trackedActor{}, map[wire.Cell][]*trackedActor{}
		t.refreshAll(r)
	}
}

func (r *Relay) stopActorSync(client *Client) {
	client.actorSync.inputs.clear()
	if r.actors.clients--; r.actors.clients == 0 {
		r.actors = actorTable{}
	}
}

// owns reports whether a client's actor has the player or the group of another.
func (client *Client) owns(a *trackedActor) bool {
	return a.player != 0 && client.who.Player == a.player || a.group != 0 && client.who.Group == a.group
}

// describeActor returns what one client may know of an actor, its access to the
// components, and a digest that changes when any of that does, but for the pose.
func (r *Relay) describeActor(client *Client, a *trackedActor) (d wire.Actor, access Access, digest uint64) {
	d, digest = wire.Actor{Body: a.Body, Player: a.player}, a.public
	if a.ID == client.actor { // an actor has no lock, so what is for passers or managers is for its own clients
		access, digest = ^Access(0), a.private
	} else if a.Class != components.ClassPlayer && !client.who.Admin && !client.owns(a) {
		d.Foreign = a.Class == components.ClassVehicle && (a.player != 0 || a.group != 0)
		if r.settings.hideOwners {
			d.Player = 0
		}
	}
	digest ^= store.Mix(uint64(d.Player))
	if d.Dead {
		digest ^= 1
	}
	if d.Foreign {
		digest ^= 2
	}
	return d, access, digest
}
