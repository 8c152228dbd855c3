//go:build !js

// Command raid is a small top-down raiding game. It runs a durable node, a bot
// and a window, and serves the same client to browsers.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"syscall"
	"time"

	"example.com/raid/bot"
	"example.com/raid/game"
	"example.com/raid/node"
	"example.com/raid/ui"
)

func main() {
	data := flag.String("data", "raid-data", "the `directory` that keeps the island")
	listen := flag.String("listen", "127.0.0.1:7777", "the `address` to serve on, which must be on loopback")
	patience := flag.Duration("patience", 45*time.Second, "how long the bot leaves a base alone")
	flag.Parse()
	if err := run(*data, *listen, *patience); err != nil {
		log.Fatal(err)
	}
}

func run(data, listen string, patience time.Duration) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	server, err := node.Start(ctx, data, listen)
	if err != nil {
		return err
	}
	fmt.Printf("A second player joins at http://%s\n", server.Addr())
	go func() {
		if err := bot.Run(ctx, server.Addr(), patience); err != nil {
			log.Println("the bot has stopped:", err)
		}
	}()
	return errors.Join(ui.Run(ctx, server.Addr(), game.Host), server.Close())
}
