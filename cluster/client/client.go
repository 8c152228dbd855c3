// Package client connects a player to a world in a cluster, and keeps them
// connected through restarts, takeovers and travel. It links no NATS, and builds for WebAssembly.
//
// A [Client] is a replica with a socket. Call [Client.Step] once a tick, and
// query [Client.Replica] and submit requests to it as to any other.
package client

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/latchkey/latchkey/cluster/internal/link"
	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/replica"
)

// ErrRefused matches, under errors.Is, the error of a client that a node has turned
// away for good: for its token, by the game, or because the player has connected elsewhere.
const ErrRefused = constantError("the node refused the player")

type constantError string

func (e constantError) Error() string { return string(e) }

// Config describes a client. Only Nodes is required.
type Config struct {
	// Nodes are tried in turn. Each is a host:port, or a ws, wss, http or https URL.
	Nodes []string
	// World is by default the one that the token names, or for a guest the only one.
	World string
	// Token is asked before each attempt to connect, on a goroutine of the
	// client's, so that it can replace a token that has expired. If it is nil the player is a guest.
	Token func(context.Context) (string, error)
	// Guest is a guest's player id. The default is a random one.
	Guest world.PlayerID
	// Replica describes the replica. Its Epoch and Reliable are the client's to set.
	Replica replica.Config
}

// Client is one player's link to a cluster. It must be used by one goroutine at a time.
type Client struct {
	replica *replica.Replica
	in      chan delivery
	stop    context.CancelFunc
	done    chan struct{}

	session *session // nil between connections
	welcome link.Notice
	err     error
}

// delivery is what the link's goroutine tells Step: a packet, a new session, or else why there is none.
type delivery struct {
	packet  []byte
	session *session
	err     error
}

// New returns at once, and connects in the background until [Client.Close].
func New(config Config) (*Client, error) {
	if len(config.Nodes) == 0 {
		return nil, errors.New("a client needs the address of at least one node")
	}
	for _, node := range config.Nodes {
		if _, err := link.URL(node); err != nil {
			return nil, err
		}
	}
	config.Nodes, config.Replica.Epoch, config.Replica.Reliable = slices.Clone(config.Nodes), 0, true
	if config.Guest == 0 {
		config.Guest = world.PlayerID(1<<32 + rand.Uint64N(1<<52)) // above a level's owners, and exact in JavaScript
	}
	r, err := replica.New(config.Replica)
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	c := &Client{replica: r, in: make(chan delivery, 256), stop: stop, done: make(chan struct{}), err: errors.New("connecting")}
	go func() {
		defer close(c.done)
		(&dialer{Config: config, in: c.in}).run(ctx)
	}()
	return c, nil
}

// Step gives the replica what has arrived, steps it, sends what it has to say,
// and returns its events. It never waits. Call it [replica.Replica.TickRate] times a second.
//
// On each new connection the replica starts again, as after [replica.Replica.Reconnect]:
// everything vanishes and appears anew, and requests that were pending time out.
func (c *Client) Step() []world.Event {
	for n := len(c.in); n > 0; n-- {
		c.take(<-c.in)
	}
	events := c.replica.Step()
	if c.session != nil {
		packet, err := c.replica.AppendPacket(nil, link.MaxMessageBytes)
		if err != nil {
			c.fail(err)
		} else if len(packet) > 0 && !c.session.send(packet) {
			c.fail(errors.New("the node has stopped reading"))
		}
	}
	return events
}

func (c *Client) take(d delivery) {
	var err error
	switch {
	case d.session != nil:
		c.session, c.welcome, c.err = d.session, d.session.welcome, nil
		err = c.replica.Reconnect(world.Connection{Epoch: c.welcome.Epoch, Reliable: true})
	case d.err != nil:
		c.session, c.err = nil, d.err
	case c.session != nil:
		err = c.replica.Receive(d.packet)
	}
	if err != nil {
		c.fail(err)
	}
}

// fail gives up on a connection. A reliable link repeats nothing, so only a new one can mend it.
func (c *Client) fail(err error) {
	c.session.hangUp(err)
	c.session, c.err = nil, err
}

// Replica returns the player's view of the world. It is the same one for the client's whole life.
func (c *Client) Replica() *replica.Replica { return c.replica }

// Err returns nil if the client was connected at the last Step, and otherwise
// why not. The client goes on trying unless that matches [ErrRefused].
func (c *Client) Err() error { return c.err }

// World returns the name of the world that the player is in. It is empty until the first connection, and changes with travel.
func (c *Client) World() string { return c.welcome.World }

// Actor returns the player's actor in that world.
func (c *Client) Actor() world.ID { return c.welcome.Actor }

// Player returns the player's id. It is zero until the first connection.
func (c *Client) Player() world.PlayerID { return c.welcome.Player }

// Close drops the connection. The actor stays for as long as the game keeps it.
func (c *Client) Close() {
	c.stop()
	<-c.done
	for len(c.in) > 0 {
		<-c.in
	}
	c.session, c.err = nil, errors.New("the client is closed")
}
