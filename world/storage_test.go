package world_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/latchkey/latchkey/world"
)

func storeroom(t *testing.T) *scene {
	t.Helper()
	return newScene(t,
		world.Object{ID: chest, Kind: world.Storage, Locked: true, Group: 7}, world.Object{ID: crate, Kind: world.Storage},
	).add(world.Actor{ID: alice, Group: 7}, world.Actor{ID: bob, Group: 7}, world.Actor{ID: carol})
}

func TestStorageRefusalsComeInOrder(t *testing.T) {
	s := storeroom(t)
	s.answers(world.Allowed, alice, taking(chest))
	s.SetHooks(world.Hooks{OpenStorage: func(world.Attempt) bool { return false }})
	s.answers(world.ReasonLocked, carol, taking(chest))
	s.answers(world.ReasonInUse, bob, taking(chest))
	s.at(20).answers(world.ReasonVetoed, alice, taking(crate))
	assert.Equal(t, chest, s.actor(alice).Holding, "a refusal releases nothing")
	assert.Equal(t, alice, s.object(chest).Holder)
}

func TestAnActorHoldsOneStorage(t *testing.T) {
	s := storeroom(t)
	s.answers(world.Allowed, alice, taking(chest))
	s.at(20).answers(world.Allowed, alice, taking(chest))
	s.at(40).answers(world.Allowed, alice, taking(crate))
	s.answers(world.Allowed, bob, taking(chest))
	s.saw("1 storage_opened chest alice", "40 storage_closed chest alice", "40 storage_opened crate alice", "41 storage_opened chest bob")
}

func TestOnlyTheHolderClosesStorageAndIsNeverRateLimited(t *testing.T) {
	s := storeroom(t)
	s.answers(world.Allowed, alice, taking(chest))
	s.answers(world.ReasonNoChange, bob, leaving(chest))
	s.answers(world.ReasonNoChange, alice, leaving(crate))
	s.ok(s.Transfer(chest, 9, 9))
	s.answers(world.Allowed, alice, leaving(chest))
	assert.Zero(t, s.object(chest).Holder)
}

func TestStorageIsReleased(t *testing.T) {
	for name, release := range map[string]func(*scene) error{
		"by request":          func(s *scene) error { return s.Submit(alice, leaving(chest)) },
		"by death":            func(s *scene) error { return s.Kill(alice) },
		"with its holder":     func(s *scene) error { return s.Remove(alice) },
		"when it is removed":  func(s *scene) error { return s.Remove(chest) },
		"beyond 20 m":         func(s *scene) error { return s.Move(alice, m(0, 0, 20.001)) },
		"beyond 20 m upwards": func(s *scene) error { return s.Place(alice, m(0, 0.001, 20)) },
	} {
		t.Run(name, func(t *testing.T) {
			s := storeroom(t).watch(world.EventStorageClosed)
			s.answers(world.Allowed, alice, taking(chest))
			s.ok(s.Move(alice, m(0, 0, 20)))
			s.at(10).ok(release(s))
			s.through(20).saw("10 storage_closed chest alice")
			holder, _ := s.Actor(alice)
			storage, _ := s.Object(chest)
			assert.Zero(t, holder.Holding)
			assert.Zero(t, storage.Holder)
		})
	}
}
