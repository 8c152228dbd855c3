package world_test

import (
	"errors"
	"fmt"
	"strings"

	"github.com/latchkey/latchkey/world"
)

// The examples drop errors where the input is known to be good.

func Example() {
	w, _ := world.New(world.Config{})
	ids, _ := w.Load(world.Object{Kind: world.Door, Locked: true, Owner: 1})
	owner, _ := w.AddActor(world.Actor{Player: 1, At: world.Meters(0, 0, -3)})
	stranger, _ := w.AddActor(world.Actor{Player: 2, At: world.Meters(1, 0, -3)})

	_ = w.Toggle(stranger, ids[0], true)
	_ = w.Toggle(owner, ids[0], true)
	for range w.TickRate() {
		for _, e := range w.Step() {
			if e.Kind == world.EventDenied {
				fmt.Println(e.Tick, e.Kind, e.Reason)
			} else {
				fmt.Println(e.Tick, e.Kind)
			}
		}
	}
	// Output:
	// 1 denied locked
	// 1 door_opened
	// 1 noise
	// 1 barrier_off
	// 1 colliders_off
	// 26 colliders_on
}

func ExampleWorld_Load() {
	w, _ := world.New(world.Config{})
	const left, right, panel = 1, 2, 3
	_, _ = w.Load(
		world.Object{ID: panel, Kind: world.Switch, At: world.Meters(3, 1, 0), Targets: []world.ID{left}},
		world.Object{ID: left, Kind: world.Gate, At: world.Meters(-4, 0, 0)},
		world.Object{ID: right, Kind: world.Gate, At: world.Meters(-8, 0, 0), Link: left},
	)

	_ = w.Shoot(world.Meters(3, 1.2, -30), world.Meters(3, 1.2, 30))
	for _, e := range w.Step() {
		if e.Kind == world.EventDoorOpened {
			fmt.Println("gate", e.Target, "opened by", e.Cause)
		}
	}
	// Output:
	// gate 1 opened by switch
	// gate 2 opened by link
}

func ExampleWorld_Move() {
	w, _ := world.New(world.Config{})
	_, _ = w.Load(world.Object{Kind: world.Wall, Size: world.Meters(100, 3, 0.2)})
	runner, _ := w.AddActor(world.Actor{At: world.Meters(0, 0, -3)})

	_ = w.Move(runner, world.Meters(5, 0, 500))
	w.Step()

	state, _ := w.Actor(runner)
	fmt.Printf("x %.1f, z %.1f\n", state.At.X.Meters(), state.At.Z.Meters())
	// Output: x 5.0, z -0.5
}

func ExampleWorld_CanMove() {
	w, _ := world.New(world.Config{})
	_, _ = w.Load(world.Object{Kind: world.Door})
	player, _ := w.AddActor(world.Actor{At: world.Meters(0, 0, -3)})

	// A host with its own physics checks each position that a client claims.
	hit, _ := w.CanMove(player, world.Meters(0, 0, 3))
	_ = w.Place(player, hit.At)
	fmt.Println("stopped by a", hit.Part, "at", hit.At)
	// Output: stopped by a leaf at (0 m, 0 m, -0.5 m)
}

func ExampleWorld_Can() {
	w, _ := world.New(world.Config{})
	_, _ = w.Load(world.Object{Kind: world.Door, Locked: true, Key: "brass"})
	at := world.Meters(0, 0, -2)
	player, _ := w.AddActor(world.Actor{At: at})

	door, _ := w.Nearest(at, 3*world.Meter)
	open := world.Request{Action: world.ActionToggle, Target: door, Open: true}
	fmt.Println(w.Can(player, open))

	_ = w.SetCredentials(player, world.Credentials{Keys: []string{"brass"}})
	fmt.Println(w.Can(player, open))
	// Output:
	// locked
	// allowed
}

func ExampleWorld_Bolt() {
	w, _ := world.New(world.Config{})
	cell, _ := w.Spawn(world.Object{Kind: world.Door})

	_ = w.Bolt(cell, false)
	fmt.Println(errors.Is(w.Open(cell), world.ReasonBolted))
	// Output: true
}

func ExampleWorld_Progress() {
	w, _ := world.New(world.Config{})
	door, _ := w.Spawn(world.Object{Kind: world.Door})

	_ = w.Open(door)
	for range 11 {
		w.Step()
	}
	fmt.Println(w.Progress(door, 0), w.Progress(door, 0.5))
	// Output: 0.4 0.42
}

func ExampleHooks() {
	w, _ := world.New(world.Config{Hooks: world.Hooks{
		Write: func(a world.Attempt) (string, bool) { return strings.ToUpper(a.Text), true },
	}})
	ids, _ := w.Load(world.Object{Kind: world.Sign})
	author, _ := w.AddActor(world.Actor{})

	_ = w.Write(author, ids[0], "  keep out ")
	fmt.Println(w.Step()[0].Text)
	// Output: KEEP OUT
}

func ExampleDefaultRules() {
	rules := world.DefaultRules()
	rules.Reach = 3 * world.Meter
	w, _ := world.New(world.Config{Rules: rules})
	door, _ := w.Spawn(world.Object{Kind: world.Door})
	player, _ := w.AddActor(world.Actor{At: world.Meters(0, 0, -4)})

	fmt.Println(w.Can(player, world.Request{Action: world.ActionToggle, Target: door, Open: true}))
	// Output: too_far
}
