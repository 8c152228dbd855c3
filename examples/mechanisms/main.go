// Command mechanisms builds two things that the library does not have from those
// that it does: a door that works only while a generator has fuel, and a shop that locks at night.
package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"time"

	"github.com/latchkey/latchkey/world"
)

// Generator powers one door, and burns a litre a second.
type Generator struct {
	Litres int32
	Powers world.ID
}

const (
	generator, gate, shop, player world.ID = 1, 2, 3, 4
	halfADay                               = 4 * time.Second
)

func run(out io.Writer) {
	w := must(world.New(world.Config{Rules: world.HardenedRules()}))
	generators := must(world.Register[Generator](w, "generator", world.VisibleToAll))

	check(w.AddSystem(world.System{Name: "burn", Stage: world.BeforeMoves, Run: func(due []world.ID, _ []world.Event) {
		for _, id := range due {
			g, _ := generators.Get(id)
			if g.Litres--; g.Litres > 0 {
				check(w.After(id, "burn", time.Second))
			} else {
				check(w.Bolt(g.Powers, false))
			}
			check(generators.Set(id, g))
		}
	}}))
	refuel := must(world.Handle(w, "refuel", world.Admission{Interval: time.Second}, func(_, id world.ID, _ struct{}) world.Reason {
		g, ok := generators.Get(id)
		if !ok {
			return world.ReasonWrongKind
		}
		check(generators.Set(id, Generator{Litres: 3, Powers: g.Powers}), w.Unbolt(g.Powers), w.After(id, "burn", time.Second))
		return world.Allowed
	}))

	// The shop unlocks at dawn, and RelockAfter sees to the dusk.
	check(w.AddSystem(world.System{Name: "dawn", Stage: world.BeforeMoves, Run: func(due []world.ID, _ []world.Event) {
		for _, id := range due {
			check(w.Unlock(id), w.After(id, "dawn", 2*halfADay))
		}
	}}))

	must(w.Load(
		world.Object{ID: generator, Kind: world.Fixture, With: []world.Value{generators.Value(Generator{Powers: gate})}},
		world.Object{ID: gate, Kind: world.Slider, At: world.Meters(2, 0, 0), Bolted: true},
		world.Object{ID: shop, Kind: world.Door, At: world.Meters(-1, 0, 0), Locked: true, RelockAfter: halfADay, CloseAfter: time.Second},
	))
	must(w.AddActor(world.Actor{ID: player, Player: 7, At: world.Meters(2, 0, -2)}))
	check(w.After(shop, "dawn", world.Instant))

	names := map[world.ID]string{gate: "the gate", shop: "the shop"}
	for w.Tick() < 420 {
		switch w.Tick() {
		case 20:
			check(w.Submit(player, must(refuel.Request(generator, struct{}{}))))
		case 50, 250, 410:
			check(w.Toggle(player, shop, true))
		}
		for _, e := range w.Step() {
			switch e.Kind {
			case world.EventDoorOpened, world.EventDoorClosed, world.EventLocked, world.EventUnlocked, world.EventDenied:
				fmt.Fprintf(out, "tick %d: %s: %v\n", e.Tick, names[e.Target], e.Kind)
			}
		}
	}
}

func main() { run(os.Stdout) }

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(errs ...error) {
	if err := errors.Join(errs...); err != nil {
		log.Fatal(err)
	}
}
