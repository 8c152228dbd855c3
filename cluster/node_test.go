package cluster_test

import (
	"bytes"
	"errors"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/cluster"
	"github.com/latchkey/latchkey/cluster/client"
	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/world"
)

func owners(t *testing.T, n *cluster.Node) (names []string) {
	for _, s := range n.Worlds(t.Context()) {
		names = append(names, s.Node)
	}
	slices.Sort(names)
	return names
}

func TestAPlayerFollowsAWorldFromNodeToNode(t *testing.T) {
	r := newRig(t)
	a := r.start(cluster.Config{Name: "a"}, "Große Halle.1")
	until(t, "a runs the world", func() bool { return slices.Equal(owners(t, a), []string{"a"}) })
	b := r.start(cluster.Config{Name: "b"})
	created, err := b.Create(t.Context(), "Große Halle.1", newSeed(t), nil)
	require.NoError(t, err)
	assert.False(t, created, "a world is seeded once")

	p := connect(t, client.Config{}, b).ready()
	require.Equal(t, world.Allowed, p.ask(write("through b to a")))
	actor := p.Actor()
	_, list := get(t, b, "/worlds")
	assert.Regexp(t, `^\[\{"name":"Große Halle.1","node":"a","tick":[1-9]\d*\}\]\n$`, list)
	_, metrics := get(t, a, "/metrics")
	assert.Contains(t, metrics, "\nlatchkey_players 1\n")

	require.NoError(t, a.Close())
	r.in("Große Halle.1", func(w *cluster.World) { assert.NoError(t, w.Open(door)) })
	p.until("the door is seen open", func() bool { o, _ := p.Replica().Object(door); return o.Open })
	assert.Equal(t, "through b to a", p.text())
	assert.Equal(t, actor, p.Actor())
	assert.Equal(t, []string{"b"}, owners(t, b))
}

func TestNodesShareTheWorlds(t *testing.T) {
	r := newRig(t)
	a := r.start(cluster.Config{Name: "a"}, "w", "x", "y", "z")
	until(t, "a runs all", func() bool { return slices.Equal(owners(t, a), []string{"a", "a", "a", "a"}) })
	b := r.start(cluster.Config{Name: "b"})
	until(t, "each runs two", func() bool { return slices.Equal(owners(t, b), []string{"a", "a", "b", "b"}) })
}

func TestANodeThatTakesANameStopsItsBearer(t *testing.T) {
	r := newRig(t)
	old := r.start(cluster.Config{Name: "a", Lease: time.Hour}, "w")
	r.in("w", func(w *cluster.World) { assert.NoError(t, w.SetText(sign, "kept")) })
	again := r.start(cluster.Config{Name: "a", Lease: time.Hour})
	<-old.Done()
	require.ErrorContains(t, old.Close(), "another node has started under this name")
	assert.Equal(t, "kept", connect(t, client.Config{Nodes: []string{"ws://" + again.Addr() + "/play"}}).ready().text())
}

func TestNothingLeavesUntilTheLogHasIt(t *testing.T) {
	r := newRig(t)
	var ticks atomic.Int64
	r.game = func(w *cluster.World) cluster.Game {
		return cluster.Game{Tick: func([]world.Event) { ticks.Store(int64(w.Tick())) }}
	}
	n := r.start(cluster.Config{Lease: time.Hour}, "w")
	p := connect(t, client.Config{}, n).ready()

	r.limit("w", 1)
	id := p.submit(write("held back"))
	p.Step()
	p.until("the world pauses", func() bool {
		_, metrics := get(t, n, "/metrics")
		time.Sleep(100 * time.Millisecond)
		return !strings.Contains(metrics, "\nlatchkey_paused_ticks_total 0\n")
	})
	assert.Equal(t, n.Worlds(t.Context())[0].Tick+64, world.Tick(ticks.Load()))
	assert.True(t, p.Replica().Pending(id))
	assert.Empty(t, p.text())
	status, why := get(t, n, "/healthz")
	assert.Equal(t, http.StatusServiceUnavailable, status)
	assert.Regexp(t, `world "w": cannot write to the log: .*exceeds maximum`, why)

	r.limit("w", -1)
	p.until("the write is confirmed", func() bool { return p.text() == "held back" })
	until(t, "the node is well", func() bool { status, _ := get(t, n, "/healthz"); return status == http.StatusOK })
}

func TestAPanicLosesOnlyWhatWasNotConfirmed(t *testing.T) {
	r := newRig(t)
	r.start(cluster.Config{}, "w")
	r.in("w", func(w *cluster.World) { assert.NoError(t, w.SetText(sign, "confirmed")) })
	r.queue("w") <- func(w *cluster.World) {
		_ = w.SetText(sign, "half done")
		panic("a bug in the game")
	}
	r.in("w", func(w *cluster.World) {
		o, _ := w.Object(sign)
		assert.Equal(t, "confirmed", o.Text)
	})
}

func TestTheLogIsTrimmedAndStillResumes(t *testing.T) {
	r := newRig(t)
	config := cluster.Config{Name: "a", SnapshotInterval: 100 * time.Millisecond, Retention: time.Millisecond}
	n := r.start(config, "w")
	p := connect(t, client.Config{Guest: 7}, n).ready()
	require.Equal(t, world.Allowed, p.ask(write("before the trim")))
	written := r.stream("w").State.LastSeq
	until(t, "the write's record is gone", func() bool { time.Sleep(100 * time.Millisecond); return r.stream("w").State.FirstSeq > written })
	require.NoError(t, n.Close())

	again := connect(t, client.Config{Guest: 7}, r.start(config)).ready()
	assert.Equal(t, "before the trim", again.text())
	assert.Equal(t, p.Actor(), again.Actor())
}

