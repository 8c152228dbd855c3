package level_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/level"
)

func TestFilesOpenAsDrawn(t *testing.T) {
	const door = "door at 2.5,0,0.125 size 1,2.4,0.2"
	thinWalls := []string{"wall at 1,0,0.875 size 2,3,0.25", "wall at 3.5,0,0.875 size 1,3,0.25"}
	walls := []string{"wall at 1,0,0.5 size 2,3,1", "wall at 3.5,0,0.5 size 1,3,1"}
	for name, want := range map[string][]string{
		"walls_value.ldtk":     walls,
		"colliders.tmx":        append([]string{door}, walls...),
		"tileshape_ground.tmx": append([]string{door}, thinWalls...),
		"tileshape_walls.tmx":  thinWalls,
		"doortile.tmx":         {"door at 1.5,0,0.5 size 1,2.4,0.2", "wall at 0.5,0,0.5 size 1,3,1", "wall at 2.5,0,0.5 size 1,3,1"},
		"wallpaper.tmx":        {door},
		"keynone.tmx":          {door, "door at 0.5,0,0.125 size 1,2.4,0.2", "door at 4.5,0,0.125 size 1,2.4,0.2"},
		"classprop.tmx":        {door + " locked key brass", "switch at 0.5,0,0.125 opens 1", "door at 4.5,0,0.125 size 1,2.4,0.2 open locked"},
		"tileoffset.tmx":       {"door at 3.5,0,-0.5 size 1,2.4,0.2"},
		"linear.ldtkl":         walls[:1],
		"two.world":            {door},
		"pivots.dat": {
			"door at 0,0,0 locked", "gate at 10,0,0 locked", `sign at 20,0.75,0 yaw 90 text "Bakery\nopen late"`, "mannequin at 30,0,0",
		},
	} {
		l, err := level.ReadFile(filepath.Join("testdata", name), level.Mapping{})
		require.NoError(t, err)
		requireLoads(t, l)
		assert.Equal(t, want, unnamed(l), name)
		if name != "wallpaper.tmx" && name != "two.world" {
			assert.Empty(t, l.Warnings, name)
		}
	}
	assert.Equal(t, world.Outfit{Items: [7]uint32{11, 12, 13, 14, 15, 16, 17}, Pose: 2}, read(t, fixture(t, "pivots.dat")).Objects[3].Outfit)
}

// kindOf returns what the second thing of a map is. The first keeps it from being empty.
func kindOf(t *testing.T, mapping level.Mapping, body string) string {
	t.Helper()
	l := files{"level": tmx(objects(`<object type="note"/>`), body)}.read(t, mapping)
	switch {
	case len(l.SpawnPoints) > 0:
		return "spawn"
	case len(l.Objects) > 1:
		return l.Objects[1].Kind.String()
	}
	return ""
}

func layerNamed(name string) string {
	return `<objectgroup name="` + name + `"><object width="16" height="16"/></objectgroup>`
}

func TestLayersAreKnownByWholeWords(t *testing.T) {
	for want, names := range map[string][]string{
		"wall": {"walls", "WALLS", "Colliders", "Solid", "solids", "CollisionLayer", "Walls2", "stone_wall", "Walls level 2", "Walls and doors", "NPCCollision", "WALLs", "Ｗａｌｌｓ",
			"collisionlayer", "wallslayer", "WALLTILES", "collisionboxes", "mapcollision", "outerwalls"},
		"door":   {"Doors", "door", "Locked doors", "Doors 2", "DoorLayer"},
		"switch": {"Switches", "Buttons"},
		"hatch":  {"Hatches"},
		"spawn":  {"Spawns", "Spawn Points", "Player"},
		"":       {"Wallpaper", "Swallow", "Drywall", "NoCollision", "nocollision", "wally", "non-solid", "Collision free", "Consolidated", "Outdoors", "Design", "Door frames", "No doors"},
	} {
		for _, name := range names {
			assert.Equal(t, want, kindOf(t, level.Mapping{}, layerNamed(name)), name)
		}
	}
	assert.Equal(t, "door", kindOf(t, level.Mapping{}, `<group name="Collision">`+layerNamed("Doors")+`</group>`))
	assert.Equal(t, "wall", kindOf(t, level.Mapping{},
		`<layer name="Rocks"><properties><property name="collides" value="true"/></properties><data encoding="csv">1,0,0,0,0,0</data></layer>`))

	own := level.Mapping{WallLayers: []string{"block", "wall"}}
	assert.Equal(t, "wall", kindOf(t, own, layerNamed("Blocking")), "a mapping's own entry may be part of a word")
	assert.Empty(t, kindOf(t, own, layerNamed("Wallpaper")))
}

