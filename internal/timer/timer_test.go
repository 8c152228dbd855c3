package timer

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/components"
)

func TestTimersComeOnTheirTickInOrderAndOnce(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	var q Queue
	want := map[components.Tick]map[components.ID]bool{}
	for now := range components.Tick(500) {
		for i := 0; now < 400 && i < 20; i++ {
			at, id := now+components.Tick(rng.IntN(60)), components.ID(rng.IntN(30))
			q.Set(at, id)
			if want[at] == nil {
				want[at] = map[components.ID]bool{}
			}
			want[at][id] = true
		}
		var got []components.ID
		for id, due := q.Due(now); due; id, due = q.Due(now) {
			got = append(got, id)
		}
		require.Equal(t, slices.Sorted(maps.Keys(want[now])), got, "tick %d", now)
	}
	require.Zero(t, q.Len())
}
