package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestThePlayerOpensTheDoorAndWalksThrough(t *testing.T) {
	var out strings.Builder
	require.NoError(t, run(&out, func() {}))
	assert.Equal(t, `tick 1 server: spawned
tick 1 client: actor_appeared
tick 1 client: appeared
tick 1 client: door_closed
tick 21 server: door_opened
tick 21 server: noise
tick 21 server: barrier_off
tick 21 server: colliders_off
tick 21 client: door_opened
tick 21 client: accepted
tick 46 server: colliders_on
the player ends at (0.1 m, 0 m, 3.92 m)
`, out.String())
}
