package replica_test

import (
	"fmt"
	"strings"

	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/profanity"
	"github.com/latchkey/latchkey/world/replica"
)

// must stands in for a game's own handling of errors.
func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func Example() {
	server := must(world.New(world.Config{}))
	door := must(server.Spawn(world.Object{Kind: world.Door}))
	player := must(server.AddActor(world.Actor{At: world.Meters(0, 0, -3)}))

	const epoch = 20260101 // fresh for each connection
	client := must(server.Connect(player, world.Connection{Epoch: epoch}))
	view := must(replica.New(replica.Config{Epoch: epoch}))
	must(view.Submit(world.Request{Action: world.ActionToggle, Target: door, Open: true}))

	for range 12 {
		server.Step()
		if packet := must(server.AppendPacket(nil, client, 0)); len(packet) > 0 {
			check(view.Receive(packet))
		}
		for _, e := range view.Step() {
			fmt.Println(e.Tick, e.Kind, "immediate:", e.Immediate)
		}
		if packet := must(view.AppendPacket(nil, 0)); len(packet) > 0 {
			check(server.Receive(client, packet))
		}
	}
	fmt.Println("progress:", view.Progress(door, 0))
	// Output:
	// 1 appeared immediate: true
	// 1 door_closed immediate: true
	// 2 door_opened immediate: false
	// 2 accepted immediate: false
	// progress: 0.4
}

func ExampleReplica_Can() {
	server := must(world.New(world.Config{}))
	must(server.Spawn(world.Object{Kind: world.Door, Locked: true, Key: "brass"}))
	me := world.Actor{At: world.Meters(0, 0, -2)}
	client := must(server.Connect(must(server.AddActor(me)), world.Connection{}))
	view := must(replica.New(replica.Config{}))
	check(view.Receive(must(server.AppendPacket(nil, client, 0))))

	door, _ := view.Nearest(me.At, 3*world.Meter)
	open := world.Request{Action: world.ActionToggle, Target: door, Open: true}
	fmt.Println(view.Can(me, open))
	me.Keys = []string{"brass"}
	fmt.Println(view.Can(me, open))
	// Output:
	// locked
	// allowed
}

func ExampleReplica_Spans() {
	view := must(replica.New(replica.Config{}))
	for _, span := range view.Spans("Keep <b>out</b>") {
		fmt.Printf("%q bold: %t\n", span.Text, span.Bold)
	}
	// Output:
	// "Keep " bold: false
	// "out" bold: true
}

func ExampleReplica_Spans_color() {
	view := must(replica.New(replica.Config{}))
	for _, span := range view.Spans("<b>Shop</b> <#0f0>open</color><align=right>!</align>") {
		fmt.Printf("%q %t %v %t\n", span.Text, span.Colored, span.Color, span.Align == replica.AlignRight)
	}
	// Output:
	// "Shop" false {0 0 0 0} false
	// " " false {0 0 0 0} false
	// "open" true {0 255 0 255} false
	// "!" false {0 0 0 0} true
}

// The server's hook rewrites what is stored. Each client's filter changes only what it shows.
func ExampleReplica_Display() {
	shout := func(a world.Attempt) (string, bool) { return strings.ToUpper(a.Text), true }
	server := must(world.New(world.Config{Hooks: world.Hooks{Write: shout}}))
	sign, player := must(server.Spawn(world.Object{Kind: world.Sign})), must(server.AddActor(world.Actor{}))
	check(server.Write(player, sign, "sh1t assault course, Base 455, noob"))
	server.Step()

	filter := must(profanity.New(profanity.Options{Words: []string{"noob"}, Exceptions: []string{"hoe"}}))
	view := must(replica.New(replica.Config{Filter: filter}))
	check(view.Receive(must(server.AppendPacket(nil, must(server.Connect(player, world.Connection{})), 0))))
	state, _ := view.Object(sign)
	fmt.Println(state.Text)
	fmt.Println(view.Display(state.Text))
	// Output:
	// SH1T ASSAULT COURSE, BASE 455, NOOB
	// **** ASSAULT COURSE, BASE 455, ****
}