func TestAThingIsWhatItsNameIsAbout(t *testing.T) {
	for want, names := range map[string][]string{
		"door":   {"Doors", "IronDoor", "door_2", "Door_Left", "DoorA", "Door to the cellar", "SecretDoor"},
		"switch": {"DoorSwitch", "Buttons"},
		"wall":   {"Collider", "solid", "wall_top", "StoneWall"},
		"spawn":  {"Player", "player-start", "SpawnPoint", "spawn_2", "Starting Point", "PlayerSpawn"},
		"":       {"DoorKey", "Key for door", "WallTorch", "SecretWall", "Signal", "EnemySpawn", "Fixture", "Indoors", "#"},
	} {
		for _, name := range names {
			for _, attribute := range []string{"type", "name"} {
				assert.Equal(t, want, kindOf(t, level.Mapping{}, objects(object(fmt.Sprintf(`width="16" height="16" %s=%q`, attribute, name)))), name)
			}
		}
	}
	assert.Equal(t, "door", kindOf(t, level.Mapping{}, objects(object(`type="IronDoor" name="Start"`))))
	assert.Equal(t, "door", kindOf(t, level.Mapping{}, objects(object(`name="Start"`, "door", "true"))))
	assert.Equal(t, "spawn", kindOf(t, level.Mapping{}, objects(object(`type="Location" name="Start"`, "solid", "true"))))
	iron := objects(object(`type="IronDoor"`))
	assert.Empty(t, kindOf(t, level.Mapping{}, objects(object(`type="Trigger" name="open the door"`))))
	assert.Empty(t, kindOf(t, level.Mapping{Ignore: []string{"door"}}, iron))
	assert.Equal(t, "gate", kindOf(t, level.Mapping{Kinds: map[string]world.Kind{"door": world.Gate}}, iron))
	assert.Equal(t, "sign", kindOf(t, level.Mapping{Kinds: map[string]world.Kind{"things": world.Sign}}, iron))
	assert.Equal(t, "door", kindOf(t, level.Mapping{}, objects(object(`width="16"`, "solid", "true", "isDoor", "true"))))
	assert.Empty(t, kindOf(t, level.Mapping{}, objects(object(`width="16"`, "door", "false"))))
}

func TestAStrangeTypeInALayerOfDoorsIsTakenWithAWarning(t *testing.T) {
	l := read(t, project("", layers(`{"__identifier": "Doors", "__type": "Entities", "__gridSize": 16,
		"entityInstances": [{"__identifier": "Oak", "px": [0, 0]}]}`)))
	assert.Equal(t, []string{"door_0.5_0.5"}, l.Names)
	assert.Equal(t, []string{`took 1 type of no known kind for the kind that the layer is named after: "Oak"`}, l.Warnings)
}

