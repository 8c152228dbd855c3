package main

import (
	"flag"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var node = flag.Bool("node", false, "build the replica for WebAssembly and run it under Node")

func TestAPagePredictsItsWayThroughADoor(t *testing.T) {
	if !*node {
		t.Skip("a first build for WebAssembly is slow; give -node")
	}
	var out strings.Builder
	require.NoError(t, run(&out))
	assert.Equal(t, `tick 6 page: actor_appeared
tick 6 page: appeared
tick 6 page: door_closed
tick 50 page: pressed use at 100, 0, -500; half a tick later the door is 0.02 open
tick 51 page: door_opened, predicted
tick 61 page: accepted
tick 80 page: stopped at 100, 0, 2400
the server has the player at (0.1 m, 0 m, 2.4 m)
`, out.String())
}
