package wire

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/schema"
	"github.com/latchkey/latchkey/internal/store"
)

func extendedPacket(write func(w *Writer)) []byte {
	var w Writer
	w.Begin(epoch, Header{Protocol2, 7, 900})
	write(&w)
	w.End()
	return w.Bytes()
}

func decodedExtended(t require.TestingT, write func(w *Writer)) *Update {
	var u Update
	require.NoError(t, u.Decode(extendedPacket(write), epoch))
	return &u
}

var (
	someSelf  = Self{Actor: 3, Input: 1 << 40, Age: 2, Queued: 5, At: components.Vec{X: -1, Y: 2, Z: maxCoordinate}, Yaw: 65535, Stride: Stride{90, 10}}
	someActor = Actor{
		Body: components.Body{ID: 9, At: components.Vec{Z: -5}, Yaw: 7, Size: components.Vec{X: 1, Y: 2, Z: 3}, Class: components.ClassVehicle, Dead: true},
		Slot: MaxActors - 1, Player: math.MaxUint64, Foreign: true, HasValues: true,
	}
)

func someFixture() Object {
	o := objectOf(4, components.KindFixture, components.Vec{X: 1, Y: 1, Z: 1})
	o.HasValues, o.Guest = true, true
	return o
}

func everyExtension(w *Writer) {
	w.SetupPart(SetupPart{Version: 2, Size: 300, Offset: 100, Bytes: make([]byte, 200)})
	w.Heartbeat(12)
	w.Self(&someSelf)
	w.Destroyed(8)
	w.Actor(&someActor)
	fixture := someFixture()
	w.Object(&fixture)
	w.OpenValues(4, AllComponents())
	w.Value(1, nil)
	w.Value(300, []byte("abc"))
	w.Close()
	w.OpenValues(9, Span{2, 2})
	w.Close()
	w.OpenPoses(components.Vec{})
	w.Pose(Pose{Slot: 5, At: components.Vec{X: 32, Y: 1}, Yaw: 256})
	w.Close()
	w.Outcome(Outcome{1, store.FirstGameReason})
}

func TestEveryExtensionSurvives(t *testing.T) {
	u := decodedExtended(t, everyExtension)
	assert.Equal(t, Header{Protocol2, 7, 900}, u.Header)
	assert.Equal(t, SetupPart{2, 300, 100, make([]byte, 200)}, u.Setup)
	assert.Equal(t, components.Ticks(12), u.RoundTrip)
	assert.Equal(t, someSelf, u.Self)
	assert.Equal(t, []components.ID{8}, u.Destroyed)
	assert.Equal(t, []Actor{someActor}, u.Actors)
	assert.Equal(t, []Object{someFixture()}, u.Objects)
	assert.Equal(t, []Values{{4, AllComponents(), []Value{{1, []byte{}}, {300, []byte("abc")}}}, {9, Span{2, 2}, []Value{}}}, u.Values)
	assert.Equal(t, []Pose{{Slot: 5, At: components.Vec{X: 32, Y: 1}, Yaw: 256}}, u.Poses)
}

func TestWhatALaterServerAddsIsSkipped(t *testing.T) {
	u := decodedExtended(t, func(w *Writer) {
		w.Copy([]byte{tagExtension, 200, 3, tagEnd, tagEnd, tagEnd, tagExtension, byte(extensionDestroyed), 3, 8, 1, 2}, 0)
		w.Gone(5)
	})
	assert.Equal(t, []components.ID{8}, u.Destroyed)
	assert.Equal(t, []components.ID{5}, u.Gone)
}

func TestABadExtensionIsRefusedByItsCause(t *testing.T) {
	var u Update
	whole := extendedPacket(everyExtension)
	for n := range whole {
		require.ErrorIs(t, u.Decode(whole[:n], epoch), ErrMalformed, "%d bytes", n)
	}
	require.ErrorContains(t, u.Decode(packetOf(func(w *Writer) { w.Destroyed(1) }), epoch), "unknown record 0xfe")
	for cause, body := range map[string][]byte{
		"cut short in id":         {byte(extensionDestroyed)},
		"runs past its end":       {byte(extensionSetup), 1, 2, 1, 0, 0},
		"setup size is 33554432":  {byte(extensionSetup), 1, 0x80, 0x80, 0x80, 0x10, 0},
		"ends before it starts":   {byte(extensionValues), 1, 3, 3},
		"component is 1, not fro": {byte(extensionValues), 1, 1, 0, 1, 0, 1, 0},
		"cut short in value":      {byte(extensionValues), 1, 1, 0, 1, 2, 0},
		"slot is 4096":            {byte(extensionPoses), 0, 0, 0, 0x80, 0x80, 1, 0, 0, 0, 0, 0},
		"radius is 0 m":           {byte(extensionActor), 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0},
	} {
		packet := extendedPacket(func(w *Writer) {
			w.Copy(slices.Concat([]byte{tagExtension, body[0], byte(len(body) - 1)}, body[1:]), 0)
			w.Gone(5) // which the extension must not read into
		})
		require.ErrorContains(t, u.Decode(packet, epoch), cause)
	}
}

