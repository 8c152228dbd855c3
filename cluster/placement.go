package cluster

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/latchkey/latchkey/cluster/internal/broker"
	"github.com/latchkey/latchkey/cluster/internal/lease"
)

const (
	// courtesy is how long a free world is left for the node that it falls to.
	courtesy = 500 * time.Millisecond
	// restartDelay keeps a world that fails at once from filling its log with snapshots.
	restartDelay = 2 * time.Second
)

// place keeps the worlds that run here in step with the leases, until the node stops.
func (n *Node) place() {
	poll := time.NewTicker(courtesy / 2)
	defer poll.Stop()
	spareSince := map[lease.World]time.Time{}
	for n.life.Err() == nil {
		inTouch := n.leases.Err() == nil // asked first, so that the plan is at least as fresh
		plan := n.leases.Plan()
		n.runOnly(plan.Run, inTouch)
		waiting := map[lease.World]time.Time{}
		for _, w := range plan.Spare {
			if waiting[w] = cmp.Or(spareSince[w], time.Now()); time.Since(waiting[w]) > courtesy {
				plan.Claim = append(plan.Claim, w)
			}
		}
		spareSince = waiting
		var claims sync.WaitGroup
		for _, w := range plan.Claim {
			claims.Go(func() { n.assign(w, n.config.Name) })
		}
		claims.Wait()
		if plan.Shed {
			n.shed(plan.Run)
		}
		select {
		case <-n.life.Done():
		case <-n.leases.Changed:
		case <-poll.C:
		}
	}
}

func (n *Node) assign(w lease.World, owner string) {
	ctx, cancel := context.WithTimeout(n.life, broker.Attempt)
	defer cancel()
	if err := n.leases.Assign(ctx, w, owner); err != nil { // as a rule another node was quicker, and the next plan will know
		n.log.Debug("the lease did not change hands", "world", w.Name, "error", err)
	}
}

// runOnly starts each of the worlds that is not running, and stops any other. A node that
// has been frozen or cut off starts none until it has caught up, or it would fence their new owners.
func (n *Node) runOnly(owned []lease.World, inTouch bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	keep := make(map[string]bool, len(owned))
	for _, w := range owned {
		keep[w.Name] = true
		if last := n.hosts[w.Name]; inTouch && (last == nil || last.ended() && time.Since(last.began) > restartDelay) {
			n.hosts[w.Name] = n.startHost(w.Name, last)
		}
	}
	for name, h := range n.hosts {
		if !keep[name] {
			if h.abort(errLeaseLost); h.ended() {
				delete(n.hosts, name)
			}
		}
	}
}

// shed frees the world that the fewest players will miss for a moment.
func (n *Node) shed(owned []lease.World) {
	hosts := slices.DeleteFunc(n.snapshotHosts(), func(h *host) bool { return !h.running.Load() })
	if len(hosts) != len(owned) {
		return // one move at a time
	}
	h := slices.MinFunc(hosts, func(a, b *host) int {
		return cmp.Or(cmp.Compare(a.playerCount.Load(), b.playerCount.Load()), cmp.Compare(a.name, b.name))
	})
	if i := slices.IndexFunc(owned, func(w lease.World) bool { return w.Name == h.name }); i >= 0 {
		h.handOver()
		<-h.done
		n.assign(owned[i], "")
	}
}
