package rewind

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/query"
	"github.com/latchkey/latchkey/internal/store"
)

func TestALongCastLooksLittleFurtherThanWhatStopsIt(t *testing.T) {
	const walls, m = 1000, components.Meter
	s := store.New(store.Rules{}, store.Server)
	for id := components.ID(1); id <= walls; id++ {
		s.Insert(&store.ObjectRecord{
			Identity:  components.Identity{ID: id, Kind: components.KindWall},
			Placement: components.Placement{At: components.Vec{X: components.Length(id) * 5 * m}, Size: components.Vec{X: m, Y: m, Z: m}},
		})
	}
	h := New(s)
	hit, err := h.Cast(query.New(s), 0, components.Vec{}, components.Vec{X: walls * 5 * m})
	require.NoError(t, err)
	assert.EqualValues(t, 1, hit.Object)
	assert.Less(t, len(h.found), 10)
}
