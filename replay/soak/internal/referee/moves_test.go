package referee

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/replay/internal/journal"
	"github.com/latchkey/latchkey/world"
)

func TestWhereAMoveMayEnd(t *testing.T) {
	at := func(x, z float64) world.Vec { return world.Meters(x, 0, z) }
	for _, move := range []struct {
		name          string
		from, to, end world.Vec
		complaint     string
	}{
		{"at its goal", at(0, -3), at(1, -2), at(1, -2), ""},
		{"against the wall", at(0, -3), at(0, 3), at(0, -0.5), ""},
		{"along the wall", at(0, -1), at(1, 1), at(1, -0.5), ""},
		{"round its end", at(1.9, -0.5), at(5, 3), at(3.5, 1), ""},
		{"out on its own side", at(0, -0.1), at(0, -3), at(0, -3), ""},
		{"short of the wall", at(0, -3), at(0, 3), at(0, -0.53), "stopped by nothing"},
		{"a millimetre in", at(0, -3), at(0, 3), at(0, -0.499), "entered wall"},
		{"beyond the wall", at(0, -3), at(0, 3), at(0, 3), "crossed wall"},
		{"beyond the wall and short of its goal", at(0, -1), at(0, 2), at(0, 1), "crossed wall"},
		{"out on the far side", at(0, -0.1), at(0, 3), at(0, 3), "went deeper into wall"},
		{"behind its start", at(0, -0.5), at(0, 3), at(0, -0.6), "was pushed"},
	} {
		t.Run(move.name, func(t *testing.T) {
			w, err := world.New(world.Config{})
			require.NoError(t, err)
			wall, err := w.Spawn(world.Object{Kind: world.Wall, Size: world.Meters(4, 3, 0.2)})
			require.NoError(t, err)
			player, err := w.AddActor(world.Actor{At: move.from})
			require.NoError(t, err)

			r := New((*server.Handle)(w).State(), journal.Names{wall: "wall", player: "player"})
			r.checkSweep(r.actor(player), move.to, move.end)
			if move.complaint == "" {
				assert.Nil(t, r.first)
			} else {
				require.NotNil(t, r.first)
				assert.Contains(t, r.first.Detail, move.complaint)
			}
		})
	}
}

// A cylinder can sink past a box's end where its corner is rounded, and only there.
func TestSinkingPastACornerIsNotCrossing(t *testing.T) {
	box := upright(world.Vec{}, 0, world.Meters(4, 3, 4))
	for name, c := range map[string]struct {
		x, z    float64
		crosses bool
	}{"clear of the corner": {2.72, 2.72, false}, "in the corner": {2.5, 2.5, true}, "in a face": {2.72, 0, true}} {
		body := upright(world.Meters(c.x, 3, c.z), 0, world.Meters(0, 0.2, 0))
		body.radius = world.Meter
		p, down := pairOf(&body, &box), point{0, -3200, 0}
		assert.Equal(t, c.crosses, p.wayRound(down) > down.length()+detour, name)
	}
}
