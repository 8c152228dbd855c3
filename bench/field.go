package bench

import (
	"math"
	"math/rand/v2"

	"github.com/latchkey/latchkey/world"
)

const doorsPerOwner = 10

// field has doors on a square lattice, each shifted and turned at random. Every
// player walks at 4 m/s, turning now and then, and takes turns to toggle a door nearby.
type field struct {
	doors, columns int
	pitch          float64 // metres between lattice points
	extent         float64 // the side of the square that the players keep to
	rng            *rand.Rand
	headings       []step
}

func newField(load workload, starts []step) *field {
	pitch := math.Sqrt(squareMetersPerObject)
	f := &field{
		doors: load.objects, columns: int(math.Ceil(math.Sqrt(float64(load.objects)))),
		pitch: pitch, extent: math.Sqrt(float64(load.among)) * pitch,
		rng: rand.New(rand.NewPCG(1, 2)), headings: make([]step, len(starts)),
	}
	for i := range starts {
		starts[i] = step{f.rng.Float64() * f.extent, f.rng.Float64() * f.extent}
		f.headings[i] = f.anyHeading()
	}
	return f
}

func (f *field) side() float64 { return float64(f.columns) * f.pitch }

// object makes a fifth of the doors proximity doors, and locks a third.
func (f *field) object(i int) world.Object {
	column, row := i%f.columns, i/f.columns
	// Seeded by place, so that worlds of two sizes agree where they overlap.
	rng := rand.New(rand.NewPCG(uint64(column), uint64(row)))
	along := func(cell int) float64 { return (float64(cell) + 0.25 + rng.Float64()/2) * f.pitch }
	owner := uint64(i / doorsPerOwner)
	door := world.Object{
		Kind:   world.Door,
		At:     world.Meters(along(column), 0, along(row)),
		Yaw:    world.Degrees(360 * rng.Float64()),
		Locked: rng.IntN(3) == 0,
		Owner:  world.PlayerID(firstSteamID + owner),
		Group:  world.GroupID(firstGroupID + owner),
	}
	if rng.IntN(5) == 0 {
		door.Kind = world.Slider
	}
	return door
}

func (f *field) plan(e engine, in *inputs) {
	const ticksBetweenTurns = 150
	for i := range in.steps {
		at, heading := e.position(i), &f.headings[i]
		if f.rng.IntN(ticksBetweenTurns) == 0 {
			*heading = f.anyHeading()
		}
		heading.x, heading.z = f.inward(at.x, heading.x), f.inward(at.z, heading.z)
		in.steps[i] = step{at.x + heading.x, at.z + heading.z}
		if in.mayToggle(i) {
			door := f.doorNear(at)
			in.toggles = append(in.toggles, toggle{i, door, !e.isOpen(door)})
		}
	}
}

func (f *field) anyHeading() step {
	const strideMeters = 0.08
	sin, cos := math.Sincos(2 * math.Pi * f.rng.Float64())
	return step{strideMeters * cos, strideMeters * sin}
}

func (f *field) inward(at, stride float64) float64 {
	if at < 0 && stride < 0 || at > f.extent && stride > 0 {
		return -stride
	}
	return stride
}

// doorNear picks one of the nine doors around a point, all within reach of it.
func (f *field) doorNear(at step) int {
	cell := func(meters float64) int { return max(0, min(f.columns-1, int(meters/f.pitch)+f.rng.IntN(3)-1)) }
	i := cell(at.z)*f.columns + cell(at.x)
	for i >= f.doors { // the last row may be short
		i -= f.columns
	}
	return max(i, 0)
}
