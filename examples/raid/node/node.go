// Package node is the raid's server: one durable node, which also serves the game to browsers.
package node

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"

	"example.com/raid/game"
	"github.com/latchkey/latchkey/cluster"
	"github.com/latchkey/latchkey/world"
)

// World is the name of the one world.
const World = "island"

// Start runs the island from the directory data, which it fills the first time.
func Start(ctx context.Context, data, listen string) (*cluster.Node, error) {
	if address, err := net.ResolveTCPAddr("tcp", listen); err == nil && !address.IP.IsLoopback() {
		return nil, fmt.Errorf("cannot listen on %q: players are guests, whom a node lets in only on loopback", listen)
	}
	island, err := game.NewIsland()
	if err != nil {
		return nil, err
	}
	node, err := cluster.Start(ctx, cluster.Config{
		Data: data, Listen: listen, Setup: setUp, Page: page(),
		Log: slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn})),
	})
	if err != nil {
		return nil, err
	}
	if _, err := node.Create(ctx, World, island, nil); err != nil {
		return nil, errors.Join(err, node.Close())
	}
	return node, nil
}

func setUp(w *cluster.World) (cluster.Game, error) {
	kit, err := game.SetUp(w.World)
	return cluster.Game{
		Actors: true,
		Join: func(p cluster.Player) (world.Actor, error) {
			return world.Actor{At: game.Home(p.ID).Centre(), With: kit}, nil
		},
		Connect: func(actor world.ID) {
			if err := w.SetSpeedLimit(actor, world.Speed{Ground: game.Speed}); err != nil {
				slog.Error("a player cannot move", "err", err)
			}
		},
	}, err
}
