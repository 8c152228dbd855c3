package store

import (
	"slices"
	"unsafe"

	"github.com/mlange-42/arche/ecs"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
)

// Actor is a handle, good until the actor is deleted.
type Actor struct {
	store  *Store
	entity ecs.Entity
}

// Actor finds an actor by its id.
func (s *Store) Actor(id components.ID) (Actor, bool) {
	slot := s.recentSlot(id)
	if slot.id != id || id == 0 {
		entity, ok := s.actors.get(id)
		if !ok {
			return Actor{}, false
		}
		*slot = recentActor{id, entity}
	}
	return Actor{s, slot.entity}, true
}

// recentActor is a slot of a direct-mapped cache in front of the map of actors,
// which each move would otherwise probe twice.
type recentActor struct {
	id     components.ID
	entity ecs.Entity
}

func (s *Store) recentSlot(id components.ID) *recentActor {
	return &s.recent[uint(id)&uint(len(s.recent)-1)]
}

// InsertActor makes an actor from a valid record whose id is not in use. It copies the record's lists.
func (s *Store) InsertActor(r *ActorRecord) Actor {
	c := &s.columns
	a := Actor{s, s.world.NewEntity(c.body, c.access, c.rateLimit, c.patch, c.neighbours, c.share)}
	*a.Body(), *a.RateLimit() = r.Body, r.RateLimit
	a.Access().Holding = r.Holding
	a.SetCredentials(r.Credentials)
	s.actors.put(r.ID, a.entity)
	if r.Class == components.ClassNPC {
		s.npcs++
	}
	if s.actors.count > len(s.recent) {
		s.recent = make([]recentActor, 2*len(s.recent))
		s.reserveScratch()
	}
	a.patch().bounds = a.patch().around(a.Shape().AABB(), components.Vec{})
	s.actorGrid.Insert(r.ID, &a.patch().bounds)
	if s.side == Server {
		s.hashIn(a.share(), a.hash())
	}
	a.SetPose(r.At, r.Yaw)
	s.putValues(r.ID, r.With)
	if s.Observer != nil {
		s.Observer.ActorAdded(a)
	}
	return a
}

// DeleteActor removes an actor.
func (s *Store) DeleteActor(a Actor) {
	if s.Observer != nil {
		s.Observer.ActorRemoving(a)
	}
	s.dropValues(a.ID())
	s.sum -= a.patch().poseShare
	a.SetCredentials(components.Credentials{})
	s.actorGrid.Remove(a.ID(), a.patch().bounds)
	s.actors.remove(a.ID())
	if a.Body().Class == components.ClassNPC {
		s.npcs--
	}
	*s.recentSlot(a.ID()) = recentActor{}
	s.destroy(a.entity, *a.share())
}

// HasNPCs reports whether any actor is an NPC.
func (s *Store) HasNPCs() bool { return s.npcs > 0 }

func (a Actor) get(column ecs.ID) unsafe.Pointer { return a.store.world.GetUnchecked(a.entity, column) }

// Body is the actor's shape and place. Only [Actor.SetPose] changes its pose.
func (a Actor) Body() *components.Body { return (*components.Body)(a.get(a.store.columns.body)) }

// Access is what the actor shows to locks and holds open.
func (a Actor) Access() *components.Access {
	return (*components.Access)(a.get(a.store.columns.access))
}

// RateLimit paces the actor's requests.
func (a Actor) RateLimit() *components.RateLimit {
	return (*components.RateLimit)(a.get(a.store.columns.rateLimit))
}

// ID returns the actor's id.
func (a Actor) ID() components.ID { return a.Body().ID }

// Shape returns the actor's geometry.
func (a Actor) Shape() geom.Body { return ShapeOf(a.Body()) }

// ShapeOf returns a body's geometry.
func ShapeOf(b *components.Body) geom.Body {
	return geom.Body{At: b.At, Yaw: b.Yaw, Size: b.Size, Radius: b.Radius}
}

// SetPose puts the actor somewhere. It needs no Touch, and leaves riders behind.
func (a Actor) SetPose(at components.Vec, yaw components.Angle) {
	body, p := a.Body(), a.patch()
	from := body.At
	body.At, body.Yaw = at, yaw
	a.follow(body, p, from)
	a.store.rehashPose(body, p)
}

// Credentials returns what the actor shows to locks and triggers. The store owns the lists.
func (a Actor) Credentials() components.Credentials {
	access, names := a.Access(), &a.store.names
	return components.Credentials{
		Player: access.Player, Group: access.Group, Admin: access.Admin,
		Keys: names.get(access.Keys), Tags: names.get(access.Tags),
	}
}

// SetCredentials replaces the credentials with a copy of these.
func (a Actor) SetCredentials(who components.Credentials) {
	access, names := a.Access(), &a.store.names
	access.Player, access.Group, access.Admin = who.Player, who.Group, who.Admin
	names.set(&access.Keys, slices.Clone(who.Keys), len(who.Keys) == 0)
	names.set(&access.Tags, slices.Clone(who.Tags), len(who.Tags) == 0)
}

// Record returns the actor's whole state. The store owns its lists.
func (a Actor) Record() ActorRecord {
	return ActorRecord{
		ActorState: components.ActorState{Body: *a.Body(), Credentials: a.Credentials(), Holding: a.Access().Holding},
		RateLimit:  *a.RateLimit(),
	}
}
