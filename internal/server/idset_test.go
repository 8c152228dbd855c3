package server

import (
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/latchkey/latchkey/components"
)

func TestRetiredIdsAreKeptAsTheFewestRanges(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var ids IDs
		want := map[components.ID]bool{}
		start := rapid.SampledFrom([]components.ID{1, 1<<pageBits - 5, math.MaxUint32 - 9}).Draw(t, "start")
		for _, step := range rapid.SliceOfN(rapid.IntRange(0, 29), 10, 60).Draw(t, "steps") {
			if id := start + components.ID(step%10); step < 20 {
				ids.Retire(id)
				want[id] = true
			} else {
				ids.Reinstate(id)
				delete(want, id)
			}
		}
		require.Equal(t, slices.Sorted(maps.Keys(want)), ids.Retired())
		ranges, _ := ids.RetiredRanges()
		for i := 1; i < len(ranges); i++ {
			require.Greater(t, ranges[i].First, ranges[i-1].Last+1)
		}
	})
}
