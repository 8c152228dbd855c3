package level_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/level"
)

var compressions = []string{"", "zlib", "gzip", "zstd"}

func pack(t testing.TB, compression string, cells []uint32) string {
	t.Helper()
	raw, err := binary.Append(nil, binary.LittleEndian, cells)
	require.NoError(t, err)
	var packed bytes.Buffer
	var w io.WriteCloser
	switch compression {
	case "":
		return base64.StdEncoding.EncodeToString(raw)
	case "zlib":
		w = zlib.NewWriter(&packed)
	case "gzip":
		w = gzip.NewWriter(&packed)
	case "zstd":
		w, err = zstd.NewWriter(&packed)
		require.NoError(t, err)
	}
	_, err = w.Write(raw)
	require.NoError(t, err)
	require.NoError(t, w.Close())
	return base64.StdEncoding.EncodeToString(packed.Bytes())
}

func packedMap(compression, data string) string {
	return tmx(fmt.Sprintf("<layer name=\"Walls\"><data encoding=\"base64\" compression=%q>\n   %s\n  </data></layer>", compression, data))
}

func TestTiledEncodingsAndFlipBits(t *testing.T) {
	const flipped = 0xF0000001
	maps := []string{
		tmx(`<layer name="Walls"><data><tile/><tile gid="1"/><tile gid="4026531841"/><tile gid="0"/><tile/><tile gid="2147483648"/></data></layer>`),
		tmx(`<layer name="Walls"><data encoding="csv">0, 1, 4026531841,` + "\n" + `0,0,0</data></layer>`),
		tmj("", `{"type": "tilelayer", "name": "Walls", "data": [0.0, "1", -268435455, 0, 0, 0]}`),
	}
	for _, compression := range compressions {
		data := pack(t, compression, []uint32{0, 1, flipped, 0, 0, 1 << 31})
		maps = append(maps, packedMap(compression, data),
			tmj("", fmt.Sprintf(`{"type": "tilelayer", "name": "Walls", "encoding": "base64", "compression": %q, "data": %q}`, compression, data)))
	}
	for _, content := range maps {
		assert.Equal(t, []string{"wall_2_0.5: wall at 2,0,0.5 size 2,3,1"}, describe(read(t, content)), content)
	}
}

func TestTiledInfiniteMapsMergeAcrossChunks(t *testing.T) {
	for _, content := range []string{
		tmx(`<layer name="Empty"><data encoding="csv"/></layer>`, `<layer name="Walls"><data encoding="csv">
			<chunk x="-2" y="-1" width="2" height="1">0,1</chunk><chunk x="0" y="-1" width="2" height="1">1,0</chunk></data></layer>`),
		tmj("", `{"type": "tilelayer", "name": "Empty", "chunks": []}, {"type": "tilelayer", "name": "Walls", "startx": -2, "chunks": [
			{"x": -2, "y": -1, "width": 2, "height": 1, "data": [0, 1]}, {"x": 0, "y": -1, "width": 2, "height": 1, "data": [1, 0]}]}`),
	} {
		content = strings.Replace(content, "<map", `<map infinite="1"`, 1)
		assert.Equal(t, []string{"wall_0_-0.5: wall at 0,0,-0.5 size 2,3,1"}, describe(read(t, content)))
	}
}

func TestTiledGroupsAddTheirOffsets(t *testing.T) {
	for _, content := range []string{
		tmx(`<group name="Collision" offsetx="16"><group offsety="-32"><layer offsetx="8" width="4" height="1" visible="0">
			<data encoding="csv">0,0,0,1</data></layer></group></group>`),
		tmj("", `{"type": "group", "name": "Collision", "offsetx": 16, "layers": [{"type": "group", "offsety": -32, "layers": [
			{"type": "tilelayer", "offsetx": 8, "width": 4, "height": 1, "data": [0, 0, 0, 1]}]}]}`),
	} {
		assert.Equal(t, []string{"wall_5_-1.5: wall at 5,0,-1.5 size 1,3,1"}, describe(read(t, content)))
	}
}

