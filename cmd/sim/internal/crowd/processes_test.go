//go:build unix

package crowd

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/cluster"
	"github.com/latchkey/latchkey/world"
)

// The test binary is also the NATS servers and the nodes. This variable gives it a role.
const roleVariable = "LATCHKEY_TEST_ROLE"

type role struct {
	Name, Listen, Dir string
	Cluster, Routes   string // for a NATS server
	NATS              string // for a node; with neither, it embeds a server
	FileBytes         uint64 // if set, no file can grow beyond it
}

const (
	testLease  = 4 * time.Second
	migrants   = 12 // the npcs that each world starts with
	settleFile = "settle"
)

var (
	testSecret = []byte("a secret of at least thirty-two bytes")
	testWorlds = []string{"east", "west"}
)

func TestMain(m *testing.M) {
	var r role
	if json.Unmarshal([]byte(os.Getenv(roleVariable)), &r) != nil {
		os.Exit(m.Run())
	}
	go func() { // so that none outlives a test that was killed
		_, _ = io.Copy(io.Discard, os.Stdin)
		os.Exit(1)
	}()
	if r.Cluster != "" {
		runServer(r)
	} else {
		runNode(r)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func runServer(r role) {
	config := filepath.Join(r.Dir, r.Name+".conf")
	check(os.WriteFile(config, fmt.Appendf(nil, `
		server_name: %s
		listen: %s
		jetstream { store_dir: %q, sync_interval: always }
		cluster { name: latchkey, listen: %s, routes: [%s] }
	`, r.Name, r.Listen, filepath.Join(r.Dir, r.Name), r.Cluster, r.Routes), 0o600))
	s := must(server.NewServer(must(server.ProcessConfigFile(config))))
	s.ConfigureLogger()
	s.Start()
	s.WaitForShutdown()
}

func runNode(r role) {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	if r.FileBytes != 0 {
		check(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: r.FileBytes, Max: r.FileBytes}))
	}
	confirmations := must(os.OpenFile(filepath.Join(r.Dir, "confirmed"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600))
	config := cluster.Config{
		Name: r.Name, Listen: r.Listen, NATS: r.NATS, Key: testSecret, Lease: testLease, SnapshotInterval: 5 * time.Second,
		Log:   slog.New(slog.NewTextHandler(os.Stderr, nil)),
		Setup: func(w *cluster.World) (cluster.Game, error) { return migration(w, r.Dir, confirmations) },
	}
	if r.NATS == "" {
		config.Data = filepath.Join(r.Dir, "data")
	}
	node := must(cluster.Start(context.Background(), config))
	for _, name := range testWorlds {
		must(node.Create(context.Background(), name, seedWorld(name), nil))
	}
	<-ctx.Done()
	check(node.Close())
}

// passport is the component that tells travellers apart.
type passport struct {
	Name  string `latchkey:"max=24"`
	Trips uint32
}

// Players up to this id travel. The crowd's are far above it.
const tourists world.PlayerID = 3

func seedWorld(name string) *world.World {
	w := must(world.New(world.Config{}))
	passports := must(world.Register[passport](w, "passport", world.VisibleToAll))
	for i := range 6 {
		x := float64(3*i - 8)
		must(w.Load(world.Object{Kind: world.Door, At: world.Meters(x, 0, 5)}, world.Object{Kind: world.Sign, At: world.Meters(x, 0, -5)}))
	}
	for i := range migrants {
		must(w.AddActor(world.Actor{Class: world.NPC, With: []world.Value{passports.Value(passport{Name: fmt.Sprint(name, i)})}}))
	}
	return w
}

// migration is a game in which all who have a passport keep travelling, until the
// test makes a file. It writes down every tick that it is told is confirmed.
func migration(w *cluster.World, dir string, confirmations io.Writer) (cluster.Game, error) {
	passports, err := world.Register[passport](w.World, "passport", world.VisibleToAll)
	other := testWorlds[0]
	if w.Name() == other {
		other = testWorlds[1]
	}
	return cluster.Game{
		Actors: true,
		Join: func(p cluster.Player) (a world.Actor, _ error) {
			if p.ID <= tourists {
				a.With = []world.Value{passports.Value(passport{Name: fmt.Sprint("tourist", p.ID)})}
			}
			return a, nil
		},
		Connect: func(actor world.ID) { check(w.SetSpeedLimit(actor, world.Speed{Ground: 4 * world.Meter})) },
		Arrive: func(actor world.ID, _ string) {
			p, _ := passports.Get(actor)
			p.Trips++
			check(passports.Set(actor, p))
		},
		Tick: func([]world.Event) {
			line := fmt.Appendln(nil, w.Name(), w.Tick(), w.Hash())
			w.AfterConfirm(func() { must(confirmations.Write(line)) })
			_, unsettled := os.Stat(filepath.Join(dir, settleFile))
			for _, actor := range passports.AppendIDs(nil) {
				if unsettled != nil && rand.N(50) == 0 {
					_ = w.Travel(actor, other, world.Vec{}) // at first the other may not exist
				}
			}
		},
	}, err
}

// process is a child that can be started again.
type process struct {
	role
	t   *testing.T
	cmd *exec.Cmd
}

func spawn(t *testing.T, r role) *process {
	p := &process{role: r, t: t}
	t.Cleanup(func() {
		if p.end(syscall.SIGKILL); t.Failed() && p.Cluster == "" {
			log := p.log()
			t.Logf("the end of %s's log:\n%s", p.Name, log[max(0, len(log)-4000):])
		}
	})
	p.start()
	return p
}

func (p *process) log() string {
	return string(must(os.ReadFile(filepath.Join(p.Dir, p.Name+".log"))))
}

func (p *process) start() {
	log := must(os.OpenFile(filepath.Join(p.Dir, p.Name+".log"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600))
	defer log.Close()
	p.cmd = exec.Command(must(os.Executable()))
	p.cmd.Env = append(os.Environ(), roleVariable+"="+string(must(json.Marshal(p.role))))
	p.cmd.Stdout, p.cmd.Stderr = log, log
	must(p.cmd.StdinPipe())
	require.NoError(p.t, p.cmd.Start())
}

func (p *process) signal(s syscall.Signal) { require.NoError(p.t, p.cmd.Process.Signal(s)) }

// end sends a signal and waits, if the process is running.
func (p *process) end(s syscall.Signal) {
	if p.cmd.ProcessState == nil {
		_ = p.cmd.Process.Signal(s)
		_ = p.cmd.Wait()
	}
}

// freeAddresses returns ports on loopback below those that the system gives to
// outgoing connections, so that none is taken while its process is down.
func freeAddresses(t *testing.T, n int) (addresses []string) {
	for tries := 0; len(addresses) < n; tries++ {
		require.Less(t, tries, 100, "no free ports")
		if l, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", 20000+rand.N(10000))); err == nil {
			defer l.Close()
			addresses = append(addresses, l.Addr().String())
		}
	}
	return addresses
}
