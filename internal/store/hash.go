package store

import (
	"github.com/cespare/xxhash/v2"
	"github.com/mlange-42/arche/ecs"

	"github.com/latchkey/latchkey/components"
)

// The store's hash is the sum of one hash for each object and two for each
// actor: its pose, and the rest, and one for each registered value. A sum has no order, and a change costs one
// subtraction and one addition however large the world is.

// ledger holds an entity's share of the sum, which is zero while it is touched.
type ledger struct{ share uint64 }

func (s *Store) ledger(entity ecs.Entity) *ledger {
	return (*ledger)(s.world.GetUnchecked(entity, s.columns.ledger))
}

// Touch must come before a change to the object that clients can see.
func (o Object) Touch() {
	o.TouchHidden()
	if o.store.Observer != nil {
		o.store.Observer.Changing(o)
	}
}

// TouchHidden must come before a change to the object that clients cannot see.
func (o Object) TouchHidden() {
	o.watch()
	o.store.touch(o.entity)
}

func (o Object) watch() {
	if o.store.Watcher != nil {
		o.store.Watcher.Changing(o)
	}
}

// Touch must come before a change to the actor.
func (a Actor) Touch() {
	a.store.touch(a.entity)
	if a.store.Observer != nil {
		a.store.Observer.ActorChanging(a)
	}
}

func (s *Store) touch(entity ecs.Entity) {
	s.forgetMemo(entity)
	if s.ledger(entity).share != 0 {
		s.hashOut(entity)
		s.unhashed = append(s.unhashed, entity)
	}
}

func (s *Store) hashIn(entity ecs.Entity) {
	if s.side == Server {
		share := s.hashOf(entity)
		s.ledger(entity).share = share
		s.sum += share
	}
}

func (s *Store) hashOut(entity ecs.Entity) {
	ledger := s.ledger(entity)
	s.sum -= ledger.share
	ledger.share = 0
}

// destroy takes an entity out of the hash and out of arche.
func (s *Store) destroy(entity ecs.Entity) {
	s.hashOut(entity)
	s.world.RemoveEntity(entity)
	s.deleted = true
}

// Hash returns the hash of all objects and actors. It costs what was touched since the last call.
func (s *Store) Hash() uint64 {
	for _, entity := range s.unhashed {
		if !s.deleted || s.world.Alive(entity) {
			s.hashIn(entity)
		}
	}
	s.unhashed, s.deleted = s.unhashed[:0], false
	return s.sum + s.values.sum
}

// FullHash works the hash out from nothing. It differs from Hash only if a change went without its Touch.
func (s *Store) FullHash() (sum uint64) {
	for query := s.world.Query(ecs.All()); query.Next(); {
		if sum += s.hashOf(query.Entity()); query.Has(s.columns.body) {
			sum += hashPose(Actor{s, query.Entity()}.Body())
		}
	}
	return sum + s.hashValues()
}

func (s *Store) hashOf(entity ecs.Entity) uint64 {
	s.hasher.Buf = s.hasher.Buf[:0]
	if s.world.HasUnchecked(entity, s.columns.body) {
		record := Actor{s, entity}.Record()
		record.At, record.Yaw = components.Vec{}, 0
		record.Visit(&s.hasher)
	} else {
		record := Object{s, entity}.Record()
		record.Visit(&s.hasher)
	}
	return max(1, xxhash.Sum64(s.hasher.Buf))
}

func (s *Store) rehashPose(body *components.Body, f *filing) {
	share := hashPose(body)
	s.sum += share - f.poseShare
	f.poseShare = share
}

func hashPose(b *components.Body) uint64 {
	pair := func(high, low uint32) uint64 { return uint64(high)<<32 | uint64(low) }
	h := Mix(pair(uint32(b.ID), uint32(b.Yaw)))
	h = Mix(h ^ pair(uint32(b.At.X), uint32(b.At.Z)))
	return Mix(h ^ uint64(uint32(b.At.Y)))
}

// Mix scrambles a word one to one, with SplitMix64's finaliser, so that sums of
// mixed words tell sets apart.
func Mix(h uint64) uint64 {
	h += 0x9E3779B97F4A7C15
	h = (h ^ h>>30) * 0xBF58476D1CE4E5B9
	h = (h ^ h>>27) * 0x94D049BB133111EB
	return h ^ h>>31
}
