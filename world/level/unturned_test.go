package level_test

import (
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/level"
)

type barricade struct {
	asset       uint16
	guid        string
	build       uint8
	state       string // after the owner and the group
	x, yaw      float32
	pitch, roll float32 // the pitch is from that of a model that stands
}

// save writes barricades into the last region, and again onto a vehicle.
func save(t *testing.T, version uint8, barricades ...barricade) string {
	t.Helper()
	var data []byte
	put := func(when bool, values ...any) {
		for _, value := range values {
			if when {
				var err error
				data, err = binary.Append(data, binary.LittleEndian, value)
				require.NoError(t, err)
			}
		}
	}
	list := func() {
		put(true, uint16(len(barricades)))
		for i, b := range barricades {
			g, err := hex.DecodeString(fmt.Sprintf("%032s", b.guid))
			require.NoError(t, err)
			put(version < 17, b.asset)
			put(version >= 17, uint16(16), binary.BigEndian.Uint32(g), binary.BigEndian.Uint16(g[4:]), binary.BigEndian.Uint16(g[6:]), g[8:])
			put(version >= 15, uint32(100+i))
			put(true, uint16(500), uint16(16+len(b.state)), uint64(11), uint64(22), []byte(b.state), b.x, float32(2), float32(-3))
			put(version < 19, uint8((270+b.pitch)/2), uint8(b.yaw/2), uint8(b.roll/2))
			put(version >= 19, 270+b.pitch, b.yaw, b.roll)
			put(true, uint64(33), uint64(44), uint32(55))
			put(version >= 18, b.build)
		}
	}
	put(true, version, uint32(0x7B7B7B7B))
	put(version >= 15, uint32(999))
	put(true, make([]uint16, 4095))
	list()
	put(true, uint16(1))
	put(version >= 14, uint32(7))
	put(version >= 16, uint8(0))
	list()
	return string(data)
}

func TestUnturnedEveryVersion(t *testing.T) {
	gate := barricade{asset: 1238, guid: "d472ed1ca67943a8abdde8cd176099b8", build: 3, state: "\x01\x02", x: 1.5, yaw: 270}
	for version := uint8(8); version <= 19; version++ {
		l := read(t, save(t, version, gate))
		assert.Equal(t, []world.Object{{
			ID: 1, Kind: world.Gate, Type: 1238, At: world.Meters(1.5, 0.3, -3), Yaw: 3 * world.QuarterTurn,
			Double: true, Open: true, Locked: true, Override: world.OverrideUnlocked, Owner: 11, Group: 22,
		}}, l.Objects, "version %d", version)
		assert.Equal(t, map[bool]string{false: "gate_1.5_-3", true: "100"}[version >= 15], l.Names[0])
		assert.Equal(t, []string{"skipped 1 barricade on vehicles, whose positions the file does not hold"}, l.Warnings)
	}
}

func TestUnturnedMadeUpSaves(t *testing.T) {
	for _, version := range []string{"8", "16", "19"} {
		got := unnamed(read(t, fixture(t, "made_up_v"+version+".dat")))
		assert.Equal(t, []string{
			"gate at -1200,38.3,300 yaw 224 double locked", "door at 10.5,31.05,-700.125 yaw 90 locked", "door at 14,31.05,-700 open",
			`sign at 11,32.75,-702 yaw 180 locked text "<color=red>Keep out ☠"`, `sign at 12,32.75,-702 text " Лавка \n24/7"`,
			"storage at 13,32,-704 locked",
		}, got)
	}
}

func TestUnturnedAssetTable(t *testing.T) {
	table, err := os.ReadFile(sample(t, "unturned/assets.tsv"))
	require.NoError(t, err)
	var barricades []barricade
	var want []string
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		columns := strings.Fields(row)
		id, err := strconv.ParseUint(columns[0], 10, 16)
		require.NoError(t, err)
		barricades = append(barricades, barricade{asset: uint16(id), guid: columns[1], state: "\x00"})
		want = append(want, fmt.Sprint(id, columns[2], columns[3] == "yes", columns[4] == "yes"))
	}
	for _, version := range []uint8{16, 17} {
		var got []string
		for _, o := range read(t, save(t, version, barricades...)).Objects {
			got = append(got, fmt.Sprint(o.Type, o.Kind.String(), o.Double, o.Locked))
		}
		assert.Equal(t, want, got)
	}
}

func TestUnturnedBuildsGiveTheKindOfAnUnknownAsset(t *testing.T) {
	for build, kind := range map[uint8]world.Kind{
		2: world.Door, 3: world.Gate, 6: world.Storage, 20: world.Storage, 16: world.Sign, 37: world.Sign,
		24: world.Shutter, 33: world.Note, 34: world.Hatch, 35: world.Mannequin,
	} {
		l := read(t, save(t, 18, barricade{guid: "ab", build: build, state: "\x00"}))
		assert.Equal(t, kind, l.Objects[0].Kind)
		assert.False(t, l.Objects[0].Locked)
		assert.Equal(t, `left 1 barricade of an unknown asset unlocked: "asset 000000000000000000000000000000ab"`, l.Warnings[0])
	}
}

