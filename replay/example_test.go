package replay_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"math/rand/v2"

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

// record returns a recording of two seconds, in which the player opens the door at the tick given.
func record(opensAt world.Tick) *bytes.Reader {
	w, door, player := house()
	var file bytes.Buffer
	recorder, err := replay.Record(&file, w, replay.Options{Names: map[world.ID]string{door: "front", player: "ann"}})
	check(err)
	for w.Tick() < 100 {
		if w.Tick()+1 == opensAt {
			check(w.Toggle(player, door, true))
		}
		w.Step()
	}
	check(recorder.Close())
	return bytes.NewReader(file.Bytes())
}

func ExampleRecord() {
	w, door, player := house()
	w.SetHooks(world.Hooks{Toggle: func(world.Attempt) bool { return rand.N(2) == 0 }})

	var file bytes.Buffer
	recorder, err := replay.Record(&file, w, replay.Options{Title: "a fickle door"})
	check(err)
	for range 500 {
		state, _ := w.Object(door)
		check(w.Toggle(player, door, !state.Open))
		w.Step()
	}
	check(recorder.Close())

	// The verdicts are in the file, so the replay needs no hook.
	fmt.Println(replay.Verify(context.Background(), bytes.NewReader(file.Bytes())))
	// Output: <nil>
}

func ExamplePlayer() {
	player, err := replay.NewPlayer(record(40))
	check(err)
	check(player.Seek(50))
	for err = player.Step(); err == nil; err = player.Step() {
		for _, e := range player.Events() {
			fmt.Println(e.Tick, e.Kind, player.Info().Names[e.Target])
		}
	}
	fmt.Println(player.World().Tick(), err)
	// Output:
	// 65 colliders_on front
	// 100 EOF
}

func ExampleResume() {
	w, door, _ := house()
	var file bytes.Buffer
	recorder, err := replay.Record(&file, w, replay.Options{})
	check(err)
	check(w.Open(door))
	w.Step()
	check(recorder.Flush())
	w.Step() // and here the process dies

	resumed, err := replay.Resume(bytes.NewReader(file.Bytes()))
	check(err)
	state, _ := resumed.Object(door)
	fmt.Println(resumed.Tick(), state.Open)
	// Output: 1 true
}

func ExampleDiff() {
	comparison, err := replay.Diff(context.Background(), record(40), record(45))
	check(err)
	fmt.Println(comparison.Differences[0])
	// Output: tick 40: front: open is true in A and false in B
}

func ExampleSalvage() {
	w, _, _ := house()
	var file bytes.Buffer
	_, err := replay.Record(&file, w, replay.Options{FlushTicks: 10})
	check(err)
	for range 35 {
		w.Step()
	}
	file.Write(make([]byte, 4096)) // what a power cut leaves

	sound, loss, err := replay.Salvage(bytes.NewReader(file.Bytes()))
	check(err)
	resumed, err := replay.Resume(sound)
	check(err)
	fmt.Println("resumed at tick", resumed.Tick(), "without", loss.Bytes, "bytes")
	// Output: resumed at tick 30 without 4096 bytes
}

func ExampleRecordLog() {
	w, _, _ := house()
	var kept []byte
	var started int // where in kept the latest keyframe starts
	_, err := replay.RecordLog(w, replay.Options{KeyframeTicks: 100}, func(e replay.LogEntry) error {
		if e.StartsKeyframe {
			started = len(kept)
		}
		if kept = append(kept, e.Data...); e.EndsKeyframe {
			kept = kept[started:]
		}
		return nil
	})
	check(err)
	for range 250 {
		w.Step()
	}

	resumed, info, err := replay.ResumeLog(bytes.NewReader(kept))
	check(err)
	player, err := replay.NewLogPlayer(bytes.NewReader(kept))
	check(err)
	fmt.Println(resumed.Hash() == w.Hash(), player.World().Tick(), info.Last)
	// Output: true 200 250
}

func ExamplePlayer_Export() {
	player, err := replay.NewPlayer(record(40))
	check(err)
	var clip bytes.Buffer
	check(player.Export(&clip, 35, 70))

	player, err = replay.NewPlayer(bytes.NewReader(clip.Bytes()))
	check(err)
	fmt.Println(player.Info().First, player.Info().Last)
	// Output: 35 70
}
