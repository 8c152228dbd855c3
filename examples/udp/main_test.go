package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAClientOpensADoorOverUDP(t *testing.T) {
	var out strings.Builder
	require.NoError(t, run(&out))
	assert.Equal(t, `actor_appeared 3 "" immediate=true
appeared 1 "" immediate=true
door_closed 1 "" immediate=true
appeared 2 "" immediate=true
sign_written 2 "Come in" immediate=true
door_opened 1 "" immediate=false
accepted 1 "" immediate=false
the door stands open
`, out.String())
}
