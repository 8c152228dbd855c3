package view

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
)

func TestAGlanceKeepsUpWithAWorldTooLargeToSweep(t *testing.T) {
	w, err := world.New(world.Config{})
	require.NoError(t, err)
	doors := make([]world.Object, 100*sweepLength)
	for i := range doors {
		doors[i] = world.Object{Kind: world.Door, At: world.Meters(float64(3*i), 0, 0)}
	}
	ids, err := w.Load(doors...)
	require.NoError(t, err)
	var screen Screen
	require.Len(t, screen.Survey(w, nil).Objects, len(ids))

	opened, removed, rekeyed := ids[len(ids)-1], ids[len(ids)-2], ids[30*sweepLength]
	require.NoError(t, w.Open(opened))
	require.NoError(t, w.Remove(removed))
	require.NoError(t, w.SetKey(rekeyed, "brass"))
	var swing []float64
	var gone []world.ID
	var key string
	for range 40 {
		changes := screen.Glance(w, nil, w.Step())
		gone = append(gone, changes.Gone...)
		for _, o := range changes.Objects {
			if o.ID == opened {
				swing = append(swing, o.Progress)
			} else {
				key = o.Key
			}
		}
	}
	assert.Len(t, swing, 26)
	assert.IsIncreasing(t, swing)
	assert.Equal(t, []world.ID{removed}, gone)
	assert.Equal(t, "brass", key)
}

func TestDetailsHaveAnyRegisteredComponent(t *testing.T) {
	type Fuel struct {
		Litres int32
		Grade  string `latchkey:"max=8"`
	}
	w, err := world.New(world.Config{})
	require.NoError(t, err)
	fuel, err := world.Register[Fuel](w, "fuel", world.VisibleToNone)
	require.NoError(t, err)
	id, err := w.Spawn(world.Object{Kind: world.Fixture, Secret: true, With: []world.Value{fuel.Value(Fuel{-3, "diesel"})}})
	require.NoError(t, err)
	assert.Equal(t, []Detail{{"fuel", "litres", "-3"}, {"fuel", "grade", `"diesel"`}, {"latchkey.secret", "", "true"}}, DetailsOf(w, id, nil))
}
