package play

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/profanity"
	"github.com/latchkey/latchkey/world/replica"
)

// maxPackets is the most that one client is sent in a tick: about 5 MB.
const maxPackets = 4096

// Client is an actor's replica, and its links to and from the server.
type Client struct {
	Actor      world.ID
	Connection script.Connection
	Replica    *replica.Replica
	Down, Up   *Link
	Events     []world.Event   // the replica's, of the last tick
	Requests   []world.Request // all that it has made; the first has the id 1

	id    world.ClientID
	fresh bool // it has not been told where the vehicles are
}

// vehicle is a pose as the clients last heard it. Actors are the host's to
// replicate, and this host does so without delay or loss.
type vehicle struct {
	id  world.ID
	at  world.Vec
	yaw world.Angle
}

func (r *Runner) submitRemotely(c *Client, request world.Request) (err error) {
	c.Requests = append(c.Requests, request)
	if self, known := c.Replica.Actor(c.Actor); known && c.Connection.Predict {
		actor, _ := r.world.ActorDefinition(c.Actor) // a game knows its player's keys
		actor.At = self.At
		_, err = c.Replica.Predict(actor, request)
	} else {
		_, err = c.Replica.Submit(request)
	}
	return err
}

// join replaces any client that the actor has.
func (r *Runner) join(s *script.Step) (err error) {
	if err = r.denyIfGone(s.Actor); err != nil {
		return err
	}
	if err = r.leave(s.Actor); err != nil {
		return err
	}
	r.epoch++
	config := replica.Config{Epoch: r.epoch, Reliable: s.Connection.Reliable}
	if s.Filter {
		if config.Filter, err = r.profanityFilter(); err != nil {
			return err
		}
	}
	rate, seed, stream := r.world.TickRate(), r.scenario.Config.Seed, 2*uint64(r.epoch)
	c := &Client{Actor: s.Actor, Connection: s.Connection, Down: NewLink(rate, seed, stream), Up: NewLink(rate, seed, stream+1), fresh: true}
	c.Down.Network, c.Up.Network = s.Network, s.Network
	c.Down.Ordered, c.Up.Ordered = config.Reliable, config.Reliable
	if c.Replica, err = replica.New(config); err != nil {
		return err
	}
	if _, err = r.connect(c); err != nil {
		return err
	}
	r.clients, r.clientOf[c.Actor] = append(r.clients, c), c
	return nil
}

// connect gives the world a client in the latest epoch.
func (r *Runner) connect(c *Client) (_ world.Connection, err error) {
	asked := c.Connection
	connection := world.Connection{Epoch: r.epoch, Reliable: asked.Reliable, Protocol: cmp.Or(asked.Protocol, 2)}
	if connection.Protocol > 1 {
		connection.Actors = *cmp.Or(asked.Actors, new(len(r.scenario.Components) > 0)) || asked.Predict || asked.SpeedLimit > 0
	}
	if c.id, err = r.world.Connect(c.Actor, connection); err != nil {
		return connection, err
	}
	return connection, r.world.SetSpeedLimit(c.Actor, world.Speed{Ground: asked.SpeedLimit, Vertical: asked.SpeedLimit})
}

func (r *Runner) profanityFilter() (_ *profanity.Filter, err error) {
	if r.filter == nil {
		r.filter, err = profanity.New(profanity.Options{})
	}
	return r.filter, err
}

func (r *Runner) setNetwork(s *script.Step) {
	if c := r.clientOf[s.Actor]; c != nil {
		c.Down.Network, c.Up.Network = s.Network, s.Network
	}
}

func (r *Runner) leave(actor world.ID) error {
	c := r.clientOf[actor]
	if c == nil {
		return nil
	}
	delete(r.clientOf, actor)
	r.clients = slices.DeleteFunc(r.clients, func(other *Client) bool { return other == c })
	return r.world.Disconnect(c.id)
}

