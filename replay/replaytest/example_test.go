package replaytest_test

import (
	"bytes"
	"context"
	"fmt"
	"testing"

	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/replay/replaytest"
	"github.com/latchkey/latchkey/world"
)

// printingT stands in for the test's own t, which an example does not have.
type printingT struct{ testing.TB }

func (printingT) Helper()                  {}
func (printingT) Context() context.Context { return context.Background() }
func (printingT) Error(args ...any)        { fmt.Println(args...) }

func ExampleRerun() {
	type Wear struct{ Points int32 }
	game := func(perOpening int32) func(*world.World) error {
		return func(w *world.World) error {
			wear, err := world.Register[Wear](w, "wear", world.VisibleToAll)
			if err != nil {
				return err
			}
			return w.AddSystem(world.System{
				Name: "wear", Stage: world.AfterTriggers, On: []world.EventKind{world.EventDoorOpened},
				Run: func(_ []world.ID, events []world.Event) {
					for _, e := range events {
						was, _ := wear.Get(e.Target)
						_ = wear.Set(e.Target, Wear{was.Points + perOpening})
					}
				},
			})
		}
	}

	w, _ := world.New(world.Config{})
	_ = game(1)(w)
	door, _ := w.Spawn(world.Object{Kind: world.Door})
	var recording bytes.Buffer
	recorder, _ := replay.Record(&recording, w, replay.Options{Names: map[world.ID]string{door: "front"}})
	_ = w.Open(door)
	w.Step()
	_ = recorder.Close()

	var t printingT
	replaytest.Rerun(t, recording.Bytes(), game(1)) // the same code passes
	replaytest.Rerun(t, recording.Bytes(), game(2))
	// Output:
	// the game's code no longer does what was recorded:
	// tick 1: front: wear.points is 1 in the recording and 2 in this run
}
