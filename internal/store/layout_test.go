package store

import (
	"testing"

	"github.com/mlange-42/arche/ecs"
	"github.com/stretchr/testify/assert"

	"github.com/latchkey/latchkey/components"
)

func insertWall(s *Store, id components.ID, owner components.PlayerID) Object {
	return s.Insert(&ObjectRecord{
		Identity:  components.Identity{ID: id, Kind: components.KindWall},
		Placement: components.Placement{At: components.Vec{X: components.Length(id) * components.Meter}},
		Lock:      components.Lock{Owner: owner},
	})
}

func TestWallsShareALockUntilOneIsTouched(t *testing.T) {
	s := New(Rules{}, Server)
	walls := []Object{insertWall(s, 1, 7), insertWall(s, 2, 8), insertWall(s, 3, 7), insertWall(s, 4, 7)}
	assert.Len(t, s.wallLocks.values, 2)

	walls[0].Touch()
	walls[0].Lock().Owner = 9
	walls[0].SetSecrets("key", "")
	walls[1].Touch()
	for i, owner := range []components.PlayerID{9, 8, 7, 7} {
		assert.Equal(t, owner, walls[i].Lock().Owner)
	}
	assert.Equal(t, s.FullHash(), s.Hash())

	for _, wall := range walls {
		s.Delete(wall)
		assert.Equal(t, s.FullHash(), s.Hash())
	}
	assert.Empty(t, s.wallLocks.common)
	assert.Len(t, s.wallLocks.free, len(s.wallLocks.values))
	assert.Len(t, s.secrets.free, len(s.secrets.values))
}

func TestAPageThatHasRoomAgainIsUsedBeforeANewOne(t *testing.T) {
	s := New(Rules{}, Server)
	for id := range components.ID(2 * pageRows) {
		insertWall(s, id+1, 0)
	}
	for _, id := range []components.ID{1, 2, 2 * pageRows} {
		o, _ := s.Object(id)
		s.Delete(o)
	}
	pages := func() int {
		query := s.world.Query(ecs.All(s.columns.page))
		defer query.Close()
		return query.Count()
	}
	for id := range components.ID(3) {
		insertWall(s, 3*pageRows+id, 0)
	}
	assert.Equal(t, 2, pages())
	insertWall(s, 4*pageRows, 0)
	assert.Equal(t, 3, pages())
}
