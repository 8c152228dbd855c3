package bench

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
)

// controllerTrace is the input of peer/controllers.mjs. Lengths are in metres.
type controllerTrace struct {
	Boxes  []peerBox      `json:"boxes"`
	Starts [][2]float64   `json:"starts"`
	Ticks  [][][2]float64 `json:"ticks"`
	Ends   [][2]float64   `json:"ends"`
	WarmUp int            `json:"warmUp"`
}

type peerBox struct {
	At      [3]float64 `json:"at"`
	Size    [3]float64 `json:"size"`
	Degrees float64    `json:"degrees"`
}

// BenchmarkControllers gives Jolt's and Rapier's character controllers the solids of
// 10,000 objects of the walled map, and the destinations of its 1,000 players. The
// doors are bolted, so that only moves are timed. Each result is for one move.
func BenchmarkControllers(b *testing.B) {
	needPeers(b)
	const objects, players, warmUpTicks, ticks = 10_000, 1000, 50, 150
	meters := func(v world.Vec) [3]float64 { return [3]float64{v.X.Meters(), v.Y.Meters(), v.Z.Meters()} }
	for b.Loop() {
		g := mustGame(b, workload{layout: Walled, objects: objects, players: players, among: objects})
		for i := range objects {
			if i%objectsPerBase < doorsPerBase {
				require.NoError(b, g.world.Bolt(world.ID(i+1), i%objectsPerBase != lockedDoor))
			}
		}
		require.NoError(b, warmUp(g))
		places := func() (all [][2]float64) {
			for i := range players {
				all = append(all, [2]float64{g.position(i).x, g.position(i).z})
			}
			return all
		}
		trace := controllerTrace{Starts: places(), WarmUp: warmUpTicks}
		side := g.scene.side()
		solids, err := g.world.AppendSolids(nil, world.Vec{}, world.Meters(side, 3, side))
		require.NoError(b, err)
		for _, s := range solids {
			trace.Boxes = append(trace.Boxes, peerBox{meters(s.At), meters(s.Size), s.Yaw.Degrees()})
		}

		var ours sample
		for tick := range warmUpTicks + ticks {
			if s := mustTick(b, g); tick >= warmUpTicks {
				ours.add(s)
			}
			goals := make([][2]float64, players)
			for i, to := range g.inputs.steps {
				goals[i] = [2]float64{to.x, to.z}
			}
			trace.Ticks = append(trace.Ticks, goals)
		}
		trace.Ends = places()

		var theirs map[string]struct{ Nanoseconds, Alike float64 }
		runPeer(b, "peer/controllers.mjs", &trace, &theirs)
		b.ReportMetric(float64(ours.step)/(ticks*players), "ns/op")
		for name, result := range theirs {
			require.Greater(b, result.Alike, 0.8, "the share of %s's players that end where ours do", name)
			b.ReportMetric(result.Nanoseconds/(ticks*players), name+"-ns/op")
			b.ReportMetric(100*result.Alike, name+"-%-alike")
		}
	}
}
