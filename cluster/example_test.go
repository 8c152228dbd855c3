package cluster_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"time"

	"github.com/latchkey/latchkey/cluster"
	"github.com/latchkey/latchkey/cluster/client"
	"github.com/latchkey/latchkey/replay"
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

// startAlone runs a node with empty worlds, in a directory that stop removes.
func startAlone(setup func(*cluster.World) (cluster.Game, error), worlds ...string) (node *cluster.Node, data string, stop func()) {
	data = must(os.MkdirTemp("", "example"))
	node = must(cluster.Start(context.Background(), cluster.Config{Data: data, Setup: setup, Log: slog.New(slog.DiscardHandler)}))
	for _, name := range worlds {
		must(node.Create(context.Background(), name, must(world.New(world.Config{})), nil))
	}
	return node, data, func() { must(0, errors.Join(node.Close(), os.RemoveAll(data))) }
}

// The ferry sends whoever joins it to the mainland.
func ExampleWorld_Travel() {
	arrived := make(chan string, 1)
	node, _, stop := startAlone(func(w *cluster.World) (cluster.Game, error) {
		if w.Name() == "ferry" {
			return cluster.Game{Connect: func(actor world.ID) { must(0, w.Travel(actor, "mainland", world.Meters(10, 0, 0))) }}, nil
		}
		return cluster.Game{Arrive: func(actor world.ID, from string) {
			a, _ := w.Actor(actor)
			w.AfterConfirm(func() { arrived <- fmt.Sprint("player ", a.Player, " came from the ", from) })
		}}, nil
	}, "ferry", "mainland")
	defer stop()

	player := must(client.New(client.Config{Nodes: []string{node.Addr()}, World: "ferry", Guest: 7}))
	defer player.Close()
	for ; player.World() != "mainland"; time.Sleep(20 * time.Millisecond) {
		player.Step()
	}
	fmt.Println(<-arrived)
	// Output: player 7 came from the ferry
}

// Five ticks of a running world become an ordinary recording.
func ExampleHistory_Export() {
	node, data, stop := startAlone(func(*cluster.World) (cluster.Game, error) { return cluster.Game{}, nil }, "island")
	defer stop()
	ctx := context.Background()
	for node.Worlds(ctx)[0].Tick < 10 {
		time.Sleep(20 * time.Millisecond)
	}

	history := must(cluster.OpenHistory(ctx, cluster.Stretch{Data: data, First: 6, Last: 10}))
	defer history.Close()
	var recording bytes.Buffer
	must(0, history.Export(&recording))
	fmt.Println(history.Ticks())
	fmt.Println(replay.Verify(ctx, bytes.NewReader(recording.Bytes())))
	// Output:
	// 6 10
	// <nil>
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
