package schema

import (
	"cmp"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/codec"
)

type slot struct {
	Item  uint16
	Label string `latchkey:"max=8"`
}

type everything struct {
	On     bool
	Small  int8
	Medium int16
	MaxHP  int32
	Wait   time.Duration
	Byte   uint8
	Big    uint64 `latchkey:"huge"`
	At     components.Vec
	Yaw    components.Angle
	Since  components.Tick
	IDs    [3]components.ID
	Owner  components.PlayerID
	Clan   components.GroupID
	Slots  [2]slot
	Grid   [2][2]int8
}

func bind[T any](t testing.TB) *Binding[T] {
	b, err := Bind[T]("c")
	require.NoError(t, err)
	return b
}

func encode[T any](t testing.TB, b *Binding[T], l *Layout, v T, old []byte) []byte {
	value, err := b.Append(nil, l, &v, old)
	require.NoError(t, err)
	require.NoError(t, l.Check(value))
	return value
}

func TestAnyValueComesBackAsItWas(t *testing.T) {
	b := bind[everything](t)
	rapid.Check(t, func(r *rapid.T) {
		v := rapid.Make[everything]().Draw(r, "value")
		for i := range v.Slots {
			v.Slots[i].Label = v.Slots[i].Label[:min(8, len(v.Slots[i].Label))]
		}
		value := encode(t, b, b.Layout, v, nil)
		require.Equal(r, v, b.Read(b.Layout, value))
		again, err := b.Layout.Encode(b.Layout.Decode(value))
		require.NoError(r, err)
		require.Equal(r, string(value), string(again))
	})
}

func TestTheBytesAndNamesOfAValueNeverChange(t *testing.T) {
	b := bind[everything](t)
	value := encode(t, b, b.Layout, everything{On: true, Small: math.MinInt8, At: components.Vec{Y: 1500}, IDs: [3]components.ID{0, 7}, Slots: [2]slot{{Label: "é"}}}, nil)
	assert.Equal(t, "\x01\xff\x01\x00\x00\x00\x00\x00\x00\xb8\x17\x00\x00\x00\x02\x00\x07\x00\x00\x00\x01\x02é", string(value))
	var lines []string
	for _, f := range b.Layout.Describe(value) {
		lines = append(lines, strings.TrimPrefix(f.Name, "c.")+"="+f.Value)
	}
	assert.Equal(t, `on=true small=-128 medium=0 max_hp=0 wait=0 byte=0 huge=0 at.x=0 m at.y=1.5 m at.z=0 m yaw=0 since=0 ids=[0, 7] `+
		`owner=0 clan=0 slots.item=[] slots.label=["é"] grid.0=[] grid.1=[]`, strings.Join(lines, " "))
	assert.Empty(t, encode(t, b, b.Layout, everything{}, nil))
}

func refusal[T any]() error {
	_, err := Bind[T]("c")
	return err
}

func TestWhatCannotBeStateIsRefusedByName(t *testing.T) {
	type inner struct{ Speed float32 }
	for want, err := range map[string]error{
		".Motor.Speed is of type float32": refusal[struct{ Motor [2]inner }](),
		".Next is of type *int32":         refusal[struct{ Next *int32 }](),
		".Items is of type map[int8]int8": refusal[struct{ Items map[int8]int8 }](),
		".Items is of type []int8":        refusal[struct{ Items []int8 }](),
		".When.loc is of type *time":      refusal[struct{ When time.Time }](),
		".N is of type int, whose size":   refusal[struct{ N int }](),
		".Name is a string with no limit": refusal[struct{ Name string }](),
		"int32 is a int32, not a struct":  refusal[int32](),
		"by its field wide; the limit is": refusal[struct{ Wide [101]int64 }](),
		".Wide has 5000 elements":         refusal[struct{ Wide [5000]bool }](),
		"fields; the limit is 64":         refusal[struct{ Wide [1000][1000][1]bool }](),
		"c has two fields named hp":       refusal[struct{ HP, Hp int8 }](),
		`the tag gives two names, "hp" and "omitempty"`: refusal[struct {
			Points int8 `latchkey:"hp,omitempty"`
		}](),
		`the tag "max=x" must give a number`: refusal[struct {
			Name string `latchkey:"max=x"`
		}](),
	} {
		assert.ErrorContains(t, err, want)
	}
}

