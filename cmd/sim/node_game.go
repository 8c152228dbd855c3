package main

import (
	"math"
	"sync"

	"github.com/latchkey/latchkey/cluster"
	"github.com/latchkey/latchkey/replay/tooling"
	"github.com/latchkey/latchkey/world"
)

// walkingGame is the game of sim node: players walk about, and leave with their clients. The
// scenario is nil for a world that another node seeded.
func walkingGame(w *world.World, scenario *tooling.Scenario, actors bool) cluster.Game {
	doorsteps, joined := sync.OnceValue(func() []world.Vec { return findDoorsteps(w) }), 0
	return cluster.Game{
		Actors: actors,
		Join: func(cluster.Player) (world.Actor, error) {
			defer func() { joined++ }()
			if scenario != nil {
				if at, ok := scenario.SpawnPoint(joined); ok {
					return world.Actor{At: at}, nil
				}
			}
			return world.Actor{At: doorsteps()[joined%len(doorsteps())]}, nil
		},
		// Neither call can fail for an actor that is there.
		Connect: func(actor world.ID) { _ = w.SetSpeedLimit(actor, world.Speed{Ground: 4500 * world.Millimeter}) },
		Leave:   func(actor world.ID) { _ = w.Remove(actor) },
	}
}

// findDoorsteps returns free places in front of up to a thousand objects, spread evenly among them, or else the origin.
func findDoorsteps(w *world.World) (places []world.Vec) {
	const room = 500 * world.Millimeter
	ids := w.AppendObjects(nil)
	for i := 0; i < len(ids); i += 1 + len(ids)/1000 {
		o, _ := w.Object(ids[i])
		if o.Kind == world.Wall || o.Mount.Vehicle != 0 || o.Locked {
			continue
		}
		sin, cos := math.Sincos(o.Yaw.Degrees() * math.Pi / 180)
		back := o.Size.Z.Meters()/2 + 1.5
		at := o.At.Sub(world.Meters(back*sin, 0, back*cos))
		solids, err := w.AppendSolids(nil, at.Sub(world.Vec{X: room, Z: room}), at.Add(world.Vec{X: room, Y: 2 * world.Meter, Z: room}))
		if err == nil && len(solids) == 0 {
			places = append(places, at)
		}
	}
	if len(places) == 0 {
		return []world.Vec{{}}
	}
	return places
}
