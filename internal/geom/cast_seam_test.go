package geom

import (
	"math/big"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/latchkey/latchkey/components"
)

func TestCastIsStoppedBySeamsButNotBySurfaces(t *testing.T) {
	// cube has sides of 1 m, and its lowest corner at the given metres.
	cube := func(x, y, z components.Length) Solid {
		return Solid{Box: Upright(vec{X: 1000*x + 500, Y: 1000 * y, Z: 1000*z + 500}, 0, vec{X: 1000, Y: 1000, Z: 1000})}
	}
	alongZ := func(y components.Length) [2]vec { return [2]vec{{Y: y, Z: -5000}, {Y: y, Z: 5000}} }
	for name, c := range map[string]struct {
		solids []Solid
		path   [2]vec
		stop   *vec
	}{
		"side by side":              {[]Solid{cube(-1, 0, 0), cube(0, 0, 0)}, alongZ(500), &vec{Y: 500}},
		"sloping down the seam":     {[]Solid{cube(-1, 0, 0), cube(0, 0, 0)}, [2]vec{{Y: 2000, Z: -500}, {Y: 0, Z: 1500}}, &vec{Y: 1000, Z: 500}},
		"straight down the seam":    {[]Solid{cube(-1, 0, 0), cube(0, 0, 0)}, [2]vec{{Y: 3000, Z: 500}, {Y: -3000, Z: 500}}, &vec{Y: 1000, Z: 500}},
		"four around an edge":       {[]Solid{cube(-1, 0, 0), cube(0, 0, 0), cube(-1, 1, 0), cube(0, 1, 0)}, alongZ(1000), &vec{Y: 1000}},
		"three around an edge":      {[]Solid{cube(-1, 0, 0), cube(0, 0, 0), cube(-1, 1, 0)}, alongZ(1000), nil},
		"along the top of a seam":   {[]Solid{cube(-1, 0, 0), cube(0, 0, 0)}, alongZ(1000), nil},
		"one side, then the other":  {[]Solid{cube(-1, 0, 0), cube(0, 0, 2)}, alongZ(500), nil},
		"along one face":            {[]Solid{cube(0, 0, 0), cube(0, 0, 1)}, alongZ(500), nil},
		"a seam before a real wall": {[]Solid{{Box: Upright(vec{Z: 3000}, 0, vec{X: 900, Y: 900, Z: 900})}, cube(-1, 0, 0), cube(0, 0, 0)}, alongZ(500), &vec{Y: 500}},
	} {
		_, at, hit := Cast(c.path[0], c.path[1], c.solids)
		if assert.Equal(t, c.stop != nil, hit, name) && hit {
			assert.Equal(t, *c.stop, at, name)
		}
	}
}

func tiny(bits uint) rat {
	return new(big.Rat).SetFrac(big.NewInt(1), new(big.Int).Lsh(big.NewInt(1), bits))
}

// oracleSeam returns where a segment begins to touch a box, and whether it is
// then buried: inside some solid whichever way it is nudged.
func oracleSeam(from, to vec, touched Box, solids []Solid) (start rat, buried bool) {
	nudged := func(b Box, way int) window {
		nudge := func(bit, length int) rat { return mul(tiny(120), whole(length*(way>>bit&1*2-1))) }
		return nudgedThrough(from, to, b, point{nudge(0, 5), nudge(1, 7)})
	}
	ways := []int{0, 1, 2, 3}
	first := slices.IndexFunc(ways, func(way int) bool { return nudged(touched, way).open() })
	if first < 0 {
		return nil, false
	}
	start = nudged(touched, first).from
	probe := add(start, tiny(90))
	return start, !slices.ContainsFunc(ways, func(way int) bool {
		return !slices.ContainsFunc(solids, func(s Solid) bool {
			w := nudged(s.Box, way)
			return below(w.from, probe) && below(probe, w.to)
		})
	})
}