func TestTiledTilesetsInEveryForm(t *testing.T) {
	for _, tileset := range []string{
		`<tileset><tile id="2" type="Storage"><properties><property name="key" value="red"/></properties></tile></tileset>`,
		`{"type": "tileset", "tiles": [{"id": 2, "class": "Storage", "properties": [{"name": "key", "value": "red"}]}]}`,
		`{"tilewidth": 16, "tiles": {"2": {"type": "Storage"}}, "tileproperties": {"2": {"key": "red"}}}`,
		`{"tilewidth": 16, "tileproperties": {"2": {"key": "red", "type": "Storage"}}}`,
	} {
		for _, content := range []string{
			tmx(`<tileset firstgid="5" source="art\set"/><tileset firstgid="1"/><tileset firstgid="9" source=":/automap-tiles.tsx"/>`,
				`<layer><data encoding="csv">3,7,0,0,0,0</data></layer>`),
			tmj(`{"firstgid": 5, "source": "art\/set"}`, `{"type": "tilelayer", "data": [3, 7, 0, 0, 0, 0]}`),
		} {
			l := files{"level": content, "art/set": tileset}.read(t, level.Mapping{})
			assert.Equal(t, []string{"storage_1.5_0.5: storage at 1.5,0,0.5 locked key red"}, describe(l), tileset)
		}
	}
}

func TestTiledTemplatesGiveWhatAnObjectLeavesOut(t *testing.T) {
	for _, template := range []string{
		`<template><tileset firstgid="1" source="../set"/><object gid="1" width="32" height="16">
			<properties><property name="key" value="red"/></properties></object></template>`,
		`{"type": "template", "tileset": {"firstgid": 1, "source": "../set"},
			"object": {"gid": 1, "width": 32, "height": 16, "properties": [{"name": "key", "value": "red"}]}}`,
	} {
		l := files{"set": `<tileset><tile id="0" type="door"/></tileset>`, "parts/door": template, "level": tmx(objects(
			object(`id="1" template="parts/door" x="0" y="16"`),
			object(`id="2" template="parts/door" x="0" y="64" type="gate" width="64"`, "key", ""),
		))}.read(t, level.Mapping{})
		assert.Equal(t, []string{"1: door at 1,0,0.5 size 2,2.4,0.2 locked key red", "2: gate at 2,0,3.5 size 4,3,0.2"}, describe(l))
	}
}

func TestTiledAnchorsRotationAndShapes(t *testing.T) {
	const tilesets = `<tileset firstgid="1" tilewidth="16" tileheight="48"/><tileset firstgid="9" objectalignment="center"/>`
	for attributes, want := range map[string]string{
		`type="door" width="32" height="16">`:                        "door at 11,0,10.5 size 2,2.4,0.2",
		`type="door" width="32" height="16" gid="2147483649">`:       "door at 11,0,9.5 size 2,2.4,0.2",
		`type="door" width="32" height="16" gid="9">`:                "door at 10,0,10 size 2,2.4,0.2",
		`type="door" gid="1">`:                                       "door at 10.5,0,8.5 size 3,2.4,0.2 yaw 90",
		`type="door" width="32" height="16" rotation="90">`:          "door at 9.5,0,11 size 2,2.4,0.2 yaw 90",
		`type="door" width="32" height="16" rotation="-90" gid="1">`: "door at 9.5,0,9 size 2,2.4,0.2 yaw 90",
		`type="door" width="32" height="16" rotation="180">`:         "door at 9,0,9.5 size 2,2.4,0.2",
		`type="door" width="64" rotation="30">`:                      "door at 11.732,0,11 size 4,2.4,0.2 yaw 150",
		`type="door"><polyline points="0,0 48,-64"/>`:                "door at 11.5,0,8 size 5,2.4,0.2 yaw 53",
		`type="door"><point/>`:                                       "door at 10,0,10 size 1,2.4,0.2",
		`type="sign" rotation="90"><point/>`:                         "sign at 10,0,10 yaw 270",
		`type="sign" width="16" height="16" rotation="90">`:          "sign at 9.5,0,10.5 yaw 270",
		`type="sign" width="16" height="16"><text>Inn</text>`:        `sign at 10.5,0,10.5 text "Inn"`,
		`type="wall" width="64" height="16" rotation="-30">`:         "wall at 11.982,0,9.433 size 4,3,1 yaw 30",
		`type="wall"><polygon points="0,0 0,16 -32,16 -32,0"/>`:      "wall at 9,0,10.5 size 2,3,1",
		`type="wall"><polyline points="0,0 32,0"/>`:                  "wall at 11,0,10 size 2,3,0.1",
	} {
		l := read(t, tmx(tilesets, objects(`<object id="1" x="160" y="160" `+attributes+`</object>`)))
		assert.Equal(t, []string{"1: " + want}, describe(l), attributes)
	}
}

