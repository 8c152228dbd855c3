//go:build unix

package crowd

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/cluster"
	"github.com/latchkey/latchkey/cluster/client"
	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/world"
)

var (
	faultCount = flag.Int("faults", 0, "run the tests with real processes, and cause this many faults")
	faultSeed  = flag.Uint64("seed", 1, "chooses the faults that follow one of each kind")
)

// lab is processes on loopback, and what a test knows of them.
type lab struct {
	t              *testing.T
	dir            string
	servers, nodes []*process
	nats           string
	js             jetstream.JetStream
}

func newLab(t *testing.T) *lab {
	if *faultCount == 0 {
		t.Skip("needs -faults")
	}
	return &lab{t: t, dir: t.TempDir()}
}

func (l *lab) startCluster() {
	a := freeAddresses(l.t, 9)
	l.nats = "nats://" + strings.Join(a[:3], ",nats://")
	routes := "nats://" + strings.Join(a[3:6], ",nats://")
	for i := range 3 {
		l.servers = append(l.servers, spawn(l.t, role{Name: fmt.Sprint("nats", i), Dir: l.dir, Listen: a[i], Cluster: a[3+i], Routes: routes}))
	}
	conn := must(nats.Connect(l.nats, nats.RetryOnFailedConnect(true), nats.MaxReconnects(-1), nats.ReconnectWait(time.Second/10), nats.PingInterval(time.Second)))
	l.t.Cleanup(conn.Close)
	l.js = must(jetstream.New(conn))
	l.until("JetStream is up", func(ctx context.Context) bool { _, err := l.js.AccountInfo(ctx); return err == nil })
	for i := range 3 {
		l.nodes = append(l.nodes, spawn(l.t, role{Name: fmt.Sprint("node", i), Dir: l.dir, Listen: a[6+i], NATS: l.nats}))
	}
}

// until has no deadline that a slow machine could miss. How long things take is logged, and not asserted.
func (l *lab) until(what string, done func(context.Context) bool) {
	l.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(100 * time.Millisecond) {
		ctx, cancel := context.WithTimeout(l.t.Context(), 3*time.Second)
		ok := done(ctx)
		if cancel(); ok {
			return
		}
		require.True(l.t, time.Now().Before(deadline), "still waiting until %s", what)
	}
}

func fetch(ctx context.Context, p *process, path string) (body []byte, ok bool) {
	response, err := http.DefaultClient.Do(must(http.NewRequestWithContext(ctx, http.MethodGet, "http://"+p.Listen+path, nil)))
	if err != nil {
		return nil, false
	}
	defer response.Body.Close()
	body, err = io.ReadAll(response.Body)
	return body, err == nil && response.StatusCode == http.StatusOK
}

// progress waits until every world has confirmed so many more ticks, on a node other than the victim, and returns the owners.
func (l *lab) progress(ticks world.Tick, victim *process) (owners map[string]*process) {
	l.t.Helper()
	witness := l.nodes[slices.IndexFunc(l.nodes, func(p *process) bool { return p != victim })]
	from := map[string]world.Tick{}
	l.until("every world makes progress", func(ctx context.Context) bool {
		var list []cluster.Status
		body, _ := fetch(ctx, witness, "/worlds")
		_ = json.Unmarshal(body, &list)
		owners = map[string]*process{}
		for _, s := range list {
			i := slices.IndexFunc(l.nodes, func(p *process) bool { return p.Name == s.Node && p != victim })
			if i >= 0 && from[s.Name] == 0 {
				from[s.Name] = s.Tick
			} else if i >= 0 && s.Tick >= from[s.Name]+ticks {
				owners[s.Name] = l.nodes[i]
			}
		}
		return len(owners) == len(testWorlds)
	})
	return owners
}

// leader waits until every stream has all three of its replicas current, so that one more fault is one that they can take.
func (l *lab) leader(name string) (leader *process) {
	for _, stream := range []string{"KV_latchkey", "latchkey-east", "latchkey-west", "latchkey-" + name} {
		l.until(stream+" has three current replicas", func(ctx context.Context) bool {
			s, err := l.js.Stream(ctx, stream)
			if err != nil {
				return false
			}
			c := s.CachedInfo().Cluster
			i := slices.IndexFunc(l.servers, func(p *process) bool { return p.Name == c.Leader })
			leader = l.servers[max(0, i)]
			return i >= 0 && len(c.Replicas) == 2 && c.Replicas[0].Current && c.Replicas[1].Current
		})
	}
	return leader
}

