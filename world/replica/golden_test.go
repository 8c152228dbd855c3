package replica_test

import (
	"encoding/hex"
	"encoding/json"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/replica"
)

const goldenPath = "testdata/golden.json"

// The form of the golden file, which docs/protocol.md explains.
type (
	golden struct {
		Epoch uint32       `json:"epoch"`
		Ticks []goldenTick `json:"ticks"`
	}
	goldenTick struct {
		Note    string          `json:"note,omitempty"`
		Refuse  []string        `json:"refuse,omitempty"`
		Receive []string        `json:"receive,omitempty"`
		Tick    world.Tick      `json:"tick"`
		Events  []goldenEvent   `json:"events,omitempty"`
		Objects []goldenObject  `json:"objects,omitzero"`
		Submit  []goldenRequest `json:"submit,omitempty"`
		Send    string          `json:"send,omitempty"`
	}
	goldenEvent struct {
		Event     string          `json:"event"`
		Target    world.ID        `json:"target"`
		Immediate bool            `json:"immediate,omitzero"`
		Text      string          `json:"text,omitzero"`
		Request   world.RequestID `json:"request,omitzero"`
		Reason    string          `json:"reason,omitzero"`
	}
	goldenObject struct {
		ID          world.ID        `json:"id"`
		Kind        string          `json:"kind"`
		Type        uint32          `json:"type,omitzero"`
		At          [3]world.Length `json:"at"`
		Yaw         world.Angle     `json:"yaw,omitzero"`
		Size        [3]world.Length `json:"size"`
		Vehicle     world.ID        `json:"vehicle,omitzero"`
		Locked      bool            `json:"locked,omitzero"`
		Owner       world.PlayerID  `json:"owner,omitzero,string"`
		Group       world.GroupID   `json:"group,omitzero,string"`
		Key         string          `json:"key,omitzero"`
		Coded       bool            `json:"coded,omitzero"`
		Open        bool            `json:"open,omitzero"`
		Bolted      bool            `json:"bolted,omitzero"`
		Double      bool            `json:"double,omitzero"`
		Link        world.ID        `json:"link,omitzero"`
		Automatic   bool            `json:"automatic,omitzero"`
		TriggerSize [3]world.Length `json:"trigger_size,omitzero"`
		Barrier     bool            `json:"barrier,omitzero"`
		Colliders   bool            `json:"colliders,omitzero"`
		Progress    float64         `json:"progress,omitzero"`
		Text        string          `json:"text,omitzero"`
		Outfit      [7]uint32       `json:"outfit,omitzero"`
		Pose        uint8           `json:"pose,omitzero"`
	}
	goldenRequest struct {
		Action string    `json:"action"`
		Target world.ID  `json:"target"`
		Open   bool      `json:"open,omitzero"`
		Code   string    `json:"code,omitzero"`
		Text   string    `json:"text,omitzero"`
		Outfit [7]uint32 `json:"outfit,omitzero"`
		Pose   uint8     `json:"pose,omitzero"`
	}
)

func triple(v world.Vec) [3]world.Length { return [3]world.Length{v.X, v.Y, v.Z} }

func goldenObjectOf(s world.ObjectState) goldenObject {
	if s.Mount.Vehicle != 0 {
		s.At, s.Yaw = s.Mount.At, s.Mount.Yaw
	}
	return goldenObject{
		s.ID, s.Kind.String(), s.Type, triple(s.At), s.Yaw, triple(s.Size), s.Mount.Vehicle,
		s.Locked, s.Owner, s.Group, s.Key, s.Coded,
		s.Open, s.Bolted, s.Double, s.Link, s.Automatic, triple(s.TriggerSize), s.Barrier, s.Colliders, s.Progress,
		s.Text, s.Outfit.Items, s.Outfit.Pose,
	}
}

func (q goldenRequest) request() world.Request {
	request := world.Request{Target: q.Target, Open: q.Open, Code: q.Code, Text: q.Text, Outfit: world.Outfit{Items: q.Outfit, Pose: q.Pose}}
	for action := world.ActionToggle; action <= world.ActionDress; action++ {
		if action.String() == q.Action {
			request.Action = action
		}
	}
	return request
}

func unhex(t testing.TB, text string) []byte {
	packet, err := hex.DecodeString(text)
	require.NoError(t, err)
	return packet
}

// play gives a replica a tick's inputs, and returns the tick with the replica's own outputs.
func play(t *testing.T, r *replica.Replica, tick goldenTick) goldenTick {
	for _, packet := range tick.Refuse {
		require.Error(t, r.Receive(unhex(t, packet)), packet)
	}
	for _, packet := range tick.Receive {
		require.NoError(t, r.Receive(unhex(t, packet)))
	}
	tick.Events = nil
	for _, e := range r.Step() {
		event := goldenEvent{e.Kind.String(), e.Target, e.Immediate, e.Text, e.Request, ""}
		if e.Kind == world.EventDenied {
			event.Reason = e.Reason.String()
		}
		tick.Events = append(tick.Events, event)
	}
	if tick.Tick = r.Tick(); tick.Objects != nil {
		tick.Objects = []goldenObject{}
		for _, id := range r.AppendObjects(nil) {
			state, _ := r.Object(id)
			tick.Objects = append(tick.Objects, goldenObjectOf(state))
		}
	}
	for _, request := range tick.Submit {
		_, err := r.Submit(request.request())
		require.NoError(t, err)
	}
	packet, err := r.AppendPacket(nil, 0)
	require.NoError(t, err)
	tick.Send = hex.EncodeToString(packet)
	return tick
}

func readGolden(t testing.TB) (file golden) {
	data, err := os.ReadFile(goldenPath)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(data, &file))
	return file
}

func TestAReplicaReadsAndWritesTheGoldenPackets(t *testing.T) {
	file := readGolden(t)
	r, err := replica.New(replica.Config{Epoch: file.Epoch})
	require.NoError(t, err)
	for _, tick := range file.Ticks {
		require.Equal(t, tick, play(t, r, tick))
	}
}

// FuzzReceive throws packets at a replica that holds every kind of object.
func FuzzReceive(f *testing.F) {
	file := readGolden(f)
	var packets [][]byte
	for _, tick := range file.Ticks {
		for _, packet := range tick.Receive {
			packets = append(packets, unhex(f, packet))
		}
	}
	for i := range packets[1:] {
		f.Add(packets[i], packets[i+1])
	}
	f.Fuzz(func(t *testing.T, first, second []byte) {
		r, err := replica.New(replica.Config{Epoch: file.Epoch})
		require.NoError(t, err)
		for _, packet := range [][]byte{first, packets[0], second} {
			before := r.AppendObjects(nil)
			if err := r.Receive(packet); err != nil {
				require.Empty(t, r.Step())
				require.Equal(t, before, r.AppendObjects(nil))
			}
			r.Step()
			for _, id := range r.AppendObjects(nil) {
				state, _ := r.Object(id)
				r.Can(world.Actor{At: state.At}, world.Request{Action: world.ActionToggle, Target: id})
				_, err := r.CanMove(world.Actor{}, state.At)
				require.NoError(t, err)
			}
		}
	})
}