func TestALayoutGrowsWithoutAnyChangeToItsValues(t *testing.T) {
	type before struct {
		Points int32
		Gone   string `latchkey:"max=4"`
		Items  [2]uint8
	}
	type after struct {
		Armour int8
		Items  [4]uint8
		Points int32
	}
	old, now := bind[before](t), bind[after](t)
	value := encode(t, old, old.Layout, before{5, "kept", [2]uint8{1, 2}}, nil)
	merged, err := old.Layout.Merge(now.Layout)
	require.NoError(t, err)
	require.NoError(t, merged.Check(value))
	assert.Equal(t, after{Items: [4]uint8{1, 2}, Points: 5}, now.Read(merged, value))

	value = encode(t, now, merged, after{3, [4]uint8{1, 2, 3, 4}, 6}, value)
	assert.Equal(t, before{6, "kept", [2]uint8{1, 2}}, old.Read(merged, value), "a field that the writer lacks is kept")
	require.ErrorContains(t, old.Layout.CheckHolds(merged), "c.items is shorter")

	converted, err := now.Layout.Convert(merged, value)
	require.NoError(t, err)
	assert.Equal(t, after{3, [4]uint8{1, 2, 3, 4}, 6}, now.Read(now.Layout, converted))

	_, err = merged.Merge(bind[struct{ Points uint32 }](t).Layout)
	assert.ErrorContains(t, err, "c.points is int32 in the world and uint32 here")
}

func TestTextOverItsLimitIsRefused(t *testing.T) {
	b := bind[slot](t)
	_, err := b.Append(nil, b.Layout, &slot{Label: "123456789"}, nil)
	assert.EqualError(t, err, "c.label is 9 bytes long; the limit is 8")
}

func TestReadingAndWritingAllocateNothing(t *testing.T) {
	b, buf := bind[everything](t), make([]byte, 0, MaxValueBytes)
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		v := everything{MaxHP: 3, Slots: [2]slot{{1, "axe"}}}
		value, _ := b.Append(buf, b.Layout, &v, nil)
		if b.Layout.Check(value) != nil || b.Read(b.Layout, value) != v {
			t.Fail()
		}
	}))
}

// Check must pass exactly the bytes that survive decoding and encoding, or equal states could hash apart.
func FuzzValue(f *testing.F) {
	b := bind[everything](f)
	var layout codec.Coder
	b.Layout.Visit(&layout)
	for _, value := range []string{"", "\x01", "\x00", "\x02", "\x81\x00", "\x01\x80", strings.Repeat("\x00", 12) + "\x02\x01\x00", strings.Repeat("\x01", 30)} {
		f.Add(layout.Buf, []byte(value))
	}
	f.Fuzz(func(t *testing.T, described, value []byte) {
		var l Layout
		c := codec.Reader(described)
		if l.Visit(c); c.Err() != nil || l.Validate() != nil {
			return
		}
		again, err := l.Encode(l.Decode(value))
		require.Equal(t, err == nil && string(again) == string(value), l.Check(value) == nil)
		require.LessOrEqual(t, len(again), MaxValueBytes)
		b.Read(&l, value)
	})
}

func TestAnArrayOfStructsKeepsItsValuesWhenTheStructGainsAnArray(t *testing.T) {
	type before struct{ Slots [2]struct{ Item uint16 } }
	type modded struct {
		Mods [3]uint8
		Item uint16
	}
	type after struct{ Slots [2]modded }
	old, now := bind[before](t), bind[after](t)
	merged, err := old.Layout.Merge(now.Layout)
	require.NoError(t, err)
	assert.Equal(t, []Field{{"slots.item", Uint16, 2, 0}, {"slots.0.mods", Uint8, 3, 0}, {"slots.1.mods", Uint8, 3, 0}}, merged.Fields)

	var v before
	v.Slots[1].Item = 7
	want := after{[2]modded{1: {Item: 7}}}
	assert.Equal(t, want, now.Read(merged, encode(t, old, old.Layout, v, nil)))
	want.Slots[1].Mods[2] = 9
	assert.Equal(t, want, now.Read(merged, encode(t, now, merged, want, nil)))
}

// update returns what registering a type gives in a world that has another.
func update[Old, New any](t *testing.T) error {
	old, now := bind[Old](t).Layout, bind[New](t)
	_, err := old.Merge(now.Layout)
	assert.Equal(t, err, now.Fits(old))
	return cmp.Or(err, now.Layout.CheckHolds(old))
}

func TestAFieldThatChangesItsShapeIsNotTakenForANewOne(t *testing.T) {
	type (
		number struct{ At int32 }
		point  struct{ At components.Vec }
		row    struct{ At [2]int32 }
		grid   struct{ At [2][2]int32 }
		taller struct{ At [3][2]int32 }
		cube   struct{ At [2][2][2]int32 }
		points struct{ At [2]components.Vec }
		tracks struct {
			At [2]struct{ X [2]components.Length }
		}
	)
	for want, err := range map[string]error{
		"c.at in the world is c.at.x here":        update[number, point](t),
		"c.at.x in the world is c.at here":        update[point, number](t),
		"c.at in the world is c.at.0 here":        update[row, grid](t),
		"c.at.0 in the world is c.at.0.0 here":    update[grid, cube](t),
		"c.at.x in the world is c.at.0.x here":    update[points, tracks](t),
		"c.at is int32 in the world and an array": update[number, row](t),
	} {
		require.ErrorContains(t, err, want)
	}
	require.NoError(t, update[grid, taller](t))
	require.NoError(t, update[taller, grid](t))
	require.NoError(t, update[number, struct{ Attack components.Vec }](t))
	require.NoError(t, update[point, struct{ At struct{ W int8 } }](t))
}
