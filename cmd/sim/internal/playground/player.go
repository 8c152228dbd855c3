package playground

import (
	"errors"
	"math/rand/v2"

	"github.com/latchkey/latchkey/cmd/sim/internal/tabs"
	"github.com/latchkey/latchkey/cmd/sim/internal/view"
	"github.com/latchkey/latchkey/replay/tooling"
	"github.com/latchkey/latchkey/world"
)

const (
	walkSpeed      = 5 * world.Meter // a second
	muzzleHeight   = 1200 * world.Millimeter
	shotRange      = 60 * world.Meter
	shotsPerSecond = 10
	useRange       = 3 * world.Meter // of the prompt; the rules' own reach is longer
	packetsPerTick = 8
)

// player is a tab's actor, its link and what it is trying to do.
type player struct {
	tab      *tabs.Tab
	actor    world.ID
	client   world.ClientID
	down, up *tooling.Link
	actors   view.Actors

	heading  world.Vec  // of a walk with no end; zero is none
	goal     *world.Vec // of a walk to a point
	aim      *world.Vec // of a shot not yet fired
	loadedAt world.Tick
}

// shot is a tracer to draw.
type shot struct {
	From view.Vec `json:"from"`
	To   view.Vec `json:"to"`
}

// prompt is what using the nearest object would ask for, and what the server would answer.
type prompt struct {
	Target world.ID `json:"target"`
	Action string   `json:"action"`
	Open   bool     `json:"open"`
	Answer string   `json:"answer"`
}

// connect gives the player a client, and returns its epoch.
func (p *player) connect(w *world.World) (epoch uint32, err error) {
	epoch = rand.Uint32()
	p.client, err = w.Connect(p.actor, world.Connection{Epoch: epoch})
	return epoch, err
}

// act gives the world the player's inputs for the coming tick, and appends any shot.
// The tab only says where it wants to go, so it cannot set its own speed.
func (p *player) act(w *world.World, shots []shot) []shot {
	for packet := range p.up.Arrivals(w.Tick()) {
		if err := w.Receive(p.client, packet); err != nil && !errors.Is(err, world.ErrEpoch) {
			p.tab.Dismiss(err)
		}
	}
	me, _ := w.Actor(p.actor)
	goal := me.At.Add(p.heading)
	if p.goal != nil {
		goal = world.Vec{X: p.goal.X, Y: me.At.Y, Z: p.goal.Z}
	}
	if goal != me.At {
		_ = w.Move(p.actor, tooling.Toward(me.At, goal, walkSpeed/world.Length(w.TickRate()))) // refused at the world's edge
	}
	if p.aim == nil || w.Tick() < p.loadedAt {
		return shots
	}
	from := me.At.Add(world.Vec{Y: muzzleHeight})
	to := tooling.Toward(from, *p.aim, shotRange)
	p.aim, p.loadedAt = nil, w.Tick()+world.Tick(w.TickRate()/shotsPerSecond)
	hit, err := w.Cast(from, to)
	if err != nil || w.Shoot(from, to) != nil {
		return shots
	}
	return append(shots, shot{view.VecOf(from), view.VecOf(hit.At)})
}

// download puts the tick's packets on the link, and hands the tab those that have crossed it.
func (p *player) download(w *world.World) error {
	for range packetsPerTick {
		packet, err := w.AppendPacket(nil, p.client, 0)
		if err != nil {
			return err
		}
		if len(packet) == 0 {
			break
		}
		p.down.Send(w.Tick(), packet)
	}
	for packet := range p.down.Arrivals(w.Tick()) {
		p.tab.Send(tabs.Message{Binary: true, Data: packet})
	}
	return nil
}

func promptFor(w *world.World, actor world.ID) prompt {
	me, _ := w.Actor(actor)
	id, found := w.Nearest(me.At, useRange)
	if !found {
		return prompt{}
	}
	o, _ := w.Object(id)
	request := world.Request{Target: id}
	switch {
	case o.Kind.IsDoor():
		request.Action, request.Open = world.ActionToggle, !o.Open
	case o.Kind.HasText():
		request.Action = world.ActionWrite
	case o.Kind == world.Mannequin:
		request.Action = world.ActionDress
	case me.Holding == id:
		request.Action = world.ActionCloseStorage
	default:
		request.Action = world.ActionOpenStorage
	}
	return prompt{Target: id, Action: request.Action.String(), Open: request.Open, Answer: w.Can(actor, request).String()}
}