// A fault strikes, and returns the node that must not be counted on and what undoes it.
var faults = []struct {
	name   string
	strike func(owner, leader *process) (victim *process, mend func())
}{
	{"kill the owner", func(owner, _ *process) (*process, func()) {
		owner.end(syscall.SIGKILL)
		return owner, owner.start
	}},
	{"freeze the owner", func(owner, _ *process) (*process, func()) {
		owner.signal(syscall.SIGSTOP)
		return owner, func() { owner.signal(syscall.SIGCONT) }
	}},
	{"kill the stream's leader", func(_, leader *process) (*process, func()) {
		leader.end(syscall.SIGKILL)
		return nil, leader.start
	}},
	{"kill and restart the owner", func(owner, _ *process) (*process, func()) {
		owner.end(syscall.SIGKILL)
		owner.start()
		return nil, func() {}
	}},
	{"stop the owner", func(owner, _ *process) (*process, func()) {
		owner.end(syscall.SIGTERM)
		return owner, owner.start
	}},
	{"kill the owner and the leader", func(owner, leader *process) (*process, func()) {
		owner.end(syscall.SIGKILL)
		leader.end(syscall.SIGKILL)
		return owner, func() { leader.start(); owner.start() }
	}},
	{"freeze the stream's leader", func(_, leader *process) (*process, func()) {
		leader.signal(syscall.SIGSTOP)
		return nil, func() { leader.signal(syscall.SIGCONT) }
	}},
}

// play starts a crowd in a world, and returns what stops it and has its result.
func (l *lab) play(name string) (finish func() Result) {
	var r Result
	var err error
	o := Options{World: name, Players: 6, Secret: testSecret}
	for _, p := range l.nodes {
		o.Nodes = append(o.Nodes, p.Listen)
	}
	connected, over, done := make(chan struct{}), make(chan time.Time), make(chan struct{})
	o.Over = func() <-chan time.Time { close(connected); return over }
	go func() {
		defer close(done)
		r, err = Run(l.t.Context(), o)
	}()
	select {
	case <-connected:
	case <-done:
		require.NoError(l.t, err)
	}
	return func() Result {
		close(over)
		<-done
		require.NoError(l.t, err)
		l.t.Logf("%s: %+v", name, r)
		return r
	}
}

// tour keeps a player connected who is sent from world to world, on a token for the first.
func (l *lab) tour(ctx context.Context, id world.PlayerID) {
	token := must(cluster.SignToken(testSecret, cluster.Player{ID: id}, testWorlds[0], time.Now().Add(24*time.Hour)))
	c := must(client.New(client.Config{
		Nodes: []string{l.nodes[0].Listen, l.nodes[1].Listen, l.nodes[2].Listen},
		Token: func(context.Context) (string, error) { return token, nil },
	}))
	defer c.Close()
	seen := map[string]bool{}
	for ; ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
		c.Step()
		seen[c.World()] = true
	}
	assert.True(l.t, seen["east"] && seen["west"], "tourist %d saw %v", id, seen)
	assert.NotErrorIs(l.t, c.Err(), client.ErrRefused)
}

func TestFaultsLoseNothing(t *testing.T) {
	l := newLab(t)
	l.startCluster()
	l.progress(1, nil)
	east, west := l.play("east"), l.play("west")
	var touring sync.WaitGroup
	tour, endTour := context.WithCancel(t.Context())
	defer touring.Wait()
	defer endTour()
	for id := range tourists {
		touring.Go(func() { l.tour(tour, id+1) })
	}

	random := rand.New(rand.NewPCG(*faultSeed, 0))
	for i := range *faultCount {
		kind, name := i, testWorlds[random.IntN(len(testWorlds))]
		if kind >= len(faults) {
			kind = random.IntN(len(faults))
		}
		for _, p := range l.nodes {
			l.until(p.Name+" is well", func(ctx context.Context) bool { _, ok := fetch(ctx, p, "/healthz"); return ok })
		}
		leader := l.leader(name)
		owner, struck := l.progress(30+world.Tick(random.IntN(30)), nil)[name], time.Now()
		victim, mend := faults[kind].strike(owner, leader)
		l.progress(5, victim)
		t.Logf("fault %d, %s of %s: all worlds confirm again after %v", i+1, faults[kind].name, name, time.Since(struck).Round(time.Second/10))
		mend()
	}

	l.progress(50, nil)
	for _, r := range []Result{east(), west()} {
		assert.Positive(t, r.Confirmed)
		assert.Positive(t, r.Reconnects+r.Unanswered)
		assert.Zero(t, r.Lost)
	}
	check(os.WriteFile(filepath.Join(l.dir, settleFile), nil, 0o600))
	l.progress(100, nil)
	endTour()
	touring.Wait()
	l.leader("east")
	l.progress(200, nil) // longer than a courier waits before it asks again
	for _, p := range l.nodes {
		p.signal(syscall.SIGTERM)
	}
	for _, p := range l.nodes {
		require.NoError(t, p.cmd.Wait())
		assert.NotContains(t, p.log(), "panic")
	}
	l.checkLogs()
}

