// Package tabstest runs a server on loopback and stands in for its page, for tests.
package tabstest

import (
	"context"
	"encoding/json"
	"net"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/cmd/sim/internal/tabs"
)

// Patience bounds each wait, so that a fault fails a test and does not hang it.
const Patience = 30 * time.Second

// Serve runs a server until the test ends, and returns its address. It fills in a missing page and limits.
func Serve(t *testing.T, server tabs.Server) (address string) {
	t.Helper()
	if server.Page == nil {
		server.Page = fstest.MapFS{"index.html": {Data: []byte("page")}}
	}
	if server.Limits == (tabs.Limits{}) {
		server.Limits = tabs.DefaultLimits()
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	stopped := make(chan error, 1)
	go func() { stopped <- server.Serve(t.Context(), listener) }()
	t.Cleanup(func() { assert.NoError(t, <-stopped) })
	return listener.Addr().String()
}

// Tab is the browser's end of a WebSocket.
type Tab struct {
	*websocket.Conn
	t *testing.T
}

// Open connects a tab, which is closed when the test ends. The flags make the query of its address.
func Open(t *testing.T, address string, flags ...string) Tab {
	t.Helper()
	conn, _, err := websocket.Dial(t.Context(), "ws://"+address+tabs.SocketPath+"?"+strings.Join(flags, "&"), nil)
	require.NoError(t, err)
	t.Cleanup(func() { _ = conn.CloseNow() })
	conn.SetReadLimit(-1)
	return Tab{conn, t}
}

// Say sends a text message.
func (b Tab) Say(text string) {
	b.t.Helper()
	require.NoError(b.t, b.Write(b.t.Context(), websocket.MessageText, []byte(text)))
}

// Next waits for a message.
func (b Tab) Next() (tabs.Message, error) {
	ctx, cancel := context.WithTimeout(b.t.Context(), Patience)
	defer cancel()
	kind, data, err := b.Read(ctx)
	return tabs.Message{Binary: kind == websocket.MessageBinary, Data: data}, err
}

// Closing reads until the server closes the tab, and returns what it said.
func (b Tab) Closing() (closing websocket.CloseError) {
	b.t.Helper()
	for {
		if _, err := b.Next(); err != nil {
			require.ErrorAs(b.t, err, &closing)
			return closing
		}
	}
}

// NextJSON waits for a message and decodes it.
func NextJSON[V any](b Tab) (value V) {
	b.t.Helper()
	m, err := b.Next()
	require.NoError(b.t, err)
	require.NoError(b.t, json.Unmarshal(m.Data, &value))
	return value
}