func TestTilesAndObjectsGoByTheirLayerAlike(t *testing.T) {
	const solid = `<properties><property name="collides" value="true"/></properties>`
	took := []string{`took 1 type of no known kind for the kind that the layer is named after: "oak"`}
	for _, c := range []struct {
		layer, class, body, want string
		warnings                 []string
	}{
		{"Doors", "", solid, "door", nil},
		{"Doors", "oak", solid, "door", took},
		{"Doors", "oak", "", "door", took},
		{"Doors", "wall", solid, "wall", nil},
		{"Ground", "", solid, "wall", nil},
		{"Spawns", "", solid, "wall", nil},
	} {
		for _, body := range []string{
			fmt.Sprintf(`<objectgroup name=%q><object type=%q width="16" height="16">%s</object></objectgroup>`, c.layer, c.class, c.body),
			fmt.Sprintf(`<tileset firstgid="1"><tile id="0" type=%q>%s</tile></tileset><layer name=%q><data encoding="csv">1,0,0,0,0,0</data></layer>`, c.class, c.body, c.layer),
		} {
			l := read(t, tmx(body))
			assert.Equal(t, c.want, l.Objects[0].Kind.String(), body)
			assert.ElementsMatch(t, c.warnings, l.Warnings, body)
		}
	}
}

func TestALockOnALayerIsNotDroppedInSilence(t *testing.T) {
	l := read(t, tmx(`<objectgroup name="Doors"><properties><property name="isLocked" value="true"/><property name="depth" value="3"/></properties><object/></objectgroup>`))
	assert.False(t, l.Objects[0].Locked)
	assert.Equal(t, []string{`ignored 1 field on a layer, which does not pass it on: "locked"`}, l.Warnings)
}

func TestFieldsInTheirUsualSpellings(t *testing.T) {
	const plain = "door at 0,0,0 size 1,2.4,0.2"
	for want, all := range map[string][][]string{
		"":                {{"key", "NONE"}, {"key", "null"}, {"lockedWith", "0"}, {"open", "false"}, {"open", "ajar"}, {"opens", "true"}, {"isLocked", "0"}},
		" open":           {{"open", "true"}, {"is_open", "1"}, {"Opened", "yes"}},
		" locked":         {{"isLocked", "true"}, {"is_locked", "true"}, {"locked", "true", "key", "None"}},
		" locked key red": {{"Locked with", "red"}, {"key", "None", "lockedWith", "red"}, {"keys", "red"}},
		" locked key 007": {{"key", "007"}},
	} {
		for _, fields := range all {
			assert.Equal(t, []string{plain + want}, unnamed(read(t, tmx(objects(object(`type="door"`, fields...))))), fields)
		}
	}
}

func TestFieldsThatNothingUsesMakeOneWarning(t *testing.T) {
	f := files{"level": tmx(`<tileset firstgid="1"><tile id="0" type="wall"><properties><property name="hp" value="3"/>
		<property name="locked" value="true"/></properties></tile></tileset><layer><data encoding="csv">1,1,0,0,0,0</data></layer>`,
		objects(object(`type="door"`, "hp", "5", "type", "Oak", "remark", ""), object(`type="rat"`, "speed", "2"), object(`type="sign"`, "text", "hi")))}
	assert.Equal(t, []string{`ignored 6 fields that nothing uses: "hp" (3), "locked" (2), "type"`}, f.read(t, level.Mapping{Ignore: []string{"rat"}}).Warnings)
	assert.NotContains(t, f.read(t, level.Mapping{Ignore: []string{"rat", "HP"}}).Warnings[0], "hp")
}

func TestSpawnPointsAreKeptApartFromObjects(t *testing.T) {
	f := files{"level": tmx(objects(`<object type="sign"/><object type="start" x="32" y="16"><point/></object>
		<object name="Player 2" width="16" height="16"/><object type="bed" x="64"/>`))}
	l := f.read(t, level.Mapping{CellSize: 2 * world.Meter})
	assert.Len(t, l.Objects, 1)
	assert.Equal(t, []world.Vec{world.Meters(4, 0, 2), world.Meters(1, 0, 1)}, l.SpawnPoints)
	assert.Equal(t, []world.Vec{world.Meters(4, 0, 0)}, f.read(t, level.Mapping{SpawnNames: []string{"Beds"}}).SpawnPoints)
}

