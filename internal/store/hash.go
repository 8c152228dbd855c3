package store

import (
	"github.com/cespare/xxhash/v2"
	"github.com/mlange-42/arche/ecs"

	"github.com/latchkey/latchkey/components"
)

// The store's hash is the sum of one hash for each object and each registered
// value, and two for each actor: its pose, and the rest. A sum has no order, and a
// change costs one subtraction and one addition however large the world is.

// share is what an entity adds to the sum. It is zero while the entity is touched, and on a client.
type share uint64

// ShareOf returns the share of a record from its bytes, as Visit writes them.
func ShareOf(encoded []byte) uint64 { return max(1, xxhash.Sum64(encoded)) }

func (a Actor) share() *share { return (*share)(a.get(a.store.columns.share)) }

// Touch must come before a change to the object that clients can see.
func (o Object) Touch() {
	o.TouchHidden()
	if o.store.Observer != nil {
		o.store.Observer.Changing(o)
	}
}

// TouchHidden must come before a change to the object that clients cannot see.
func (o Object) TouchHidden() {
	s := o.store
	o.watch()
	// A door that is touched again is still listed, unless patches have been filled or settled since.
	if s.patchesKnown && o.doorRow() != nil && (s.patchesChanged || o.lockRow().share != 0) {
		s.touchedDoors = append(s.touchedDoors, touchedDoor{o.ID(), o.solidity()})
	}
	if o.sharesLock() {
		o.ownLock()
	}
	s.touch(o.ID(), &o.lockRow().share)
}

func (o Object) watch() {
	for _, w := range o.store.watchers() {
		if w != nil {
			w.Changing(o)
		}
	}
}

func (s *Store) watchers() [2]Watcher { return [...]Watcher{s.Watcher, s.Past} }

// Touch must come before a change to the actor that clients can see.
func (a Actor) Touch() {
	a.TouchHidden()
	if a.store.Observer != nil {
		a.store.Observer.ActorChanging(a)
	}
}

// TouchHidden must come before a change to the actor that clients cannot see.
func (a Actor) TouchHidden() { a.store.touch(a.ID(), a.share()) }

func (s *Store) touch(id components.ID, own *share) {
	if *own != 0 {
		s.sum -= uint64(*own)
		*own = 0
		s.unhashed = append(s.unhashed, id)
	}
}

func (s *Store) hashIn(own *share, hash share) {
	*own = hash
	s.sum += uint64(hash)
}

// destroy takes an entity out of the hash and out of arche.
func (s *Store) destroy(entity ecs.Entity, own share) {
	s.sum -= uint64(own)
	s.world.RemoveEntity(entity)
}

// Hash returns the hash of all objects and actors. It costs what was touched since the last call.
func (s *Store) Hash() uint64 {
	s.settleDoors()
	for _, id := range s.unhashed {
		if o, ok := s.Object(id); ok {
			s.hashIn(&o.lockRow().share, o.hash())
		} else if a, ok := s.Actor(id); ok {
			s.hashIn(a.share(), a.hash())
		}
	}
	s.unhashed, s.patchesChanged = s.unhashed[:0], false
	return s.sum + s.values.sum
}

// FullHash works the hash out from nothing. It differs from Hash only if a change went without its Touch.
func (s *Store) FullHash() (sum uint64) {
	for query := s.world.Query(ecs.All(s.columns.base)); query.Next(); {
		sum += uint64(Object{s, query.Entity()}.hash())
	}
	for query := s.world.Query(ecs.All(s.columns.body)); query.Next(); {
		a := Actor{s, query.Entity()}
		sum += uint64(a.hash()) + hashPose(a.Body())
	}
	return sum + s.hashValues()
}

func (o Object) hash() share {
	var record ObjectRecord
	o.Read(&record)
	hasher := &o.store.hasher
	hasher.Buf = hasher.Buf[:0]
	record.Visit(hasher)
	return share(ShareOf(hasher.Buf))
}

func (a Actor) hash() share {
	record, hasher := a.Record(), &a.store.hasher
	record.At, record.Yaw, hasher.Buf = components.Vec{}, 0, hasher.Buf[:0]
	record.Visit(hasher)
	return share(ShareOf(hasher.Buf))
}

func (s *Store) rehashPose(body *components.Body, p *patch) {
	share := hashPose(body)
	s.sum += share - p.poseShare
	p.poseShare = share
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
