package level_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/level"
)

// shaped is a tileset whose first tile has collision shapes.
func shaped(attributes, extra, shapes string) string {
	return `<tileset firstgid="1" ` + attributes + `>` + extra + `<tile id="0"><objectgroup>` + shapes + `</objectgroup></tile></tileset>`
}

func oneCell(gid uint32) string {
	return fmt.Sprintf(`<layer name="Ground" width="1" height="1"><data encoding="csv">%d</data></layer>`, gid)
}

func isometric(body ...string) string {
	return `<map orientation="isometric" width="3" height="2" tilewidth="32" tileheight="16">` + strings.Join(body, "") + `</map>`
}

func TestTiledShapesFollowTheirTilesFlips(t *testing.T) {
	const horizontal, vertical, diagonal = 1 << 31, 1 << 30, 1 << 29
	set := shaped(`tilewidth="16" tileheight="16"`, "", `<object width="8" height="4"/><object x="3" y="3"><point/></object>`)
	for flips, want := range map[uint32]string{
		0:                                "0.25,0,0.125 size 0.5,3,0.25",
		horizontal:                       "0.75,0,0.125 size 0.5,3,0.25",
		vertical:                         "0.25,0,0.875 size 0.5,3,0.25",
		diagonal:                         "0.125,0,0.25 size 0.25,3,0.5",
		diagonal | horizontal:            "0.875,0,0.25 size 0.25,3,0.5",
		diagonal | horizontal | vertical: "0.875,0,0.75 size 0.25,3,0.5",
	} {
		packed := strings.Replace(packedMap("zlib", pack(t, "zlib", []uint32{flips | 1, 5: 0})), "\n", set, 1)
		for _, content := range []string{tmx(set, oneCell(flips|1)), packed} {
			l := read(t, content)
			assert.Equal(t, []string{"wall at " + want}, unnamed(l), "%x", flips)
			assert.Empty(t, l.Warnings)
		}
	}
}

func TestTiledShapesLieWhereTheirPicturesDo(t *testing.T) {
	const tall, foot = `tilewidth="16" tileheight="32"`, `<object y="24" width="16" height="8"/>`
	const diamond = `<object x="16" y="16"><polygon points="0,0 16,8 0,16 -16,8"/></object>`
	for content, want := range map[string]string{
		tmx(shaped(tall, "", foot), oneCell(1)):                                                                      "0.5,0,0.75 size 1,3,0.5",
		tmx(shaped(tall, "", foot), oneCell(1<<29|1)):                                                                "1.75,0,0.5 size 0.5,3,1",
		tmx(shaped(tall, `<tileoffset x="8" y="4"/>`, foot), oneCell(1)):                                             "1,0,1 size 1,3,0.5",
		tmx(shaped(tall+` tilerendersize="grid"`, "", foot), oneCell(1)):                                             "0.5,0,0.875 size 1,3,0.25",
		tmx(shaped(tall+` tilerendersize="grid" fillmode="preserve-aspect-fit"`, "", foot), oneCell(1)):              "0.5,0,0.875 size 0.5,3,0.25",
		tmx(shaped(tall, "", foot), objects(`<object gid="1" x="16" y="64" width="32" height="64"/>`)):               "2,0,3.5 size 2,3,1",
		tmx(shaped(tall, "", foot), objects(`<object gid="1" rotation="90"/>`)):                                      "0.25,0,0.5 size 0.5,3,1",
		tmx(shaped(tall, "", foot+`<object type="ladder" width="4" height="4"/>`), oneCell(1)):                       "0.5,0,0.75 size 1,3,0.5",
		isometric(shaped(`tilewidth="32" tileheight="32"`, "", diamond), oneCell(1)):                                 "0.5,0,0.5 size 1,3,1",
		isometric(shaped(`tilewidth="32" tileheight="32"`, "", diamond), objects(`<object gid="1" x="32" y="16"/>`)): "1.5,0,0.5 size 1,3,1",
		isometric(shaped(`tilewidth="32" tileheight="48"`, `<grid orientation="isometric" width="32" height="16"/>`,
			`<object x="12" width="4" height="16"/>`), oneCell(1)): "0.875,0,0.5 size 0.25,3,1",
		tmj(`{"firstgid": 1, "tilewidth": 16, "tileheight": 16, "tileoffset": {"x": 16, "y": 0},
			"tiles": [{"id": 0, "objectgroup": {"objects": [{"x": 0, "y": 0, "width": 16, "height": 8}]}}]}`,
			`{"type": "tilelayer", "data": [0, 0, 0, 1, 1, 0]}`): "2,0,1.25 size 2,3,0.5",
	} {
		assert.Equal(t, []string{"wall at " + want}, unnamed(read(t, content)), content)
	}
	assert.Len(t, read(t, isometric(shaped(tall, "", `<object width="16" height="4" rotation="30"/>`), oneCell(1))).Objects, 4,
		"a turned rectangle on the screen is an outline on the ground")
	door := strings.Replace(shaped(tall, "", foot), `id="0"`, `id="0" type="door"`, 1)
	assert.Equal(t, []string{"door_0.5_0.5"}, read(t, tmx(door, oneCell(1))).Names, "a door's shapes do not wall it up")
}

