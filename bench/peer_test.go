package bench

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/replica"
)

// peerTrace is the input of peer/colyseus.mjs.
type peerTrace struct {
	Doors  []peerDoor   `json:"doors"`
	Views  [][]world.ID `json:"views"`
	Ticks  [][]world.ID `json:"ticks"`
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

// BenchmarkColyseus gives both libraries the main workload's 10,000 doors and
// their changes, for 100 clients who stand still and each have their own view.
//
// Latchkey's time is its packets and acks, plus what clients add to Step, which
// is found by stepping a twin world that has none.
func BenchmarkColyseus(b *testing.B) {
	if _, err := os.Stat("peer/node_modules"); err != nil {
		b.Skip("needs Node.js and `npm ci --prefix bench/peer`")
	}
	const doors, clients, warmUpTicks, ticks = 10_000, 100, 500, 2000
	for b.Loop() {
		load := workload{objects: doors, players: 1000, among: doors}
		g, twin := mustGame(b, load), mustGame(b, load)
		trace := peerTrace{WarmUp: warmUpTicks}
		for i := range doors {
			d := g.scene.object(i)
			trace.Doors = append(trace.Doors, peerDoor{d.Kind, d.At.X, d.At.Y, d.At.Z, d.Yaw, d.Owner, d.Group, d.Locked})
		}
		for _, at := range g.inputs.steps[:clients] {
			// A prop, which neither obstructs nor opens a door.
			spectator, err := g.world.AddActor(world.Actor{Class: world.Prop, At: world.Meters(at.x, 0, at.z)})
			require.NoError(b, err)
			trace.Views = append(trace.Views, indexesSeen(b, g, spectator))
			require.NoError(b, g.connect(spectator))
		}
		_, syncBytes, err := g.drain()
		require.NoError(b, err)
		for twin.world.Tick() < g.world.Tick() {
			twin.world.Step()
		}

		var ours, without sample
		for tick := range warmUpTicks + ticks {
			if tick == warmUpTicks {
				ours, without = sample{}, sample{}
			}
			ours.add(mustTick(b, g))
			without.add(mustTick(b, twin))
			trace.Ticks = append(trace.Ticks, changedIndexes(g.events))
		}
		theirs := runPeer(b, &trace)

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

// indexesSeen asks a real replica which doors an actor sees.
func indexesSeen(b *testing.B, g *game, actor world.ID) []world.ID {
	scout, err := g.world.Connect(actor, world.Connection{Epoch: epoch, Reliable: true})
	require.NoError(b, err)
	view, err := replica.New(replica.Config{Epoch: epoch, Reliable: true})
	require.NoError(b, err)
	g.world.Step()
	for {
		packet, err := g.world.AppendPacket(nil, scout, 0)
		require.NoError(b, err)
		if len(packet) == 0 {
			break
		}
		require.NoError(b, view.Receive(packet))
	}
	require.NoError(b, g.world.Disconnect(scout))

	indexes := view.AppendObjects(nil)
	for i := range indexes {
		indexes[i]--
	}
	return indexes
}

func changedIndexes(events []world.Event) []world.ID {
	changed := []world.ID{}
	for _, e := range events {
		if e.Kind == world.EventDoorOpened || e.Kind == world.EventDoorClosed {
			changed = append(changed, e.Target-1)
		}
	}
	return changed
}

func runPeer(b *testing.B, trace *peerTrace) (result struct{ SyncBytes, Bytes, Nanoseconds float64 }) {
	input, err := json.Marshal(trace)
	require.NoError(b, err)
	node := exec.CommandContext(b.Context(), "node", "peer/colyseus.mjs")
	node.Stdin, node.Stderr = bytes.NewReader(input), os.Stderr
	output, err := node.Output()
	require.NoError(b, err)
	require.NoError(b, json.Unmarshal(output, &result))
	return result
}
