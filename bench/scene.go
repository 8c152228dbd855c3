package bench

import (
	"math"
	"math/rand/v2"

	"github.com/latchkey/latchkey/world"
)

const (
	squareMetersPerDoor = 67
	doorsPerBase        = 10
	playersPerToggle    = 25 // each asks as often as the rate limit allows: 40 a tick for 1,000
	strideMeters        = 0.08
	firstSteamID        = 76561198000000000
	firstGroupID        = 103582791429521408
)

// scene lays doors out on a square lattice, each shifted and turned at random.
// Door i has id i+1. It knows no engine, so Latchkey and the baseline share it.
type scene struct {
	doors, columns int
	pitch          float64 // metres between lattice points
}

func newScene(doors int) scene {
	return scene{doors, int(math.Ceil(math.Sqrt(float64(doors)))), math.Sqrt(squareMetersPerDoor)}
}

// door defines door i: a fifth are proximity doors and a third are locked.
func (s scene) door(i int) world.Object {
	column, row := i%s.columns, i/s.columns
	// Seeded by place, so that worlds of two sizes agree where they overlap.
	rng := rand.New(rand.NewPCG(uint64(column), uint64(row)))
	along := func(cell int) float64 { return (float64(cell) + 0.25 + rng.Float64()/2) * s.pitch }
	base := uint64(i / doorsPerBase)
	door := world.Object{
		Kind:   world.Door,
		At:     world.Meters(along(column), 0, along(row)),
		Yaw:    world.Degrees(360 * rng.Float64()),
		Locked: rng.IntN(3) == 0,
		Owner:  world.PlayerID(firstSteamID + base),
		Group:  world.GroupID(firstGroupID + base),
	}
	if rng.IntN(5) == 0 {
		door.Kind = world.Slider
	}
	return door
}

// doorNear picks one of the nine doors around a point, all within reach of it.
func (s scene) doorNear(x, z float64, rng *rand.Rand) int {
	cell := func(meters float64) int { return max(0, min(s.columns-1, int(meters/s.pitch)+rng.IntN(3)-1)) }
	i := cell(z)*s.columns + cell(x)
	for i >= s.doors { // the last row may be short
		i -= s.columns
	}
	return max(i, 0)
}

// step is where a player wants to be after the tick, in metres.
type step struct{ x, z float64 }

// toggle is a player's request.
type toggle struct {
	player, door int
	open         bool
}

// engine is what the crowd needs to see of a simulation.
type engine interface {
	position(player int) step
	isOpen(door int) bool
}

// crowd makes each tick's inputs: every player walks at 4 m/s, turning now and
// then, and takes turns to toggle a door nearby.
type crowd struct {
	scene    scene
	extent   float64 // the side of the square that the players keep to
	rng      *rand.Rand
	headings []step
	tick     int

	steps   []step
	toggles []toggle
}

// newCrowd scatters players over the ground of so many doors.
func newCrowd(s scene, players, amongDoors int) *crowd {
	c := &crowd{
		scene:    s,
		extent:   math.Sqrt(float64(amongDoors)) * s.pitch,
		rng:      rand.New(rand.NewPCG(1, 2)),
		headings: make([]step, players),
		steps:    make([]step, players),
		toggles:  make([]toggle, 0, players/playersPerToggle+1),
	}
	for i := range players {
		c.steps[i] = step{c.rng.Float64() * c.extent, c.rng.Float64() * c.extent}
		c.headings[i] = c.anyHeading()
	}
	return c
}

func (c *crowd) anyHeading() step {
	sin, cos := math.Sincos(2 * math.Pi * c.rng.Float64())
	return step{strideMeters * cos, strideMeters * sin}
}

// plan fills steps and toggles for the next tick.
func (c *crowd) plan(e engine) {
	const ticksBetweenTurns = 150
	c.toggles = c.toggles[:0]
	for i := range c.steps {
		at, heading := e.position(i), &c.headings[i]
		if c.rng.IntN(ticksBetweenTurns) == 0 {
			*heading = c.anyHeading()
		}
		heading.x, heading.z = c.inward(at.x, heading.x), c.inward(at.z, heading.z)
		c.steps[i] = step{at.x + heading.x, at.z + heading.z}
		if (i+c.tick)%playersPerToggle == 0 {
			door := c.scene.doorNear(at.x, at.z, c.rng)
			c.toggles = append(c.toggles, toggle{i, door, !e.isOpen(door)})
		}
	}
	c.tick++
}

func (c *crowd) inward(at, stride float64) float64 {
	if at < 0 && stride < 0 || at > c.extent && stride > 0 {
		return -stride
	}
	return stride
}
