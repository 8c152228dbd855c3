// Package broker connects to NATS JetStream, and embeds a server where none is given.
package broker

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// Broker is a connection to JetStream.
type Broker struct {
	jetstream.JetStream
	embedded *embedded // nil for an outside server
}

// Connect joins the servers of a comma-separated list of URLs. It reconnects for as long as it is open.
func Connect(urls string, log *slog.Logger, options ...nats.Option) (*Broker, error) {
	conn, err := nats.Connect(urls, append([]nats.Option{
		nats.Name("latchkey"), nats.MaxReconnects(-1), nats.ReconnectWait(200 * time.Millisecond),
		nats.PingInterval(2 * time.Second), nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) { log.Warn("lost the NATS server", "error", err) }),
		nats.ReconnectHandler(func(c *nats.Conn) { log.Info("reconnected to NATS", "server", c.ConnectedUrlRedacted()) }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { log.Warn("NATS client", "error", err) }),
	}, options...)...)
	if err != nil {
		return nil, fmt.Errorf("connecting to NATS: %w", err)
	}
	js, err := jetstream.New(conn)
	if err != nil {
		conn.Close()
		return nil, err
	}
	return &Broker{JetStream: js}, nil
}

// Close drops the connection, and stops an embedded server.
func (b *Broker) Close() {
	b.Conn().Close()
	if b.embedded != nil {
		b.embedded.stop()
	}
}

// Replicas returns how many copies a new stream should have.
func (b *Broker) Replicas() (int, error) {
	switch cluster := b.Conn().ConnectedClusterName(); {
	case cluster != "":
		return 3, nil
	case !b.Conn().IsConnected(): // which also reads as no cluster
		return 0, nats.ErrDisconnected
	}
	return 1, nil
}

// Attempt is how long one request waits for JetStream before it is sent again.
const Attempt = 2 * time.Second

// Retry calls try, with [Attempt] for each call, until it succeeds or ctx ends.
// An election or a restart fails requests in too many ways to tell from lasting faults.
func Retry(ctx context.Context, try func(context.Context) error) error {
	var last error
	for {
		attempt, cancel := context.WithTimeout(ctx, Attempt)
		err := try(attempt)
		cancel()
		if err == nil {
			return nil
		}
		if last == nil || ctx.Err() == nil {
			last = err
		}
		if !Sleep(ctx, 100*time.Millisecond) {
			return errors.Join(last, context.Cause(ctx))
		}
	}
}

// Sleep waits, and reports whether ctx outlasted the wait.
func Sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}

// Token spells a name so that it is safe in a subject, a key, and a folder on a file system that ignores case.
func Token(name string) string {
	var token strings.Builder
	for _, c := range []byte(name) {
		if 'a' <= c && c <= 'z' || '0' <= c && c <= '9' || c == '-' {
			token.WriteByte(c)
		} else {
			fmt.Fprintf(&token, "_%02x", c)
		}
	}
	return token.String()
}
