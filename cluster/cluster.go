// Package cluster runs worlds that outlive their process, on NATS JetStream.
//
// A [Node] runs many worlds. Each has one writer at a time, which logs every
// tick and lets its packets leave only once the log has it, so nothing that a
// player was told is ever lost. When a node dies another takes its worlds over.
//
// A game gives [Start] a function that sets a world up and returns its [Game]
// callbacks, and seeds each world once with [Node.Create]. Players connect with
// package cluster/client. [OpenHistory] reads a world's past. docs/cluster.md is the guide.
package cluster

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/latchkey/latchkey/cluster/internal/link"
	"github.com/latchkey/latchkey/world"
)

// Config describes a node. Only Setup is required, and one of NATS and Data.
type Config struct {
	// Setup is called each time that a world starts on this node, with the world as
	// its log left it. It registers the game's components, systems and hooks.
	Setup func(*World) (Game, error)

	// NATS lists the URLs of outside servers, with commas. If it is empty, the
	// node embeds a server on loopback that keeps its data in the directory Data.
	NATS, Data string

	// Name must be the node's alone. A node that starts under the name of a dead one
	// takes its worlds at once. The default is "local", or with NATS the advertised address.
	Name string
	// Listen is the address for players and operators. The default is a free port on loopback.
	Listen string
	// Advertise is the host:port at which other nodes reach this one. The
	// default is Listen, with the machine's name if that has no host.
	Advertise string
	// Page, if set, serves the paths that the node does not, such as a game for browsers.
	Page http.Handler

	// Key checks players' tokens: a public key in PEM, or else a secret of at least
	// 32 bytes. With none, a node on loopback lets guests in, and any other lets nobody in.
	Key []byte
	// MaxConnections limits the sockets that players hold open at this node. The default is 10,000.
	MaxConnections int

	// Lease is how long a node may be silent before it loses its worlds. The default is 12 s.
	Lease time.Duration
	// SnapshotInterval bounds how much of the log a takeover replays. The default is a minute.
	SnapshotInterval time.Duration
	// Retention is how much of each world's past is kept for [OpenHistory]. The default is a day.
	Retention time.Duration

	// Log is where the node reports. The default is [slog.Default].
	Log *slog.Logger
}

func (c Config) withDefaults() (Config, error) {
	switch {
	case c.Setup == nil:
		return c, errors.New("a node needs a Setup function")
	case (c.NATS == "") == (c.Data == ""):
		return c, errors.New("a node needs either NATS servers or a data directory")
	case c.MaxConnections < 0 || c.SnapshotInterval < 0 || c.Retention < 0:
		return c, errors.New("the limit on connections, the snapshot interval and the retention cannot be negative")
	case c.Lease != 0 && c.Lease < time.Second:
		return c, fmt.Errorf("a lease of %v is too short; the least is 1s", c.Lease)
	}
	if _, err := link.URL(c.Advertise); c.Advertise != "" && err != nil {
		return c, fmt.Errorf("the advertised address: %w", err)
	}
	c.Listen = cmp.Or(c.Listen, "127.0.0.1:0")
	c.MaxConnections = cmp.Or(c.MaxConnections, 10_000)
	c.Lease = cmp.Or(c.Lease, 12*time.Second)
	c.SnapshotInterval = cmp.Or(c.SnapshotInterval, time.Minute)
	c.Retention = cmp.Or(c.Retention, 24*time.Hour)
	c.Log = cmp.Or(c.Log, slog.Default())
	return c, nil
}

// Game is a game's part in one run of a world. Any of it may be left out. The
// callbacks run on the world's goroutine, and what they change is logged with the
// tick. Nothing else of a game's survives a takeover, so keep its state in components.
//
// A panic in a callback, a system or a hook ends the run, and the world starts again from its log.
type Game struct {
	// Tick is called after each Step, with its events.
	Tick func(events []world.Event)

	// Join defines the actor of a player who has none here, or refuses them with an
	// error that they will see. The node sets the credentials. The default stands at the origin.
	Join func(Player) (world.Actor, error)
	// Connect is called whenever a player's client connects. To let the client
	// move its actor, call [world.World.SetSpeedLimit] here.
	Connect func(actor world.ID)
	// Leave is called for an actor whose player has had no client for Linger, and again
	// after each takeover. The actor stays, and is theirs when they return, unless Leave removes it.
	Leave func(actor world.ID)
	// Linger is 30 s by default, which outlasts a takeover.
	Linger time.Duration

	// Arrive is called once for each actor that [World.Travel] brings here.
	Arrive func(actor world.ID, from string)

	// Actors sends clients the actors that they can see, as [world.Connection] does.
	Actors bool
}

// World is a world while it runs on a node. Use it only in Setup and in the game's
// callbacks, systems and hooks. Step, Connect, Receive and AppendPacket are the node's to call.
type World struct {
	*world.World
	host *host
}

// Name returns the name that the world was created with.
func (w *World) Name() string { return w.host.name }

// AfterConfirm calls f on the world's goroutine once the log holds all that has
// happened so far, or never if the run ends first. It is for effects outside
// the world, which must not run ahead of it. f must not change the world.
func (w *World) AfterConfirm(f func()) { w.host.open.effects = append(w.host.open.effects, f) }

// maxNameBytes keeps a stream's name, in which a byte may take three, within a file name.
const maxNameBytes = 64

func checkName(what, name string) error {
	if name == "" || len(name) > maxNameBytes || !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) {
		return fmt.Errorf("%.80q cannot name a %s, which takes 1 to %d bytes of UTF-8 and no control characters", name, what, maxNameBytes)
	}
	return nil
}
