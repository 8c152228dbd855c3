package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const cellar = `{"jsonVersion": "1.5.3", "defaultGridSize": 16, "defs": {}, "levels": [{
  "identifier": "Cellar", "iid": "cellar", "worldX": 0, "worldY": 0, "pxWid": 48, "pxHei": 16, "layerInstances": [
    {"__identifier": "Walls", "__type": "IntGrid", "__gridSize": 16, "__cWid": 3, "__cHei": 1, "intGridCsv": [1, 0, 1]},
    {"__identifier": "Things", "__type": "Entities", "__gridSize": 16, "__cWid": 3, "__cHei": 1, "entityInstances": [
      {"__identifier": "Door", "iid": "007", "px": [16, 0], "__pivot": [0, 0], "width": 16, "height": 16, "fieldInstances": []},
      {"__identifier": "Crate", "iid": "crate", "px": [16, 32], "__pivot": [0, 0], "width": 16, "height": 16, "fieldInstances": []}]}]}]}`

// assertImportRunsTheSame compares the hashes of a level and of what import prints for it.
func assertImportRunsTheSame(t *testing.T, level string) {
	t.Helper()
	direct := sim(t, "run", "--json", save(t, "direct.yaml", fmt.Sprintf("level: {file: %q}", level)))
	require.Equal(t, exitOK, direct.code, direct.stderr)
	for _, args := range [][]string{{"import", level}, {"import", level, "--json"}} {
		imported := sim(t, args...)
		require.Equal(t, exitOK, imported.code, imported.stderr)
		assert.Equal(t, outcome{exitOK, direct.stdout, ""}, sim(t, "run", "--json", save(t, "imported", imported.stdout)))
	}
}

func TestAnImportedLevelRunsAsTheLevelDoes(t *testing.T) {
	level := save(t, "cellar.ldtk", cellar)
	assertImportRunsTheSame(t, level)
	got := sim(t, "import", level)
	assert.Contains(t, got.stdout, `  - {id: "007", kind: door, at: [1.5, 0, 0.5]`)
	assert.Contains(t, got.stderr, "Crate")
}

func TestAMappingIsAFileOrInline(t *testing.T) {
	level, mapping := save(t, "cellar.ldtk", cellar), "{kinds: {crate: Storage}, wall_height: 5}"
	inline := sim(t, "import", level, "--map", mapping)
	assert.Contains(t, inline.stdout, "{id: crate, kind: storage")
	assert.Contains(t, inline.stdout, "size: [1, 5, 1]")

	out := filepath.Join(t.TempDir(), "out.yaml")
	assert.Equal(t, outcome{}, sim(t, "import", level, "--map", save(t, "map.yaml", mapping), "-o", out))
	written, err := os.ReadFile(out)
	require.NoError(t, err)
	assert.Equal(t, inline.stdout, string(written))

	assert.Contains(t, sim(t, "import", level, "--map", save(t, "map.yaml", "\nkind: {}")).stderr,
		`map.yaml:2: unknown key "kind"; did you mean "kinds"?`)
}

func TestALevelIsFoundBesideItsScenarioAndLendsItsNames(t *testing.T) {
	path := filepath.Join(filepath.Dir(save(t, "cellar.ldtk", cellar)), "walk.yaml")
	require.NoError(t, os.WriteFile(path, []byte(`level: {file: cellar.ldtk, kinds: {crate: storage}}
objects: [{id: panel, kind: switch, at: [9, 0, 0], targets: [007]}]
steps: [{tick: 1, do: shoot, from: [9, 0.2, -5], to: [9, 0.2, 5]}]
expect: [{event: door_opened, target: 007}]`), 0o600))
	got := sim(t, "run", path)
	assert.Equal(t, outcome{exitOK, got.stdout, ""}, got)
}

