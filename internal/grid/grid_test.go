package grid

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
)

type (
	id     = components.ID
	vec    = components.Vec
	length = components.Length
)

func randomPoint(rng *rand.Rand, extent length) vec {
	along := func() length { return length(rng.Int64N(2*int64(extent))) - extent }
	return vec{X: along(), Y: along() >> (4 * rng.IntN(4)), Z: along()}
}

// randomBox favours small boxes, but reaches every level in use.
func randomBox(rng *rand.Rand, at vec) geom.AABB {
	side := func() length { return length(rng.Int32N(1 << (4 + rng.IntN(1+rng.IntN(20))))) }
	return geom.AABB{Min: at, Max: at.Add(vec{X: side(), Y: side(), Z: side()})}
}

// churned returns a grid after many insertions and removals, and what is left in it.
func churned(rng *rand.Rand, extent length) (*Grid, map[id]geom.AABB) {
	g, held := &Grid{}, map[id]geom.AABB{}
	for range 4000 {
		item := id(rng.IntN(1500))
		if bounds, ok := held[item]; ok {
			g.Remove(item, bounds)
			delete(held, item)
		} else {
			held[item] = randomBox(rng, randomPoint(rng, extent))
			g.Insert(item, new(held[item]))
		}
	}
	return g, held
}

// meetsOnTheWay is the textbook slab test, with a margin that may be negative.
func meetsOnTheWay(from geom.AABB, by vec, other geom.AABB, margin float64) bool {
	enter, leave := 0.0, 1.0
	a, b := boxOf(from), boxOf(other)
	for axis, rate := range [...]length{by.X, by.Y, by.Z} {
		lo, hi := float64(b.lo[axis]-a.hi[axis])-margin, float64(b.hi[axis]-a.lo[axis])+margin
		if rate != 0 {
			enter, leave = max(enter, min(lo/float64(rate), hi/float64(rate))), min(leave, max(lo/float64(rate), hi/float64(rate)))
		} else if lo > 0 || hi < 0 {
			return false
		}
	}
	return enter <= leave
}

func TestASearchFindsAllOnItsWayOnceAndLittleElse(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, extent := range []length{2000, 30_000, 400_000, geom.MaxCoordinate} {
		g, held := churned(rng, extent)
		needed, given := 0, 0
		for range 300 {
			start, goal := randomPoint(rng, extent), held[id(rng.IntN(1500))].Max
			from, by := randomBox(rng, start), goal.Sub(start)
			switch rng.IntN(5) {
			case 0:
				from, by = randomBox(rng, goal), vec{}
			case 1:
				from, by = geom.Around(goal, length(rng.Int32N(int32(extent)))).Column(), vec{}
			case 2:
				from = geom.Cube(start, 0)
			}
			found := slices.Sorted(slices.Values(g.AppendAlong(nil, from, by)))
			require.Len(t, slices.Compact(slices.Clone(found)), len(found))
			for item, bounds := range held {
				if meetsOnTheWay(from, by, bounds, 0) {
					needed++
					if _, ok := slices.BinarySearch(found, item); !ok {
						t.Fatalf("%v by %v misses %v", from, by, bounds)
					}
				}
			}
			given += len(found)
		}
		assert.Less(t, given, 2*needed, "within %v", extent)

		for item, bounds := range held {
			g.Remove(item, bounds)
		}
		assert.Zero(t, g.cells.used)
		assert.Empty(t, g.piles)
	}
}

func TestASearchOfTheWholeWorldVisitsOnlyWhatExists(t *testing.T) {
	var g Grid
	corner := vec{X: geom.MaxCoordinate, Y: geom.MaxCoordinate, Z: geom.MaxCoordinate}
	g.Insert(1, new(geom.Cube(corner, 1)))
	g.Insert(2, new(geom.Cube(vec{}.Sub(corner), 1)))
	assert.ElementsMatch(t, []id{1, 2}, g.AppendAlong(nil, geom.Around(vec{}, geom.MaxCoordinate).Column(), vec{}))
	assert.ElementsMatch(t, []id{1, 2}, g.AppendAlong(nil, geom.Cube(corner, 0), vec{}.Sub(corner).Sub(corner)))
}

func TestAPileIsIndexedOnceItIsTooDeepToSearch(t *testing.T) {
	const pile = 10_000
	var g Grid
	spot := geom.Cube(vec{}, 400)
	for item := range id(pile) {
		g.Insert(item, &spot)
	}
	g.Remove(0, spot)
	g.Insert(0, &spot)
	c := locate(new(boxOf(spot)))
	for item := range id(pile) {
		e := entry{c.pack(new(boxOf(spot))), item}
		at, _ := g.holder(g.cells.find(c.key()), e)
		require.Equal(t, at, g.piles[c.key()][e], "the first block searched holds it")
		g.Remove(item, spot)
	}
	assert.Empty(t, g.piles)
}

func TestWanderingIntoNewCellsAllocatesNothing(t *testing.T) {
	var g Grid
	var at vec
	g.Insert(1, new(geom.Cube(at, 400)))
	assert.Zero(t, testing.AllocsPerRun(1, func() {
		for range 1000 {
			g.Remove(1, geom.Cube(at, 400))
			at = at.Add(vec{X: 20_000, Y: 20_000})
			g.Insert(1, new(geom.Cube(at, 400)))
		}
	}))
}

func boxOf(a geom.AABB) (b box) {
	b.set(&a)
	return b
}
