package level_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/level"
)

func TestOneRoomReadsTheSameInEveryFormatAndEncoding(t *testing.T) {
	want := []string{
		"7: door at 3.5,0,1.5 size 1,2.4,0.2 yaw 90 locked key 0451",
		"8: switch at 1.5,0,1.5 opens 7",
		`9: sign at 4.5,0,0.5 text "Zelle 1\nTür zu!"`,
		"wall_2_0.5: wall at 2,0,0.5 size 4,3,1",
		"wall_0.5_2: wall at 0.5,0,2 size 1,3,2",
		"wall_2.5_2.5: wall at 2.5,0,2.5 size 3,3,1",
	}
	for _, name := range []string{"cell.ldtk", "cell.tmx", "cell.tmj"} {
		clean := fixture(t, name)
		saved := []string{clean, "\uFEFF" + clean, "\r\n\t" + strings.ReplaceAll(clean, "\n", "\r\n")}
		for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
			wide, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.Replace(clean, "UTF-8", "UTF-16", 1))
			require.NoError(t, err)
			saved = append(saved, wide)
		}
		for _, content := range saved {
			l := read(t, content)
			assert.Equal(t, want, describe(l), name)
			assert.Equal(t, []string{`skipped 1 object of no known kind: "rat"`}, l.Warnings, name)
		}
	}
}

func TestRealLevels(t *testing.T) {
	for name, want := range map[string]struct {
		doors int
		line  string
	}{
		"ldtk/Typical_TopDown_example.ldtk":       {8, "a1e0c860-c640-11ed-8430-e927d6a72261: door at 23.5,0,10.5 size 3,2.4,0.2 yaw 90 locked key KeyA"},
		"ldtk/Typical_2D_platformer_example.ldtk": {4, "a316bd8b-66b0-11ec-9cd7-27e78e24a888: door at 29.5,0,-14 size 2,2.4,0.2 yaw 90 locked"},
		"pyweek27/levels/key2.tmx":                {1, "wall_3_3.5: wall at 3,0,3.5 size 4,3,1"},
	} {
		l, err := level.ReadFile(sample(t, name), level.Mapping{})
		require.NoError(t, err)
		requireLoads(t, l)
		assert.Contains(t, describe(l), want.line)
		assert.Equal(t, want.doors, strings.Count(strings.Join(describe(l), "\n"), ": door at"), name)
	}
}

func TestMergedWallsCoverEachWallCellOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		density, rows := random.Float64(), []string{"#........"}
		for range 8 {
			row := []byte(".........")
			for x := range row {
				if random.Float64() < density {
					row[x] = '#'
				}
			}
			rows = append(rows, string(row))
		}
		covered := []byte(strings.Repeat(".", 81))
		for _, o := range read(t, drawn(rows...)).Objects {
			for z := o.At.Z - o.Size.Z/2; z < o.At.Z+o.Size.Z/2; z += world.Meter {
				for x := o.At.X - o.Size.X/2; x < o.At.X+o.Size.X/2; x += world.Meter {
					cell := &covered[z/world.Meter*9+x/world.Meter]
					require.Equal(t, byte('.'), *cell)
					*cell = '#'
				}
			}
		}
		require.Equal(t, strings.Join(rows, ""), string(covered))
	}
}

func TestWallsMergeIntoFewBoxes(t *testing.T) {
	assert.Len(t, read(t, drawn("###", "###", "###")).Objects, 1)
	assert.Len(t, read(t, drawn("####", "#..#", "#..#", "####")).Objects, 4)
	assert.Len(t, read(t, drawn("#..", "###", "#..", "###", "#..")).Objects, 3)
	assert.Equal(t, []string{"wall_1_0.5: wall at 1,0,0.5 size 2,3,1", "3: wall at 5.5,0,0.5 size 1,3,1"}, describe(read(t, tmx(objects(
		object(`id="1" type="wall" x="16" width="16" height="16"`), object(`id="3" type="wall" x="80" width="16" height="16"`),
		object(`id="2" type="wall" x="0" width="16" height="16"`))))))
}

func TestAWallTooLongForAWorldIsCut(t *testing.T) {
	assert.Equal(t, []string{"wall_2048_0.5: wall at 2048,0,0.5 size 4096,3,1", "wall_4098_0.5: wall at 4098,0,0.5 size 4,3,1"},
		describe(read(t, drawn(strings.Repeat("#", 4100)))))
}

