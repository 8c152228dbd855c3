package cluster_test

import (
	"cmp"
	"context"
	"io"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/cluster"
	"github.com/latchkey/latchkey/cluster/client"
	"github.com/latchkey/latchkey/cluster/internal/broker"
	"github.com/latchkey/latchkey/world"
)

const (
	door world.ID = 1
	sign world.ID = 2

	// forever is only ever waited out by a test that fails.
	forever = time.Minute
)

var secret = []byte("a secret of at least thirty-two bytes")

// rig is a NATS server, and a game that runs what a test gives it.
type rig struct {
	t    *testing.T
	nats string
	game func(*cluster.World) cluster.Game

	mu   sync.Mutex
	jobs map[string]chan func(*cluster.World)
}

func newRig(t *testing.T) *rig {
	t.Parallel()
	dir := t.TempDir()
	server, err := broker.Embed(dir, slog.New(slog.DiscardHandler))
	require.NoError(t, err)
	t.Cleanup(server.Close)
	url, err := os.ReadFile(filepath.Join(dir, "nats.url"))
	require.NoError(t, err)
	return &rig{t: t, nats: string(url), jobs: map[string]chan func(*cluster.World){}}
}

func (r *rig) queue(name string) chan func(*cluster.World) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.jobs[name] == nil {
		r.jobs[name] = make(chan func(*cluster.World), 1)
	}
	return r.jobs[name]
}

func (r *rig) setup(w *cluster.World) (game cluster.Game, _ error) {
	if r.game != nil {
		game = r.game(w)
	}
	jobs, tick := r.queue(w.Name()), game.Tick
	game.Tick = func(events []world.Event) {
		if tick != nil {
			tick(events)
		}
		select {
		case job := <-jobs:
			job(w)
		default:
		}
	}
	return game, nil
}

// in runs a job in a world's next tick, wherever that is, and returns once it is confirmed.
func (r *rig) in(name string, job func(*cluster.World)) {
	r.t.Helper()
	confirmed := make(chan struct{})
	r.queue(name) <- func(w *cluster.World) {
		job(w)
		w.AfterConfirm(func() { close(confirmed) })
	}
	select {
	case <-confirmed:
	case <-time.After(forever):
		require.FailNow(r.t, "the job was never confirmed")
	}
}

func (r *rig) start(config cluster.Config, worlds ...string) *cluster.Node {
	r.t.Helper()
	config.Setup, config.NATS, config.Log = r.setup, cmp.Or(config.NATS, r.nats), slog.New(slog.NewTextHandler(r.t.Output(), nil))
	n, err := cluster.Start(r.t.Context(), config)
	require.NoError(r.t, err)
	r.t.Cleanup(func() { _ = n.Close() })
	for _, name := range worlds {
		_, err := n.Create(r.t.Context(), name, newSeed(r.t), map[world.ID]string{door: "front"})
		require.NoError(r.t, err)
	}
	return n
}

func newSeed(t *testing.T) *world.World {
	rules := world.DefaultRules()
	rules.RequestTimeout = time.Minute
	w, err := world.New(world.Config{Rules: rules})
	require.NoError(t, err)
	_, err = w.Load(world.Object{Kind: world.Door, At: world.Meters(0, 0, 3)}, world.Object{Kind: world.Sign, At: world.Meters(3, 0, 0)})
	require.NoError(t, err)
	return w
}

func (r *rig) jetStream() jetstream.JetStream {
	conn, err := nats.Connect(r.nats)
	require.NoError(r.t, err)
	r.t.Cleanup(conn.Close)
	js, err := jetstream.New(conn)
	require.NoError(r.t, err)
	return js
}

func (r *rig) stream(name string) *jetstream.StreamInfo {
	s, err := r.jetStream().Stream(r.t.Context(), "latchkey-"+name)
	require.NoError(r.t, err)
	return s.CachedInfo()
}

// limit refuses all further writes to a world's log, as a full store does, or with -1 allows them again.
func (r *rig) limit(name string, messageBytes int32) {
	config := r.stream(name).Config
	config.MaxMsgSize = messageBytes
	_, err := r.jetStream().UpdateStream(r.t.Context(), config)
	require.NoError(r.t, err)
}

func (r *rig) history(s cluster.Stretch) *cluster.History {
	r.t.Helper()
	s.NATS = r.nats
	h, err := cluster.OpenHistory(r.t.Context(), s)
	require.NoError(r.t, err)
	r.t.Cleanup(func() { require.NoError(r.t, h.Close()) })
	return h
}

func until(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(forever); !done(); time.Sleep(10 * time.Millisecond) {
		require.True(t, time.Now().Before(deadline), "still waiting until %s", what)
	}
}

func get(t *testing.T, n *cluster.Node, path string) (status int, body string) {
	t.Helper()
	response, err := http.Get("http://" + n.Addr() + path)
	require.NoError(t, err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return response.StatusCode, string(data)
}

// player is a client that keeps the answers to its requests.
type player struct {
	*client.Client
	t       *testing.T
	answers map[world.RequestID]world.Reason
}

func connect(t *testing.T, config client.Config, nodes ...*cluster.Node) *player {
	t.Helper()
	for _, n := range nodes {
		config.Nodes = append(config.Nodes, n.Addr())
	}
	c, err := client.New(config)
	require.NoError(t, err)
	t.Cleanup(c.Close)
	return &player{c, t, map[world.RequestID]world.Reason{}}
}

func bearing(token string) client.Config {
	return client.Config{Token: func(context.Context) (string, error) { return token, nil }}
}

func tokenFor(t *testing.T, p cluster.Player, worldName string) string {
	token, err := cluster.SignToken(secret, p, worldName, time.Now().Add(time.Hour))
	require.NoError(t, err)
	return token
}

func (p *player) until(what string, done func() bool) *player {
	p.t.Helper()
	until(p.t, what, func() bool {
		for _, e := range p.Step() {
			if e.Request != 0 {
				p.answers[e.Request] = e.Reason
			}
		}
		return done()
	})
	return p
}

func (p *player) ready() *player {
	p.t.Helper()
	return p.until("the player sees the sign", func() bool {
		require.NotErrorIs(p.t, p.Err(), client.ErrRefused)
		_, seen := p.Replica().Object(sign)
		return p.Err() == nil && seen
	})
}

func (p *player) text() string {
	o, _ := p.Replica().Object(sign)
	return o.Text
}

func (p *player) submit(request world.Request) world.RequestID {
	id, err := p.Replica().Submit(request)
	require.NoError(p.t, err)
	return id
}

func (p *player) ask(request world.Request) world.Reason {
	p.t.Helper()
	id := p.submit(request)
	p.until("the request is answered", func() bool { return !p.Replica().Pending(id) })
	return p.answers[id]
}

func write(text string) world.Request {
	return world.Request{Action: world.ActionWrite, Target: sign, Text: text}
}
