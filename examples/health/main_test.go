package main

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/replay/replaytest"
	"github.com/latchkey/latchkey/world"
)

func TestOneDoorMendsAndTheOtherBreaks(t *testing.T) {
	var out strings.Builder
	var recording bytes.Buffer
	run(&out, &recording)
	assert.ElementsMatch(t, []string{
		"tick 1: door 1 has 100 points",
		"tick 1: door 2 has 100 points",
		"tick 11: door 1 has 80 points",
		"tick 16: a hit on door 1 is rate_limited",
		"tick 41: door 2 has 60 points",
		"tick 61: door 1 has 90 points",
		"tick 66: door 2 has 20 points",
		"tick 91: door 2 is gone",
		"tick 111: door 1 has 100 points",
	}, strings.Split(strings.TrimSpace(out.String()), "\n"))
	require.NoError(t, replay.Verify(t.Context(), bytes.NewReader(recording.Bytes())))
	replaytest.Rerun(t, recording.Bytes(), func(w *world.World) error {
		setUp(w)
		return nil
	})
}
