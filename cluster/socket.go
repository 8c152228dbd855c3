package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"golang.org/x/time/rate"

	"github.com/latchkey/latchkey/cluster/internal/broker"
	"github.com/latchkey/latchkey/cluster/internal/link"
	"github.com/latchkey/latchkey/world"
)

// The limits on a socket, besides those of package link.
const (
	helloTimeout = 5 * time.Second
	// A client that takes pongTimeout to answer a ping is dropped. So is one that does not read, since a ping waits its turn.
	pingInterval = 5 * time.Second
	pongTimeout  = 15 * time.Second
	// maxBacklog is how many unsent messages stop more from being made.
	maxBacklog = 16
	// sendBufferBytes keeps the kernel from holding megabytes of stale packets for a slow client.
	sendBufferBytes = 128 << 10
	// A client's messages are read at no more than bytesPerTick, and each counts as at least minMessageCost.
	bytesPerTick   = 1280
	minMessageCost = bytesPerTick / 4
	burstBytes     = 64 << 10
)

// client is a socket as its world sees it.
type client struct {
	pass   pass
	in     chan []byte
	out    chan message
	hangUp context.CancelFunc
	gone   atomic.Bool
	id     world.ClientID // zero unless it is connected; the world's goroutine owns it
}

// message is a packet or a notice.
type message struct {
	packet []byte
	notice *link.Notice
}

// send never waits. There is room for a backlog and for every tick that can be held.
func (c *client) send(m message) {
	select {
	case c.out <- m:
	default:
		c.hangUp()
	}
}

func retry(reason string) link.Notice { return link.Notice{Type: link.Retry, Reason: reason} }
func refused(err error) link.Notice   { return link.Notice{Type: link.Refused, Reason: err.Error()} }

// play serves one player's socket.
func (n *Node) play(w http.ResponseWriter, r *http.Request) {
	defer n.sockets.Add(-1)
	if n.sockets.Add(1) > int64(n.config.MaxConnections) {
		n.metrics.refusals.WithLabelValues("full").Inc()
		http.Error(w, "the node has all the connections that it takes", http.StatusServiceUnavailable)
		return
	}
	// Any page may bring a token, since no cookie vouches for it. The gate checks a guest's.
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return
	}
	ctx, hangUp := context.WithCancel(context.WithoutCancel(r.Context()))
	defer hangUp()
	context.AfterFunc(ctx, func() { _ = conn.CloseNow() })
	conn.SetReadLimit(link.MaxMessageBytes)

	impatience := time.AfterFunc(helloTimeout, hangUp)
	_, hello, err := conn.Read(ctx)
	if err != nil || !impatience.Stop() {
		return
	}
	go watch(ctx, conn, hangUp)
	if last := n.route(ctx, conn, hangUp, hello, r.Header.Get("Origin")); last != nil {
		_ = wsjson.Write(ctx, conn, last) // the link ends either way
	}
	_ = conn.Close(websocket.StatusNormalClosure, "")
}

func watch(ctx context.Context, conn *websocket.Conn, hangUp context.CancelFunc) {
	defer hangUp()
	for err := error(nil); err == nil && broker.Sleep(ctx, pingInterval); {
		ping, cancel := context.WithTimeout(ctx, pongTimeout)
		err = conn.Ping(ping)
		cancel()
	}
}

// route takes a socket to its world, here or on another node, and returns the notice that ends it, if any.
func (n *Node) route(ctx context.Context, conn *websocket.Conn, hangUp context.CancelFunc, first []byte, origin string) *link.Notice {
	var hello link.Hello
	if err := json.Unmarshal(first, &hello); err != nil {
		n.metrics.refusals.WithLabelValues("packet").Inc()
		return new(refused(fmt.Errorf(`the first message should be {"token": "..."} or {"guest": "7"}: %w`, err)))
	}
	pass, err := n.gate.check(hello, origin)
	if err != nil {
		n.metrics.refusals.WithLabelValues("token").Inc()
		return new(refused(err))
	}
	if hello.World = cmp.Or(hello.World, pass.world); hello.World == "" {
		switch worlds := n.leases.Worlds(); len(worlds) {
		case 0:
			return new(retry("there is no world yet"))
		case 1:
			hello.World = worlds[0].Name
		default:
			return new(refused(errors.New("there are several worlds, so name one")))
		}
	}
	if h := n.running(hello.World); h != nil {
		return h.attend(ctx, conn, &client{pass: pass, hangUp: hangUp})
	}
	switch owner, held, listed := n.leases.Owner(hello.World); {
	case !listed: // or not yet
		return new(retry(fmt.Sprintf("there is no world named %.80q", hello.World)))
	case held && owner.Name != n.config.Name && !hello.Relayed:
		hello.Relayed = true
		return n.relay(ctx, conn, owner.Address, hello)
	}
	return new(retry("the world is not running just now"))
}

// attend joins a socket to a world that runs here.
func (h *host) attend(ctx context.Context, conn *websocket.Conn, c *client) *link.Notice {
	c.in, c.out = make(chan []byte, 32), make(chan message, maxBacklog+maxUnconfirmed+2)
	defer c.gone.Store(true)
	go c.read(ctx, conn, rate.NewLimiter(rate.Limit(h.tickRate*bytesPerTick), burstBytes))
	h.post(ctx, func() { h.admit(c) })

	beat := time.NewTicker(link.Beat / 2)
	defer beat.Stop()
	for quiet := false; ; {
		var m message
		select {
		case <-ctx.Done():
			return nil
		case <-h.done:
			if len(c.out) == 0 {
				return new(retry("the world has stopped on this node"))
			}
			m = <-c.out
		case m = <-c.out:
		case <-beat.C:
			if quiet = !quiet; quiet {
				continue
			}
		}
		kind, data := websocket.MessageBinary, m.packet
		if quiet = false; m.notice != nil {
			if m.notice.Type != link.Welcome {
				return m.notice
			}
			kind, data = websocket.MessageText, mustJSON(m.notice)
		}
		// The end of ctx closes the socket, so a write needs no watcher of its own.
		if conn.Write(context.Background(), kind, data) != nil {
			return nil
		}
	}
}

// read queues a client's packets. One that sends too fast is read slowly, which holds up only itself.
func (c *client) read(ctx context.Context, conn *websocket.Conn, limiter *rate.Limiter) {
	defer c.hangUp()
	for {
		_, packet, err := conn.Read(context.Background())
		if err != nil || limiter.WaitN(ctx, max(len(packet), minMessageCost)) != nil {
			return
		}
		if c.gone.Load() {
			continue // until the link's closing handshake
		}
		select {
		case c.in <- packet:
		case <-ctx.Done():
			return
		}
	}
}

// relay joins a socket to the node that owns its world. That node checks the hello again, and sets the pace.
func (n *Node) relay(ctx context.Context, player *websocket.Conn, address string, hello link.Hello) *link.Notice {
	owner, err := link.Dial(ctx, address, hello)
	if err != nil {
		n.metrics.refusals.WithLabelValues("relay").Inc()
		n.log.Debug("the owner cannot be reached", "world", hello.World, "error", err)
		return new(retry("the world's node cannot be reached"))
	}
	ended := make(chan struct{}, 2)
	pipe := func(from, to *websocket.Conn) {
		for {
			kind, data, err := from.Read(context.Background())
			if err != nil || to.Write(context.Background(), kind, data) != nil {
				ended <- struct{}{}
				return
			}
		}
	}
	go pipe(player, owner)
	go pipe(owner, player)
	select {
	case <-ended:
	case <-ctx.Done():
	case <-n.done:
	}
	_ = owner.CloseNow()
	return nil
}
