package replica_test

import (
	"fmt"

	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/replica"
)

// joinAs connects a replica for a new actor. It returns a function that runs a tick at both ends, on a perfect link.
func joinAs(server *world.World, actor world.Actor) (view *replica.Replica, tick func() []world.Event) {
	id := must(server.AddActor(actor))
	check(server.SetSpeedLimit(id, world.Speed{Ground: 5 * world.Meter}))
	client := must(server.Connect(id, world.Connection{Protocol: 2, Actors: true}))
	view = must(replica.New(replica.Config{}))
	tick = func() []world.Event {
		if packet := must(view.AppendPacket(nil, 0)); len(packet) > 0 {
			check(server.Receive(client, packet))
		}
		server.Step()
		if packet := must(server.AppendPacket(nil, client, 0)); len(packet) > 0 {
			check(view.Receive(packet))
		}
		return view.Step()
	}
	for range 5 {
		tick()
	}
	return view, tick
}

func ExampleBind() {
	type Health struct{ Points int32 }
	server := must(world.New(world.Config{}))
	onServer := must(world.Register[Health](server, "health", world.VisibleToAll))
	door := must(server.Spawn(world.Object{Kind: world.Door, With: []world.Value{onServer.Value(Health{100})}}))
	view, tick := joinAs(server, world.Actor{})

	health := must(replica.Bind[Health](view, "health"))
	check(onServer.Set(door, Health{60}))
	for _, e := range tick() {
		now, _ := health.Get(e.Target)
		fmt.Println(e.Kind, e.Text, now.Points, view.Fields(e.Target))
	}
	// Output: component_changed health 60 [{health.points 60}]
}

func ExampleBindRequest() {
	type Hit struct{ Damage int32 }
	server := must(world.New(world.Config{}))
	door, tooWeak := must(server.Spawn(world.Object{Kind: world.Door})), must(server.NewReason("too_weak"))
	must(world.Handle(server, "hit", world.Admission{}, func(_, _ world.ID, h Hit) world.Reason {
		fmt.Println("the server hears of", h.Damage)
		return tooWeak
	}))
	view, tick := joinAs(server, world.Actor{})

	hit := must(replica.BindRequest[Hit](view, "hit"))
	must(view.Submit(must(hit.Request(door, Hit{5}))))
	for _, e := range tick() {
		fmt.Println(e.Kind, view.ReasonName(e.Reason))
	}
	// Output:
	// the server hears of 5
	// denied too_weak
}

func ExampleReplica_Move() {
	server := must(world.New(world.Config{}))
	view, tick := joinAs(server, world.Actor{})

	check(view.Move(world.Meters(0, 0, 1), 0))
	fmt.Println(view.Me().At, view.Unconfirmed())
	check(server.Place(view.Self(), world.Meters(2, 0, 0))) // which the client cannot foresee
	fmt.Println(tick())
	fmt.Println(view.Me().At, view.Unconfirmed())
	// Output:
	// (0 m, 0 m, 0.1 m) 1
	// [tick 6 corrected target=1 at=(-2 m, 0 m, 0.1 m)]
	// (2 m, 0 m, 0 m) 0
}

func ExampleReplica_Predict() {
	server := must(world.New(world.Config{Rules: world.HardenedRules()}))
	must(server.Spawn(world.Object{Kind: world.Door}))
	view, tick := joinAs(server, world.Actor{At: world.Meters(0, 0, -2)})

	door, _ := view.NearestFor(view.Me())
	must(view.Predict(view.Me(), world.Request{Action: world.ActionToggle, Target: door, Open: true}))
	shown, _ := view.Object(door)
	confirmed, _ := view.Confirmed(door)
	fmt.Println(shown.Open, confirmed.Open)
	fmt.Println(tick())
	// Output:
	// true false
	// [tick 6 door_opened target=1 predicted=true tick 6 accepted target=1 request=1]
}

func ExampleReplica_Pose() {
	server := must(world.New(world.Config{}))
	cart := must(server.AddActor(world.Actor{Class: world.Vehicle}))
	view, tick := joinAs(server, world.Actor{})
	for server.Tick() < 500 {
		check(server.Place(cart, world.Vec{X: world.Length(server.Tick()+1) * 100}))
		tick()
	}
	at, _, _ := view.Pose(cart, 0.5)
	fmt.Printf("at tick %.1f it is drawn half a tick after tick %d, at x = %v\n", view.Time(0.5), view.PoseTick(), at.X)
	// Output: at tick 500.5 it is drawn half a tick after tick 499, at x = 49.95 m
}

func ExampleReplica_CanBuild() {
	server := must(world.New(world.Config{Rules: world.HardenedRules()}))
	check(server.SetBlueprints(world.Blueprint{Name: "fence", Object: world.Object{Kind: world.Wall, Size: world.Meters(2, 1, 0.1)}}))
	must(server.Spawn(world.Object{Kind: world.Door, At: world.Meters(0, 0, 6), Locked: true, Owner: 8}))
	view, _ := joinAs(server, world.Actor{Player: 7})

	fence := view.Blueprints()[0].Name
	for _, z := range []float64{0, 2, 4, 9} {
		fmt.Println(z, view.CanBuild(view.Me(), fence, world.Meters(0, 0, z), 0))
	}
	// Output:
	// 0 obstructed
	// 2 allowed
	// 4 claimed
	// 9 too_far
}

func ExampleReplica_Me() {
	server := must(world.New(world.Config{}))
	vault := must(server.Spawn(world.Object{Kind: world.Door, Locked: true, Key: "brass"}))
	view, tick := joinAs(server, world.Actor{Player: 7, At: world.Meters(0, 0, -2)})
	open := world.Request{Action: world.ActionToggle, Target: vault, Open: true}
	fmt.Println(view.Me().Keys, view.Can(view.Me(), open))

	check(server.SetCredentials(view.Self(), world.Credentials{Player: 7, Keys: []string{"brass"}}))
	tick()
	fmt.Println(view.Me().Keys, view.Can(view.Me(), open))
	// Output:
	// [] locked
	// [brass] allowed
}
