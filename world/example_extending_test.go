package world_test

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/latchkey/latchkey/world"
)

func ExampleRegister() {
	type Fuel struct {
		Litres int32
		Grade  string `latchkey:"max=16"`
	}
	w, _ := world.New(world.Config{})
	fuel, _ := world.Register[Fuel](w, "fuel", world.VisibleToPassers)
	generator, _ := w.Spawn(world.Object{Kind: world.Fixture, With: []world.Value{fuel.Value(Fuel{20, "diesel"})}})
	fmt.Println(fuel.Get(generator))

	_ = fuel.Remove(generator)
	fmt.Println(fuel.Get(generator))

	_, err := world.Register[struct{ Litres float32 }](w, "tank", world.VisibleToAll)
	fmt.Println(err)
	// Output:
	// {20 diesel} true
	// {0 } false
	// component "tank": .Litres is of type float32, and a float32 cannot be saved or hashed exactly; use bools, sized integers, strings and arrays
}

func ExampleWorld_AddSystem() {
	w, _ := world.New(world.Config{})
	_ = w.AddSystem(world.System{
		Name: "alarm", Stage: world.AfterTriggers, On: []world.EventKind{world.EventDoorOpened},
		Run: func(due []world.ID, events []world.Event) {
			for _, e := range events {
				_ = w.After(e.Target, "alarm", time.Second)
			}
			for _, door := range due {
				fmt.Println("tick", w.Tick()+1, "bolts door", door)
				_ = w.Bolt(door, false)
			}
		},
	})
	door, _ := w.Spawn(world.Object{Kind: world.Door})
	_ = w.Open(door)
	for range 100 {
		w.Step()
	}
	// Output: tick 51 bolts door 1
}

func ExampleWorld_After() {
	w, _ := world.New(world.Config{})
	_ = w.AddSystem(world.System{Name: "rot", Stage: world.BeforeMoves, Run: func(due []world.ID, _ []world.Event) {
		for _, id := range due {
			_ = w.Remove(id)
		}
	}})
	shack, _ := w.Spawn(world.Object{Kind: world.Door})

	_ = w.After(shack, "rot", time.Hour)
	fmt.Println(w.Due(shack, "rot"))
	_ = w.After(shack, "rot", world.Never) // its owner has paid the upkeep
	fmt.Println(w.Due(shack, "rot"))
	// Output:
	// 180001 true
	// 0 false
}

func ExampleHandle() {
	type Pick struct{ Pins [3]uint8 }
	w, _ := world.New(world.Config{})
	snapped, _ := w.NewReason("pick_snapped")
	pick, _ := world.Handle(w, "pick", world.Admission{Interval: time.Second}, func(_, door world.ID, p Pick) world.Reason {
		if p.Pins != [3]uint8{2, 7, 1} {
			return snapped
		}
		_ = w.Unlock(door)
		return world.Allowed
	})
	door, _ := w.Spawn(world.Object{Kind: world.Door, Locked: true})
	thief, _ := w.AddActor(world.Actor{At: world.Meters(0, 0, -1)})
	w.Step()

	request, _ := pick.Request(door, Pick{Pins: [3]uint8{1, 2, 3}})
	_ = w.Submit(thief, request)
	for _, e := range w.Step() {
		fmt.Println(e.Kind, e.Text, e.Reason == snapped)
	}
	// Output: denied pick_snapped true
}

func ExampleWorld_Definition() {
	type Health struct{ Points int32 }
	island, _ := world.New(world.Config{})
	health, _ := world.Register[Health](island, "health", world.VisibleToAll)
	chest, _ := island.Spawn(world.Object{Kind: world.Storage, Locked: true, With: []world.Value{health.Value(Health{80})}})
	_ = island.Grant(chest, 7)

	mainland, _ := world.New(world.Config{})
	definition, _ := island.Definition(chest)
	definition.ID = 0
	moved, _ := mainland.Spawn(definition)
	fmt.Println(definition.With[0], mainland.AppendGuests(nil, moved), mainland.Passes(moved, world.Credentials{Player: 7}))
	// Output: health{points: 80} [7] true
}

func ExampleWorld_ActorDefinition() {
	type Purse struct{ Coins uint32 }
	island, _ := world.New(world.Config{})
	purse, _ := world.Register[Purse](island, "purse", world.VisibleToManagers)
	sailor, _ := island.AddActor(world.Actor{Player: 7, With: []world.Value{purse.Value(Purse{12})}})
	definition, _ := island.ActorDefinition(sailor)
	text, _ := json.Marshal(definition)

	mainland, _ := world.New(world.Config{})
	purse, _ = world.Register[Purse](mainland, "purse", world.VisibleToManagers)
	var arrival world.Actor
	_ = json.Unmarshal(text, &arrival)
	arrival.ID = 0
	sailor, _ = mainland.AddActor(arrival)
	fmt.Println(purse.Get(sailor))
	// Output: {12} true
}

func ExampleWorld_SetRules() {
	w, _ := world.New(world.Config{})
	door, _ := w.Spawn(world.Object{Kind: world.Door})
	player, _ := w.AddActor(world.Actor{At: world.Meters(0, 0, -3)})
	open := world.Request{Action: world.ActionToggle, Target: door, Open: true}
	fmt.Println(w.Can(player, open))

	rules := w.Rules()
	rules.Reach = 2 * world.Meter
	_ = w.SetRules(rules)
	fmt.Println(w.Can(player, open))
	// Output:
	// allowed
	// too_far
}

func ExampleWorld_SetBlueprints() {
	w, _ := world.New(world.Config{Rules: world.HardenedRules()})
	_ = w.SetBlueprints(world.Blueprint{Name: "wall", Object: world.Object{Kind: world.Wall, Size: world.Meters(3, 3, 0.2)}})
	builder, _ := w.AddActor(world.Actor{Player: 7})

	_ = w.Submit(builder, world.Request{Action: world.ActionBuildBlueprint, Name: "wall", At: world.Meters(0, 0, 2)})
	fmt.Println(w.Step(), w.AppendOwnedBy(nil, 7))
	// Output: [tick 1 spawned target=2 actor=1] [2]
}
