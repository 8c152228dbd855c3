package invent_test

import (
	"fmt"
	"testing"

	"github.com/cespare/xxhash/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/replay/internal/play"
	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/replay/soak/internal/invent"
)

// The sum changes with any edit to the generator, and must not with the CPU.
func TestASeedIsTheSameScenarioEverywhere(t *testing.T) {
	sum := xxhash.New()
	for seed := range uint64(10) {
		_, err := sum.Write(invent.Scenario(seed).YAML())
		require.NoError(t, err)
	}
	assert.Equal(t, "d6394c77d95dbac6", fmt.Sprintf("%016x", sum.Sum64()))
}

func TestAScenarioRunsTheSameFromItsFile(t *testing.T) {
	for seed := range uint64(8) {
		made := invent.Scenario(seed)
		read, err := script.Parse(made.File, made.YAML())
		require.NoError(t, err)
		want, err := play.Run(t.Context(), made)
		require.NoError(t, err)
		got, err := play.Run(t.Context(), read)
		require.NoError(t, err)
		require.Equal(t, string(want.AppendJSON(nil)), string(got.AppendJSON(nil)), "seed %d", seed)
	}
}

func TestEveryVerbButProbeIsUsed(t *testing.T) {
	used := map[script.Verb]bool{}
	for seed := range uint64(40) {
		for _, s := range invent.Scenario(seed).Steps {
			used[s.Do] = true
		}
	}
	assert.Len(t, used, 51)
	assert.NotContains(t, used, script.Probe)
}
