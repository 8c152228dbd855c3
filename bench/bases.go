package bench

import (
	"math"
	"math/rand/v2"

	"github.com/latchkey/latchkey/world"
)

const (
	objectsPerBase = 25
	doorsPerBase   = 5 // a base's first objects
	lockedDoor     = 2 // the only way into its room
	roomMeters     = 4
)

// part is an object on the plan of a base, in metres from its middle.
type part struct {
	kind   world.Kind
	at     step
	turned bool    // by a quarter, so that it runs along Z
	length float64 // of a wall
}

// floorPlan returns four rooms with two entrances and three inner doors:
//
//	+-------+-------+    D  door
//	| c     |     c |    S  slider
//	|       D       D    c  storage
//	+-- D --+-- D --+    s  sign
//	|       |       |
//	|       |       |
//	+-- S --+-------+
//	       s
func floorPlan() []part {
	const half = roomMeters / 2
	plan := []part{
		{kind: world.Slider, at: step{-half, -roomMeters}},
		{kind: world.Door, at: step{-half, 0}},
		{kind: world.Door, at: step{half, 0}},
		{kind: world.Door, at: step{0, half}, turned: true},
		{kind: world.Door, at: step{roomMeters, half}, turned: true},
	}
	for _, door := range plan[:doorsPerBase] {
		width := 1.2
		if door.kind == world.Slider {
			width = 2
		}
		for _, side := range [...]float64{-1, 1} {
			plan = append(plan, part{world.Wall, door.offset(side*(roomMeters+width)/4, 0), door.turned, (roomMeters - width) / 2})
		}
	}
	for _, at := range [...]step{{half, -roomMeters}, {-half, roomMeters}, {half, roomMeters}} {
		plan = append(plan, part{world.Wall, at, false, roomMeters})
	}
	for _, at := range [...]step{{-roomMeters, -half}, {-roomMeters, half}, {0, -half}, {roomMeters, -half}} {
		plan = append(plan, part{world.Wall, at, true, roomMeters})
	}
	return append(plan,
		part{kind: world.Storage, at: step{-3.5, 3.5}}, part{kind: world.Storage, at: step{3.5, 3.5}}, part{kind: world.Sign, at: step{-0.5, -4.4}})
}

// offset returns a point on the plan, measured along the part and across it.
func (p part) offset(along, across float64) step {
	if p.turned {
		along, across = across, along
	}
	return step{p.at.x + along, p.at.z + across}
}

// bases has walled bases on a square lattice, each at any yaw. Every player runs
// at 4.5 m/s, straight for a point beyond a door of its room, and slides
// along whatever is in the way. It opens that door, shuts others, and now and
// then goes on to the next base.
type bases struct {
	objects, columns int
	pitch            float64 // metres between lattice points
	visited          int     // the players keep to the first so many columns and rows
	floorPlan        []part
	rng              *rand.Rand
	errands          []errand
}

// site is where one base stands.
type site struct {
	column, row int
	centre      step
	degrees     float64
	sin, cos    float64
}

// errand is what a player is doing.
type errand struct {
	door      int // the object that it means to pass, or -1
	goal      step
	givesUpAt int // a tick
}

func newBases(load workload, starts []step) *bases {
	side := func(objects int) float64 { return math.Sqrt(float64(objects) / objectsPerBase) }
	b := &bases{
		objects: load.objects, columns: int(math.Ceil(side(load.objects))), pitch: math.Sqrt(objectsPerBase * squareMetersPerObject),
		floorPlan: floorPlan(), rng: rand.New(rand.NewPCG(1, 2)), errands: make([]errand, len(starts)),
	}
	b.visited = max(1, min(int(side(load.among)), load.objects/objectsPerBase/b.columns))
	for i := range starts {
		home := b.site(b.rng.IntN(b.visited), b.rng.IntN(b.visited))
		inRoom := func() float64 { return roomMeters * (float64(b.rng.IntN(2)) - 0.6 + b.rng.Float64()/5) }
		starts[i] = home.place(step{inRoom(), math.Abs(inRoom())})
	}
	return b
}

func (b *bases) side() float64 { return float64(b.columns) * b.pitch }

func (b *bases) site(column, row int) site {
	// Seeded by place, so that worlds of two sizes agree where they overlap.
	var source rand.PCG
	source.Seed(uint64(column), uint64(row))
	fraction := func() float64 { return float64(source.Uint64()>>11) / (1 << 53) }
	along := func(cell int) float64 { return (float64(cell) + 0.25 + fraction()/2) * b.pitch }
	s := site{column: column, row: row, centre: step{along(column), along(row)}, degrees: 360 * fraction()}
	s.sin, s.cos = math.Sincos(s.degrees * math.Pi / 180)
	return s
}

