package client

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/coder/websocket"

	"github.com/latchkey/latchkey/cluster/internal/link"
)

// The wait between attempts doubles from the one to the other, less up to half, so that a crowd does not return in step.
const (
	firstWait   = 40 * time.Millisecond
	longestWait = 400 * time.Millisecond
)

// dialer is the goroutine that keeps a client connected.
type dialer struct {
	Config
	in   chan<- delivery
	wait time.Duration
}

// session is one connection that has been welcomed.
type session struct {
	welcome link.Notice
	out     chan []byte
	hangUp  context.CancelCauseFunc
}

func (s *session) send(packet []byte) (queued bool) {
	select {
	case s.out <- packet:
		return true
	default:
		return false
	}
}

func (d *dialer) run(ctx context.Context) {
	for turn := 0; ; turn++ {
		node := d.Nodes[turn%len(d.Nodes)]
		err := d.connect(ctx, node)
		if !d.deliver(ctx, delivery{err: fmt.Errorf("%s: %w", node, err)}) || errors.Is(err, ErrRefused) {
			return
		}
		select {
		case <-time.After(d.wait - rand.N(d.wait/2+1)):
			d.wait = min(max(2*d.wait, firstWait), longestWait)
		case <-ctx.Done():
			return
		}
	}
}

func (d *dialer) deliver(ctx context.Context, what delivery) bool {
	select {
	case d.in <- what:
		return true
	case <-ctx.Done():
		return false
	}
}

// connect lasts as long as one connection, and returns why it ended.
func (d *dialer) connect(ctx context.Context, node string) (err error) {
	hello := link.Hello{World: d.World, Guest: d.Guest}
	if d.Token != nil {
		if hello.Token, err = d.Token(ctx); err != nil {
			return fmt.Errorf("getting a token: %w", err)
		}
	}
	conn, err := link.Dial(ctx, node, hello)
	if err != nil {
		return err
	}
	defer func() { go conn.CloseNow() }() //nolint:errcheck // in a browser it waits for the node, which may be frozen
	ctx, hangUp := context.WithCancelCause(ctx)
	defer hangUp(nil)
	silence := time.AfterFunc(link.Silence, func() { hangUp(errors.New("the node has fallen silent")) })
	defer silence.Stop()
	for {
		silence.Reset(link.Silence)
		kind, data, err := conn.Read(ctx)
		silence.Stop() // a game that is slow to Step is not the node's silence
		switch {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case err != nil:
			return err
		case kind == websocket.MessageText:
			if err := d.heed(ctx, data, &session{out: make(chan []byte, 1024), hangUp: hangUp}, conn); err != nil {
				return err
			}
		case len(data) > 0:
			d.deliver(ctx, delivery{packet: data})
		}
	}
}

// heed acts on a notice, and returns an error for any but a welcome.
func (d *dialer) heed(ctx context.Context, data []byte, s *session, conn *websocket.Conn) error {
	n := &s.welcome
	if err := json.Unmarshal(data, n); err != nil {
		return err
	}
	switch n.Type {
	case link.Welcome:
		d.World, d.wait = n.World, 0
		go s.write(ctx, conn)
		d.deliver(ctx, delivery{session: s})
		return nil
	case link.Moved:
		d.World, d.wait = n.World, min(d.wait, firstWait)
		return fmt.Errorf("the player has moved to %q", n.World)
	case link.Refused:
		return fmt.Errorf("%w: %s", ErrRefused, n.Reason)
	}
	return errors.New(n.Reason)
}

// write leaves a failure for the reader to find, which may first have a notice to read.
func (s *session) write(ctx context.Context, conn *websocket.Conn) {
	for {
		select {
		case packet := <-s.out:
			if conn.Write(ctx, websocket.MessageBinary, packet) != nil {
				return
			}
		case <-ctx.Done():
			return
		}
	}
}
