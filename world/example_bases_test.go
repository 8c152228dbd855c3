package world_test

import (
	"fmt"

	"github.com/latchkey/latchkey/world"
)

func ExampleHardenedRules() {
	for _, rules := range []*world.Rules{world.DefaultRules(), world.HardenedRules()} {
		w, _ := world.New(world.Config{Rules: rules})
		chest, _ := w.Spawn(world.Object{Kind: world.Storage})
		_, _ = w.Spawn(world.Object{Kind: world.Wall, At: world.Meters(0, 0, -1), Size: world.Meters(9, 3, 0.2)})
		outsider, _ := w.AddActor(world.Actor{At: world.Meters(0, 0, -2)})
		fmt.Println(w.NearestFor(outsider))
		fmt.Println(w.Can(outsider, world.Request{Action: world.ActionOpenStorage, Target: chest}))
	}
	// Output:
	// 1 true
	// allowed
	// 0 false
	// out_of_sight
}

func ExampleWorld_Grant() {
	w, _ := world.New(world.Config{})
	door, _ := w.Spawn(world.Object{Kind: world.Door, Locked: true, Owner: 1, Code: "0451"})
	visitor, _ := w.AddActor(world.Actor{Player: 3, At: world.Meters(0, 0, -2)})

	_ = w.Grant(door, 2)
	_ = w.Submit(visitor, world.Request{Action: world.ActionEnterCode, Target: door, Code: "0451"})
	w.Step()
	fmt.Println(w.AppendGuests(nil, door))

	_ = w.ChangeCode(door, "7291") // which drops only those who came by code
	fmt.Println(w.AppendGuests(nil, door), w.Passes(door, world.Credentials{Player: 2}))
	_ = w.Revoke(door, 2)
	fmt.Println(w.AppendGuests(nil, door), w.Passes(door, world.Credentials{Player: 2}))
	// Output:
	// [2 3]
	// [2] true
	// [] false
}

func ExampleWorld_AppendOwnedBy() {
	w, _ := world.New(world.Config{})
	_, _ = w.Load(
		world.Object{Kind: world.Door, Owner: 7, Group: 1},
		world.Object{Kind: world.Sign, Owner: 8, Group: 1},
		world.Object{Kind: world.Storage, Owner: 7},
	)
	fmt.Println(w.AppendOwnedBy(nil, 7), w.AppendOwnedByGroup(nil, 1))
	// Output: [1 3] [1 2]
}

func ExampleWorld_ShootAs() {
	w, _ := world.New(world.Config{})
	gate, _ := w.Spawn(world.Object{Kind: world.Gate, At: world.Meters(9, 0, 0)})
	_, _ = w.Spawn(world.Object{Kind: world.Switch, At: world.Meters(0, 1, 5), Targets: []world.ID{gate}})
	archer, _ := w.AddActor(world.Actor{Player: 7})

	_ = w.ShootAs(archer, world.Meters(0, 1.2, 0), world.Meters(0, 1.2, 9))
	for _, e := range w.Step() {
		if e.Kind == world.EventDoorOpened {
			fmt.Println("player", e.ByPlayer, "opens door", e.Target)
		}
	}
	// Output: player 7 opens door 1
}

func ExampleWorld_Press() {
	w, _ := world.New(world.Config{})
	gate, _ := w.Spawn(world.Object{Kind: world.Gate})
	button, _ := w.Spawn(world.Object{Kind: world.Switch, Targets: []world.ID{gate}})
	w.Step()

	_ = w.Press(button)
	for _, e := range w.Step() {
		if e.Kind == world.EventSwitchPressed || e.Kind == world.EventDoorOpened {
			fmt.Println(e.Kind, e.Target)
		}
	}
	// Output:
	// switch_pressed 2
	// door_opened 1
}

func ExampleWorld_Release() {
	w, _ := world.New(world.Config{})
	chest, _ := w.Spawn(world.Object{Kind: world.Storage})
	idler, _ := w.AddActor(world.Actor{At: world.Meters(0, 0, -1)})
	_ = w.Submit(idler, world.Request{Action: world.ActionOpenStorage, Target: chest})
	w.Step()

	_ = w.Release(chest)
	fmt.Println(w.Step())
	// Output: [tick 2 storage_closed target=1 actor=2]
}
