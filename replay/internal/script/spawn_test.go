package script_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/world"
)

func TestActorsArriveAtEachSpawnPointInTurn(t *testing.T) {
	s, err := script.Parse("s", []byte(`actors: [{id: a, at: spawn}, {id: b}, {id: c, at: spawn}, {id: d, at: Spawn}]
spawn_points: [[1, 0, 2], [3, 0, 4]]`))
	require.NoError(t, err)
	var places []world.Vec
	for _, a := range s.Actors {
		places = append(places, a.At)
	}
	assert.Equal(t, []world.Vec{world.Meters(1, 0, 2), {}, world.Meters(3, 0, 4), world.Meters(1, 0, 2)}, places)
	assert.Contains(t, string(s.YAML()), "spawn_points: [[1, 0, 2], [3, 0, 4]]")

	_, err = script.Parse("s", []byte(`actors: [{id: a, at: spawn}]`))
	assert.EqualError(t, err, "s:1: at is spawn, but there are no spawn_points here or in a level")
}