func TestUnturnedMappingAddsAssets(t *testing.T) {
	mapping := level.Mapping{Assets: []level.Asset{{ID: 281, GUID: "00000000-0000-0000-0000-0000000000AB", Kind: world.Hatch, Locked: true}}}
	for _, version := range []uint8{16, 17, 19} {
		l := files{"level": save(t, version, barricade{asset: 281, guid: "ab", build: 2, state: "\x00"})}.read(t, mapping)
		assert.Equal(t, []string{"100: hatch at 0,1.9,-3 locked"}, describe(l))
	}
}

func TestUnturnedOddRecordsDoNotSpoilTheRest(t *testing.T) {
	nan := float32(math.NaN())
	l := read(t, save(t, 19,
		barricade{build: 2, state: "\x01\xFF"}, barricade{build: 16, state: "\x02a\xFF"}, barricade{build: 33, state: "\xEE" + strings.Repeat("a", 238)},
		barricade{build: 2}, barricade{build: 16, state: "\x09a"}, barricade{build: 6, x: nan}, barricade{build: 6, x: 1e9}, barricade{build: 6, yaw: nan},
	))
	assert.Equal(t, []string{"100: door at 0,0.8,-3 open", `101: sign at 0,1.75,-3 text "a?"`, `102: note at 0,1.75,-3 text "` + strings.Repeat("a", 230) + `"`}, describe(l))
	assert.Subset(t, l.Warnings, []string{
		`ignored 1 lock override other than 0, 1 or 2: "door"`,
		`mended 1 text with bytes that are not UTF-8: "a\xff"`,
		`skipped 2 barricades whose state bytes do not fit its kind: "door", "sign"`,
		`skipped 2 objects not within 1000000 m of the origin: "storage" (2)`,
		`skipped 1 barricade whose yaw is not a number: "storage"`,
	})
}

func TestUnturnedMannequinsKeepTheirOutfit(t *testing.T) {
	cosmetics, items := "\x00\x00\x01\x00"+strings.Repeat("\x00", 24), "\x01\x02d"+strings.Repeat("\x00\x00d", 5)+"\x07\x00d"
	state := cosmetics + items + "\x02ab\x00\x00\x00\x00\x00\x01c" + "\x81"
	l := read(t, save(t, 16, barricade{asset: 1408, state: state}, barricade{asset: 1408, state: state[:len(state)-1]}))
	assert.Equal(t, world.Outfit{Items: [7]uint32{513, 6: 7}, Pose: 129}, l.Objects[0].Outfit)
	assert.Zero(t, l.Objects[1].Outfit)
	assert.Subset(t, l.Warnings, []string{"skipped 1 cosmetic on mannequins, which keep only items", "skipped 1 outfit whose state bytes are cut short"})
}

func TestUnturnedRefusals(t *testing.T) {
	whole := save(t, 19, barricade{build: 2, state: "\x00"})
	for size := 1; size < len(whole); size++ {
		if size < 20 || size > 8190 {
			_, err := files{"level": whole[:size]}.try(level.Mapping{})
			require.ErrorContains(t, err, fmt.Sprintf("level: truncated: the save ends after %d bytes", size))
		}
	}
	for content, want := range map[string]string{
		whole + "\x00":                       "trailing bytes",
		"\x07" + whole[1:]:                   "its version, 7, is outside 8 to 19",
		"\x14" + whole[1:]:                   "its version, 20, is outside 8 to 19",
		whole[:8201] + "\x0F" + whole[8202:]: "the GUID at byte 8201 has 15 bytes",
		save(t, 16, barricade{asset: 5000}):  `found no wall, door or other usable object; skipped 1 barricade of no known kind: "asset 5000"`,
	} {
		_, err := files{"level": content}.try(level.Mapping{})
		assert.ErrorContains(t, err, want)
	}
}

func TestUnturnedRollTurnsWhatStands(t *testing.T) {
	for _, c := range []struct {
		version     uint8
		asset       uint16
		pitch, want float32
	}{{19, 1238, 0, 90}, {10, 1238, 0, 90}, {10, 1238, -270, 30}, {9, 1238, 0, 30}, {9, 1238, -270, 90}, {9, 1408, -270, 30}} {
		l := read(t, save(t, c.version, barricade{asset: c.asset, build: 3, state: "\x00", yaw: 30, pitch: c.pitch, roll: 60}))
		assert.InDelta(t, c.want, l.Objects[0].Yaw.Degrees(), 0.02, c)
	}
}