func TestASquareDoorSpansItsGap(t *testing.T) {
	for picture, want := range map[string]world.Angle{
		"... #D# ...": 0, ".#. .D. .#.": world.QuarterTurn, "... .D. ...": 0,
		".#. #D. .#.": world.QuarterTurn, ".#. #D# ...": 0, "... .D. .#.": world.QuarterTurn,
		".#. #D. #D. .#.": world.QuarterTurn, ".##. #DD# ....": 0,
	} {
		for _, o := range read(t, drawn(strings.Fields(picture)...)).Objects {
			if o.Kind == world.Door {
				assert.Equal(t, want, o.Yaw, picture)
			}
		}
	}
	small := read(t, tmx(objects(object(`id="1" type="door" x="-13" y="-13" width="10" height="10"`),
		object(`type="wall" x="-16" y="-32" width="16" height="16"`), object(`type="wall" x="-16" y="0" width="16" height="16"`))))
	assert.Equal(t, "1: door at -0.5,0,-0.5 size 0.625,2.4,0.2 yaw 90", describe(small)[0])
}

func TestEveryKindButAFixtureIsKnownByNameInAnyCase(t *testing.T) {
	for kind := world.Door; kind.Valid(); kind++ {
		if kind.String() == "fixture" {
			continue
		}
		name := strings.ToUpper(kind.String())
		for _, o := range []string{object(`width="32" height="8" name="` + name + `"`), object(`width="32" height="8"`, "Type", name)} {
			assert.Equal(t, kind, read(t, tmx(objects(o))).Objects[0].Kind)
		}
	}
}

func TestFields(t *testing.T) {
	l := read(t, tmx(objects(
		object(`id="1" type="storage"`, "Locked", "Yes"),
		object(`id="2" type="storage"`, "locked", "false", "key", ""),
		object(`id="3" type="storage"`, "locked", "false", "lockedWith", "red"),
		object(`id="4" type="storage"`, "locked", "maybe", "text", "hello"),
		object(`id="5" type="gate" name="North gate"`), object(`id="6" type="hatch"`),
		object(`id="7" type="button"`, "targets", "6, north gate, 6, 1, 99", "locked", "true"),
		object(`id="8" type="switch"`, "targets", "5 6"),
	)))
	assert.Equal(t, []string{
		"1: storage at 0,0,0 locked", "2: storage at 0,0,0", "3: storage at 0,0,0 locked key red", "4: storage at 0,0,0 locked",
		"5: gate at 0,0,0 size 1,3,0.2", "6: hatch at 0,0,0 size 1,0.2,1.2",
		"7: switch at 0,0,0 opens 6 opens 5", "8: switch at 0,0,0 opens 5 opens 6",
	}, describe(l))
	assert.Equal(t, []string{
		`locked 1 object whose lock field is neither true nor false: "maybe"`,
		`skipped 1 text on a kind that has none: "storage"`,
		`skipped 1 lock on a kind that has none: "switch"`,
		`skipped 2 targets naming no door: "1", "99"`,
	}, l.Warnings)
}

func TestWhatAWorldWouldRefuseIsCutOrSkipped(t *testing.T) {
	l := read(t, tmx(objects(
		object(`id="1" type="note"`, "text", "a"+strings.Repeat("é", 200), "key", strings.Repeat("k", 200)),
		object(`id="1" type="sign"`), object(`type="sign"`), object(`id="sign_0_0" type="sign"`),
		object(`type="door" x="1e300"`), object(`type="door" width="70000" height="1"`), object(`type="wall" width="16"`),
	)))
	assert.Equal(t, []string{"1", "sign_0_0_2", "sign_0_0_3", "sign_0_0"}, l.Names)
	assert.Equal(t, "a"+strings.Repeat("é", 114), l.Objects[0].Text)
	require.Len(t, l.Warnings, 6)
	for i, want := range []string{
		"cut 1 key to 128 bytes", "cut 1 text to 230 bytes", "skipped 1 object not within 1000000 m of the origin",
		"skipped 1 object over 4096 m long", "skipped 1 object with no area", "renamed 1 object whose id is taken",
	} {
		assert.Contains(t, l.Warnings[i], want)
	}
}

func TestASwitchKeepsAsManyTargetsAsAWorldTakes(t *testing.T) {
	var doors []string
	for i := range 4100 {
		doors = append(doors, fmt.Sprintf(`<object name="door" x="%d" width="2" height="1"/>`, 64*i))
	}
	l := read(t, tmx(objects(object(`type="switch"`, "targets", "door")), objects(doors...)))
	assert.Len(t, l.Objects[0].Targets, 4096)
	assert.Equal(t, []string{"skipped 4 targets beyond the 4096 that a switch may have"}, l.Warnings)
}

