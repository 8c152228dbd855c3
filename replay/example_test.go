package replay_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/world"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// house returns a world with a door, and a player in front of it.
func house() (w *world.World, door, player world.ID) {
	w, err := world.New(world.Config{})
	check(err)
	doors, err := w.Load(world.Object{Kind: world.Door})
	check(err)
	player, err = w.AddActor(world.Actor{At: world.Meters(0, 0, -3)})
	check(err)
	return w, doors[0], player
}

func ExampleSnapshot() {
	w, door, player := house()
	check(w.Toggle(player, door, true)) // still waiting for Step, and saved too

	var file bytes.Buffer
	check(replay.Snapshot(&file, w))
	restored, err := replay.Restore(&file)
	check(err)

	fmt.Println(w.Step()[0].Kind, restored.Step()[0].Kind, w.Hash() == restored.Hash())
	// Output: door_opened door_opened true
}