func TestNoOutputReplacesALevelOrItsMapping(t *testing.T) {
	const rules = "wall_height: 5"
	level, mapping := save(t, "cellar.ldtk", cellar), save(t, "map.yaml", rules)
	scenario := filepath.Join(filepath.Dir(level), "walk.yaml")
	require.NoError(t, os.WriteFile(scenario, []byte("level: {file: cellar.ldtk}"), 0o600))
	for _, args := range [][]string{
		{"import", level, "-o", level},
		{"import", level, "--map", mapping, "-o", mapping},
		{"run", scenario, "--record", level},
		// An address with no port ends a server that was not refused.
		{"serve", scenario, "--listen", "127.0.0.1", "--record", level},
		{"serve", level, "--listen", "127.0.0.1", "--map", mapping, "--record", mapping},
	} {
		got := sim(t, args...)
		assert.Equal(t, outcome{exitBadInput, "", got.stderr}, got, args)
		assert.Contains(t, got.stderr, "would replace", args)
		for path, want := range map[string]string{level: cellar, mapping: rules} {
			kept, err := os.ReadFile(path)
			require.NoError(t, err)
			require.Equal(t, want, string(kept), args)
		}
	}
}

func TestNoOutputReplacesAFileThatALevelRefersTo(t *testing.T) {
	const set = `<tileset><tile id="0" type="door"/></tileset>`
	tileset := save(t, "set.tsx", set)
	level := save(t, "a.tmx", fmt.Sprintf(`<map width="1" height="1" tilewidth="8" tileheight="8">
		<tileset firstgid="1" source="%s"/><layer><data encoding="csv">1</data></layer></map>`, tileset))
	for _, args := range [][]string{
		{"import", level, "-o", tileset},
		{"import", level, "-o=" + tileset},
	} {
		got := sim(t, args...)
		assert.Equal(t, outcome{exitBadInput, "", got.stderr}, got, args)
		assert.Contains(t, got.stderr, "would replace a file that the level refers to", args)
		kept, err := os.ReadFile(tileset)
		require.NoError(t, err)
		require.Equal(t, set, string(kept), args)
	}
}

func TestAShortFlagTakesItsValueInEverySpelling(t *testing.T) {
	level := save(t, "cellar.ldtk", cellar)
	t.Chdir(t.TempDir())
	for file, flag := range map[string][]string{"a": {"-o=a"}, "b": {"-ob"}, "c=d": {"-o", "c=d"}, "e=f": {"-o=e=f"}, "g": {"--out=g"}} {
		assert.Equal(t, exitOK, sim(t, append([]string{"import", level}, flag...)...).code)
		assert.FileExists(t, file)
	}
}

func TestALevelTooLargeToListIsNamedInstead(t *testing.T) {
	// A scenario's values are counted by punctuation, so these few signs are over the limit.
	level := save(t, "signs.tmx", fmt.Sprintf(`<map width="190" height="190" tilewidth="8" tileheight="8">
		<tileset firstgid="1"><tile id="0" type="board"><properties><property name="text" value="%s"/></properties></tile></tileset>
		<layer><data encoding="csv">%s</data></layer></map>`, strings.Repeat(",", 230), strings.Repeat("1,", 190*190)))
	const mapping = "kinds: {board: sign}, cell_size: 2, key_fields: []"
	direct := sim(t, "run", "--json", save(t, "direct.yaml", fmt.Sprintf("level: {file: %q, %s}", level, mapping)))
	t.Chdir(filepath.Dir(level))
	imported := sim(t, "import", "signs.tmx", "--map", "{"+mapping+"}")
	assert.Contains(t, imported.stderr, "its 36100 objects are more than a scenario file may list")
	t.Chdir(t.TempDir())
	assert.Equal(t, outcome{exitOK, direct.stdout, ""}, sim(t, "run", "--json", save(t, "imported", imported.stdout)))
}

func TestEverySampleLevelRunsAsItsImportDoes(t *testing.T) {
	for _, name := range []string{"classprop.tmx", "tileshape_walls.tmx", "pivots.dat", "walls_value.ldtk"} {
		level, err := filepath.Abs(filepath.Join("..", "..", "world", "level", "testdata", name))
		require.NoError(t, err)
		assertImportRunsTheSame(t, level)
	}
	odd := save(t, "odd.tmx", `<map tilewidth="8" tileheight="8"><objectgroup>
		<object id=" " type="door"/><object id="null" type="sign"/><object type="spawn" x="16" y="8"/></objectgroup></map>`)
	assertImportRunsTheSame(t, odd)
	assert.Contains(t, sim(t, "import", odd).stdout, "spawn_points: [[2, 0, 1]]")
}