func TestAMappingReplacesEveryDefault(t *testing.T) {
	cells := `<data encoding="csv">1,1,0,0,0,0</data></layer>`
	l := files{"level": tmx(`<layer name="Solid rock">`+cells, `<layer name="Wallpaper" offsety="64">`+cells, `<layer name="Solid air">`+cells,
		objects(
			object(`id="1" width="32" height="8"`, "what", "Portal", "needs", "gem", "key", "unread"),
			object(`id="2" type="lever"`, "wired", "1"), object(`id="3" type="button"`),
		), `<objectgroup name="Posters">`, object(`id="4"`, "says", "hi", "shut", "1"), `</objectgroup>`,
	)}.read(t, level.Mapping{
		CellSize: 4 * world.Meter, CellPixels: 32, WallHeight: 5 * world.Meter, DoorHeight: 4 * world.Meter, DoorThickness: world.Meter,
		WallLayers: []string{"SOLID"}, Ignore: []string{"Button", "solid air"},
		Kinds:      map[string]world.Kind{"portal": world.Gate, "Lever": world.Switch, "posters": world.Sign},
		TypeFields: []string{"what"}, LockedFields: []string{"shut"}, KeyFields: []string{"needs"},
		TextFields: []string{"says"}, TargetFields: []string{"wired"},
	})
	assert.Equal(t, []string{
		"1: gate at 2,0,0.5 size 4,4,1 locked key gem", "2: switch at 0,0,0 opens 1", `4: sign at 0,0,0 locked text "hi"`,
		"wall_2_1: wall at 2,0,1 size 4,5,2",
	}, describe(l))
	assert.NotRegexp(t, "Solid air|button", l.Warnings)
}

func TestWhatIsIgnoredIsNoWarning(t *testing.T) {
	const rat = `{"__identifier": "Things", "__type": "Entities", "__gridSize": 16, "entityInstances": [{"__identifier": "Rat", "px": [0, 0]}]}`
	const ratValue = `"defs": {"layers": [{"uid": 1, "intGridValues": [{"value": 2, "identifier": "rat"}]}]},`
	const ratTile = `<tileset firstgid="1"><tile id="0" type="rat"/></tileset><layer name="Floor"><data encoding="csv">1,0,0,0,0,0</data></layer>`
	wall, door := intGrid("Walls", 16, `"intGridCsv": [1, 0, 0, 0]`), objects(object(`type="door" width="16"`))
	for name, text := range map[string]string{
		"an entity": project("", layers(wall, rat)),
		"a value":   project(ratValue, layers(intGrid("Walls", 16, `"intGridCsv": [1, 2, 0, 0]`))),
		"a layer":   project("", layers(wall, intGrid("Rat", 16, `"intGridCsv": [1, 0, 0, 0]`))),
		"an object": tmx(door, objects(object(`name="Rat"`))),
		"a tile":    tmx(ratTile, door),
	} {
		assert.Len(t, files{"level": text}.read(t, level.Mapping{}).Warnings, 1, name)
		assert.Empty(t, files{"level": text}.read(t, level.Mapping{Ignore: []string{"rat"}}).Warnings, name)
	}
	_, err := files{"level": project("", layers(rat))}.try(level.Mapping{Ignore: []string{"rat"}})
	assert.ErrorContains(t, err, `skipped 1 object that the mapping ignores: "Rat"`, "unless nothing else is there")
}

func TestAnEmptyListTurnsADefaultOff(t *testing.T) {
	l := files{"level": fixture(t, "cell.tmx")}.read(t, level.Mapping{WallLayers: []string{}, KeyFields: []string{}})
	assert.Len(t, l.Objects, 3)
	assert.False(t, l.Objects[0].Locked)
}

func TestABadMappingIsRefused(t *testing.T) {
	for want, mapping := range map[string]level.Mapping{
		"cell size is -1 m":              {CellSize: -world.Meter},
		"wall height is 5000 m":          {WallHeight: 5000 * world.Meter},
		"cell pixels is -1":              {CellPixels: -1},
		"wall values start at 1":         {WallValues: []int{0}},
		"a name is empty":                {WallLayers: []string{" "}},
		`"x" is given no kind`:           {Kinds: map[string]world.Kind{"x": 0}},
		"one name with two kinds":        {Kinds: map[string]world.Kind{"x": world.Door, "X": world.Gate}},
		"only an LDtk project has":       {Levels: []string{"Cell"}},
		"asset 1: it needs an id":        {Assets: []level.Asset{{Kind: world.Door}}},
		"asset 1: its kind must be":      {Assets: []level.Asset{{ID: 1, Kind: world.Wall}}},
		"a sign cannot be double":        {Assets: []level.Asset{{ID: 1, Kind: world.Sign, Double: true}}},
		`"12" is not a GUID of 32 hex d`: {Assets: []level.Asset{{GUID: "12", Kind: world.Door}}},
	} {
		_, err := files{"level": fixture(t, "cell.tmx")}.try(mapping)
		assert.ErrorContains(t, err, want)
	}
}

func TestCellsThatStartOnHalfAMillimetreLeaveNoGaps(t *testing.T) {
	for offset := range 80 {
		l := read(t, fmt.Sprintf(`<map tilewidth="80" tileheight="80"><layer name="Walls" offsetx="%d" offsety="%[1]d" width="20" height="20">
			<data encoding="csv">%s</data></layer></map>`, offset, strings.Repeat("1,", 400)))
		require.Len(t, l.Objects, 1, "offset %d", offset)
	}
}
