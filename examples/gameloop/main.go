// Gameloop embeds a world in a fixed-step loop, with one client that walks up
// to a door, opens it and goes through, predicting both.
package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"time"

	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/replica"
)

const (
	tickRate = 50
	speed    = 4 * world.Meter // a second
	epoch    = 1               // a real host picks a fresh one for each connection
)

func main() {
	clock := time.NewTicker(time.Second / tickRate)
	if err := run(os.Stdout, func() { <-clock.C }); err != nil {
		log.Fatal(err)
	}
}

// game holds both ends, which would normally be on different machines.
type game struct {
	server *world.World
	player world.ID
	client world.ClientID
	view   *replica.Replica
	packet []byte
}

func run(out io.Writer, waitForTick func()) error {
	g, err := newGame()
	if err != nil {
		return err
	}
	for range 2 * tickRate {
		waitForTick()
		if err := errors.Join(g.serverTick(out), g.clientTick(out)); err != nil {
			return err
		}
	}
	player, _ := g.server.Actor(g.player)
	_, err = fmt.Fprintln(out, "the player ends at", player.At)
	return err
}

func newGame() (g game, err error) {
	if g.server, err = world.New(world.Config{TickRate: tickRate, Rules: world.HardenedRules()}); err != nil {
		return g, err
	}
	if _, err = g.server.Spawn(world.Object{Kind: world.Door, Locked: true, Owner: 7}); err != nil {
		return g, err
	}
	if g.player, err = g.server.AddActor(world.Actor{Player: 7, At: world.Meters(0.1, 0, -4)}); err != nil {
		return g, err
	}
	if err = g.server.SetSpeedLimit(g.player, world.Speed{Ground: speed}); err != nil {
		return g, err
	}
	if g.client, err = g.server.Connect(g.player, world.Connection{Epoch: epoch, Protocol: 2}); err != nil {
		return g, err
	}
	g.view, err = replica.New(replica.Config{Epoch: epoch})
	return g, err
}

// serverTick steps the world and sends what changed.
func (g *game) serverTick(out io.Writer) (err error) {
	for _, e := range g.server.Step() {
		fmt.Fprintln(out, "tick", e.Tick, "server:", e.Kind)
	}
	if g.packet, err = g.server.AppendPacket(g.packet[:0], g.client, 0); err != nil || len(g.packet) == 0 {
		return err
	}
	return g.view.Receive(g.packet)
}

// clientTick shows what arrived, acts, and sends acks, moves and requests back.
func (g *game) clientTick(out io.Writer) (err error) {
	for _, e := range g.view.Step() {
		fmt.Fprintln(out, "tick", e.Tick, "client:", e.Kind)
	}
	if err := g.view.Move(world.Vec{Z: speed / tickRate}, 0); err != nil {
		return err
	}
	if pressedUse := g.view.Tick() == 20; pressedUse {
		me := g.view.Me()
		door, _ := g.view.NearestFor(me)
		if _, err := g.view.Predict(me, world.Request{Action: world.ActionToggle, Target: door, Open: true}); err != nil {
			return err
		}
	}
	if g.packet, err = g.view.AppendPacket(g.packet[:0], 0); err != nil || len(g.packet) == 0 {
		return err
	}
	return g.server.Receive(g.client, g.packet)
}
