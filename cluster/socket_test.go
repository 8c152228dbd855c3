package cluster_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/cluster"
	"github.com/latchkey/latchkey/cluster/client"
	"github.com/latchkey/latchkey/cluster/internal/link"
	"github.com/latchkey/latchkey/world"
)

func (p *player) refusal() error {
	p.t.Helper()
	return p.until("the player is refused", func() bool { return errors.Is(p.Err(), client.ErrRefused) }).Err()
}

func TestATokenGivesThePlayerTheCredentialsAndTheWorld(t *testing.T) {
	r := newRig(t)
	r.game = func(*cluster.World) cluster.Game {
		return cluster.Game{Join: func(p cluster.Player) (world.Actor, error) {
			if p.ID == 13 {
				return world.Actor{}, errors.New("banned")
			}
			return world.Actor{At: world.Meters(1, 0, 0)}, nil
		}}
	}
	n := r.start(cluster.Config{Key: secret}, "east", "west")
	ann := cluster.Player{ID: 1<<63 + 1, Group: 4, Keys: []string{"brass"}}
	credentials := func(p *player) (c world.Credentials) {
		r.in("west", func(w *cluster.World) { a, _ := w.Actor(p.Actor()); c = a.Credentials })
		return c
	}
	first := connect(t, bearing(tokenFor(t, ann, "west")), n).ready()
	assert.Equal(t, "west", first.World())
	assert.Equal(t, ann.ID, first.Player())
	assert.Equal(t, []string{"brass"}, credentials(first).Keys)

	ann.Group = 5
	second := connect(t, bearing(tokenFor(t, ann, "west")), n).ready()
	require.ErrorContains(t, first.refusal(), "connected again elsewhere")
	assert.Equal(t, first.Actor(), second.Actor())
	assert.EqualValues(t, 5, credentials(second).Group)

	expired, err := cluster.SignToken(secret, ann, "west", time.Now().Add(-time.Minute))
	require.NoError(t, err)
	elsewhere := bearing(tokenFor(t, ann, "east"))
	elsewhere.World = "west"
	for want, config := range map[string]client.Config{
		"token is expired":               bearing(expired),
		"token is malformed":             bearing("nonsense"),
		"the token is for another world": elsewhere,
		"a token is required":            {World: "west"},
		"banned":                         bearing(tokenFor(t, cluster.Player{ID: 13}, "west")),
	} {
		require.ErrorContains(t, connect(t, config, n).refusal(), want)
	}
	require.Equal(t, world.Allowed, second.ask(write("undisturbed")))
}

// dial opens a socket that a test works by hand.
func dial(t *testing.T, n *cluster.Node, guest world.PlayerID) *websocket.Conn {
	conn, err := link.Dial(t.Context(), n.Addr(), link.Hello{Guest: guest})
	require.NoError(t, err)
	t.Cleanup(func() { _ = conn.CloseNow() })
	return conn
}

// readAll returns the notices that come before the socket ends, and how it does.
func readAll(t *testing.T, conn *websocket.Conn) (notices string, err error) {
	ctx, cancel := context.WithTimeout(t.Context(), forever)
	defer cancel()
	for {
		kind, data, err := conn.Read(ctx)
		if err != nil {
			return notices, err
		} else if kind == websocket.MessageText {
			notices += string(data)
		}
	}
}

func TestSocketsHaveLimits(t *testing.T) {
	r := newRig(t)
	n := r.start(cluster.Config{MaxConnections: 3}, "w")
	p := connect(t, client.Config{}, n).ready()
	large, garbled := dial(t, n, 1), dial(t, n, 2)
	_, err := link.Dial(t.Context(), n.Addr(), link.Hello{Guest: 3})
	require.ErrorContains(t, err, "503")

	require.NoError(t, large.Write(t.Context(), websocket.MessageBinary, make([]byte, link.MaxMessageBytes+1)))
	_, err = readAll(t, large)
	assert.Equal(t, websocket.StatusMessageTooBig, websocket.CloseStatus(err))

	require.NoError(t, garbled.Write(t.Context(), websocket.MessageBinary, []byte("no packet")))
	notices, _ := readAll(t, garbled)
	assert.Contains(t, notices, `"type":"refused"`)
	assert.Equal(t, world.Allowed, p.ask(write("undisturbed")))
}

func TestAHelloThatIsNotUnderstoodIsRefused(t *testing.T) {
	n := newRig(t).start(cluster.Config{}, "w")
	for _, hello := range []string{`{"guest": 7}`, `{"guest": "ann"}`, "hello"} {
		conn, _, err := websocket.Dial(t.Context(), "ws://"+n.Addr()+link.Path, nil) //nolint:bodyclose // the socket owns it
		require.NoError(t, err)
		require.NoError(t, conn.Write(t.Context(), websocket.MessageText, []byte(hello)))
		notices, _ := readAll(t, conn)
		assert.Contains(t, notices, `"type":"refused","reason":"the first message should be`)
	}
}

func TestAFloodIsStoredWithoutItsText(t *testing.T) {
	r := newRig(t)
	n := r.start(cluster.Config{}, "w")
	p := connect(t, client.Config{}, n).ready()
	var last world.RequestID
	for i := range 40 {
		last = p.submit(write(fmt.Sprint("flood ", i, strings.Repeat("!", 200))))
	}
	p.until("all are answered", func() bool { return !p.Replica().Pending(last) })
	admitted := 0
	for _, reason := range p.answers {
		if reason != world.ReasonRateLimited {
			admitted++
		}
	}
	require.Less(t, admitted, 20)

	stream, err := r.jetStream().Stream(t.Context(), "latchkey-w")
	require.NoError(t, err)
	stored := 0
	for sequence := range stream.CachedInfo().State.LastSeq {
		m, err := stream.GetMsg(t.Context(), sequence+1)
		require.NoError(t, err)
		stored += bytes.Count(m.Data, []byte("flood "))
	}
	assert.Positive(t, stored)
	assert.LessOrEqual(t, stored, 2*admitted, "a write's text is in its request, and in the verdict on it")
}

func TestAClientThatDoesNotReadHoldsNobodyUp(t *testing.T) {
	r := newRig(t)
	var board []world.ID
	r.game = func(w *cluster.World) cluster.Game {
		board, _ = w.Load(slices.Repeat([]world.Object{{Kind: world.Note}}, 30)...)
		return cluster.Game{Tick: func([]world.Event) {
			for _, note := range board {
				assert.NoError(t, w.SetText(note, fmt.Sprintf("%0200d", w.Tick())))
			}
		}}
	}
	n := r.start(cluster.Config{}, "w")
	r.in("w", func(*cluster.World) {})
	dial(t, n, 1)
	var stuck, last world.ClientStats
	until(t, "the first client is sent no more", func() bool {
		last = stuck
		r.in("w", func(w *cluster.World) { stuck, _ = w.ClientStats(1) })
		time.Sleep(100 * time.Millisecond)
		return stuck.BytesSent > 0 && stuck.BytesSent == last.BytesSent
	})
	assert.Less(t, int(stuck.BytesSent), 4<<20)
	assert.Equal(t, world.Allowed, connect(t, client.Config{}, n).ready().ask(write("undisturbed")))
}