func TestTiledOutlinesStopAShotFromEverySide(t *testing.T) {
	for _, shape := range []string{
		`{"x": -32, "y": -16, "width": 64, "height": 32, "ellipse": true}`,
		`{"polygon": [{"x": -32, "y": -16}, {"x": 48, "y": -16}, {"x": 0, "y": 32}]}`,
	} {
		l := read(t, tmj("", `{"type": "objectgroup", "name": "Collisions", "objects": [`+shape+`, {"type": "ladder", "width": 9, "height": 9}]}`))
		assert.Equal(t, []string{`skipped 1 object of no known kind: "ladder"`}, l.Warnings)
		w, err := world.New(world.Config{})
		require.NoError(t, err)
		_, err = w.Load(l.Objects...)
		require.NoError(t, err)
		for along := -9.0; along <= 9; along += 0.25 {
			for _, from := range [][2]float64{{along, 9}, {along, -9}, {9, along}, {-9, along}} {
				hit, err := w.Cast(world.Meters(from[0], 1, from[1]), world.Meters(0, 1, 0))
				require.NoError(t, err)
				assert.NotZero(t, hit.Object, "%s from %v", shape, from)
			}
		}
	}
}

func TestTiledListsOfTargets(t *testing.T) {
	for _, content := range []string{
		tmx(objects(`<object id="1" type="switch"><properties><property name="targets" type="list">
			<item type="object" value="2"/><item type="object" value="0"/></property></properties></object><object id="2" type="door"/>`)),
		tmj("", `{"type": "objectgroup", "objects": [{"id": 1, "type": "switch", "properties": [{"name": "targets", "type": "list",
			"value": [{"type": "object", "value": 2}]}]}, {"id": 2, "type": "door"}]}`),
		tmj("", `{"type": "objectgroup", "objects": [{"id": 1, "type": "switch", "properties": {"targets": "2"}}, {"id": 2, "type": "door"}]}`),
		tmj("", `{"type": "objectgroup", "objects": [{"id": 1, "type": "switch", "properties": {"targets": "2"}}, {"id": 2.0, "type": "door"}]}`),
	} {
		l := read(t, content)
		assert.Equal(t, []world.ID{2}, l.Objects[0].Targets)
		assert.Empty(t, l.Warnings)
	}
}

func TestTiledCellsAreSquareWhateverTheirPictures(t *testing.T) {
	const layers = `width="2" height="1" tilewidth="32" tileheight="16"><layer name="Walls" offsetx="32"><data encoding="csv">0,1</data></layer>
		<objectgroup><object id="1" type="door" x="32" y="0" width="64" height="16"/></objectgroup></map>`
	assert.Equal(t, []string{"1: door at 2,0,0.5 size 2,2.4,0.2", "wall_2.5_0.5: wall at 2.5,0,0.5 size 1,3,1"},
		describe(read(t, `<map orientation="orthogonal" `+layers)))
	assert.Equal(t, []string{"1: door at 4,0,0.5 size 4,2.4,0.2", "wall_2.5_-0.5: wall at 2.5,0,-0.5 size 1,3,1"},
		describe(read(t, `<map orientation="isometric" `+layers)))
}
