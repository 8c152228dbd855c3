package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"net"
	"net/http"
	"os"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/latchkey/latchkey/cluster/internal/broker"
	"github.com/latchkey/latchkey/cluster/internal/lease"
	"github.com/latchkey/latchkey/cluster/internal/ticklog"
	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/world"
)

// patience is how long starting a node or creating a world waits for JetStream, which may be holding an election.
const patience = 30 * time.Second

var errStopping = errors.New("the node is stopping")

// Node is one process of a cluster. It is safe for concurrent use.
type Node struct {
	config   Config
	log      *slog.Logger
	listener net.Listener
	gate     gate
	broker   *broker.Broker
	leases   *lease.Table
	metrics  *metrics

	life    context.Context // ends when the node starts to stop
	stop    context.CancelCauseFunc
	done    chan struct{}
	err     error // set before done is closed
	sockets atomic.Int64

	mu    sync.Mutex
	hosts map[string]*host // the latest run of each world that the node owns
}

// Start joins a cluster, or makes one, and serves until [Node.Close]. ctx bounds the start only.
func Start(ctx context.Context, config Config) (_ *Node, err error) {
	n := &Node{done: make(chan struct{}), hosts: map[string]*host{}}
	if n.config, err = config.withDefaults(); err != nil {
		return nil, err
	}
	if n.listener, err = net.Listen("tcp", n.config.Listen); err != nil {
		return nil, err
	}
	if err := n.join(ctx); err != nil {
		if n.broker != nil {
			n.broker.Close()
		}
		return nil, errors.Join(err, n.listener.Close())
	}
	n.life, n.stop = context.WithCancelCause(context.WithoutCancel(ctx))
	go n.serve()
	return n, nil
}

func (n *Node) join(ctx context.Context) (err error) {
	c, address := &n.config, n.listener.Addr().(*net.TCPAddr)
	if n.gate, err = newGate(c.Key, address.IP.IsLoopback()); err != nil {
		return err
	}
	if c.Advertise == "" && address.IP.IsUnspecified() {
		machine, err := os.Hostname()
		if err != nil {
			return err
		}
		c.Advertise = net.JoinHostPort(machine, strconv.Itoa(address.Port))
	}
	c.Advertise = cmp.Or(c.Advertise, address.String())
	if c.Name == "" && c.NATS == "" {
		c.Name = "local"
	}
	c.Name = cmp.Or(c.Name, c.Advertise)
	if err := checkName("node", c.Name); err != nil {
		return err
	}
	n.log, n.metrics = c.Log.With("node", c.Name), newMetrics(n)
	if c.NATS == "" {
		n.broker, err = broker.Embed(c.Data, n.log)
	} else {
		n.broker, err = broker.Connect(c.NATS, n.log)
	}
	if err != nil {
		return err
	}
	if _, err := n.broker.Conn().Subscribe(statusSubject(c.Name), n.answerStatus); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	n.leases, err = lease.Join(ctx, n.broker, lease.Node{Name: c.Name, Address: c.Advertise}, c.Lease)
	return err
}

// Addr returns the host:port on which the node listens.
func (n *Node) Addr() string { return n.listener.Addr().String() }

// Done is closed once the node has stopped: after [Node.Close], or because another has taken its name.
func (n *Node) Done() <-chan struct{} { return n.done }

// Close hands the node's worlds over and stops it. It returns why the node had stopped, if it had.
func (n *Node) Close() error {
	n.stop(nil)
	<-n.done
	return n.err
}

// serve is the node's life, from its first world to its last.
func (n *Node) serve() {
	defer close(n.done)
	server := n.httpServer()
	var tasks sync.WaitGroup
	tasks.Go(func() { n.leases.Renew(n.life) })
	tasks.Go(func() { n.stop(n.leases.Watch(n.life)) })
	go func() { n.stop(server.Serve(n.listener)) }()
	n.log.Info("node started", "address", n.Addr())
	if n.gate.closed() {
		n.log.Warn("no player can join, since there is no key and the node does not listen on loopback")
	}

	n.place()

	for _, h := range n.snapshotHosts() {
		<-h.done
	}
	tasks.Wait()
	if cause := context.Cause(n.life); !errors.Is(cause, context.Canceled) {
		n.err = cause
	}
	if !errors.Is(n.err, lease.ErrReplaced) {
		ctx, cancel := context.WithTimeout(context.Background(), broker.Attempt)
		defer cancel()
		if err := n.leases.Leave(ctx); err != nil {
			n.log.Warn("the worlds will move only when the lease expires", "error", err)
		}
	}
	_ = server.Close() // its one error is that of a listener that has failed already
	n.broker.Close()
	n.log.Info("node stopped")
}

func (n *Node) httpServer() *http.Server {
	return &http.Server{
		Handler: n.routes(), ReadHeaderTimeout: helloTimeout, IdleTimeout: time.Minute, MaxHeaderBytes: 32 << 10,
		ErrorLog: slog.NewLogLogger(n.log.Handler(), slog.LevelWarn),
		ConnState: func(conn net.Conn, state http.ConnState) {
			if state == http.StateNew {
				_ = conn.(*net.TCPConn).SetWriteBuffer(sendBufferBytes) // failing that, the system's own limit holds
			}
		},
	}
}

func (n *Node) snapshotHosts() []*host {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.Collect(maps.Values(n.hosts))
}

// running returns the run of a world, if it is ticking here.
func (n *Node) running(name string) *host {
	n.mu.Lock()
	defer n.mu.Unlock()
	if h := n.hosts[name]; h != nil && h.running.Load() {
		return h
	}
	return nil
}

// Create adds a world to the cluster, unless there is one of that name, and
// reports whether it did. So every node may call it at every start. It saves the
// seed as it is now, and does not keep it. Names are for audits and exports to show.
func (n *Node) Create(ctx context.Context, name string, seed *world.World, names map[world.ID]string) (created bool, err error) {
	if err := checkName("world", name); err != nil {
		return false, err
	}
	first := batch{}
	recorder, err := replay.RecordLog(seed, replay.Options{Title: name, Names: names}, first.addEntry)
	if err == nil {
		err = recorder.Close()
	}
	if err != nil {
		return false, err
	}
	accounts := newLedger()
	accounts.Born = uint64(time.Now().UnixMicro())
	first.addLedger(accounts)

	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	defer context.AfterFunc(n.life, cancel)()
	if created, err = ticklog.Seed(ctx, n.broker, name, first.Record); err == nil {
		err = broker.Retry(ctx, func(ctx context.Context) error { return n.leases.Add(ctx, name) })
	}
	if err != nil && n.life.Err() != nil {
		err = errStopping
	}
	if err != nil {
		return false, fmt.Errorf("creating the world %q: %w", name, n.broker.Explain(err))
	}
	return created, nil
}
