// Package player is a client of the raid, with no window: what the person and the bot both play through.
package player

import (
	"errors"

	"example.com/raid/game"
	"github.com/latchkey/latchkey/cluster/client"
	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/replica"
)

// Player is one connection. Call its Step once a tick, and then Walk.
type Player struct {
	*client.Client
	View *replica.Replica

	health *replica.Component[game.Health]
	scrap  *replica.Component[game.Scrap]
	hit    *replica.RequestType[game.Hit]
	carry  *replica.RequestType[game.Carry]
}

// Join connects in the background, and again whenever the node comes back.
func Join(address string, id world.PlayerID) (*Player, error) {
	c, err := client.New(client.Config{Nodes: []string{address}, Guest: id})
	if err != nil {
		return nil, err
	}
	p := &Player{Client: c, View: c.Replica()}
	var errs [4]error
	p.health, errs[0] = replica.Bind[game.Health](p.View, game.HealthName)
	p.scrap, errs[1] = replica.Bind[game.Scrap](p.View, game.ScrapName)
	p.hit, errs[2] = replica.BindRequest[game.Hit](p.View, game.HitName)
	p.carry, errs[3] = replica.BindRequest[game.Carry](p.View, game.CarryName)
	return p, errors.Join(errs[:]...)
}

// Playing reports whether the player is connected and has an actor.
func (p *Player) Playing() bool { return p.Err() == nil && p.View.Ready() && p.View.Self() != 0 }

// Health returns a door's points.
func (p *Player) Health(door world.ID) int32 {
	h, _ := p.health.Get(door)
	return h.Points
}

// Scrap returns what a pile, a chest or the player's own actor holds.
func (p *Player) Scrap(id world.ID) int32 {
	s, _ := p.scrap.Get(id)
	return s.Amount
}

// Objects returns all that the player knows of.
func (p *Player) Objects() (objects []world.ObjectState) {
	for _, id := range p.View.AppendObjects(nil) {
		o, _ := p.View.Object(id)
		objects = append(objects, o)
	}
	return objects
}

// Owns reports whether an object is the player's. Anyone else's owner is a secret, and reads as zero.
func (p *Player) Owns(o world.ObjectState) bool { return o.Owner == p.Player() }

// Walk moves by an offset, or as much of it as the speed limit allows.
func (p *Player) Walk(by world.Vec) error { return p.View.Move(by, 0) }

// Can returns what a request would get.
func (p *Player) Can(request world.Request) world.Reason { return p.View.Can(p.View.Me(), request) }

// Ask makes a request. A door that will open starts to at once.
func (p *Player) Ask(request world.Request) error {
	_, err := p.View.Predict(p.View.Me(), request)
	return err
}

// Toggle returns the request to open a closed door, or close an open one.
func Toggle(door world.ObjectState) world.Request {
	return world.Request{Action: world.ActionToggle, Target: door.ID, Open: !door.Open}
}

// Hit strikes a door.
func (p *Player) Hit(door world.ID) error {
	request, err := p.hit.Request(door, game.Hit{})
	if err != nil {
		return err
	}
	return p.Ask(request)
}

// Carry takes the scrap from a pile or a chest, or stashes the player's own.
func (p *Player) Carry(target world.ID, stash bool) error {
	request, err := p.carry.Request(target, game.Carry{Stash: stash})
	if err != nil {
		return err
	}
	return p.Ask(request)
}