func TestLDtkNamesBeatNumbers(t *testing.T) {
	for _, c := range []struct {
		layer, one, two string
		numbers         []int
		want            []string
	}{
		{"Collisions", "water", "walls", nil, []string{"wall_1.5_0.5"}},
		{"Collisions", "grass", "Solid", nil, []string{"wall_1.5_0.5"}},
		{"IntGrid", "water", "stone_walls", nil, []string{"wall_1.5_0.5"}},
		{"Collisions", "", "invisible_wall", nil, []string{"wall_1_0.5"}},
		{"Collisions", "dirt", "ladder", nil, []string{"wall_0.5_0.5"}},
		{"Collisions", "deep_water", "doors", nil, []string{"door_1.5_0.5"}},
		{"Collisions", "water", "walls", []int{1}, []string{"wall_0.5_0.5"}},
		{"Doors", "", "walls", nil, []string{"door_0.5_0.5", "wall_1.5_0.5"}},
	} {
		defs := fmt.Sprintf(`"defs": {"layers": [{"uid": 1, "intGridValues": [{"value": 1, "identifier": %q}, {"value": 2, "identifier": %q}]}]},`, c.one, c.two)
		f := files{"level": project(defs, layers(intGrid(c.layer, 8, `"intGridCsv": [1, 2, 0, 0]`)))}
		assert.Equal(t, c.want, f.read(t, level.Mapping{WallValues: c.numbers, CellPixels: 8}).Names, c)
	}
	grouped := read(t, project(`"defs": {"layers": [{"uid": 1, "intGridValuesGroups": [{"uid": 4, "identifier": "Walls"}],
		"intGridValues": [{"value": 1, "identifier": "ladder", "groupUid": 4}, {"value": 2, "identifier": "brick", "groupUid": 4}]}]},`, layers(intGrid("IntGrid", 8, `"intGridCsv": [1, 2, 0, 0]`))))
	assert.Equal(t, []string{"wall at 1.5,0,0.5 size 1,3,1"}, unnamed(grouped), "and the cell is that of the walls")
}

func TestLDtkLevelsAreRooms(t *testing.T) {
	l := read(t, project(`"worldLayout": "LinearVertical",`, room("A", `"worldX": 640`), room("B", `"worldX": 640`)))
	assert.Equal(t, []level.Room{
		{Name: "A", Max: world.Meters(4, 3, 2)}, {Name: "B", Min: world.Meters(0, 0, 2), Max: world.Meters(4, 3, 4)},
	}, l.Rooms)
}

func TestAFalseFieldUndoesWhatWouldBeInherited(t *testing.T) {
	says := func(name, value string) string {
		return fmt.Sprintf(`<properties><property name=%q type="bool" value=%q/></properties>`, name, value)
	}
	const shape = `<objectgroup><object width="16" height="8"/></objectgroup>`
	tile := func(body string) string {
		return `<tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="0">` + body + `</tile></tileset>`
	}
	cell := func(layer, body string) string {
		return `<layer name="` + layer + `" width="1" height="1">` + body + `<data encoding="csv">1</data></layer>`
	}
	for kind, bodies := range map[string][]func(value string) string{
		"wall": {
			func(v string) string {
				return tile(says("solid", "true")) + objects(`<object gid="1">`+says("solid", v)+`</object>`)
			},
			func(v string) string {
				return tile(shape) + objects(`<object gid="1">`+says("collides", v)+`</object>`)
			},
			func(v string) string { return tile(says("collides", v)) + cell("Walls", "") },
			func(v string) string { return tile(says("collides", v)+shape) + cell("Ground", "") },
			func(v string) string { return tile(shape) + cell("Roofs", says("collides", v)) },
			func(v string) string {
				return tile(shape) + `<group>` + says("solid", v) + cell("Roofs", "") + `</group>`
			},
			func(v string) string {
				return tile(`<objectgroup><object width="16" height="8">`+says("solid", v)+`</object></objectgroup>`) + cell("Ground", "")
			},
			func(v string) string {
				return tile("") + `<group name="Walls">` + cell("Trim", says("solid", v)) + `</group>`
			},
		},
		"door": {
			func(v string) string {
				return tile(says("door", "true")) + objects(`<object gid="1">`+says("isDoor", v)+`</object>`)
			},
			func(v string) string {
				return `<objectgroup name="Doors"><object>` + says("door", v) + `</object></objectgroup>`
			},
		},
	} {
		for _, body := range bodies {
			assert.Equal(t, kind, kindOf(t, level.Mapping{}, body("true")), body("true"))
			assert.Empty(t, kindOf(t, level.Mapping{}, body("false")), body("false"))
		}
	}
}