func TestAPoseIsExactOrWithinItsRounding(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		near := func(at components.Length) components.Length {
			reach := rapid.SampledFrom([]int64{0, 500_000, 2 * int64(maxCoordinate)}).Draw(t, "reach")
			return components.Length(max(-int64(maxCoordinate), min(int64(maxCoordinate), int64(at)+rapid.Int64Range(-reach, reach).Draw(t, "offset"))))
		}
		origin := components.Vec{X: near(0), Y: near(0), Z: near(0)}
		var want []Pose
		for slot := rapid.IntRange(0, 900).Draw(t, "slot"); slot < MaxActors; slot += rapid.IntRange(1, 2000).Draw(t, "gap") {
			want = append(want, Pose{
				Slot(slot), components.Vec{X: near(origin.X), Y: near(origin.Y), Z: near(origin.Z)},
				components.Angle(rapid.Uint16().Draw(t, "yaw")), rapid.Bool().Draw(t, "exact"),
			})
		}
		got := decodedExtended(t, func(w *Writer) {
			w.OpenPoses(origin)
			for _, p := range want {
				w.Pose(p)
			}
			w.Close()
		}).Poses
		require.Len(t, got, len(want))
		for i, p := range want {
			if !got[i].Exact {
				off := got[i].At.Sub(p.At)
				require.LessOrEqual(t, max(off.X, -off.X, off.Z, -off.Z), components.Length(8))
				require.LessOrEqual(t, (got[i].Yaw - p.Yaw + 128).Normalized(), components.Angle(256))
				p.At.X, p.At.Z, p.Yaw = got[i].At.X, got[i].At.Z, got[i].Yaw
			}
			p.Exact = p.Exact || got[i].Exact
			require.Equal(t, p, got[i])
		}
	})
}

func TestAClampedStepFitsItsStrideAndOneThatFitsIsLeftAlone(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	length := func() components.Length { return components.Length(random.IntN(int(MaxStep)+1) >> random.IntN(22)) }
	signed := func() components.Length { return length() * components.Length(random.IntN(2)*2-1) }
	for range 20_000 {
		stride, step := Stride{length(), length()}, components.Vec{X: signed(), Y: signed(), Z: signed()}
		clamped := stride.Clamp(step)
		x, z := int64(clamped.X), int64(clamped.Z)
		if x*x+z*z > int64(stride.Ground)*int64(stride.Ground) || max(clamped.Y, -clamped.Y) > stride.Vertical ||
			stride.Clamp(clamped) != clamped || StrideOf(step).Clamp(step) != step {
			t.Fatalf("%+v clamps %v to %v", stride, step, clamped)
		}
	}
}

func extendedReply() Reply {
	reply := everyRequest()
	reply.Protocol, reply.FirstInput, reply.Requests[0].After = Protocol2, 70, 71
	reply.Requests[3].Request = components.Request{Action: components.ActionCustom, Target: 2, Code: "1", Name: "hit", Payload: "\x05"}
	reply.Inputs = append(slices.Repeat([]Input{{components.Vec{X: 90}, 3}}, 40), Input{components.Vec{X: -MaxStep, Y: 1, Z: MaxStep}, 65535}, Input{})
	return reply
}

func TestAReplyOfProtocol2Survives(t *testing.T) {
	want := extendedReply()
	packet, _, _ := want.Append(nil, epoch, MinReply)
	var got Reply
	for n := range packet {
		require.ErrorIs(t, got.Decode(packet[:n], epoch), ErrMalformed, "%d bytes", n)
	}
	require.ErrorIs(t, got.DecodeUpTo(Protocol1, packet, epoch), ErrVersion)
	require.NoError(t, got.Decode(packet, epoch))
	got.strings = schema.Strings{}
	assert.Equal(t, want, got)
}

