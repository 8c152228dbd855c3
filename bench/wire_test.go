package bench

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/replica"
)

// wireBytes are the sizes of real packets, headers included, for one client that sees 10,000 doors.
type wireBytes struct {
	syncPerDoor    float64
	hundredToggles int
	oneToggle      int
}

// layouts order the ids of 1,000 bases of ten doors.
var layouts = map[string]func(door int) (base int){
	"ids=by-base":     func(door int) int { return door / doorsPerOwner },
	"ids=interleaved": func(door int) int { return door % 1000 },
}

// measureWire scatters the bases over the client's whole view. Each has a random
// owner and group of 64 bits, and its doors have any yaw and stand at three heights.
func measureWire(tb testing.TB, baseOf func(door int) int) (sizes wireBytes) {
	const doors = 10_000
	random := rand.New(rand.NewPCG(1, 2))
	bases := make([]world.Object, doors/doorsPerOwner)
	for i := range bases {
		bases[i] = world.Object{
			Kind:  world.Door,
			At:    world.Meters(-256+620*random.Float64(), 100*random.Float64(), -256+620*random.Float64()),
			Owner: world.PlayerID(random.Uint64() | 1<<63), Group: world.GroupID(random.Uint64() | 1<<63),
		}
	}
	w, err := world.New(world.Config{})
	require.NoError(tb, err)
	for i := range doors {
		door := bases[baseOf(i)]
		door.At = door.At.Add(world.Meters(20*random.Float64(), 3*float64(random.IntN(3)), 20*random.Float64()))
		door.Yaw, door.Locked = world.Degrees(360*random.Float64()), random.IntN(3) == 0
		_, err = w.Spawn(door)
		check(tb, err)
	}
	send, view := watch(tb, w)
	sizes.syncPerDoor = float64(send(400)) / doors
	held := len(view.AppendObjects(nil))
	require.Equal(tb, doors, held)

	toggled := random.Perm(doors)[:101]
	for _, i := range toggled[:100] {
		check(tb, w.Open(world.ID(i+1)))
	}
	sizes.hundredToggles = send(100)
	check(tb, w.Open(world.ID(toggled[100]+1)))
	sizes.oneToggle = send(100)
	for _, i := range toggled {
		state, _ := view.Object(world.ID(i + 1))
		require.True(tb, state.Open && state.Colliders)
	}
	return sizes
}

// watch connects a replica, and returns a call that runs some ticks and counts the server's bytes.
func watch(tb testing.TB, w *world.World) (send func(ticks int) int, view *replica.Replica) {
	spectator, err := w.AddActor(world.Actor{Class: world.Prop, At: world.Meters(64, 0, 64)})
	require.NoError(tb, err)
	id, err := w.Connect(spectator, world.Connection{Epoch: epoch})
	require.NoError(tb, err)
	view, err = replica.New(replica.Config{Epoch: epoch})
	require.NoError(tb, err)
	return func(ticks int) (bytes int) {
		for range ticks {
			w.Step()
			packet, err := w.AppendPacket(nil, id, 0)
			if check(tb, err); len(packet) > 0 {
				bytes += len(packet)
				check(tb, view.Receive(packet))
				packet, err = view.AppendPacket(nil, 0)
				check(tb, err)
				check(tb, w.Receive(id, packet))
			}
			view.Step()
		}
		return bytes
	}, view
}

func TestPacketsMeetTheirTargets(t *testing.T) {
	sizes := measureWire(t, layouts["ids=by-base"])
	assert.LessOrEqual(t, sizes.syncPerDoor, 22.0)
	assert.LessOrEqual(t, sizes.hundredToggles, 300)
}

// BenchmarkWire reports bytes, not time.
func BenchmarkWire(b *testing.B) {
	for _, layout := range []string{"ids=by-base", "ids=interleaved"} {
		b.Run(layout, func(b *testing.B) {
			var sizes wireBytes
			for b.Loop() {
				sizes = measureWire(b, layouts[layout])
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(sizes.syncPerDoor, "sync-B/door")
			b.ReportMetric(float64(sizes.hundredToggles), "B/100-toggles")
			b.ReportMetric(float64(sizes.oneToggle), "B/toggle")
		})
	}
}