func TestNumbersSayYesAndNo(t *testing.T) {
	l := read(t, tmx(objects(object(`type="door"`, "key", "0.0", "locked", "0.00", "open", "1.0"), object(`type="door"`, "key", "0.5"))))
	assert.Equal(t, []string{"door at 0,0,0 size 1,2.4,0.2 open", "door at 0,0,0 size 1,2.4,0.2 locked key 0.5"}, unnamed(l))
	assert.Empty(t, l.Warnings)
	for _, c := range [][3]string{{"solid", "1", "wall"}, {"collides", "yes", "wall"}, {"solid", "0", ""}, {"solid", "2", ""}, {"door", "1", ""}} {
		assert.Equal(t, c[2], kindOf(t, level.Mapping{}, objects(object(`width="16" height="16"`, c[0], c[1]))), c)
	}
}

func TestATileThatShowsADoorIsNoSecondDoor(t *testing.T) {
	const art = `<layer name="Doors"><data encoding="csv">1,1,0,0,0,1</data></layer>`
	l := read(t, tmx(art, objects(object(`id="7" type="gate" width="32" height="16"`, "key", "red"), `<object id="8" type="sign" x="40" y="24"/>`)))
	assert.Equal(t, []string{"door_2.5_1.5", "7", "8"}, l.Names)
	assert.Equal(t, []string{`skipped 2 cells under an object of the same kind: "door" (2)`}, l.Warnings)
}

func TestANameMaySayThatADoorIsLockedOrOpen(t *testing.T) {
	for name, want := range map[string]string{"LockedDoor": " locked", "door_locked": " locked", "door_open": " open", "UnlockedDoor": ""} {
		for _, content := range []string{
			tmx(objects(fmt.Sprintf(`<object type=%q width="16" height="16"/>`, name))),
			tmx(fmt.Sprintf(`<tileset firstgid="1"><tile id="0" type=%q/></tileset>`, name), oneCell(1)),
			project("", layers(fmt.Sprintf(`{"__type": "Entities", "__gridSize": 16, "entityInstances": [{"__identifier": %q, "px": [0, 0]}]}`, name))),
			project(fmt.Sprintf(`"defs": {"layers": [{"uid": 1, "intGridValues": [{"value": 1, "identifier": %q}]}]},`, name),
				layers(intGrid("IntGrid", 16, `"intGridCsv": [1, 0, 0, 0]`))),
		} {
			assert.Equal(t, []string{"door at 0.5,0,0.5 size 1,2.4,0.2" + want}, unnamed(read(t, content)), content)
		}
	}
	assert.False(t, read(t, tmx(objects(object(`type="LockedDoor"`, "locked", "false")))).Objects[0].Locked)
	assert.Equal(t, []string{`ignored 1 field on a layer, which does not pass it on: "locked"`}, read(t, tmx(layerNamed("Locked doors"))).Warnings)
}

func TestAGroupNamedAfterARoomDoesNotFillItInSilence(t *testing.T) {
	l := read(t, tmx(`<group name="Storage">`+oneCell(1)+layerNamed("Walls")+layerNamed("Doors")+`</group>`))
	assert.Equal(t, []string{`took 1 layer for the kind that its group is named after: "Ground"`}, l.Warnings)
}
