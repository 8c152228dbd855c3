package client_test

import (
	"fmt"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/cluster/client"
	"github.com/latchkey/latchkey/world"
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

// A guest walks north in the world of a node that was started with sim node.
func Example() {
	c, err := client.New(client.Config{Nodes: []string{"127.0.0.1:8090"}})
	if err != nil {
		panic(err)
	}
	defer c.Close()
	for range time.Tick(20 * time.Millisecond) {
		for _, e := range c.Step() {
			fmt.Println(e)
		}
		if err := c.Err(); err != nil {
			fmt.Println("not connected:", err)
			continue
		}
		_ = c.Replica().Move(world.Meters(0, 0, -0.05), 0)
	}
}
