// Ownphysics is a game with an arche world and physics of its own. A ball
// bounces between a wall and a door until the host opens the door.
package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/generic"

	"github.com/latchkey/latchkey/world"
)

const (
	tickRate          = 50
	door     world.ID = 1
)

// ball is the game's own component, in metres and seconds. An id is all that ties it to Latchkey.
type ball struct {
	actor    world.ID
	z, speed float64
}

type game struct {
	entities ecs.World
	balls    *generic.Filter1[ball]
	doors    *world.World
	solids   []world.Solid // what a physics engine would hold as static bodies
	out      io.Writer
}

func main() {
	if err := run(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(out io.Writer) error {
	g := &game{entities: ecs.NewWorld(), balls: generic.NewFilter1[ball](), out: out}
	err := g.setUp()
	for err == nil && g.doors.Tick() < 3*tickRate {
		err = g.tick()
	}
	for query := g.balls.Query(&g.entities); query.Next(); {
		fmt.Fprintf(out, "the ball ends at z = %.2f m\n", query.Get().z)
	}
	return err
}

func (g *game) setUp() (err error) {
	if g.doors, err = world.New(world.Config{TickRate: tickRate, Rules: world.HardenedRules()}); err != nil {
		return err
	}
	wall := world.Object{Kind: world.Wall, At: world.Meters(0, 0, -4), Size: world.Meters(4, 3, 1)}
	if _, err = g.doors.Load(world.Object{ID: door, Kind: world.Door}, wall); err != nil {
		return err
	}
	b := ball{z: -2, speed: 4}
	b.actor, err = g.doors.AddActor(world.Actor{At: world.Meters(0, 0, b.z), Radius: 250 * world.Millimeter})
	spawner := generic.NewMap1[ball](&g.entities)
	spawner.NewWith(&b)
	return err
}

// tick gives its commands first, so that the physics meets the doors as they will be.
func (g *game) tick() (err error) {
	if g.doors.Tick() == tickRate {
		err = g.doors.Open(door)
	}
	for query := g.balls.Query(&g.entities); query.Next(); {
		err = errors.Join(err, g.roll(query.Get()))
	}
	for _, e := range g.doors.Step() {
		if e.Kind == world.EventDoorOpened || e.Kind == world.EventDoorClosed || e.Kind == world.EventCollidersOn {
			err = errors.Join(err, g.lookAround(e))
		}
	}
	return err
}

// roll asks how far a ball can go, decides what that means, and says where it ended up.
func (g *game) roll(b *ball) error {
	hit, err := g.doors.CanMove(b.actor, world.Meters(0, 0, b.z+b.speed/tickRate))
	if err != nil {
		return err
	}
	if b.z = hit.At.Z.Meters(); hit.Object != 0 {
		b.speed = -b.speed
		fmt.Fprintf(g.out, "tick %d: bounced off a %v at z = %v\n", g.doors.Tick()+1, hit.Part, hit.At.Z)
	}
	return g.doors.Place(b.actor, hit.At)
}

// lookAround fetches the solids again and tests the line of sight.
func (g *game) lookAround(e world.Event) (err error) {
	if g.solids, err = g.doors.AppendSolids(g.solids[:0], world.Meters(-9, 0, -9), world.Meters(9, 2, 9)); err != nil {
		return err
	}
	sight, err := g.doors.Cast(world.Meters(0, 1, -2), world.Meters(0, 1, 9))
	fmt.Fprintf(g.out, "tick %d: %v; solids: %d; in sight up to z = %v\n", e.Tick, e.Kind, len(g.solids), sight.At.Z)
	return err
}
