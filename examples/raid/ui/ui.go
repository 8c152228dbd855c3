// Package ui is the raid's window, on the desktop and in a browser.
package ui

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/goregular"

	"example.com/raid/game"
	"example.com/raid/player"
	"github.com/latchkey/latchkey/world"
)

type window struct {
	*player.Player
	done  <-chan struct{}
	font  *text.GoTextFaceSource
	white *ebiten.Image

	stepped time.Time
	piece   int     // of game.Pieces, counted from 1; zero while not building
	typing  *prompt // nil unless the player is
	notice  string
	noticed time.Time
}

// Run plays as one player until the window closes or ctx ends.
func Run(ctx context.Context, address string, id world.PlayerID) error {
	font, err := text.NewGoTextFaceSource(bytes.NewReader(goregular.TTF))
	if err != nil {
		return err
	}
	p, err := player.Join(address, id)
	if err != nil {
		return err
	}
	defer p.Close()
	ebiten.SetTPS(game.TickRate)
	ebiten.SetWindowTitle("Raid")
	ebiten.SetWindowSize(width, height)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	white := ebiten.NewImage(1, 1)
	white.Fill(rgb(0xffffff))
	return ebiten.RunGame(&window{Player: p, done: ctx.Done(), font: font, white: white})
}

// Layout implements [ebiten.Game].
func (*window) Layout(int, int) (int, int) { return width, height }

// Update implements [ebiten.Game]. It is one tick.
func (w *window) Update() error {
	select {
	case <-w.done:
		return ebiten.Termination
	default:
	}
	w.stepped = time.Now()
	for _, e := range w.Step() {
		w.hear(e)
	}
	if !w.Playing() {
		return nil
	}
	var err error
	if w.typing != nil {
		err = errors.Join(w.Walk(world.Vec{}), w.typeOn())
	} else {
		err = errors.Join(w.Walk(heading()), w.act())
	}
	if err != nil {
		w.say(err.Error())
	}
	return nil
}

func (w *window) say(notice string) { w.notice, w.noticed = notice, time.Now() }

func (w *window) hear(e world.Event) {
	switch o, _ := w.View.Object(e.Target); {
	case e.Kind == world.EventDenied && e.Reason != world.ReasonRateLimited:
		w.say(w.explain(e.Reason))
	case e.Kind == world.EventComponentChanged && o.Kind == world.Door && w.Owns(o) && w.Health(o.ID) < 50:
		w.say("Your door is badly damaged!")
	}
}

func (w *window) explain(reason world.Reason) string {
	switch reason {
	case world.ReasonVetoed:
		return "Not enough scrap"
	case world.ReasonClaimed:
		return "Too near someone else's door"
	case world.ReasonObstructed:
		return "Someone is in the way"
	case world.ReasonBlocked:
		return "Something is in the way"
	case world.ReasonTimedOut:
		return "No answer"
	}
	name := strings.ReplaceAll(w.View.ReasonName(reason), "_", " ")
	return strings.ToUpper(name[:1]) + name[1:]
}

// nameOf names a player for the others.
func nameOf(id world.PlayerID) string {
	switch id {
	case game.Host:
		return "Host"
	case game.Bot:
		return "Bot"
	}
	return fmt.Sprint("Guest ", id)
}

func either[T any](is bool, yes, no T) T {
	if is {
		return yes
	}
	return no
}
