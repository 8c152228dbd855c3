package level_test

import (
	"fmt"
	"log"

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
