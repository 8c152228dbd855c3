package cluster_test

import (
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/cluster"
)

// gatedReader hands on nothing while its gate is locked.
type gatedReader struct {
	io.Reader
	gate *sync.RWMutex
}

func (g gatedReader) Read(p []byte) (int, error) {
	n, err := g.Reader.Read(p)
	g.gate.RLock()
	defer g.gate.RUnlock()
	return n, err
}

// proxy returns a way to the rig's server that carries nothing while the gate is locked.
func (r *rig) proxy(gate *sync.RWMutex) string {
	listener, address := must(net.Listen("tcp", "127.0.0.1:0")), must(url.Parse(r.nats))
	r.t.Cleanup(func() { _ = listener.Close() })
	pipe := func(to, from net.Conn) {
		_, _ = io.Copy(to, gatedReader{from, gate})
		_ = to.Close()
	}
	go func(server string) {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			if far, err := net.Dial("tcp", server); err == nil {
				go pipe(far, near)
				go pipe(near, far)
			}
		}
	}(address.Host)
	address.Host = listener.Addr().String()
	return address.String()
}

func healthSays(t *testing.T, n *cluster.Node, text string) func() bool {
	return func() bool { _, why := get(t, n, "/healthz"); return strings.Contains(why, text) }
}

func TestANodeThatWasCutOffLeavesTheNewOwnerAlone(t *testing.T) {
	r := newRig(t)
	var gate sync.RWMutex
	old := r.start(cluster.Config{Name: "a", Lease: time.Second, NATS: r.proxy(&gate)}, "w")
	r.in("w", func(*cluster.World) {})
	heir := r.start(cluster.Config{Name: "b", Lease: time.Second})

	gate.Lock()
	until(t, "the old owner gives up", healthSays(t, old, "the log has stored nothing"))
	until(t, "the other has the world", func() bool { return slices.Equal(owners(t, heir), []string{"b"}) })
	time.Sleep(time.Second) // in which it would start the world again
	_, metrics := get(t, old, "/metrics")
	gate.Unlock()
	assert.Contains(t, metrics, "\nlatchkey_starts_total 1\n")
	until(t, "the old owner is well", healthSays(t, old, "ok"))
}

func TestAWorldThatIsStuckIsReported(t *testing.T) {
	r := newRig(t)
	n := r.start(cluster.Config{Lease: time.Second}, "w")
	r.in("w", func(*cluster.World) {})
	release := make(chan struct{})
	r.queue("w") <- func(*cluster.World) { <-release }
	until(t, "the node says so", healthSays(t, n, `world "w": no tick has been confirmed`))
	close(release)
	until(t, "it is well again", func() bool { status, _ := get(t, n, "/healthz"); return status == http.StatusOK })
}

func TestADeletedWorldCanBeMadeAgain(t *testing.T) {
	r := newRig(t)
	n := r.start(cluster.Config{}, "w")
	r.in("w", func(w *cluster.World) { assert.NoError(t, w.SetText(sign, "the old one")) })
	require.NoError(t, n.Close())
	_, err := n.Create(t.Context(), "late", newSeed(t), nil)
	require.ErrorContains(t, err, "the node is stopping")

	js := r.jetStream()
	require.NoError(t, js.DeleteStream(t.Context(), "latchkey-w"))
	require.NoError(t, must(js.KeyValue(t.Context(), "latchkey")).Delete(t.Context(), "world.w"))
	r.start(cluster.Config{}, "w")
	r.in("w", func(w *cluster.World) { o, _ := w.Object(sign); assert.Empty(t, o.Text) })
}

func TestAGameMayNotStepItsWorld(t *testing.T) {
	r := newRig(t)
	r.game = func(w *cluster.World) cluster.Game { w.Step(); return cluster.Game{} }
	until(t, "the node says so", healthSays(t, r.start(cluster.Config{}, "w"), "only the node may step a world"))
}
