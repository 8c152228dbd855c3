package bench

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/replica"
)

// peerTrace is the input of peer/colyseus.mjs.
type peerTrace struct {
	Doors  []peerDoor   `json:"doors"`
	Views  [][]world.ID `json:"views"`
	Ticks  []peerTick   `json:"ticks"`
	WarmUp int          `json:"warmUp"`
}

type peerDoor struct {
	Kind   world.Kind     `json:"kind"`
	X      world.Length   `json:"x"`
	Y      world.Length   `json:"y"`
	Z      world.Length   `json:"z"`
	Yaw    world.Angle    `json:"yaw"`
	Owner  world.PlayerID `json:"owner,string"`
	Group  world.GroupID  `json:"group,string"`
	Locked bool           `json:"locked"`
}

// peerTick has the indexes of the doors that change, and for each client those that come into view and leave it.
type peerTick struct {
	Changed []world.ID   `json:"changed"`
	Coming  [][]world.ID `json:"coming"`
	Going   [][]world.ID `json:"going"`
}

func needPeers(b *testing.B) {
	if _, err := os.Stat("peer/node_modules"); err != nil {
		b.Skip("needs Node.js and `npm ci --prefix bench/peer`")
	}
}

// BenchmarkColyseus gives both libraries a field of 10,000 doors and their
// changes, for 100 of its 1,000 players, whose views follow them as they walk.
//
// Latchkey's time is its packets and acks, plus what clients add to Step, which
// is found by stepping a twin world that has none.
func BenchmarkColyseus(b *testing.B) {
	needPeers(b)
	const doors, clients, warmUpTicks, ticks = 10_000, 100, 500, 2000
	load := fieldWorkload(doors, 1000)
	for b.Loop() {
		load.clients = 0
		twin := mustGame(b, load)
		trace := traceViews(b, mustGame(b, load), clients, warmUpTicks+ticks)
		trace.WarmUp = warmUpTicks
		load.clients = clients
		g := mustGame(b, load)
		for i := range doors {
			d := g.scene.object(i)
			trace.Doors = append(trace.Doors, peerDoor{d.Kind, d.At.X, d.At.Y, d.At.Z, d.Yaw, d.Owner, d.Group, d.Locked})
		}
		twin.world.Step()
		syncBytes := 0
		for g.world.Step(); ; {
			sent, err := g.replicate()
			require.NoError(b, err)
			if syncBytes += sent; sent == 0 {
				break
			}
		}

		var ours, without sample
		for tick := range warmUpTicks + ticks {
			if tick == warmUpTicks {
				ours, without = sample{}, sample{}
			}
			ours.add(mustTick(b, g))
			without.add(mustTick(b, twin))
			require.Equal(b, trace.Ticks[tick].Changed, changedIndexes(g.events))
		}
		var theirs struct{ SyncBytes, Bytes, Nanoseconds float64 }
		runPeer(b, "peer/colyseus.mjs", &trace, &theirs)

		seen := 0.0
		for _, view := range trace.Views {
			seen += float64(len(view))
		}
		b.ReportMetric(float64(ours.replicate+max(0, ours.step-without.step))/ticks, "ns/op")
		b.ReportMetric(theirs.Nanoseconds/ticks, "colyseus-ns/op")
		b.ReportMetric(float64(ours.bytes)/ticks, "B/tick")
		b.ReportMetric(theirs.Bytes/ticks, "colyseus-B/tick")
		b.ReportMetric(float64(syncBytes)/seen, "sync-B/door")
		b.ReportMetric(theirs.SyncBytes/seen, "colyseus-sync-B/door")
	}
}

// traceViews plays a game in which real replicas say which doors the first players see.
func traceViews(b *testing.B, g *game, clients, ticks int) (trace peerTrace) {
	ids, replicas := make([]world.ClientID, clients), make([]*replica.Replica, clients)
	for i := range clients {
		var err error
		ids[i], err = g.world.Connect(g.players[i], world.Connection{Epoch: epoch, Reliable: true})
		require.NoError(b, err)
		replicas[i], err = replica.New(replica.Config{Epoch: epoch, Reliable: true})
		require.NoError(b, err)
	}
	look := func() (t peerTick) {
		for i, r := range replicas {
			for {
				packet, err := g.world.AppendPacket(g.packet[:0], ids[i], 0)
				if check(b, err); len(packet) == 0 {
					break
				}
				check(b, r.Receive(packet))
			}
			events := r.Step()
			t.Coming, t.Going = append(t.Coming, indexesOf(events, world.EventAppeared)), append(t.Going, indexesOf(events, world.EventVanished))
		}
		return t
	}
	g.world.Step()
	trace.Views = look().Coming
	for range ticks {
		mustTick(b, g)
		t := look()
		t.Changed = changedIndexes(g.events)
		trace.Ticks = append(trace.Ticks, t)
	}
	return trace
}

func changedIndexes(events []world.Event) []world.ID {
	return indexesOf(events, world.EventDoorOpened, world.EventDoorClosed)
}

func indexesOf(events []world.Event, kinds ...world.EventKind) []world.ID {
	indexes := []world.ID{}
	for _, e := range events {
		if slices.Contains(kinds, e.Kind) {
			indexes = append(indexes, e.Target-1)
		}
	}
	return indexes
}

func runPeer(b *testing.B, script string, trace, result any) {
	input, err := json.Marshal(trace)
	require.NoError(b, err)
	node := exec.CommandContext(b.Context(), "node", script)
	node.Stdin, node.Stderr = bytes.NewReader(input), os.Stderr
	output, err := node.Output()
	require.NoError(b, err)
	require.NoError(b, json.Unmarshal(output, result))
}
