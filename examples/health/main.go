// Command health extends a world with a component, a request and a system of its
// own. Doors have hit points, a client hits them, and they mend unless they break first.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"time"

	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/replica"
)

// Health is a component of doors.
type Health struct{ Points int32 }

// Hit is the payload of a request. The server sets the damage, since a client could lie.
type Hit struct{ Heavy bool }

const (
	full                 = 100
	front, back world.ID = 1, 2
)

// setUp is all of the game's rules. A restored world would be given them in the same way.
func setUp(w *world.World) *world.Component[Health] {
	health := must(world.Register[Health](w, "health", world.VisibleToAll))
	unbreakable := must(w.NewReason("unbreakable"))

	must(world.Handle(w, "hit", world.Admission{Interval: 400 * time.Millisecond}, func(_, door world.ID, hit Hit) world.Reason {
		h, ok := health.Get(door)
		if !ok {
			return unbreakable
		}
		if h.Points -= 20; hit.Heavy {
			h.Points -= 20
		}
		if h.Points <= 0 {
			check(w.Remove(door))
		} else {
			check(health.Set(door, h), w.After(door, "repair", time.Second))
		}
		return world.Allowed
	}))

	check(w.AddSystem(world.System{Name: "repair", Stage: world.AfterRequests, Run: func(due []world.ID, _ []world.Event) {
		for _, door := range due {
			h, _ := health.Get(door)
			if h.Points = min(full, h.Points+10); h.Points < full {
				check(w.After(door, "repair", time.Second))
			}
			check(health.Set(door, h))
		}
	}}))
	return health
}

func run(out, recording io.Writer) {
	w := must(world.New(world.Config{Rules: world.HardenedRules()}))
	recorder := must(replay.Record(recording, w, replay.Options{Names: map[world.ID]string{front: "front", back: "back"}}))
	sound := []world.Value{setUp(w).Value(Health{full})}
	must(w.Load(
		world.Object{ID: front, Kind: world.Door, At: world.Meters(-1, 0, 2), Locked: true, With: sound},
		world.Object{ID: back, Kind: world.Door, At: world.Meters(1, 0, 2), Locked: true, With: sound},
	))
	client := must(w.Connect(must(w.AddActor(world.Actor{Player: 7})), world.Connection{Epoch: 1, Protocol: 2}))

	view := must(replica.New(replica.Config{Epoch: 1}))
	health, hit := must(replica.Bind[Health](view, "health")), must(replica.BindRequest[Hit](view, "hit"))
	blows := map[world.Tick]world.ID{10: front, 15: front, 40: back, 65: back, 90: back}

	for w.Tick() < 150 {
		w.Step()
		if packet := must(w.AppendPacket(nil, client, 0)); len(packet) > 0 {
			check(view.Receive(packet))
		}
		for _, e := range view.Step() {
			switch h, _ := health.Get(e.Target); e.Kind {
			case world.EventComponentAdded, world.EventComponentChanged:
				fmt.Fprintf(out, "tick %d: door %d has %d points\n", w.Tick(), e.Target, h.Points)
			case world.EventDenied:
				fmt.Fprintf(out, "tick %d: a hit on door %d is %s\n", w.Tick(), e.Target, view.ReasonName(e.Reason))
			case world.EventVanished:
				fmt.Fprintf(out, "tick %d: door %d is gone\n", w.Tick(), e.Target)
			}
		}
		if door, ok := blows[w.Tick()]; ok {
			must(view.Submit(must(hit.Request(door, Hit{Heavy: door == back}))))
		}
		if packet := must(view.AppendPacket(nil, 0)); len(packet) > 0 {
			check(w.Receive(client, packet))
		}
	}
	check(recorder.Close())
}

func main() {
	path := flag.String("record", os.DevNull, "write a recording to this `file`")
	flag.Parse()
	file := must(os.Create(*path))
	run(os.Stdout, file)
	check(file.Close())
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(errs ...error) {
	if err := errors.Join(errs...); err != nil {
		log.Fatal(err)
	}
}
