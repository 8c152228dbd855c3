package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheGateNeedsFuelAndTheShopKeepsItsHours(t *testing.T) {
	var out strings.Builder
	run(&out)
	assert.Equal(t, `tick 1: the shop: unlocked
tick 21: the gate: door_opened
tick 51: the shop: door_opened
tick 101: the shop: door_closed
tick 171: the gate: door_closed
tick 201: the shop: locked
tick 251: the shop: denied
tick 401: the shop: unlocked
tick 411: the shop: door_opened
`, out.String())
}
