package replay_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/replay"
)

func TestLimitTheTickOfASnapshot(t *testing.T) {
	w, _, _ := house()
	stateOf(w).Tick = 1 << 53
	require.NoError(t, restore(snapshot(t, w)))
	stateOf(w).Tick++
	assert.ErrorIs(t, restore(snapshot(t, w)), replay.ErrDamaged)
}

func TestLimitTheFieldsThatDiffLists(t *testing.T) {
	owned := func(signs, owner int) []byte {
		var objects []string
		for i := range signs {
			objects = append(objects, fmt.Sprintf("{id: s%d, kind: sign, owner: %d}", i, owner))
		}
		return scene(t, strings.Join(objects, ", "), "", "ticks: 1")
	}
	for signs, more := range map[int]bool{20: false, 21: true} {
		found, _, err := diff(t, owned(signs, 1), owned(signs, 2))
		require.NoError(t, err)
		assert.Len(t, found.Differences, 20)
		assert.Equal(t, more, found.More)
	}
}