func (s *site) place(at step) step {
	return step{s.centre.x + at.x*s.cos + at.z*s.sin, s.centre.z + at.z*s.cos - at.x*s.sin}
}

func (s *site) onPlan(at step) step {
	x, z := at.x-s.centre.x, at.z-s.centre.z
	return step{x*s.cos - z*s.sin, z*s.cos + x*s.sin}
}

// object gives everything in a base one owner and group, and locks its storage and one room.
func (b *bases) object(i int) world.Object {
	base, p := i/objectsPerBase, b.floorPlan[i%objectsPerBase]
	s := b.site(base%b.columns, base/b.columns)
	at := s.place(p.at)
	o := world.Object{
		Kind: p.kind, At: world.Meters(at.x, 0, at.z), Yaw: world.Degrees(s.degrees),
		Owner: world.PlayerID(firstSteamID + uint64(base)), Group: world.GroupID(firstGroupID + uint64(base)),
	}
	if p.turned {
		o.Yaw += world.QuarterTurn
	}
	switch p.kind {
	case world.Wall:
		o.Size = world.Meters(p.length, 3, 0.2)
	case world.Sign:
		o.Text = "Keep out"
	default:
		o.Locked = p.kind == world.Storage || i%objectsPerBase == lockedDoor
	}
	return o
}

func (b *bases) plan(e engine, in *inputs) {
	const strideMeters, ticksPerMeter, patienceTicks = 0.09, 11, 40
	for i := range in.steps {
		at, errand := e.position(i), &b.errands[i]
		if in.tick >= errand.givesUpAt || distance(at, errand.goal) < strideMeters {
			*errand = b.choose(at)
			errand.givesUpAt = in.tick + int(ticksPerMeter*distance(at, errand.goal)) + b.rng.IntN(patienceTicks)
		}
		part := strideMeters / max(strideMeters, distance(at, errand.goal))
		in.steps[i] = step{at.x + part*(errand.goal.x-at.x), at.z + part*(errand.goal.z-at.z)}
		if !in.mayToggle(i) || errand.door < 0 {
			continue
		}
		if other := errand.door/objectsPerBase*objectsPerBase + b.rng.IntN(doorsPerBase); !e.isOpen(errand.door) {
			in.toggles = append(in.toggles, toggle{i, errand.door, true})
		} else if other != errand.door && e.isOpen(other) {
			in.toggles = append(in.toggles, toggle{i, other, false})
		}
	}
}

// choose sends a player through a door of the room that it is in. From outside it
// goes in, or round to a side with an entrance, or on to the next base.
func (b *bases) choose(at step) errand {
	const slider, entrance, outside = 0, 4, roomMeters + 0.2
	cell := func(meters float64) int { return max(0, min(b.visited-1, int(meters/b.pitch))) }
	s := b.site(cell(at.x), cell(at.z))
	here, door := s.onPlan(at), slider
	switch {
	case max(math.Abs(here.x), math.Abs(here.z)) < outside:
		for range 100 { // until one of this room's comes up
			if door = b.rng.IntN(doorsPerBase); b.floorPlan[door].borders(here) {
				break
			}
		}
	case b.rng.IntN(3) == 0:
		ahead := towards(s.centre, at, b.pitch)
		next := b.site(cell(ahead.x), cell(ahead.z))
		return errand{door: -1, goal: towards(next.centre, at, 2*roomMeters)}
	case here.x > outside:
		door = entrance
	case here.z < -outside:
	case here.x < -outside:
		return errand{door: -1, goal: s.place(step{-outside, -outside - 1})}
	default:
		return errand{door: -1, goal: s.place(step{outside + 1, outside})}
	}
	p := b.floorPlan[door]
	beyond := math.Copysign(1+2*b.rng.Float64(), distance(here, p.offset(0, 1))-distance(here, p.offset(0, -1)))
	return errand{door: (s.row*b.columns+s.column)*objectsPerBase + door, goal: s.place(p.offset(0.8*b.rng.Float64()-0.4, beyond))}
}

// borders reports whether a door is in a wall of the room that holds a point.
func (p part) borders(at step) bool {
	middle := step{math.Copysign(roomMeters/2, at.x), math.Copysign(roomMeters/2, at.z)}
	return distance(middle, p.at) <= roomMeters/2
}

// towards returns the point so many metres from one, in the direction of another.
func towards(from, to step, meters float64) step {
	part := meters / distance(from, to)
	return step{from.x + part*(to.x-from.x), from.z + part*(to.z-from.z)}
}

func distance(a, b step) float64 { return math.Sqrt((a.x-b.x)*(a.x-b.x) + (a.z-b.z)*(a.z-b.z)) }
