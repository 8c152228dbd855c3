package level_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world/level"
)

func TestRefusalsNameTheFileTheLineAndTheCause(t *testing.T) {
	csv := func(size, cells string) string {
		return tmx(`<layer name="Walls" ` + size + `><data encoding="csv">` + cells + `</data></layer>`)
	}
	uses := func(path string) string { return tmx(`<tileset firstgid="1" source="` + path + `"/>`) }
	const apart = `{"externalRelPath": "a"}`
	for want, f := range map[string]files{
		"level: file does not exist":                              {},
		"level: is empty":                                         {"level": ""},
		`level:2: not a level file: it starts with "name: x"`:     {"level": "\nname: x"},
		"level:1: not a level file: it is a Tiled tileset":        {"level": "<tileset/>"},
		`neither LDtk's nor Tiled's, and holds "body", "html"`:    {"level": "<html><body/></html>"},
		"level:2: byte 0xFC is not UTF-8":                         {"level": tmx("<!-- T\xFCr -->")},
		"level:2: bad JSON: invalid character '}'":                {"level": "{\"a\": 1,\n}"},
		"level:3: bad XML: element <layer> closed by </map>":      {"level": tmx("<layer>")},
		"level:1: bad XML: invalid character entity &a;":          {"level": `<!DOCTYPE m [<!ENTITY a "&a;&a;">]><map>&a;</map>`},
		"level:2: too deep":                                       {"level": tmx(strings.Repeat("<group>", 200))},
		"level:3: too deep":                                       {"level": tmj("", strings.Repeat("[", 200)+strings.Repeat("]", 200))},
		"level:1: too deep":                                       {"level": strings.Repeat(`{"a":`, 20_000)},
		`level:2: "x" should be a number, not "1,5"`:              {"level": tmx(objects(object(`type="door" x="1,5"`)))},
		`level:2: "y" should be a number, not "NaN"`:              {"level": tmx(objects(object(`type="door" y="NaN"`)))},
		`level:1: the map is "hexagonal"`:                         {"level": strings.Replace(tmx(), "orthogonal", "hexagonal", 1)},
		"level:1: tiles are 0 by 16 pixels":                       {"level": `<map tilewidth="0" tileheight="16"/>`},
		`level:2: truncated: layer "Walls" holds 2 of its 3 by 2`: {"level": csv("", "1,1")},
		`level:2: "x" is not a tile's number`:                     {"level": csv("", "1,x")},
		"level:2: too large: a layer of 70000 by 70000":           {"level": csv(`width="70000" height="70000"`, "1")},
		"level:2: a layer cannot be -1 by -1":                     {"level": csv(`width="-1" height="-1"`, "1")},
		"level:2: bad base64 zlib data":                           {"level": packedMap("zlib", "AAAA")},
		`the compression is "lz4"`:                                {"level": packedMap("lz4", "AAAA")},
		"level:2: template: a: file does not exist":               {"level": tmx(objects(`<object template="a"/>`))},
		`level:2: bad JSON: "x" follows the top-level value`:      {"level": "{}\nx"},
		"level:3: bad JSON: invalid character ','":                {"level": "{\"a\": [true],\n\"b\": [1,\n,2]}"},
		`level:1: bad JSON: invalid character '\x00'`:             {"level": "{\x00}\x00"},
		`level:1: "a" is not a Tiled map`:                         {"level": `{"maps": [{"fileName": "a"}]}`, "a": `{"maps": []}`},
		`level:1: "./a" is listed twice`:                          {"level": `{"maps": [{"fileName": "a"}, {"fileName": "./a"}]}`, "a": tmx()},
		"level:1: fileName: a: file does not exist":               {"level": `{"maps": [{"fileName": "a"}]}`},
		"that captures two numbers":                               {"level": `{"patterns": [{"regexp": "(a)"}]}`},
		`skipped 1 pattern matching no map: "(1)(2)"`:             {"level": `{"patterns": [{"regexp": "(1)(2)"}]}`},
		"level:2: source: a: is a directory":                      {"level": uses("a"), "a/b": "x"},
		"level:2: source: ../a: is outside the file system":       {"level": uses("../a")},
		"level:2: the file refers to itself":                      {"level": uses("./level")},
		`level:2: "a" is not a Tiled tileset`:                     {"level": uses("a"), "a": tmx()},
		"a:1: a tileset file may not refer to itself":             {"level": uses("a"), "a": `<tileset source="a"/>`},
		"a:1: a template file may not refer to itself":            {"level": tmx(objects(`<object template="a"/>`)), "a": `<template><object template="a"/></template>`},
		`level:2: "a" is not an LDtk level`:                       {"level": project("", apart), "a": apart},
		`level:3: "a" is the file of two levels`:                  {"level": project("", apart, apart), "a": layers()},
		`level:2: layer "Walls" has 4 by 1 cells but 2 values`:    {"level": project("", layers(intGrid("Walls", 16, `"intGridCsv": [1, 1]`)))},
		"level:2: the grid size should be 1 or more":              {"level": project("", layers(intGrid("Walls", 0, `"intGridCsv": []`)))},
		`level:1: "levels" should be a list`:                      {"level": `{"defs": {}, "levels": 3}`},
		`level: found no wall, door or other usable object; skipped 1 object of no known kind: "\u009bRat"; its layers are "Things"`: {
			"level": tmx(objects(object("type=\"\u009bRat\""))),
		},
	} {
		_, err := f.try(level.Mapping{})
		assert.ErrorContains(t, err, want)
	}
}

