package level_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/level"
)

func ExampleReadFile() {
	cell, err := level.ReadFile("testdata/cell.tmx", level.Mapping{CellSize: 2 * world.Meter})
	if err != nil {
		log.Fatal(err)
	}
	w, err := world.New(world.Config{})
	if err != nil {
		log.Fatal(err)
	}
	if _, err := w.Load(cell.Objects...); err != nil {
		log.Fatal(err)
	}
	for i, o := range cell.Objects {
		if o.Kind != world.Wall {
			fmt.Println(cell.Names[i], o.Kind, o.At)
		}
	}
	fmt.Println(cell.Warnings[0])
	// Output:
	// 7 door (7 m, 0 m, 3 m)
	// 8 switch (3 m, 0 m, 3 m)
	// 9 sign (9 m, 0 m, 1 m)
	// skipped 1 object of no known kind: "rat"
}

// Players arrive at a level's spawn points, and the rooms of a Tiled world are its maps.
func ExampleLevel() {
	l, err := level.Read(fstest.MapFS{
		"keep.world": {Data: []byte(`{"maps": [{"fileName": "hall.tmx", "x": 160, "y": 0}]}`)},
		"hall.tmx": {Data: []byte(`<map width="4" height="2" tilewidth="16" tileheight="16"><objectgroup>
			<object type="Door" x="0" y="0" width="16" height="4"/><object type="Spawn" x="32" y="16"/></objectgroup></map>`)},
	}, "keep.world", level.Mapping{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(l.SpawnPoints, l.Rooms, l.Files)
	// Output: [(12 m, 0 m, 1 m)] [{hall (10 m, 0 m, 0 m) (14 m, 3 m, 2 m)}] [keep.world hall.tmx]
}
