package cluster_test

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

// A player opens a door on a durable node. After the node has gone, its log says who did.
func Example() {
	ctx, data := context.Background(), must(os.MkdirTemp("", "example"))
	defer os.RemoveAll(data)
	key := []byte("shared by the nodes and the game's backend")

	node := must(cluster.Start(ctx, cluster.Config{
		Data: data, Key: key, Log: slog.New(slog.DiscardHandler),
		Setup: func(*cluster.World) (cluster.Game, error) {
			// Register components, systems and hooks here.
			return cluster.Game{
				Join: func(cluster.Player) (world.Actor, error) { return world.Actor{At: world.Meters(0, 0, -2)}, nil },
			}, nil
		},
	}))
	seed := must(world.New(world.Config{}))
	door := must(seed.Load(world.Object{Kind: world.Door}))[0]
	must(node.Create(ctx, "island", seed, map[world.ID]string{door: "front door"}))

	player := must(client.New(client.Config{
		Nodes: []string{node.Addr()},
		Token: func(context.Context) (string, error) { // a game asks its backend
			return cluster.SignToken(key, cluster.Player{ID: 7}, "island", time.Now().Add(time.Hour))
		},
	}))
	for open := false; !open; time.Sleep(20 * time.Millisecond) {
		for _, e := range player.Step() {
			if e.Kind == world.EventAppeared {
				must(player.Replica().Submit(world.Request{Action: world.ActionToggle, Target: e.Target, Open: true}))
			}
			open = open || e.Kind == world.EventDoorOpened
		}
	}
	player.Close()
	fmt.Println("closed with", node.Close())

	history := must(cluster.OpenHistory(ctx, cluster.Stretch{Data: data, World: "island"}))
	defer history.Close()
	for e, err := range history.Events(ctx) {
		if must(e, err).Kind == world.EventDoorOpened {
			fmt.Println("player", e.ByPlayer, "opened the", history.Names()[e.Target])
		}
	}
	// Output:
	// closed with <nil>
	// player 7 opened the front door
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