// Swap continues the run, between two ticks, in a restored copy of its world.
// Clients reconnect with fresh epochs, so their objects vanish and appear again,
// and packets still on their way are refused. One whose actor is gone is dropped.
func (r *Runner) Swap(w *world.World) error {
	if w.Tick() != r.world.Tick() {
		return fmt.Errorf("the run is at tick %d and the new world at tick %d", r.world.Tick(), w.Tick())
	}
	r.world = w
	if r.hooks != nil {
		w.SetHooks(r.hooks.bind())
	}
	r.clients = slices.DeleteFunc(r.clients, func(c *Client) bool {
		_, exists := w.Actor(c.Actor)
		if !exists {
			delete(r.clientOf, c.Actor)
		}
		return !exists
	})
	for _, c := range r.clients {
		r.epoch++
		connection, err := r.connect(c)
		if err = errors.Join(err, c.Replica.Reconnect(connection)); err != nil {
			return r.clientError(c, err)
		}
	}
	return nil
}

func (r *Runner) clientError(c *Client, err error) error {
	return fmt.Errorf("tick %d, %s's client: %w", r.world.Tick(), r.scenario.Names.Of(c.Actor), err)
}

// replicate exchanges a tick's packets and steps each replica.
func (r *Runner) replicate() error {
	if len(r.clients) == 0 {
		return nil
	}
	moved := r.trackVehicles()
	for _, c := range r.clients {
		news := moved
		if c.fresh {
			news, c.fresh = r.vehicles, false
		}
		for _, v := range news {
			if err := c.Replica.PlaceVehicle(v.id, v.at, v.yaw); err != nil {
				return r.clientError(c, err)
			}
		}
		if err := r.exchange(c); err != nil {
			return r.clientError(c, err)
		}
		c.Events = c.Replica.Step()
		for _, e := range c.Events {
			if e.Kind == world.EventDenied {
				r.noteDenial(c, e.Request)
			}
			e.Tick = r.world.Tick() // a replica's own clock trails by the latency
			r.lines = append(r.lines, r.source(c).Event(e))
		}
	}
	return nil
}

func (r *Runner) trackVehicles() (moved []vehicle) {
	for i, v := range r.vehicles {
		if a, ok := r.world.Actor(v.id); ok && (a.At != v.at || a.Yaw != v.yaw) {
			r.vehicles[i] = vehicle{v.id, a.At, a.Yaw}
			moved = append(moved, r.vehicles[i])
		}
	}
	return moved
}

// exchange makes one round trip. On a perfect link it goes on while the server
// has more to say, so that a join is complete in its own tick.
func (r *Runner) exchange(c *Client) error {
	for room := maxPackets; ; {
		sent, err := r.download(c, room)
		if err != nil {
			return err
		}
		if err := r.upload(c); err != nil {
			return err
		}
		if room -= sent; sent == 0 || c.Down.Network != (script.Network{}) {
			return nil
		}
	}
}

func (r *Runner) download(c *Client, room int) (sent int, err error) {
	for ; sent < room && c.Down.Ready(r.world.Tick()); sent++ {
		if r.packet, err = r.world.AppendPacket(r.packet[:0], c.id, c.Down.Network.MaxBytes); err != nil {
			return sent, err
		}
		if len(r.packet) == 0 {
			break
		}
		c.Down.Send(r.world.Tick(), r.packet)
	}
	return sent, r.deliver(c.Down, c.Replica.Receive)
}

func (r *Runner) upload(c *Client) (err error) {
	if now := r.world.Tick(); c.Up.Ready(now) {
		if r.packet, err = c.Replica.AppendPacket(r.packet[:0], c.Up.Network.MaxBytes); err != nil {
			return err
		}
		if len(r.packet) > 0 {
			c.Up.Send(now, r.packet)
		}
	}
	return r.deliver(c.Up, func(packet []byte) error { return r.world.Receive(c.id, packet) })
}

// deliver expects no refusal but of packets from before a [Runner.Swap].
func (r *Runner) deliver(l *Link, receive func([]byte) error) error {
	for packet := range l.Arrivals(r.world.Tick()) {
		if err := receive(packet); err != nil && !errors.Is(err, world.ErrEpoch) {
			return err
		}
	}
	return nil
}
