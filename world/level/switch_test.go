package level_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/level"
)

func TestEverySwitchInTheSampleDungeonCanBeShot(t *testing.T) {
	dungeon, err := level.ReadFile(sample(t, "ldtk/Typical_TopDown_example.ldtk"), level.Mapping{})
	require.NoError(t, err)
	assertSwitchesCanBeShot(t, dungeon, 3)
}

func TestASwitchSetInAWallFillsItsCell(t *testing.T) {
	l := read(t, tmx(objects(
		object(`id="1" type="button" x="19" y="3" width="10" height="10"`), object(`id="2" type="button" x="99" y="3" width="10" height="10"`),
		object(`type="wall" x="0" y="0" width="48" height="16"`),
	)))
	assert.Equal(t, []world.Vec{world.Meters(1, 0.5, 1), {}}, []world.Vec{l.Objects[0].Size, l.Objects[1].Size})
	assertSwitchesCanBeShot(t, l, 2)
}

// assertSwitchesCanBeShot fires at each switch from a metre away on all four sides.
func assertSwitchesCanBeShot(t *testing.T, l *level.Level, want int) {
	w, err := world.New(world.Config{})
	require.NoError(t, err)
	_, err = w.Load(l.Objects...)
	require.NoError(t, err)
	for _, o := range l.Objects {
		for _, from := range []world.Vec{{X: 1000}, {X: -1000}, {Z: 1000}, {Z: -1000}} {
			if o.Kind == world.Switch {
				require.NoError(t, w.Shoot(o.At.Add(from), o.At))
			}
		}
	}
	hits := slices.DeleteFunc(w.Step(), func(e world.Event) bool { return e.Kind != world.EventSwitchShot })
	assert.Len(t, hits, want)
}
