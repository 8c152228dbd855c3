package main

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestBenchPrintsOneObjectWithEveryMeasure(t *testing.T) {
	for _, engine := range []string{"--baseline=false", "--baseline", "--map=walled"} {
		got := sim(t, "bench", "--doors", "500", "--players", "50", "--ticks", "100", "--json", engine)
		require.Equal(t, exitOK, got.code, got.stderr)
		var result map[string]json.RawMessage
		require.NoError(t, json.Unmarshal([]byte(got.stdout), &result))
		for _, key := range []string{"step_mean_us", "replicate_mean_us", "tick_p99_us", "allocs_per_tick", "heap_bytes_per_door", "door_changes_per_tick"} {
			assert.Contains(t, result, key)
		}
		assert.NotEqual(t, "0", string(result["door_changes_per_tick"]))
	}
}

func TestBenchRefusesABadSize(t *testing.T) {
	got := sim(t, "bench", "--doors", "0")
	assert.Equal(t, exitBadInput, got.code)
	assert.Contains(t, got.stderr, "doors is 0")
}

func TestBenchRefusesTheFlagsOfItsOtherMode(t *testing.T) {
	for want, args := range map[string][]string{
		"--seconds needs --nodes":                {"--seconds", "10"},
		"--world needs --nodes":                  {"--world", "keep"},
		"--ticks does not apply with --nodes":    {"--nodes", "x", "--players", "0", "--ticks", "1000"},
		"--baseline does not apply with --nodes": {"--nodes", "x", "--players", "0", "--baseline"},
	} {
		assert.Equal(t, outcome{exitBadInput, "", "error: " + want + "\n"}, sim(t, append([]string{"bench"}, args...)...))
	}
}
