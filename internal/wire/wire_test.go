package wire

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/shape"
	"github.com/latchkey/latchkey/internal/store"
)

const epoch = 0xC0FFEE

func packetOf(write func(w *Writer)) []byte {
	var w Writer
	w.Begin(epoch, Header{Number: 7})
	write(&w)
	w.End()
	return w.Bytes()
}

func decoded(t require.TestingT, write func(w *Writer)) *Update {
	var u Update
	require.NoError(t, u.Decode(packetOf(write), epoch))
	return &u
}

func objectOf(id components.ID, kind components.Kind, size components.Vec) (o Object) {
	o.ID, o.Kind, o.Placement.Size = id, kind, size
	return o
}

// anyObject draws from few values, so that records often share fields, or from the whole range.
func anyObject(t *rapid.T) Object {
	number := func(lo, hi int64) int64 {
		return rapid.OneOf(rapid.Int64Range(lo, hi), rapid.SampledFrom([]int64{lo, hi, max(lo, 0)})).Draw(t, "number")
	}
	vec := func(lo, hi components.Length) components.Vec {
		length := func() components.Length { return components.Length(number(int64(lo), int64(hi))) }
		return components.Vec{X: length(), Y: length(), Z: length()}
	}
	flag := func() bool { return rapid.Bool().Draw(t, "flag") }
	o := objectOf(components.ID(number(1, math.MaxUint32)), components.Kind(number(1, 11)), vec(1, maxSize))
	o.Type, o.Key = uint32(number(0, math.MaxUint32)), strings.Repeat("k", int(number(0, store.MaxNameBytes)))
	o.Lock = components.Lock{Owner: components.PlayerID(number(-1, 2)), Group: components.GroupID(number(-1, 1)), Locked: flag()}
	if flag() {
		o.Code = UnknownCode
	}
	if yaw := components.Angle(number(0, 65535)); flag() {
		o.Mount = components.Mount{Vehicle: components.ID(number(1, math.MaxUint32)), At: vec(-maxSize/2, maxSize/2), Yaw: yaw}
		o.Home = Cell{int32(number(-maxCell, maxCell)), -3}.Area()
	} else {
		o.Placement.At, o.Placement.Yaw = vec(-maxCoordinate, maxCoordinate), yaw
	}
	switch {
	case o.Kind.IsDoor():
		o.SetMotion(Motion{components.Ticks(number(0, math.MaxInt32)), flag(), flag(), flag()})
		o.Animation.Swing = components.Ticks(number(0, math.MaxInt32))
		o.Door.Link, o.Door.Double = components.ID(number(0, math.MaxUint32)), flag()
		if o.Automatic = flag(); o.Automatic {
			o.Trigger.Size = vec(1, maxSize)
		}
	case o.Kind.HasText():
		o.Text = string(rapid.SliceOfN(rapid.Byte(), 0, store.MaxSignBytes).Draw(t, "text"))
	case o.Kind == components.KindMannequin:
		o.Outfit = components.Outfit{Items: [7]uint32{1: math.MaxUint32, 6: uint32(number(0, 300))}, Pose: uint8(number(0, 255))}
	}
	return o
}

func TestObjectsSurviveWritingCopyingAndRewinding(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var want []Object
		got := decoded(t, func(w *Writer) {
			for _, o := range rapid.SliceOf(rapid.Custom(anyObject)).Draw(t, "objects") {
				switch rapid.IntRange(0, 5).Draw(t, "way") {
				case 0:
					mark := w.Mark()
					w.Object(&o)
					w.Rewind(mark)
					continue
				case 1:
					var once Writer
					once.Object(&o)
					w.Copy(once.Bytes(), 3)
					o.Remaining = max(0, o.Remaining-3)
				default:
					w.Object(&o)
				}
				want = append(want, o)
			}
		})
		assert.Equal(t, want, got.Objects)
	})
}

func TestOwnersPastTheListsEndAreSpeltOut(t *testing.T) {
	var want []Object
	got := decoded(t, func(w *Writer) {
		for i := range 600 {
			o := objectOf(1, components.KindStorage, components.Vec{X: 1, Y: 1, Z: 1})
			o.Lock.Owner = components.PlayerID(i % 200)
			w.Object(&o)
			want = append(want, o)
		}
	})
	assert.Equal(t, want, got.Objects)
}

