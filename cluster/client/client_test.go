package client_test

import (
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/cluster/client"
)

// Package cluster tests the client against real nodes.

func TestABrowserLinksNoNATS(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", ".")
	list.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	out, err := list.CombinedOutput()
	require.NoError(t, err, string(out))
	assert.Contains(t, string(out), "coder/websocket")
	assert.NotContains(t, string(out), "nats")
}

func TestBadAddressesAreRefusedAtOnce(t *testing.T) {
	for _, nodes := range [][]string{nil, {""}, {"nats://127.0.0.1:4222"}, {"127.0.0.1:80", "a b"}} {
		_, err := client.New(client.Config{Nodes: nodes})
		require.ErrorContains(t, err, "address", nodes)
	}
}
