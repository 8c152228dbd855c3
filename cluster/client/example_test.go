package client_test

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"time"

	"github.com/latchkey/latchkey/cluster"
	"github.com/latchkey/latchkey/cluster/client"
	"github.com/latchkey/latchkey/world"
)

// A guest walks north, with each step predicted.
func Example() {
	address, stop := startIsland()
	defer stop()

	c := must(client.New(client.Config{Nodes: []string{address}}))
	defer c.Close()
	for range time.Tick(20 * time.Millisecond) {
		if c.Step(); c.Err() != nil {
			continue // it is still connecting
		}
		if c.Replica().Me().At.Z <= -world.Meter {
			break
		}
		must(0, c.Replica().Move(world.Meters(0, 0, -0.05), 0))
	}
	fmt.Println("walked a metre on the", c.World())
	// Output: walked a metre on the island
}

// startIsland runs a node with one empty world, whose players may move themselves.
func startIsland() (address string, stop func()) {
	ctx, data := context.Background(), must(os.MkdirTemp("", "example"))
	node := must(cluster.Start(ctx, cluster.Config{
		Data: data, Log: slog.New(slog.DiscardHandler),
		Setup: func(w *cluster.World) (cluster.Game, error) {
			return cluster.Game{Connect: func(actor world.ID) { must(0, w.SetSpeedLimit(actor, world.Speed{Ground: 5 * world.Meter})) }}, nil
		},
	}))
	must(node.Create(ctx, "island", must(world.New(world.Config{})), nil))
	return node.Addr(), func() {
		must(0, node.Close())
		must(0, os.RemoveAll(data))
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
