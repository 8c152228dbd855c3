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
	packetsPerTick = 8
)

// player is a tab's actor, its link and what it is trying to do.
type player struct {
	tab      *tabs.Tab
	actor    world.ID
	client   world.ClientID
	down, up *tooling.Link
	actors   view.Actors

	site     site
	aim      *world.Vec // of a shot not yet fired
	loadedAt world.Tick

	// A bare player is a client of the socket other than the page. It speaks protocol 1, so the host walks it and tells it of actors.
	bare    bool
	heading world.Vec  // of a walk with no end; zero is none
	goal    *world.Vec // of a walk to a point
}

// shot is a tracer to draw.
type shot struct {
	From view.Vec `json:"from"`
	To   view.Vec `json:"to"`
}

// linkStats is what the server has measured of a tab's link.
type linkStats struct {
	RoundTrip int64   `json:"roundTrip"` // milliseconds
	Loss      float64 `json:"loss"`
	BytesDown uint64  `json:"bytesDown"`
	BytesUp   uint64  `json:"bytesUp"`
}

// connect gives the player a client, and returns its epoch.
func (p *player) connect(w *world.World) (epoch uint32, err error) {
	connection := world.Connection{Epoch: rand.Uint32()}
	if !p.bare {
		connection.Protocol, connection.Actors = 2, true
	}
	if p.client, err = w.Connect(p.actor, connection); err != nil {
		return 0, err
	}
	return connection.Epoch, w.SetSpeedLimit(p.actor, world.Speed{Ground: walkSpeed})
}

func (p *player) stats(w *world.World) linkStats {
	stats, _ := w.ClientStats(p.client)
	return linkStats{stats.RoundTrip.Milliseconds(), stats.Loss, stats.BytesSent, stats.BytesReceived}
}

// act gives the world the player's inputs for the coming tick, and appends any shot.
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
	if err != nil || w.ShootAs(p.actor, from, to) != nil {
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
