package replica_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/internal/wire"
	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/replica"
)

func (file golden) packets(t testing.TB) (packets [][]byte) {
	for _, tick := range file.Ticks {
		for _, packet := range tick.Receive {
			packets = append(packets, unhex(t, packet))
		}
	}
	return packets
}

// endure gives a replica packets, and after each uses all that it holds.
func endure(t *testing.T, r *replica.Replica, packets ...[]byte) {
	for _, packet := range packets {
		r.Step()
		before := r.AppendActors(r.AppendObjects(nil))
		if err := r.Receive(packet); err != nil {
			require.Equal(t, before, r.AppendActors(r.AppendObjects(nil)))
			for _, e := range r.Step() {
				require.Contains(t, []world.EventKind{world.EventDenied, world.EventDoorOpened, world.EventDoorClosed, world.EventCorrected}, e.Kind)
			}
		}
		r.Step()
		require.NoError(t, r.Move(world.Meters(9, 9, 9), 1))
		for _, id := range r.AppendObjects(nil) {
			state, _ := r.Confirmed(id)
			beside := world.Actor{At: state.At.Add(world.Meters(0, 0, -1)), Admin: true}
			_, _ = r.Predict(beside, toggle(id, !state.Open)) // too many may be pending
			_, _ = r.CanMove(world.Actor{}, state.At)         // what is mounted may be outside the world
			r.Fields(id)
			r.NearestFor(beside)
			for _, b := range r.Blueprints() {
				r.CanBuild(beside, b.Name, state.At, 0)
			}
		}
		for _, id := range r.AppendActors(nil) {
			r.Actor(id)
			r.Pose(id, 0.5)
			r.Fields(id)
		}
		must(r.AppendPacket(nil, 0))
	}
}

// fuzzAfter throws packets at a replica before and after it has had the first of a golden connection's.
func fuzzAfter(f *testing.F, path string, joining int) {
	file := readGolden(f, path)
	packets := file.packets(f)
	for i := range packets[1:] {
		f.Add(packets[i], packets[i+1])
	}
	f.Fuzz(func(t *testing.T, first, second []byte) {
		r := must(replica.New(replica.Config{Epoch: file.Epoch}))
		must(replica.Bind[kit](r, "kit"))
		endure(t, r, first)
		for _, packet := range packets[:joining] {
			_ = r.Receive(packet) // the first may have made it wrong
		}
		endure(t, r, second, first)
	})
}

func FuzzReceive(f *testing.F) { fuzzAfter(f, goldenPath, 1) }

func FuzzReceiveProtocol2(f *testing.F) { fuzzAfter(f, golden2Path, 4) }

// FuzzSetup replaces the setup of a replica that holds components.
func FuzzSetup(f *testing.F) {
	file := readGolden(f, golden2Path)
	packets := file.packets(f)
	var update wire.Update
	var assembler wire.Assembler
	for _, packet := range packets {
		require.NoError(f, update.Decode(packet, file.Epoch))
		if !update.HasSetup {
			continue
		}
		if whole, _ := assembler.Take(update.Setup); whole != nil {
			f.Add(whole)
		}
	}
	f.Fuzz(func(t *testing.T, setup []byte) {
		r := must(replica.New(replica.Config{Epoch: file.Epoch}))
		for _, packet := range packets[:4] {
			require.NoError(t, r.Receive(packet))
		}
		var w wire.Writer
		w.Begin(file.Epoch, wire.Header{Protocol: wire.Protocol2, Number: 99})
		w.SetupPart(wire.SetupPart{Version: 99, Size: len(setup), Bytes: setup})
		w.End()
		endure(t, r, w.Bytes())
	})
}
