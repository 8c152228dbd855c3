package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/latchkey/latchkey/cluster/internal/broker"
	"github.com/latchkey/latchkey/cluster/internal/link"
	"github.com/latchkey/latchkey/cluster/internal/ticklog"
	"github.com/latchkey/latchkey/world"
)

func (n *Node) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET "+link.Path, n.play)
	mux.Handle("GET /metrics", promhttp.HandlerFor(n.metrics.registry, promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		if err := n.health(); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	})
	mux.HandleFunc("GET /worlds", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(n.Worlds(r.Context())) // only the client can fail it
	})
	if n.config.Page != nil {
		mux.Handle("/", n.config.Page)
	}
	return mux
}

// health says what is wrong: the node is stopping, its lease is at risk, or a world of its own cannot confirm.
func (n *Node) health() error {
	if n.life.Err() != nil {
		return errStopping
	}
	faults := []error{n.leases.Err()}
	for _, h := range n.snapshotHosts() {
		if err := h.trouble(); err != nil {
			faults = append(faults, fmt.Errorf("world %q: %w", h.name, err))
		}
	}
	return errors.Join(faults...)
}

// Status says where a world is running.
type Status struct {
	Name string     `json:"name"`
	Node string     `json:"node"` // empty until the world is running there
	Tick world.Tick `json:"tick"` // the last one confirmed; zero if neither an owner nor the log answers
}

// How long [Node.Worlds] waits for an answer, and how old the answers may get before it asks again.
const (
	statusTimeout = time.Second
	statusAge     = 150 * time.Millisecond
)

// Worlds lists the cluster's worlds in order of name. It asks their owners, so every node gives the same answer.
// While NATS cannot be reached, it lists those that it last knew of, with no node.
func (n *Node) Worlds(ctx context.Context) []Status {
	worlds, owners := n.leases.Worlds(), map[string]bool{}
	for _, w := range worlds {
		if _, held, _ := n.leases.Owner(w.Name); held {
			owners[w.Owner] = true
		}
	}
	asked := time.Now()
	ticks := n.askOwners(ctx, slices.Collect(maps.Keys(owners)))
	list := make([]Status, len(worlds))
	logs, cancel := context.WithTimeout(ctx, statusTimeout/2)
	defer cancel()
	for i, w := range worlds {
		list[i] = Status{Name: w.Name, Tick: ticks[w.Owner][w.Name]}
		if list[i].Tick == 0 {
			list[i].Tick = n.loggedTick(logs, w.Name)
		}
	}
	if time.Since(asked) > statusAge { // waiting on a frozen node has made the others' answers old
		ticks = n.askOwners(ctx, slices.Collect(maps.Keys(ticks)))
	}
	for i, w := range worlds {
		if tick, running := ticks[w.Owner][w.Name]; running {
			list[i].Node, list[i].Tick = w.Owner, tick
		}
	}
	return list
}

func (n *Node) loggedTick(ctx context.Context, name string) world.Tick {
	log, err := ticklog.Open(ctx, n.broker, name)
	if err != nil {
		return 0
	}
	head, _ := log.Head(ctx)
	return head.Tick
}

func statusSubject(node string) string { return "latchkey.status." + broker.Token(node) }

// askOwners returns the tick of each running world, for each of the nodes that answers.
func (n *Node) askOwners(ctx context.Context, nodes []string) map[string]map[string]world.Tick {
	ctx, cancel := context.WithTimeout(ctx, statusTimeout)
	defer cancel()
	var asking sync.WaitGroup
	var mu sync.Mutex
	answers := map[string]map[string]world.Tick{}
	for _, node := range nodes {
		asking.Go(func() {
			var ticks map[string]world.Tick
			if reply, err := n.broker.Conn().RequestWithContext(ctx, statusSubject(node), nil); err == nil && json.Unmarshal(reply.Data, &ticks) == nil {
				mu.Lock()
				defer mu.Unlock()
				answers[node] = ticks
			}
		})
	}
	asking.Wait()
	return answers
}

func (n *Node) answerStatus(m *nats.Msg) {
	ticks := map[string]world.Tick{}
	for _, h := range n.snapshotHosts() {
		if h.running.Load() {
			ticks[h.name] = world.Tick(h.confirmed.Load())
		}
	}
	_ = m.Respond(mustJSON(ticks)) // the asker takes silence for an answer
}