func TestADoorTakesItsShortestForm(t *testing.T) {
	const swing = 25
	for _, test := range []struct {
		id     components.ID
		motion Motion
		bytes  int
	}{
		{1, Motion{Open: true, Remaining: swing}, 2},
		{1<<14 - 1, Motion{Open: true, Remaining: swing}, 2},
		{1 << 14, Motion{Remaining: swing}, 3},
		{1<<21 - 1, Motion{Open: true, Remaining: swing}, 3},
		{1 << 21, Motion{Remaining: swing}, 6},
		{math.MaxUint32, Motion{Open: true, Remaining: swing}, 7},
		{1, Motion{Remaining: swing - 1}, 3},
		{1, Motion{Bolted: true, Remaining: swing}, 3},
		{1, Motion{Open: true, Held: true}, 3},
	} {
		var w Writer
		w.Door(test.id, test.motion, swing)
		assert.Len(t, w.Bytes(), test.bytes, "%+v", test)

		doors := decoded(t, func(p *Writer) { p.Copy(w.Bytes(), 0); p.Copy(w.Bytes(), 10) }).Doors
		assert.Equal(t, test.id, doors[0].ID)
		assert.Equal(t, test.motion, doors[0].Motion(swing))
		assert.Equal(t, max(0, test.motion.Remaining-10), doors[1].Motion(swing).Remaining)
	}
}

func largestWelcome() *Welcome {
	return &Welcome{Tick: MaxCounter, Reliable: true, Rules: store.Rules{
		Singleplayer: true, TickRate: store.MaxTickRate, RequestTimeout: store.MaxTicks, RegionSize: maxSize, Reach: maxSize - 1,
		Barrier:     shape.BarrierRule{Margin: store.MaxMargin, Thickness: store.MaxMargin - 1},
		ActorRadius: maxSize / 2, ActorHeight: maxSize - 2, VehicleSize: components.Vec{X: maxSize - 3, Y: maxSize - 4, Z: maxSize - 5},
	}}
}

func everyRecord(w *Writer) {
	w.Welcome(largestWelcome())
	w.View(Area{Cell{-2, -3}, Cell{3, 2}})
	w.Outcome(Outcome{MaxCounter, components.ReasonUnknownActor})
	w.Gone(9)
	w.Door(4, Motion{Remaining: 5}, 5)
	w.Door(1<<20, Motion{Remaining: 5}, 5)
	w.Copy([]byte{tagDoor, 5, 0}, 2)
	sign := objectOf(2, components.KindSign, components.Vec{X: 1, Y: 2, Z: 3})
	sign.Key, sign.Text = "brass", "Keep out"
	w.Object(&sign)
	w.Page(Page{Cell{-1, 0}, 1, math.MaxUint32})
	w.Page(Page{Cell{1, 0}, 5, 5})
}

func TestTheOtherRecordsSurvive(t *testing.T) {
	u := decoded(t, everyRecord)
	assert.Equal(t, uint64(7), u.Number)
	assert.Equal(t, largestWelcome(), &u.Welcome)
	assert.Equal(t, Area{Cell{-2, -3}, Cell{3, 2}}, u.View)
	assert.Equal(t, []Outcome{{MaxCounter, components.ReasonUnknownActor}}, u.Outcomes)
	assert.Equal(t, []components.ID{9}, u.Gone)
	assert.Equal(t, []Page{{Cell{-1, 0}, 1, math.MaxUint32}, {Cell{1, 0}, 5, 5}}, u.Pages)
}

func everyRequest() Reply {
	return Reply{Protocol: Protocol1, Ack: Ack{1 << 40, 1<<63 | 5}, Requests: []Request{
		{1, components.Request{Action: components.ActionToggle, Target: 3, Open: true, Code: "0451"}, 0},
		{2, components.Request{Action: components.ActionWrite, Target: math.MaxUint32, Text: "é\xff"}, 0},
		{1 << 32, components.Request{Action: components.ActionOpenStorage, Target: 4}, 0},
		{1<<32 + 1, components.Request{Action: components.ActionCloseStorage}, 0},
		{MaxCounter, components.Request{Action: components.ActionDress, Target: 5, Outfit: components.Outfit{Items: [7]uint32{6: 700}, Pose: 200}}, 0},
	}}
}