func TestHistorySaysWhoOpenedTheDoor(t *testing.T) {
	r := newRig(t)
	began := time.Now().Truncate(time.Millisecond)
	n := r.start(cluster.Config{SnapshotInterval: 100 * time.Millisecond}, "w")
	require.Equal(t, world.Allowed, connect(t, client.Config{Guest: 7}, n).ready().ask(world.Request{Action: world.ActionToggle, Target: door, Open: true}))
	require.NoError(t, n.Close())
	n = r.start(cluster.Config{})
	require.Equal(t, world.Allowed, connect(t, client.Config{Guest: 8}, n).ready().ask(write("later")))

	deeds := func(s cluster.Stretch) (list []cluster.TimedEvent) {
		for h, err := range r.history(s).Events(t.Context()) {
			require.NoError(t, err)
			if h.Kind == world.EventDoorOpened || h.Kind == world.EventSignWritten {
				list = append(list, h)
			}
		}
		return list
	}
	all := deeds(cluster.Stretch{})
	require.Len(t, all, 2)
	opened, written := all[0], all[1]
	assert.Equal(t, []world.PlayerID{7, 8}, []world.PlayerID{opened.ByPlayer, written.ByPlayer})
	assert.WithinRange(t, opened.Time, began, written.Time)
	assert.Equal(t, all[:1], deeds(cluster.Stretch{Until: opened.Time}))
	assert.Equal(t, all[1:], deeds(cluster.Stretch{Since: written.Time}))
	assert.Equal(t, all[1:], deeds(cluster.Stretch{First: opened.Tick + 1, Last: written.Tick}))
	assert.Empty(t, deeds(cluster.Stretch{Since: time.Now().Add(time.Hour)}))
	assert.Empty(t, deeds(cluster.Stretch{Until: began.Add(-time.Hour)}))

	var file bytes.Buffer
	require.NoError(t, r.history(cluster.Stretch{World: "w", First: opened.Tick, Last: written.Tick}).Export(&file))
	require.NoError(t, replay.Verify(t.Context(), bytes.NewReader(file.Bytes())))
	recording, err := replay.NewPlayer(bytes.NewReader(file.Bytes()))
	require.NoError(t, err)
	info := recording.Info()
	assert.Equal(t, []any{opened.Tick - 1, written.Tick, "front"}, []any{info.First, info.Last, info.Names[door]})

	_, err = cluster.OpenHistory(t.Context(), cluster.Stretch{NATS: r.nats, World: "nowhere"})
	require.ErrorContains(t, err, `there is no world named "nowhere", only ["w"]`)
}

func TestLeaveIsCalledForAPlayerWhoStaysAway(t *testing.T) {
	r := newRig(t)
	left := make(chan world.ID, 1)
	r.game = func(w *cluster.World) cluster.Game {
		return cluster.Game{Linger: time.Millisecond, Leave: func(actor world.ID) {
			assert.NoError(t, w.Remove(actor))
			left <- actor
		}}
	}
	n := r.start(cluster.Config{}, "w")
	p := connect(t, client.Config{Guest: 7}, n).ready()
	p.Close()
	assert.Equal(t, p.Actor(), <-left)
	assert.Greater(t, connect(t, client.Config{Guest: 7}, n).ready().Actor(), p.Actor())
}

func TestBadConfigsAreRefused(t *testing.T) {
	t.Parallel()
	setup := func(*cluster.World) (cluster.Game, error) { return cluster.Game{}, errors.New("unused") }
	dir := t.TempDir()
	running, err := cluster.Start(t.Context(), cluster.Config{Setup: setup, Data: dir})
	require.NoError(t, err)
	defer running.Close()
	for want, config := range map[string]cluster.Config{
		"needs a Setup":               {Data: dir},
		"either NATS servers or":      {Setup: setup},
		"cannot name a node":          {Setup: setup, Data: dir, Name: "a\nb"},
		"needs at least 32":           {Setup: setup, Data: dir, Key: []byte{}},
		"the advertised address":      {Setup: setup, Data: dir, Advertise: "a b:80"},
		"is too short":                {Setup: setup, Data: dir, Lease: time.Millisecond},
		"another process is using it": {Setup: setup, Data: dir},
	} {
		_, err := cluster.Start(t.Context(), config)
		require.ErrorContains(t, err, want)
	}
	_, err = running.Create(t.Context(), strings.Repeat("w", 65), newSeed(t), nil)
	require.ErrorContains(t, err, "cannot name a world")
}

func TestATakeoverReleasesAPlayersStorage(t *testing.T) {
	r := newRig(t)
	n := r.start(cluster.Config{})
	seed, err := world.New(world.Config{Rules: world.HardenedRules()})
	require.NoError(t, err)
	ids, err := seed.Load(world.Object{Kind: world.Storage, At: world.Meters(0, 0, 2)})
	require.NoError(t, err)
	_, err = n.Create(t.Context(), "w", seed, nil)
	require.NoError(t, err)
	p := connect(t, client.Config{}, n)
	p.until("the chest is seen", func() bool { _, seen := p.Replica().Object(ids[0]); return seen })
	p.submit(world.Request{Action: world.ActionOpenStorage, Target: ids[0]})
	holder := func() (id world.ID) {
		r.in("w", func(w *cluster.World) { o, _ := w.Object(ids[0]); id = o.Holder })
		return id
	}
	p.until("the chest is held", func() bool { return holder() == p.Actor() })
	require.NoError(t, n.Close())
	r.start(cluster.Config{})
	assert.Zero(t, holder())
}
