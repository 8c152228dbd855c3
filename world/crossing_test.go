package world_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
)

// The oracle here is floating point and shares nothing with the narrow phase.
// Solids are reported to the millimetre, so it allows this many of error.
const oracleSlack = 2.0

// footprint is a box's extent along a direction on the ground, given by its yaw.
func footprint(size world.Vec, yaw, along world.Angle) float64 {
	x, z := turned(0, 1, (along - yaw).Degrees())
	return (math.Abs(x)*float64(size.X) + math.Abs(z)*float64(size.Z)) / 2
}

// ahead is how far a point lies from a solid's centre along a direction on the ground.
func ahead(p world.Vec, solid world.Solid, along world.Angle) float64 {
	x, z := turned(0, 1, along.Degrees())
	return x*float64(p.X-solid.At.X) + z*float64(p.Z-solid.At.Z)
}

// gap is the room between an actor and a solid, and negative when they overlap.
func gap(a world.ActorState, solid world.Solid) float64 {
	upright := float64(max(solid.At.Y-a.At.Y-a.Size.Y, a.At.Y-solid.At.Y-solid.Size.Y))
	beyond := func(along world.Angle) float64 {
		return math.Abs(ahead(a.At, solid, along)) - footprint(solid.Size, solid.Yaw, along)
	}
	if a.Class != world.Vehicle {
		return max(upright, math.Hypot(max(0, beyond(solid.Yaw)), max(0, beyond(solid.Yaw+world.QuarterTurn)))-float64(a.Radius))
	}
	for _, along := range []world.Angle{solid.Yaw, solid.Yaw + world.QuarterTurn, a.Yaw, a.Yaw + world.QuarterTurn} {
		upright = max(upright, beyond(along)-footprint(a.Size, a.Yaw, along))
	}
	return upright
}

// cell is a sealed room cut in two by a wall with a door in it, and strewn with
// more doors. A slide may go round any one solid, so its end cannot tell whether
// it crossed; but the only way round the walls is through them.
type cell struct {
	*scene
	random *rand.Rand
	yaw    world.Angle
	doors  []world.ID
}

func (c *cell) between(least, most float64) float64 { return least + c.random.Float64()*(most-least) }

func (c *cell) anyYaw() world.Angle { return world.Angle(c.random.IntN(1 << 16)) }

func (c *cell) point(x, y, z float64) world.Vec {
	x, z = turned(x, z, c.yaw.Degrees())
	return m(x, y, z)
}

// local is where an actor stands in the room, in millimetres.
func (c *cell) local(a world.ActorState) (x, z float64) {
	return turned(float64(a.At.X), float64(a.At.Z), -c.yaw.Degrees())
}

func newCell(t *testing.T, seed uint64) *cell {
	c := &cell{scene: newScene(t), random: rand.New(rand.NewPCG(seed, 1)), doors: []world.ID{front}}
	if c.yaw = c.anyYaw(); seed%4 == 0 {
		c.yaw &^= world.QuarterTurn - 1
	}
	c.add(
		world.Actor{ID: alice, At: c.point(0, 0, -3)},
		world.Actor{ID: zombie, Class: world.NPC, At: c.point(1, 0, 3), Radius: world.Length(5 + c.random.IntN(300))},
		world.Actor{ID: truck, Class: world.Vehicle, At: c.point(-1, 0, 3), Yaw: c.anyYaw(), Size: m(0.6, 1, 1.2)},
	)
	kinds := []world.Kind{world.Door, world.Gate, world.Slider, world.Shutter, world.Hatch}
	c.spawn(world.Object{ID: front, Kind: kinds[seed%3], NoTrigger: true, Double: seed%2 == 1, Yaw: c.yaw, Size: m(2, 3, 0.2)})
	thin := c.between(0.001, 0.2)
	for _, wall := range [][6]float64{
		{-3.5, 0, 0, 5, 3, thin}, {3.5, 0, 0, 5, 3, thin}, {0, -1, 0, 12, 1, 12}, {0, 3, 0, 12, thin, 12},
		{0, 0, -5, 12, 3, thin}, {0, 0, 5, 12, 3, thin}, {-5, 0, 0, thin, 3, 12}, {5, 0, 0, thin, 3, 12},
	} {
		c.spawn(world.Object{Kind: world.Wall, At: c.point(wall[0], wall[1], wall[2]), Yaw: c.yaw, Size: m(wall[3], wall[4], wall[5])})
	}
	for i, kind := range kinds {
		id := world.ID(100 + i)
		c.spawn(world.Object{ID: id, Kind: kind, Double: c.random.IntN(2) == 0, At: c.point(c.between(-5, 5), 0, c.between(-5, 5)), Yaw: c.anyYaw()})
		c.doors = append(c.doors, id)
	}
	return c
}

// aim picks a destination from a centimetre to 100 km away, often through the door.
func (c *cell) aim(from world.Vec) world.Vec {
	x, z := turned(0, 1, c.between(0, 360))
	if distance := math.Hypot(from.X.Meters(), from.Z.Meters()); distance > 0 && c.random.IntN(2) == 0 {
		x, z = -from.X.Meters()/distance, -from.Z.Meters()/distance
	}
	length := math.Pow(10, c.between(-2, []float64{1, 5}[c.random.IntN(2)]))
	return from.Add(m(x*length, float64(c.random.IntN(3)-1)*c.between(0, length/4), z*length))
}

// tick changes a door or not, moves everyone, and checks each move. It returns how many went through the open door.
func (c *cell) tick() (passages int) {
	if door := c.doors[max(0, c.random.IntN(8)-2)]; c.random.IntN(8) == 0 {
		c.ok([]func(world.ID) error{c.Open, c.Close}[c.random.IntN(2)](door))
	}
	solids, open := c.solids(), c.object(front).Open
	before := []world.ActorState{c.actor(alice), c.actor(zombie), c.actor(truck)}
	for _, a := range before[c.random.IntN(2):] {
		c.ok(c.Move(a.ID, c.aim(a.At)))
	}
	c.step()
	for _, was := range before {
		now := c.actor(was.ID)
		for _, solid := range solids {
			// Walls start clear of everyone, so even a body that touches one must stay out.
			if gap(now, solid) < -oracleSlack && (solid.Part == world.PartWall || gap(was, solid) > oracleSlack) {
				require.FailNow(c.t, "a move ended inside a solid", "tick %d: %+v to %v, in %+v", c.Tick(), was.Body, now.At, solid)
			}
		}
		_, wasZ := c.local(was)
		x, z := c.local(now)
		crossed := z*wasZ < 0 && min(math.Abs(z), math.Abs(wasZ)) > oracleSlack
		if crossed && !open || max(math.Abs(x), math.Abs(z)) > 5000 || now.At.Y < 0 || now.At.Y+now.Size.Y > 3000 {
			require.FailNow(c.t, "a move crossed a solid", "tick %d: %+v to %v", c.Tick(), was.Body, now.At)
		}
		if crossed {
			passages++
		}
	}
	return passages
}

func TestNoMoveCrossesASolidOrEndsInOneItStartedOutside(t *testing.T) {
	passages := 0
	for seed := range uint64(40) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			c := newCell(t, seed)
			for range 300 {
				passages += c.tick()
			}
		})
	}
	assert.Greater(t, passages, 200, "too few moves use the door for the test to mean much")
}