// checkLogs replays each world's whole log against what its owners confirmed, and counts the travellers at its end.
func (l *lab) checkLogs() {
	t := l.t
	live := map[string]map[world.Tick]uint64{"east": {}, "west": {}}
	for line := range strings.Lines(string(must(os.ReadFile(filepath.Join(l.dir, "confirmed"))))) {
		var name string
		var tick world.Tick
		var hash uint64
		must(fmt.Sscan(line, &name, &tick, &hash))
		_, twice := live[name][tick]
		require.False(t, twice, "two owners confirmed tick %d of %s", tick, name)
		live[name][tick] = hash
	}
	var want, found []string
	var trips uint32
	for _, name := range testWorlds {
		w := l.replay(name, live[name])
		passports := must(world.Register[passport](w, "passport", world.VisibleToAll))
		for _, id := range passports.AppendIDs(nil) {
			p, _ := passports.Get(id)
			found, trips = append(found, p.Name), trips+p.Trips
		}
		for i := range migrants {
			want = append(want, fmt.Sprint(name, i))
		}
	}
	for id := range tourists {
		want = append(want, fmt.Sprint("tourist", id+1))
	}
	assert.ElementsMatch(t, want, found)
	assert.Greater(t, int(trips), len(want))
	t.Logf("%d travellers made %d trips", len(found), trips)
}

func (l *lab) replay(name string, live map[world.Tick]uint64) *world.World {
	t := l.t
	history, err := cluster.OpenHistory(t.Context(), cluster.Stretch{NATS: l.nats, World: name})
	require.NoError(t, err)
	defer history.Close()
	var file bytes.Buffer
	require.NoError(t, history.Export(&file))
	p := must(replay.NewPlayer(bytes.NewReader(file.Bytes())))
	require.Zero(t, p.Info().First)
	t.Logf("%s: %d ticks in the log, of which owners confirmed %d", name, p.Info().Last, len(live))
	require.NotEmpty(t, live)
	for err = p.Step(); err == nil; err = p.Step() {
		if hash, confirmed := live[p.World().Tick()]; confirmed {
			require.Equal(t, hash, p.World().Hash(), "tick %d of %s", p.World().Tick(), name)
			delete(live, p.World().Tick())
		}
	}
	require.ErrorIs(t, err, io.EOF)
	require.Empty(t, live, "ticks of %s that were confirmed, and are not in the log", name)
	return must(replay.Resume(bytes.NewReader(file.Bytes())))
}

func (l *lab) startLoneNode(fileBytes uint64) *process {
	l.nodes = []*process{spawn(l.t, role{Name: "lone", Dir: l.dir, Listen: freeAddresses(l.t, 1)[0], FileBytes: fileBytes})}
	l.progress(1, nil)
	return l.nodes[0]
}

// A check that cannot fail proves nothing, so this one puts an old copy of the data back.
func TestTheCrowdNoticesALoss(t *testing.T) {
	l := newLab(t)
	node, data, old := l.startLoneNode(0), filepath.Join(l.dir, "data"), filepath.Join(l.dir, "old")
	node.end(syscall.SIGTERM)
	check(os.CopyFS(old, os.DirFS(data)))
	node.start()
	finish := l.play("east")
	l.progress(150, nil)
	node.end(syscall.SIGKILL)
	check(errors.Join(os.RemoveAll(data), os.Rename(old, data)))
	node.start()
	r := finish()
	assert.Positive(t, r.Lost)
	assert.LessOrEqual(t, r.Lost, r.Confirmed)
}

// A limit on the size of files fails the server's writes as a full disk does, and needs no privilege.
func TestADiskThatTakesNoMoreStopsConfirmations(t *testing.T) {
	l := newLab(t)
	node := l.startLoneNode(300 << 10)
	finish := l.play("east")
	l.until("the node says why it is unwell", func(ctx context.Context) bool {
		body, well := fetch(ctx, node, "/healthz")
		return !well && bytes.Contains(body, []byte("cannot write to the log")) && bytes.Contains(body, []byte("file too large"))
	})
	assert.Contains(t, node.log(), "confirmations have stopped")
	node.end(syscall.SIGKILL)
	node.FileBytes = 0
	node.start()
	r := finish()
	assert.Positive(t, r.Confirmed)
	assert.Zero(t, r.Lost)
}