func TestAFileCutAnywhereIsRefusedAsTruncated(t *testing.T) {
	for _, name := range []string{"cell.ldtk", "cell.tmx", "cell.tmj"} {
		whole := strings.ReplaceAll(strings.TrimSpace(fixture(t, name)), "ü", "u")
		for size := 1; size < len(whole); size++ {
			_, err := files{"level": whole[:size]}.try(level.Mapping{})
			require.Error(t, err)
			require.Regexp(t, `^level:\d+: truncated`, err.Error(), whole[:size])
		}
	}
}

func TestACompressionBombStopsAtTheLayersSize(t *testing.T) {
	for _, compression := range compressions[1:] {
		_, err := files{"level": packedMap(compression, pack(t, compression, make([]uint32, 1<<18)))}.try(level.Mapping{})
		assert.EqualError(t, err, `level:2: layer "Walls" holds more than its 3 by 2 cells`)
	}
}

func TestADeviceIsNotOpened(t *testing.T) {
	_, err := level.Read(fstest.MapFS{
		"level": {Data: []byte(tmx(`<tileset firstgid="1" source="pipe"/>`))},
		"pipe":  {Mode: fs.ModeNamedPipe, Data: []byte("<tileset/>")},
	}, "level", level.Mapping{})
	assert.EqualError(t, err, "level:2: source: pipe: is a device or a pipe, not a regular file")
}

func TestReadFileFollowsReferencesOutOfTheLevelsDirectory(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "maps", "a.tmx")
	require.NoError(t, os.Mkdir(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, []byte(tmx(objects(`<object template="../door.tx"/>`))), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "door.tx"), []byte(`<template><object type="door"/></template>`), 0o600))
	l, err := level.ReadFile(path, level.Mapping{})
	require.NoError(t, err)
	assert.Equal(t, []string{"door_0_0"}, l.Names)
}

func TestAHugeFileIsNotRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "huge.tmx")
	require.NoError(t, os.WriteFile(path, nil, 0o600))
	require.NoError(t, os.Truncate(path, 128<<20+1))
	_, err := level.ReadFile(path, level.Mapping{})
	assert.ErrorContains(t, err, "huge.tmx: is too large: a level's files may hold 128 MiB in all")
}

func TestLimitsOnWork(t *testing.T) {
	many := files{}
	var tilesets []string
	for i := range 10_000 {
		many[fmt.Sprint(i)] = `{"type": "tileset"}`
		tilesets = append(tilesets, fmt.Sprintf(`{"firstgid": 1, "source": "%d"}`, i))
	}
	many["level"] = tmj(strings.Join(tilesets, ","), "")
	doors := strings.Repeat(`<object name="door" width="16" height="16"/>`, 1000)
	for want, f := range map[string]files{
		"4000000 elements and values":     {"level": tmx(strings.Repeat(`<a`+strings.Repeat(` b=""`, 999)+`/>`, 4_000))},
		"a level may have 10000 files":    many,
		"may hold 1000000 objects":        {"level": tmx(wideWalls())},
		"may have 1000000 targets in all": {"level": tmx(objects(strings.Repeat(`<object name="door" width="16"/>`, 1000), object(`type="switch"`, "targets", strings.Repeat("door,", 1001))))},
		"lie on top of each other":        {"level": tmx(objects(doors))},
	} {
		_, err := f.try(level.Mapping{})
		assert.ErrorContains(t, err, want)
	}
}

// wideWalls returns walls that take over a million boxes once they are cut to size.
func wideWalls() string {
	var walls []string
	for i := range 6 {
		walls = append(walls, object(fmt.Sprintf(`type="wall" x="-15e6" y="%d" width="30e6" height="30e6"`, -15_000_000+16*i)))
	}
	return objects(walls...)
}

func FuzzRead(f *testing.F) {
	const tileset = `<tileset><tile id="0" type="door"/></tileset>`
	for _, name := range []string{"cell.ldtk", "cell.tmx", "cell.tmj", "made_up_v8.dat", "made_up_v19.dat"} {
		f.Add(fixture(f, name), "")
	}
	for _, compression := range compressions {
		f.Add(packedMap(compression, pack(f, compression, []uint32{1, 0, 1, 1, 0, 1})), "")
	}
	f.Add(tmx(`<tileset firstgid="1" source="a"/>`, objects(`<object gid="1" width="9" height="9" rotation="30"/>`)), tileset)
	f.Add(tmx(objects(`<object template="a"/>`)), `<template><object type="wall"><polygon points="0,0 9,3 4,8"/></object></template>`)
	f.Add(fixture(f, "tileshape_ground.tmx"), "")
	f.Add(fixture(f, "classprop.tmx"), "")
	f.Add(fixture(f, "pivots.dat"), "")
	f.Add(`{"maps": [{"fileName": "a", "x": 16}], "patterns": [{"regexp": "(.)(.)"}]}`, fixture(f, "tileoffset.tmx"))
	f.Add(project("", `{"externalRelPath": "a"}`), room("A", `"worldX": 0`))
	f.Fuzz(func(t *testing.T, content, other string) {
		l, err := files{"level": content, "a": other}.try(level.Mapping{})
		if err != nil {
			require.Regexp(t, `^(level|a):[^\x00-\x1f]*$`, err.Error())
			return
		}
		if len(l.Objects) < 1000 {
			requireLoads(t, l)
		}
	})
}
