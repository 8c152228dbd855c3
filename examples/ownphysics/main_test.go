package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheBallBouncesUntilTheDoorOpens(t *testing.T) {
	var out strings.Builder
	require.NoError(t, run(&out))
	assert.Equal(t, `tick 21: bounced off a leaf at z = -0.35 m
tick 51: door_opened; solids: 1; in sight up to z = 9 m
tick 58: bounced off a wall at z = -3.25 m
tick 76: colliders_on; solids: 2; in sight up to z = 9 m
the ball ends at z = 4.11 m
`, out.String())
}
