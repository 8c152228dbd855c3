package geom

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/components"
)

// drawing is a plan in true metres that is turned, and only then rounded, as a level editor's is.
type drawing struct{ degrees float64 }

func (d drawing) at(x, y, z float64) vec {
	sin, cos := math.Sincos(d.degrees * math.Pi / 180)
	return vec{
		X: components.LengthOf(12.3456 + x*cos + z*sin),
		Y: components.LengthOf(y),
		Z: components.LengthOf(-7.8912 + z*cos - x*sin),
	}
}

func (d drawing) turned(degrees, x, y, z, width, height, depth float64) Solid {
	size := vec{X: components.LengthOf(width), Y: components.LengthOf(height), Z: components.LengthOf(depth)}
	return Solid{Box: Upright(d.at(x, y, z), components.AngleOf(d.degrees+degrees), size)}
}

func (d drawing) box(x, y, z, width, height, depth float64) Solid {
	return d.turned(0, x, y, z, width, height, depth)
}

// passes counts the segments that get through, of all whose ends are shifted together by up to 2 mm.
func passes(t *testing.T, cast func(from, to vec, solids []Solid) (int, vec, bool), from, to vec, solids ...Solid) (count int) {
	for x := components.Length(-2); x <= 2; x++ {
		for z := components.Length(-2); z <= 2; z++ {
			from, to := from.Add(vec{X: x, Z: z}), to.Add(vec{X: x, Z: z})
			if _, _, hit := cast(from, to, solids); !hit {
				count++
			}
			if _, _, hit := CastSealed(from, to, solids); hit != Blocked(from, to, solids) {
				t.Fatalf("Blocked and CastSealed differ from %v to %v", from, to)
			}
		}
	}
	return count
}

func TestJointsAreSealedAtEveryYaw(t *testing.T) {
	for name, scene := range map[string]func(d drawing) (from, to vec, solids []Solid){
		"end to end": func(d drawing) (vec, vec, []Solid) {
			return d.at(0, 1, -3), d.at(0, 1, 3), []Solid{d.box(-2, 0, 0, 4, 3, 0.2), d.box(2, 0, 0, 4, 3, 0.2)}
		},
		"sloping, end to end": func(d drawing) (vec, vec, []Solid) {
			return d.at(0, 2.5, -3), d.at(0, 0, 3), []Solid{d.box(-2, 0, 0, 4, 3, 0.2), d.turned(90, 2, 0, 0, 0.2, 3, 4)}
		},
		"against the far end of a long wall": func(d drawing) (vec, vec, []Solid) {
			return d.at(48, 1, 0.1), d.at(49.9, 1, 0.1), []Solid{d.box(0, 0, 0, 100, 3, 0.2), d.box(49, 0, 2.1, 0.2, 3, 4)}
		},
		"corner to corner": func(d drawing) (vec, vec, []Solid) {
			return d.at(-1.5, 1, -1.5), d.at(1.5, 1, 1.5), []Solid{d.box(0.5, 0, -0.5, 1, 3, 1), d.box(-0.5, 0, 0.5, 1, 3, 1)}
		},
		"along one tile and then the next": func(d drawing) (vec, vec, []Solid) {
			return d.at(0, 1, -2), d.at(0, 1, 2), []Solid{d.box(0.5, 0, -0.5, 1, 3, 1), d.box(-0.5, 0, 0.5, 1, 3, 1)}
		},
		"a corner against a face": func(d drawing) (vec, vec, []Solid) {
			return d.at(-1, 1, 0), d.at(1, 1, 0), []Solid{d.box(0, 0, -0.5, 4, 3, 1), d.turned(45, 0, 0, math.Sqrt2/2, 1, 3, 1)}
		},
		"down between four tiles": func(d drawing) (vec, vec, []Solid) {
			return d.at(0, 2, 0), d.at(0, -2, 0), []Solid{
				d.box(-1, 0, -1, 2, 0.1, 2), d.box(1, 0, -1, 2, 0.1, 2), d.box(-1, 0, 1, 2, 0.1, 2), d.box(1, 0, 1, 2, 0.1, 2),
			}
		},
		"between a wall and one a millimetre above it": func(d drawing) (vec, vec, []Solid) {
			return d.at(0, 1, -3), d.at(0, 1, 3), []Solid{d.box(0, 0, 0, 4, 1, 0.2), d.box(0, 1.001, 0, 4, 1, 0.2)}
		},
		"between the steps of a stair": func(d drawing) (vec, vec, []Solid) {
			return d.at(0, 2, -1), d.at(0, 0, 1), []Solid{d.box(0, 0, -0.5, 4, 1, 1), d.box(0, 1, 0.5, 4, 1, 1)}
		},
	} {
		leaks := 0
		for degrees := range 360 {
			from, to, solids := scene(drawing{float64(degrees)})
			leaks += passes(t, Cast, from, to, solids...)
			require.Zero(t, passes(t, CastSealed, from, to, solids...), "%s at %d°", name, degrees)
		}
		assert.Positive(t, leaks, "%s needs no sealing", name)
	}
}