func TestTiledShapesCountAgainstTheLimits(t *testing.T) {
	const nearlyAll = `<layer width="33554400" height="1"><data encoding="csv">1,1,1,1,1,1,1,1,1,1</data></layer>`
	_, err := files{"level": tmx(shaped("", "", strings.Repeat(`<object width="16" height="16"/>`, 10)), nearlyAll)}.try(level.Mapping{})
	require.ErrorContains(t, err, "too large: its shapes take the level over")

	loop := files{
		"level": tmx(`<tileset firstgid="1" source="set"/>`, oneCell(1)), "set": shaped("", "", `<object template="box"/>`),
		"box": `<template><tileset firstgid="1" source="set"/><object width="16" height="8"/></template>`,
	}
	assert.InDelta(t, 0.5, wallArea(loop.read(t, level.Mapping{})), 0)
}

func TestTiledOffsetsMoveOnlyCellsThatTheirPicturesFit(t *testing.T) {
	for size, want := range map[int]string{16: "door_-0.5_0.5", 32: "door_0.5_0.5"} {
		set := fmt.Sprintf(`<tileset firstgid="1" tilewidth="%d" tileheight="%[1]d"><tileoffset x="-16"/><tile id="0" type="door"/></tileset>`, size)
		assert.Equal(t, []string{want}, read(t, tmx(set, oneCell(1))).Names)
	}
}

func TestTiledAlignmentOnIsometricMaps(t *testing.T) {
	for alignment, want := range map[string]string{
		"unspecified": "1.5_1.5", "bottom": "1.5_1.5", "center": "2_2", "top": "2.5_2.5", "bottomleft": "2_1", "topright": "2_3",
	} {
		l := read(t, isometric(`<tileset firstgid="1" tilewidth="32" tileheight="16" objectalignment="`+alignment+`"/>`,
			objects(`<object type="door" gid="1" x="32" y="32" width="32" height="16"/>`)))
		assert.Equal(t, []string{"door_" + want}, l.Names, alignment)
	}
}

func TestTiledCapsulesHaveRoundEndsAndStraightSides(t *testing.T) {
	for _, content := range []string{
		tmx(objects(`<object type="wall" width="96" height="32"><capsule/></object>`)),
		tmj("", `{"type": "objectgroup", "objects": [{"type": "wall", "width": 96, "height": 32, "capsule": true}]}`),
	} {
		l := read(t, content)
		assert.Len(t, l.Objects, 18)
		assert.Subset(t, unnamed(l), []string{"wall at 3,0,0 size 4,3,0.1", "wall at 3,0,2 size 4,3,0.1"})
		for _, o := range l.Objects[:16] {
			x, z := max(1-o.At.X.Meters(), o.At.X.Meters()-5), o.At.Z.Meters()-1
			assert.InDelta(t, 1, x*x+z*z, 0.05)
		}
	}
}

