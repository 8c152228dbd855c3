// Package tabs serves a page, and gives each browser tab that opens it a
// WebSocket. It keeps other sites out and bounds what one tab can cost.
package tabs

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"log"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
)

// SocketPath is where the page opens its WebSocket.
const SocketPath = "/socket"

// Limits bound what browsers can ask of a server.
type Limits struct {
	Tabs         int           // open WebSockets
	Connections  int           // open connections that are not yet WebSockets
	MessageBytes int64         // of one message from a tab
	Rate, Burst  int           // messages from a tab: a second, and at once
	Backlog      int           // messages that may wait for a tab
	Patience     time.Duration // for a request, a write or the answer to a ping
}

// DefaultLimits leave room for what the page does on a slow machine.
func DefaultLimits() Limits {
	return Limits{
		Tabs: 32, Connections: 256, MessageBytes: 4096, Rate: 250, Burst: 1000, Backlog: 2048, Patience: 15 * time.Second,
	}
}

// Server is a page and what answers its tabs.
type Server struct {
	Page   fs.FS
	Hosts  []string // the names that it answers to, besides localhost and its own addresses
	Limits Limits
	// Attend runs on a goroutine of its own for each tab, until reading the tab fails.
	// The tab is then closed, and told the error.
	Attend func(*Tab) error
}

// Serve answers on a listener until ctx ends. It then closes the listener and
// every tab, and returns once each Attend has.
func (s Server) Serve(ctx context.Context, listener net.Listener) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	seats := make(chan struct{}, s.Limits.Tabs)
	mux := http.NewServeMux()
	mux.Handle("GET /", files(s.Page))
	mux.HandleFunc("GET "+SocketPath, func(w http.ResponseWriter, r *http.Request) {
		select {
		case seats <- struct{}{}:
			defer func() { <-seats }()
			s.upgrade(ctx, w, r)
		default:
			http.Error(w, fmt.Sprintf("the server is full: it takes %d tabs", cap(seats)), http.StatusServiceUnavailable)
		}
	})
	server := &http.Server{
		Handler:     guard(s.Hosts, mux),
		ReadTimeout: s.Limits.Patience, WriteTimeout: s.Limits.Patience, MaxHeaderBytes: 64 << 10,
		ConnState: capConnections(int64(s.Limits.Connections)),
		ErrorLog:  log.New(io.Discard, "", 0), // it would print what strangers send
	}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	err := server.Serve(listener)
	if ctx.Err() != nil {
		err = nil
	}
	cancel()
	for range cap(seats) {
		seats <- struct{}{} // free once its tab has left, and no later tab can take it
	}
	return err
}

func (s Server) upgrade(ctx context.Context, w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	defer func() { _ = conn.CloseNow() }()
	var helpers sync.WaitGroup
	defer helpers.Wait()
	tab := newTab(ctx, conn, s.Limits)
	tab.Query = r.URL.Query()
	defer tab.drop(nil)
	helpers.Go(tab.write)
	helpers.Go(tab.ping)
	tab.close(s.Attend(tab))
}

func capConnections(most int64) func(net.Conn, http.ConnState) {
	var open atomic.Int64
	return func(conn net.Conn, state http.ConnState) {
		switch state {
		case http.StateNew:
			if open.Add(1) > most {
				_ = conn.Close()
			}
		case http.StateHijacked, http.StateClosed:
			open.Add(-1)
		}
	}
}
