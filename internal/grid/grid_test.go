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

func randomPoint(rng *rand.Rand, extent components.Length) components.Vec {
	along := func() components.Length { return components.Length(rng.Int64N(2*int64(extent))) - extent }
	return components.Vec{X: along(), Z: along()}
}

// randomRect favours small rectangles, but reaches every level in use.
func randomRect(rng *rand.Rand, extent components.Length) geom.Rect {
	side := func() components.Length { return components.Length(rng.Int32N(1 << (4 + rng.IntN(1+rng.IntN(20))))) }
	at := randomPoint(rng, extent)
	return geom.Rect{MinX: at.X, MinZ: at.Z, MaxX: at.X + side(), MaxZ: at.Z + side()}
}

func items(entries []Entry[int]) (sorted []int) {
	for _, e := range entries {
		sorted = append(sorted, e.Item)
	}
	slices.Sort(sorted)
	return sorted
}

// churned returns a grid after many insertions and removals, and what is left in it by item.
func churned(rng *rand.Rand, extent components.Length) (*Grid[int], map[int]geom.Rect) {
	g, held := &Grid[int]{}, map[int]geom.Rect{}
	for range 6000 {
		item := rng.IntN(2000)
		if bounds, ok := held[item]; ok {
			g.Remove(item, bounds)
			delete(held, item)
		} else {
			held[item] = randomRect(rng, extent)
			g.Insert(item, held[item])
		}
	}
	return g, held
}

func TestAreaQueryFindsExactlyWhatMeetsIt(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, extent := range []components.Length{30_000, 400_000, geom.MaxCoordinate} {
		g, held := churned(rng, extent)
		for range 200 {
			area := randomRect(rng, extent)
			var want []int
			for item, bounds := range held {
				if bounds.Meets(area) {
					want = append(want, item)
				}
			}
			require.Equal(t, slices.Sorted(slices.Values(want)), items(g.AppendIn(nil, area)))
		}
	}
}

func TestPathQueryFindsAllOnThePathOnceAndLittleElse(t *testing.T) {
	const extent, samples = 400_000, 200
	rng := rand.New(rand.NewPCG(2, 2))
	g, held := churned(rng, extent)
	onPaths, inBoxes := 0, 0
	for range 100 {
		from, to := randomPoint(rng, extent), randomPoint(rng, extent)
		by := to.Sub(from)
		found := items(g.AppendAlong(nil, geom.Around(from, 400), by))
		require.Len(t, slices.Compact(slices.Clone(found)), len(found))
		for i := range components.Length(samples + 1) {
			at := from.Add(components.Vec{X: by.X * i / samples, Z: by.Z * i / samples})
			assert.Subset(t, found, items(g.AppendIn(nil, geom.Around(at, 399))))
		}
		onPaths += len(found)
		inBoxes += len(g.AppendIn(nil, geom.Around(from, 400).Union(geom.Around(to, 400))))
	}
	assert.Less(t, onPaths, inBoxes/2, "of %d items", len(held))
}

func TestQueryOfTheWholeWorldVisitsOnlyWhatExists(t *testing.T) {
	var g Grid[int]
	corner := components.Vec{X: geom.MaxCoordinate, Z: geom.MaxCoordinate}
	g.Insert(1, geom.Around(corner, 1))
	g.Insert(2, geom.Around(components.Vec{}.Sub(corner), 1))
	assert.Equal(t, []int{1, 2}, items(g.AppendIn(nil, geom.Around(components.Vec{}, geom.MaxCoordinate))))
}

func TestWanderingIntoNewCellsAllocatesNothing(t *testing.T) {
	var g Grid[int]
	var at components.Vec
	g.Insert(1, geom.Around(at, 400))
	assert.Zero(t, testing.AllocsPerRun(1, func() {
		for range 1000 {
			g.Remove(1, geom.Around(at, 400))
			at.X += 20_000
			g.Insert(1, geom.Around(at, 400))
		}
	}))
}