func TestTiledClassesLendTheirMembers(t *testing.T) {
	l := read(t, tmj("", `{"type": "objectgroup", "objects": [
		{"id": 1, "type": "door", "properties": [{"name": "a", "type": "class", "value": {"open": true, "lock": {"key": "brass", "pins": 5}}}]},
		{"id": 2, "type": "door", "properties": [{"name": "a", "type": "class", "value": {"key": "brass"}}, {"name": "key", "value": "own"}]},
		{"id": 3, "type": "door", "properties": [{"name": "key", "type": "class", "propertytype": "RedKey", "value": {}}]},
		{"id": 4, "type": "switch", "properties": [{"name": "wire", "type": "class", "value": {"targets": [1, 3]}}]}]}`))
	const door = "door at 0,0,0 size 1,2.4,0.2 "
	assert.Equal(t, []string{door + "open locked key brass", door + "locked key own", door + "locked key RedKey", "switch at 0,0,0 opens 1 opens 3"}, unnamed(l))
	assert.Equal(t, []string{`ignored 1 field that nothing uses: "pins"`}, l.Warnings)
}

func TestTiledNeedsAMissingTilesetOnlyIfThereAreNoWallsWithoutIt(t *testing.T) {
	const missing = `<tileset firstgid="1" source="art.tsx"/>`
	const warning = `skipped 1 tileset whose file is missing, with any doors and shapes that its tiles have: "art.tsx"`
	door := objects(`<object type="door"/>`)
	l := read(t, tmx(missing, oneCell(1), strings.Replace(oneCell(1), "Ground", "Walls", 1)))
	assert.InDelta(t, 1, wallArea(l), 0)
	assert.Contains(t, l.Warnings, warning)
	assert.Equal(t, []string{warning}, read(t, tmx(missing, door)).Warnings)
	_, err := files{"level": tmx(missing, oneCell(1), door)}.try(level.Mapping{})
	assert.EqualError(t, err, "level:2: source: art.tsx: file does not exist, and no wall can be read without it")
}

func TestTiledWorldsPlaceTheirMapsAndKeepTheirIDsApart(t *testing.T) {
	wired := tmx(objects(object(`id="1" type="door" name="front"`), object(`id="2" type="switch"`, "targets", "1, front, cellar")))
	l := files{
		"level": `{"type": "world", "maps": [{"fileName": "maps/a.tmx", "x": 16, "y": -32}],
			"patterns": [{"regexp": "r(\\d+)_(\\d+)\\.tmx", "multiplierX": 48, "multiplierY": 32, "offsetX": 16}]}`,
		"maps/a.tmx": wired, "r01_2.tmx": wired, "r01_2.tmx.bak": wired,
		"r3_0.tmx": `<map width="1" height="1" tilewidth="32" tileheight="32">` + objects(`<object id="1" type="gate" name="cellar" width="32"/>`) + `</map>`,
	}.read(t, level.Mapping{})
	assert.Equal(t, []string{
		"maps/a/1: door at 1,0,-2 size 1,2.4,0.2", "maps/a/2: switch at 1,0,-2 opens maps/a/1 opens r3_0/1",
		"r01_2/1: door at 4,0,4 size 1,2.4,0.2", "r01_2/2: switch at 4,0,4 opens r01_2/1 opens r3_0/1",
		"r3_0/1: gate at 11,0,0 size 2,3,0.2",
	}, describe(l))
	assert.Empty(t, l.Warnings)
	assert.Equal(t, []string{"level", "maps/a.tmx", "r01_2.tmx", "r3_0.tmx"}, l.Files)
	assert.Equal(t, level.Room{Name: "r3_0", Min: world.Meters(10, 0, 0), Max: world.Meters(12, 3, 2)}, l.Rooms[2])
}