func TestAReplySurvives(t *testing.T) {
	want := everyRequest()
	packet, n, _ := want.Append([]byte("kept"), epoch, MinReply)
	assert.Equal(t, 5, n)
	var got Reply
	require.NoError(t, got.Decode(packet[len("kept"):], epoch))
	assert.Equal(t, want, got)
}

func TestAPacketCutAnywhereOrLengthenedIsMalformed(t *testing.T) {
	reply := everyRequest()
	replyPacket, _, _ := reply.Append(nil, epoch, MinReply)
	for _, test := range []struct {
		packet []byte
		decode func([]byte, uint32) error
	}{{packetOf(everyRecord), new(Update).Decode}, {replyPacket, new(Reply).Decode}} {
		for n := range test.packet {
			require.ErrorIs(t, test.decode(test.packet[:n], epoch), ErrMalformed, "%d bytes", n)
		}
		require.ErrorContains(t, test.decode(append(test.packet, 0), epoch), "1 bytes after its end")
	}
}

func TestARefusalNamesItsCause(t *testing.T) {
	raw := func(records ...byte) []byte { return packetOf(func(w *Writer) { w.Copy(records, 0) }) }
	var u Update
	require.ErrorIs(t, u.Decode(raw(), epoch+1), ErrEpoch)
	require.ErrorIs(t, u.Decode([]byte{3, 0}, epoch), ErrVersion)
	require.ErrorContains(t, new(Reply).Decode(raw(), epoch), "the other direction")
	for cause, packet := range map[string][]byte{
		"unknown record 0xf9":          raw(0xF9),
		"unknown kind 12":              raw(0xCC),
		"a toggle has no id":           raw(0, 1),
		"id is 0":                      raw(0xC1, 0, 0, 0, 0, 0),
		"a door has no size":           raw(0xC1, 0, 0, 2, 0, 0),
		"a wall has the state of a do": raw(0xC6, flagOpen, fieldSize, 2, 0, 0, 1, 1, 1),
		"a mounted wall has no home":   raw(0xC6, 0, 0x90, 4, 2, 0, 0, 1, 1, 1, 9),
		"owners is 1":                  raw(0xC1, 0, fieldOwners, 2, 0, 0, 1),
		"x is 2147483648":              raw(0xC1, 0, 0, 2, 0x80, 0x80, 0x80, 0x80, 0x10),
		"ends before it starts":        raw(tagPage, 0, 0, 5, 5),
		"reason is 23":                 raw(tagOutcome, 1, 23),
		"age is over 64 bits":          raw(tagAge, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 1),
		"over the limit of 65535":      make([]byte, MaxPacket+1),
	} {
		err := u.Decode(packet, epoch)
		require.ErrorIs(t, err, ErrMalformed, cause)
		require.ErrorContains(t, err, cause)
	}
}

func TestAnAckVouchesForExactlyWhatWasApplied(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		start := rapid.SampledFrom([]uint64{0, 1<<16 - 40, 1<<32 - 40, MaxCounter - 1<<20}).Draw(t, "start")
		ack, applied := Ack{Newest: start}, map[uint64]bool{start: true}
		for _, step := range rapid.SliceOfN(rapid.Uint64Range(1, 70), 1, 80).Draw(t, "steps") {
			ack.Apply(ack.Newest + step)
			applied[ack.Newest] = true
		}
		for n := start; n < ack.Newest+3; n++ {
			require.Equal(t, applied[n] && ack.Newest-n <= AckSpan, ack.Applied(n), "packet %d of %+v", n, ack)
		}
	})
}