func TestTheNewestInputsAreThoseThatFit(t *testing.T) {
	reply := Reply{Protocol: Protocol2, FirstInput: 1}
	for i := range components.Length(200) {
		reply.Inputs = append(reply.Inputs, Input{components.Vec{X: i * i * (i%2*2 - 1)}, components.Angle(i)})
	}
	for limit, count := range map[int]int{MinReply: MaxInputs / 2, DefaultPacket: MaxInputs} {
		packet, _, _ := reply.Append(nil, epoch, limit)
		assert.LessOrEqual(t, len(packet), limit)
		var got Reply
		require.NoError(t, got.Decode(packet, epoch))
		assert.Equal(t, reply.Inputs[200-count:], got.Inputs)
		assert.Equal(t, uint64(201-count), got.FirstInput)
	}
}

func TestAnAssemblerTakesNoPartBeyondAGap(t *testing.T) {
	var a Assembler
	part := func(version uint64, from, to int) SetupPart {
		return SetupPart{version, 6, from, []byte("abcdef")[from:to]}
	}
	for i, step := range []struct {
		part  SetupPart
		setup string
		ok    bool
	}{
		{part(1, 2, 4), "", false}, {part(1, 0, 2), "", true}, {part(1, 6, 6), "", false}, {part(1, 4, 6), "", false},
		{part(1, 0, 3), "", true}, {part(1, 2, 6), "abcdef", true}, {part(1, 6, 6), "", true}, {part(1, 0, 6), "", true},
		{part(2, 6, 6), "", false}, {part(2, 0, 6), "abcdef", true},
	} {
		setup, ok := a.Take(step.part)
		assert.Equal(t, step.setup, string(setup), i)
		assert.Equal(t, step.ok, ok, i)
	}
}

func someSetup(t testing.TB) (*store.Store, []byte) {
	one := components.Vec{X: 1, Y: 1, Z: 1}
	rules := store.Rules{
		TickRate: 50, TriggerSize: one, VehicleSize: one, ActorRadius: 1, ActorHeight: 1, FloodDrops: 1, CodeTries: 1, LeafRecheck: 1,
		MaxLinked: 1, RegionSize: components.Meter, RequestsPerTick: 1, RequestTimeout: 1, Sight: true, SecretRange: 48,
	}
	for kind := range rules.Sizes {
		if kind != 0 && components.Kind(kind) != components.KindWall {
			rules.Sizes[kind] = one
		}
	}
	rules.Barrier.Thickness = 1
	s := store.New(rules, store.Server)
	for name, visibility := range map[string]components.Visibility{"shown": components.VisibleToPassers, "alarm": components.VisibleToNone} {
		require.NoError(t, s.Manifest.Declare(store.Declaration{Sort: store.SortComponent, Layout: &schema.Layout{Name: name}, Visibility: visibility}))
	}
	require.NoError(t, s.Manifest.Declare(store.Declaration{Sort: store.SortReason, Layout: &schema.Layout{Name: "broke"}}))
	safe := objectOf(0, components.KindStorage, one).ObjectRecord
	safe.Code = "the code"
	require.NoError(t, s.SetBlueprints([]store.Blueprint{{Name: "safe", Object: safe}}))
	return s, EncodeSetup(&s.Rules, &s.Manifest)
}

func TestASetupHasWhatAClientNeedsAndNothingHidden(t *testing.T) {
	s, data := someSetup(t)
	assert.NotContains(t, string(data), "alarm")
	assert.NotContains(t, string(data), "the code")
	for n := range data {
		_, err := DecodeSetup(data[:n])
		require.ErrorIs(t, err, ErrMalformed, "%d bytes", n)
	}
	setup, err := DecodeSetup(append(data, "a later release's part"...))
	require.NoError(t, err)
	assert.Equal(t, s.Rules, setup.Rules)
	assert.Equal(t, "shown", setup.Components[len(setup.Components)-1].Layout.Name)
	assert.Len(t, setup.Requests, len(s.Manifest.Requests))
	assert.Equal(t, []string{"broke"}, setup.Reasons)
	assert.Equal(t, []store.Blueprint{s.Manifest.Blueprints[0].Outline()}, setup.Blueprints)
}

func FuzzSetup(f *testing.F) {
	_, seed := someSetup(f)
	f.Add(seed)
	f.Fuzz(func(t *testing.T, data []byte) {
		setup, err := DecodeSetup(data)
		if err != nil {
			require.ErrorIs(t, err, ErrMalformed)
			return
		}
		s := store.New(setup.Rules, store.Client)
		for _, d := range slices.Concat(setup.Components, setup.Requests) {
			_ = s.Manifest.Declare(d) // it may refuse, and must not panic
		}
		again, err := DecodeSetup(EncodeSetup(&s.Rules, &s.Manifest))
		require.NoError(t, err)
		assert.Equal(t, setup.Rules, again.Rules)
	})
}
