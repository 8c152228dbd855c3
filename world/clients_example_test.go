package world_test

import (
	"fmt"
	"sync"

	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/replica"
)

func ExampleWorld_SetSpeedLimit() {
	w := must(world.New(world.Config{}))
	player := must(w.AddActor(world.Actor{}))
	succeed(w.SetSpeedLimit(player, world.Speed{Ground: 5 * world.Meter}))
	client := must(w.Connect(player, world.Connection{Protocol: 2}))
	view := must(replica.New(replica.Config{}))
	succeed(view.Receive(must(w.AppendPacket(nil, client, 0))))

	succeed(view.Move(world.Meters(0, 0, 100), 0)) // far more than a tick allows
	succeed(w.Receive(client, must(view.AppendPacket(nil, 0))))
	w.Step()
	state, _ := w.Actor(player)
	fmt.Println(state.At)
	// Output: (0 m, 0 m, 0.1 m)
}

func ExampleWorld_ClientStats() {
	w := must(world.New(world.Config{}))
	client := must(w.Connect(must(w.AddActor(world.Actor{})), world.Connection{}))
	view := must(replica.New(replica.Config{}))
	succeed(view.Receive(must(w.AppendPacket(nil, client, 0))))
	for range 5 { // the answer is on its way
		w.Step()
	}
	succeed(w.Receive(client, must(view.AppendPacket(nil, 0))))

	stats := must(w.ClientStats(client))
	fmt.Println(stats.RoundTrip, stats.Loss, stats.Backlog)
	// Output: 100ms 0 0
}

func ExampleWorld_NewPacketTask() {
	w := must(world.New(world.Config{}))
	var clients []world.ClientID
	for range 4 {
		clients = append(clients, must(w.Connect(must(w.AddActor(world.Actor{})), world.Connection{})))
	}
	tasks := []world.PacketTask{w.NewPacketTask(), w.NewPacketTask()} // kept from tick to tick
	packets := make([][]byte, len(clients))

	w.Step()
	var running sync.WaitGroup
	for n, task := range tasks {
		running.Go(func() {
			for i := n * len(clients) / len(tasks); i < (n+1)*len(clients)/len(tasks); i++ {
				packets[i] = must(task.AppendPacket(packets[i][:0], clients[i], 0))
			}
		})
	}
	running.Wait()
	fmt.Println(len(packets[0]) > 0, len(packets[3]) > 0)
	// Output: true true
}

func succeed(err error) { must(0, err) }
