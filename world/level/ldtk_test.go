package level_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/latchkey/latchkey/world/level"
)

func project(members string, levels ...string) string {
	return `{"jsonVersion": "1.5.3", "defaultGridSize": 16, ` + members + "\n" + `"levels": [` + strings.Join(levels, ",\n") + "]}"
}

// room is a level of 4 by 2 cells, with a sign of the same name in the first.
func room(name, members string) string {
	return fmt.Sprintf(`{"identifier": %[1]q, "pxWid": 64, "pxHei": 32, %[2]s, "layerInstances": [{"__type": "Entities", "__gridSize": 16,
		"entityInstances": [{"__identifier": "Sign", "iid": %[1]q, "px": [0, 0], "width": 16, "height": 16}]}]}`, name, members)
}

func layers(instances ...string) string {
	return `{"worldX": 0, "worldY": 0, "layerInstances": [` + strings.Join(instances, ",") + "]}"
}

func intGrid(name string, size int, members string) string {
	return fmt.Sprintf(`{"__identifier": %q, "__type": "IntGrid", "__gridSize": %d, "__cWid": 4, "__cHei": 1, "layerDefUid": 1, %s}`, name, size, members)
}

func TestLDtkLayouts(t *testing.T) {
	const nowhere = `"worldX": -1, "worldY": -1`
	for layout, want := range map[string]string{"LinearHorizontal": "B: sign at 4.5,0,0.5", "LinearVertical": "B: sign at 0.5,0,2.5"} {
		l := read(t, project(`"worldLayout": "`+layout+`",`, room("A", nowhere), room("B", nowhere)))
		assert.Equal(t, []string{"A: sign at 0.5,0,0.5", want}, describe(l))
	}
	l := read(t, project(`"worldLayout": "Free",`, room("A", `"worldX": -32, "worldY": 16, "worldDepth": -1`)))
	assert.Equal(t, []string{"A: sign at -1.5,-3,1.5"}, describe(l))
	assert.Equal(t, []string{`stacked 1 level by world depth, one wall height apart: "A"`}, l.Warnings)
}

func TestLDtkWorldsLieSideBySideUnlessOneIsChosen(t *testing.T) {
	f := files{"level": project(`"worlds": [
		{"identifier": "Day", "worldLayout": "Free", "levels": [` + room("A", `"worldX": 0`) + `]},
		{"identifier": "Night", "worldLayout": "Free", "levels": [` + room("B", `"worldX": -64`) + "," + room("C", `"worldX": 0`) + `]}],`)}
	all := f.read(t, level.Mapping{})
	assert.Equal(t, []string{"A: sign at 0.5,0,0.5", "B: sign at 4.5,0,0.5", "C: sign at 8.5,0,0.5"}, describe(all))
	assert.Equal(t, []string{"moved 1 world along X, to lie beside the first"}, all.Warnings)
	assert.Equal(t, []string{"B: sign at -3.5,0,0.5", "C: sign at 0.5,0,0.5"}, describe(f.read(t, level.Mapping{Levels: []string{"night"}})))
	assert.Equal(t, []string{"C"}, f.read(t, level.Mapping{Levels: []string{"C"}}).Names)
	_, err := f.try(level.Mapping{Levels: []string{"Dusk"}})
	assert.EqualError(t, err, `level:1: no level or world is named "dusk"; there are "A", "B", "C", "Day", "Night"`)
}

func TestLDtkLevelsInSeparateFiles(t *testing.T) {
	apart := room("A", `"worldX": 32, "worldY": 0`)
	f := files{"level": project("", `{"worldX": 32, "worldY": 0, "layerInstances": null, "externalRelPath": "game/A.ldtkl"}`), "game/A.ldtkl": apart}
	assert.Equal(t, []string{"A: sign at 2.5,0,0.5"}, describe(f.read(t, level.Mapping{})))
	assert.Equal(t, []string{"A: sign at 2.5,0,0.5"}, describe(read(t, apart)))
}

func TestLDtkBeforeCSVAndIIDs(t *testing.T) {
	l := read(t, project(`"defs": {"entities": [{"uid": 5, "width": 8, "height": 32, "pivotX": 0.5, "pivotY": 1}]},`, layers(
		intGrid("Collisions", 16, `"pxOffsetX": 16, "intGrid": [{"coordId": 1, "v": 0}, {"coordId": 2, "v": 1}]`),
		`{"__type": "Entities", "__gridSize": 16, "entityInstances": [{"__identifier": "Door", "defUid": 5, "px": [8, 32]}]}`)))
	assert.Equal(t, []string{"door_0.5_1: door at 0.5,0,1 size 2,2.4,0.2 yaw 90", "wall_2.5_0.5: wall at 2.5,0,0.5 size 1,3,1"}, describe(l))
	alone := read(t, layers(`{"__type": "Entities", "__gridSize": 16, "entityInstances": [{"__identifier": "Door", "px": [0, 0]}]}`))
	assert.Equal(t, []string{"door_0.5_0.5: door at 0.5,0,0.5 size 1,2.4,0.2"}, describe(alone))
}

func TestLDtkIntGridValues(t *testing.T) {
	f := files{"level": project(`"defs": {"layers": [{"uid": 1, "intGridValues": [{"value": 3, "identifier": "door"}, {"value": 2, "identifier": "ladder"}]}]},`,
		layers(intGrid("Collisions", 16, `"__pxTotalOffsetX": 0, "__pxTotalOffsetY": 8, "intGridCsv": [1, 2, 0, 3]`)))}
	const door = "door_3.5_1: door at 3.5,0,1 size 1,2.4,0.2"
	l := f.read(t, level.Mapping{})
	assert.Equal(t, []string{door, "wall_0.5_1: wall at 0.5,0,1 size 1,3,1"}, describe(l))
	assert.Equal(t, []string{`skipped 1 cell of no known kind: "Collisions value 2, ladder"`}, l.Warnings)
	assert.Equal(t, []string{door, "wall_1.5_1: wall at 1.5,0,1 size 1,3,1"}, describe(f.read(t, level.Mapping{WallValues: []int{2}})))
}

func TestLDtkGridSizes(t *testing.T) {
	fine := intGrid("Walls", 8, `"intGridCsv": [1, 0, 0, 0]`)
	assert.Equal(t, []string{"wall_0.5_0.5: wall at 0.5,0,0.5 size 1,3,1"}, describe(read(t, project("", layers(fine)))),
		"a default grid that nothing uses does not count")
	assert.Equal(t, []string{"wall_0.25_0.25: wall at 0.25,0,0.25 size 0.5,3,0.5"},
		describe(read(t, project("", layers(fine, `{"__type": "Entities", "__gridSize": 16}`)))))
}

func TestLDtkTiles(t *testing.T) {
	const tags = `"defs": {"tilesets": [{"uid": 9, "enumTags": [{"enumValueId": "Storage", "tileIds": [4]}]}]},`
	const tiles = `{"__identifier": "Wall_art", "__type": "Tiles", "__gridSize": 16, "__tilesetDefUid": 9,
		"gridTiles": [{"px": [16, 0], "t": 0}, {"px": [32, 0], "t": 4}]}`
	assert.Equal(t, []string{"storage_2.5_0.5", "wall_1.5_0.5"}, read(t, project(tags, layers(tiles))).Names)
	assert.Equal(t, []string{"storage_2.5_0.5", "wall_3.5_0.5"},
		read(t, project(tags, layers(tiles, intGrid("Collisions", 16, `"intGridCsv": [0, 0, 0, 1]`)))).Names,
		"beside an IntGrid of walls, tiles are only artwork")
}