func TestSealingLeavesRealGapsAndSurfacesAlone(t *testing.T) {
	for name, scene := range map[string]func(d drawing) (from, to vec, solids []Solid){
		"a slit of 5 mm": func(d drawing) (vec, vec, []Solid) {
			return d.at(0, 1, -3), d.at(0, 1, 3), []Solid{d.box(-2.0025, 0, 0, 4, 3, 0.2), d.box(2.0025, 0, 0, 4, 3, 0.2)}
		},
		"along the face of two walls": func(d drawing) (vec, vec, []Solid) {
			return d.at(-5, 1, 0.1), d.at(5, 1, 0.1), []Solid{d.box(-2, 0, 0, 4, 3, 0.2), d.box(2, 0, 0, 4, 3, 0.2)}
		},
		"over the top of their joint": func(d drawing) (vec, vec, []Solid) {
			return d.at(0, 3, -3), d.at(0, 3, 3), []Solid{d.box(-2, 0, 0, 4, 3, 0.2), d.box(2, 0, 0, 4, 3, 0.2)}
		},
		"along the foot of a wall on tiles": func(d drawing) (vec, vec, []Solid) {
			return d.at(-5, 0, 0), d.at(5, 0, 0), []Solid{d.box(0, 0, -0.1, 4, 3, 0.2), d.box(0, -1, -1, 4, 1, 2), d.box(0, -1, 1, 4, 1, 2)}
		},
	} {
		open := 0
		for degrees := range 360 {
			from, to, solids := scene(drawing{float64(degrees)})
			plain := passes(t, Cast, from, to, solids...)
			require.Equal(t, plain, passes(t, CastSealed, from, to, solids...), "%s at %d°", name, degrees)
			open += plain
		}
		assert.Greater(t, open, 360, name)
	}
}

func TestAJointStopsAShotAtItsMouth(t *testing.T) {
	wall := func(x, z components.Length) Solid {
		return Solid{Box: Upright(vec{X: x, Z: z}, 0, vec{X: 4000, Y: 3000, Z: 200})}
	}
	index, at, _ := CastSealed(vec{Y: 1000, Z: -3000}, vec{Y: 1000, Z: 3000}, []Solid{wall(0, 2000), wall(-2000, 0), wall(2001, 0)})
	assert.Equal(t, 2, index)
	assert.Equal(t, vec{Y: 1000, Z: -100}, at)
}

func TestFlushBoxesDoNotIntrudeAtAnyYaw(t *testing.T) {
	overlapping := 0
	for degrees := range 360 {
		d := drawing{float64(degrees)}
		door := d.box(0, 0, 0, 1.2, 2.4, 0.2).Box
		for _, c := range []struct {
			wall  Solid
			shift [3]float64 // toward the door
		}{
			{d.box(-2.6, 0, 0, 4, 3, 0.2), [3]float64{1, 0, 0}},
			{d.box(50.6, 0, 0, 100, 3, 0.2), [3]float64{-1, 0, 0}},
			{d.turned(90, 0.7, 0, 4, 10, 3, 0.2), [3]float64{-1, 0, 0}},
			{d.box(0, 2.4, 0, 1.2, 0.6, 0.2), [3]float64{0, -1, 0}},
		} {
			if door.Overlaps(c.wall.Box) {
				overlapping++
			}
			require.False(t, door.Intrudes(c.wall.Box) || c.wall.Intrudes(door), "%d°", degrees)
			c.wall.Origin = c.wall.Origin.Add(d.at(0.006*c.shift[0], 0.006*c.shift[1], 0).Sub(d.at(0, 0, 0)))
			require.True(t, door.Intrudes(c.wall.Box) && c.wall.Intrudes(door), "6 mm in at %d°", degrees)
		}
		require.True(t, door.Intrudes(d.box(0, 0, 0, 0.001, 3, 4).Box), "a sheet through it at %d°", degrees)
	}
	assert.Greater(t, overlapping, 180)
}
