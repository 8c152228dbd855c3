// Package lease decides which node owns each world, in a key-value bucket.
//
// Each node renews one key, and each world's key names its owner. A lease only
// chooses: it is the log's fence that makes a wrong choice harmless. Times are
// those that the server stamped on the renewals, so nodes' clocks do not matter.
package lease

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/latchkey/latchkey/cluster/internal/broker"
)

const (
	bucket      = "latchkey"
	nodePrefix  = "node."
	worldPrefix = "world."
	// renewals is how many times a node renews within one lease.
	renewals = 12
	// grace is how many renewals in a row may be missed by a node that counts as well.
	grace = 3
)

// ErrReplaced is the error for a node whose name a later process has taken.
var ErrReplaced = errors.New("another node has started under this name")

// Node is a member of the cluster, as its key describes it.
type Node struct {
	Name    string `json:"name"`
	Address string `json:"address"`
	Since   uint64 `json:"since,omitempty"` // the revision of the process's first write, which itself has none
	Left    bool   `json:"left,omitempty"`

	renewed time.Time
}

// World says who owns a world.
type World struct {
	Name  string `json:"name"`
	Owner string `json:"owner,omitempty"`

	revision uint64
}

// Table is one node's membership, and its view of the bucket. It is safe for concurrent use.
type Table struct {
	// Changed receives when an owner has changed or a node has come or gone.
	Changed chan struct{}

	kv jetstream.KeyValue
	me Node

	mu    sync.Mutex
	view  view
	heard time.Time // when this node last saw a renewal of its own, by its own clock
}

// Join announces a node, in place of any earlier process of its name, and reads the bucket.
func Join(ctx context.Context, b *broker.Broker, me Node, lease time.Duration) (*Table, error) {
	t := &Table{Changed: make(chan struct{}, 1), me: me}
	t.view = view{me: me.Name, lease: lease, nodes: map[string]Node{}, worlds: map[string]World{}}
	err := broker.Retry(ctx, func(ctx context.Context) (err error) {
		if t.kv, err = openBucket(ctx, b); err != nil {
			return err
		}
		if t.me.Since, err = t.put(ctx, me); err != nil {
			return err
		}
		return t.follow(ctx, true)
	})
	if err != nil {
		return nil, fmt.Errorf("joining the cluster, which needs JetStream on one server or on three: %w", b.Explain(err))
	}
	return t, nil
}

func openBucket(ctx context.Context, b *broker.Broker) (jetstream.KeyValue, error) {
	if kv, err := b.KeyValue(ctx, bucket); !errors.Is(err, jetstream.ErrBucketNotFound) {
		return kv, err
	}
	replicas, err := b.Replicas()
	if err != nil {
		return nil, err
	}
	return b.CreateKeyValue(ctx, jetstream.KeyValueConfig{Bucket: bucket, Replicas: replicas})
}

func (t *Table) put(ctx context.Context, n Node) (uint64, error) {
	value, err := json.Marshal(n)
	if err != nil {
		return 0, err
	}
	return t.kv.Put(ctx, nodePrefix+broker.Token(n.Name), value)
}

// Renew keeps the lease until ctx ends.
func (t *Table) Renew(ctx context.Context) {
	for broker.Sleep(ctx, t.view.interval()) {
		attempt, cancel := context.WithTimeout(ctx, broker.Attempt)
		_, _ = t.put(attempt, t.me) // Err reports what comes of failures
		cancel()
	}
}

// Watch keeps the view current until ctx ends, or returns [ErrReplaced].
func (t *Table) Watch(ctx context.Context) error {
	for ctx.Err() == nil {
		if err := t.follow(ctx, false); errors.Is(err, ErrReplaced) {
			return err
		}
		broker.Sleep(ctx, 100*time.Millisecond)
	}
	return nil
}

// follow applies the bucket's entries, or just those that it has now. It gives up
// on a watcher that falls silent, which is quicker than waiting for it to mend itself.
func (t *Table) follow(ctx context.Context, once bool) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	patience := max(broker.Attempt, grace*t.view.interval())
	silence := time.AfterFunc(patience, cancel)
	defer silence.Stop()
	watcher, err := t.kv.WatchAll(ctx)
	if err != nil {
		return err
	}
	for {
		select {
		case <-ctx.Done(): // which also stops the watcher
			return ctx.Err()
		case entry, open := <-watcher.Updates():
			silence.Reset(patience)
			switch {
			case !open:
				return errors.New("the watch on the leases ended")
			case entry == nil && once:
				return nil
			case entry != nil && !t.apply(entry):
				return ErrReplaced
			}
		}
	}
}

// apply takes in an entry, and reports whether this process still has its name.
func (t *Table) apply(entry jetstream.KeyValueEntry) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	var n Node
	var w World
	switch key := entry.Key(); {
	case strings.HasPrefix(key, worldPrefix) && json.Unmarshal(entry.Value(), &w) == nil:
		w.revision = entry.Revision()
		t.setWorld(w)
	case strings.HasPrefix(key, nodePrefix) && json.Unmarshal(entry.Value(), &n) == nil:
		if n.renewed = entry.Created(); n.Since == 0 {
			n.Since = entry.Revision()
		}
		old := t.view.nodes[n.Name]
		if t.view.setNode(n) && n.Name == t.me.Name {
			t.heard = time.Now()
		}
		if old.Since != n.Since || old.Left != n.Left {
			t.signal()
		}
	}
	return t.view.nodes[t.me.Name].Since <= t.me.Since
}

func (t *Table) setWorld(w World) {
	if w.revision > t.view.worlds[w.Name].revision {
		t.view.worlds[w.Name] = w
		t.signal()
	}
}

func (t *Table) signal() {
	select {
	case t.Changed <- struct{}{}:
	default:
	}
}

// Err says whether the node has been out of touch with the bucket for half a lease.
func (t *Table) Err() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if silent := time.Since(t.heard); silent > t.view.lease/2 {
		return fmt.Errorf("the lease was last renewed %v ago", silent.Round(time.Second))
	}
	return nil
}

// Leave frees all of the node's worlds. Renew must have returned.
func (t *Table) Leave(ctx context.Context) error {
	gone := t.me
	gone.Left = true
	return broker.Retry(ctx, func(ctx context.Context) error {
		_, err := t.put(ctx, gone)
		return err
	})
}

// Add lists a world with no owner. It fails if the world is listed but not yet in the view.
func (t *Table) Add(ctx context.Context, name string) error {
	if _, _, listed := t.Owner(name); listed {
		return nil
	}
	return t.Assign(ctx, World{Name: name}, "")
}

// Assign changes a world's owner, unless it has changed since w was read.
func (t *Table) Assign(ctx context.Context, w World, owner string) error {
	w.Owner = owner
	value, err := json.Marshal(w)
	if err != nil {
		return err
	}
	if key := worldPrefix + broker.Token(w.Name); w.revision == 0 {
		w.revision, err = t.kv.Create(ctx, key, value) // unlike Update, it succeeds over a key that was deleted
	} else {
		w.revision, err = t.kv.Update(ctx, key, value, w.revision)
	}
	if err != nil {
		return err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.setWorld(w)
	return nil
}

// Owner returns the node that holds a world's lease, if one does, and whether there is such a world.
func (t *Table) Owner(name string) (owner Node, held, listed bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	w, listed := t.view.worlds[name]
	return t.view.nodes[w.Owner], t.view.holds(w.Owner), listed
}

// Worlds returns every world, in order of name.
func (t *Table) Worlds() []World {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.view.sorted()
}

// Plan says what the node should do about the worlds now.
func (t *Table) Plan() Plan {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.view.plan()
}