func TestTheSmallestCapHoldsWhatCannotBeSplit(t *testing.T) {
	far := Area{Cell{-1 << 20, -1 << 20}, Cell{}} // regions of a metre, at the edge of the world
	largest := func(write func(w *Writer)) int {
		var w Writer
		w.Begin(epoch, Header{Number: MaxCounter})
		w.Welcome(largestWelcome())
		w.View(far)
		write(&w)
		w.End()
		return w.Len() + MaxPage
	}
	object := func(kind components.Kind, i components.Length) *Object {
		at := maxCoordinate - maxSize*(i%2)
		o := objectOf(math.MaxUint32>>(i%2), kind, components.Vec{X: maxSize - i, Y: maxSize, Z: maxSize})
		o.Type, o.Home, o.Lock = math.MaxUint32-uint32(i), far, components.Lock{Owner: math.MaxUint64, Group: math.MaxUint64}
		o.Mount = components.Mount{Vehicle: math.MaxUint32, At: components.Vec{X: at, Y: at, Z: at}, Yaw: components.Angle(1 + i)}
		o.Key, o.Text = strings.Repeat("k", store.MaxNameBytes), strings.Repeat("t", store.MaxSignBytes)
		return &o
	}
	var rules store.Rules
	rules.Text.MaxBytes = store.MaxSignBytes
	assert.LessOrEqual(t, largest(func(w *Writer) { w.Object(object(components.KindNote, 0)) }), MinUpdate(&rules))
	for linked := 1; linked <= store.MaxLinked; linked++ {
		assert.LessOrEqual(t, largest(func(w *Writer) {
			for i := range components.Length(linked) {
				o := object(components.KindDoor, i)
				o.Door.Link, o.Automatic, o.Trigger.Size = math.MaxUint32, true, o.Placement.Size
				o.Animation.Swing, o.Remaining = store.MaxTicks-components.Ticks(i), store.MaxTicks
				w.Object(o)
			}
		}), MinUpdate(&store.Rules{MaxLinked: linked}), "%d doors", linked)
	}

	for limit, textBytes := range map[int]int{MinReply: 230, DefaultPacket: store.MaxSignBytes} {
		write := components.Request{Action: components.ActionWrite, Target: math.MaxUint32}
		write.Text, write.Code = strings.Repeat("t", textBytes), strings.Repeat("c", store.MaxNameBytes)
		require.NoError(t, CheckRequest(write))
		reply := Reply{Ack: Ack{MaxCounter, math.MaxUint64}, Requests: []Request{{MaxCounter - 1, write, 0}, {MaxCounter, write, 0}}}
		packet, n, _ := reply.Append(nil, epoch, limit)
		assert.Equal(t, 1, n)
		assert.LessOrEqual(t, len(packet), limit)
	}
}

func TestRegionsTileThePlaneAcrossZero(t *testing.T) {
	for x, want := range map[components.Length]int32{-129: -2, -128: -1, -1: -1, 0: 0, 127: 0, 128: 1} {
		assert.Equal(t, Cell{want, 0}, CellAt(components.Vec{X: x}, 128), "x = %d", x)
	}
}

func FuzzUpdate(f *testing.F) {
	f.Add(packetOf(everyRecord))
	f.Add(extendedPacket(everyExtension))
	f.Fuzz(func(t *testing.T, packet []byte) {
		var u Update
		if u.Decode(packet, epoch) != nil || len(packet) > DefaultPacket {
			return
		}
		again := decodedExtended(t, func(w *Writer) {
			for i := range u.Objects {
				w.Object(&u.Objects[i])
			}
		})
		assert.Equal(t, u.Objects, again.Objects)
	})
}

func FuzzReply(f *testing.F) {
	for _, seed := range []Reply{everyRequest(), extendedReply()} {
		packet, _, _ := seed.Append(nil, epoch, MinReply)
		f.Add(packet)
	}
	f.Fuzz(func(t *testing.T, packet []byte) {
		var first, second Reply
		if first.Decode(packet, epoch) != nil {
			return
		}
		for _, q := range first.Requests {
			require.NoError(t, CheckRequest(q.Request))
		}
		again, _, _ := first.Append(nil, epoch, MaxPacket)
		require.NoError(t, second.Decode(again, epoch))
		if len(first.Inputs) == 0 {
			first.FirstInput, first.Inputs = 0, nil
		}
		first.strings = second.strings
		assert.Equal(t, first, second)
	})
}
