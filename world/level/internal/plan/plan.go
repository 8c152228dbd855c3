// Package plan turns what the readers find in a file into object definitions.
// Readers give it places in grid cells; it keeps millimetres.
package plan

import (
	"cmp"
	"fmt"
	"math"

	"github.com/latchkey/latchkey/world"
)

// Limits on one level.
const (
	MaxCells   = 1 << 25   // in all layers, the empty cells too
	MaxObjects = 1_000_000 // before merging, when each row of a wall counts as one
	MaxTargets = 1_000_000 // of all switches
)

// Plan collects one level.
type Plan struct {
	Legend
	Tally
	Layers map[string]int // by name, for saying what a file holds

	doorSizes map[world.Kind]world.Vec
	textBytes int

	objects []*entry
	slabs   []slab
	cells   int64
	dropped int // these count against MaxObjects too, which bounds the work
	ignored Tally
}

// entry is an object, and what is left to settle when all are known.
type entry struct {
	world.Object
	id, name string
	targets  []string
	square   bool // a door that the walls beside it have yet to turn
}

// Thing is an entity, an object or a tile.
type Thing struct {
	ID     string // the file's, if it has one
	Name   string // by which targets may refer to it as well
	Kind   world.Kind
	Floor  int // storeys above the ground
	Rect   Rect
	Fields Fields
}

// New returns an empty plan.
func New(legend Legend) *Plan {
	rules := world.DefaultRules()
	return &Plan{Legend: legend, Layers: map[string]int{}, textBytes: rules.TextBytes, doorSizes: map[world.Kind]world.Vec{
		world.Door: rules.DoorSize, world.Shutter: rules.ShutterSize, world.Gate: rules.GateSize,
		world.Hatch: rules.HatchSize, world.Slider: rules.SliderSize,
	}}
}

// Reserve counts a grid against MaxCells, before any of it is unpacked.
func (p *Plan) Reserve(width, height int) error {
	if width < 0 || height < 0 {
		return fmt.Errorf("a layer cannot be %d by %d cells", width, height)
	}
	if p.cells += int64(width) * int64(height); p.cells > MaxCells {
		return fmt.Errorf("too large: a layer of %d by %d takes the level over %d cells", width, height, MaxCells)
	}
	return nil
}

// Full returns an error once the plan holds more than MaxObjects.
func (p *Plan) Full() error { return checkCount(len(p.objects) + len(p.slabs) + p.dropped) }

func checkCount(objects int) error {
	if objects > MaxObjects {
		return fmt.Errorf("too large: a level may hold %d objects and rows of wall", MaxObjects)
	}
	return nil
}

// Add puts a thing on the plan, or counts the reason why it cannot be there.
// The error is that of [Plan.Full].
func (p *Plan) Add(t Thing) error {
	p.add(t)
	return p.Full()
}

func (p *Plan) add(t Thing) {
	rect := t.Rect.scale(float64(p.CellSize))
	lo, hi := rect.bounds()
	y := float64(int64(t.Floor) * int64(p.WallHeight))
	if !InRange(lo.X, lo.Z, hi.X, hi.Z, y) {
		p.SkipOutOfRange(t.Kind)
		return
	}
	if t.Kind == world.Wall && rect.isUpright() {
		p.addSlab(slab{id: t.ID, y: round(y), x0: round(lo.X), z0: round(lo.Z), x1: round(hi.X), z1: round(hi.Z)})
		return
	}
	centre := rect.centre()
	e := &entry{id: t.ID, name: t.Name}
	e.Kind, e.At = t.Kind, world.Vec{X: round(centre.X), Y: round(y), Z: round(centre.Z)}
	if p.shape(e, rect) {
		p.applyFields(e, t.Fields)
		p.objects = append(p.objects, e)
	}
}

// AddObject takes a finished definition, with the file's id for it if there is one.
func (p *Plan) AddObject(id string, o world.Object) {
	p.objects = append(p.objects, &entry{Object: o, id: id})
}

// AddFence puts a thin wall along each side of a path. The error is that of [Plan.Full].
func (p *Plan) AddFence(id string, path []Point) error {
	const thickness = 100 * world.Millimeter
	for i := 1; i < len(path) && p.Full() == nil; i++ {
		side := path[i].Sub(path[i-1])
		if length := side.length(); length > 0 {
			depth := side.Div(Point{length, length}).across().Scale(float64(thickness) / float64(p.CellSize))
			p.add(Thing{ID: id, Kind: world.Wall, Rect: Rect{path[i-1].Sub(depth.Scale(0.5)), side, depth}})
			id = ""
		}
	}
	return p.Full()
}

// InRange reports whether coordinates, in millimetres, are all within a world. NaN is not.
func InRange(coordinates ...float64) bool {
	for _, c := range coordinates {
		if math.IsNaN(c) || math.Abs(c) > float64(world.MaxCoordinate) {
			return false
		}
	}
	return true
}

// SkipOutOfRange counts an object that lies outside every world.
func (p *Plan) SkipOutOfRange(kind world.Kind) {
	p.drop(kind, "not within "+world.MaxCoordinate.String()+" of the origin")
}

// SkipIgnored counts things that the mapping leaves out, under the first name that is
// not empty. That was asked for, so it is no warning, and is told only if nothing else is found.
func (p *Plan) SkipIgnored(noun string, n int, names ...string) {
	p.ignored.Count(Skipped(noun, "that the mapping ignores"), cmp.Or(names...), n)
}

// SkipKindless is SkipIgnored or SkipUnknown, whichever is why a thing has no kind.
func (p *Plan) SkipKindless(noun string, n int, ignored bool, names ...string) {
	if ignored {
		p.SkipIgnored(noun, n, names...)
	} else {
		p.SkipUnknown(noun, n, names...)
	}
}

// SkipUnknown counts things of no kind, under the first name that is not empty.
func (p *Plan) SkipUnknown(noun string, n int, names ...string) {
	p.Count(Skipped(noun, "of no known kind"), cmp.Or(names...), n)
}

// shape sets the size and yaw of an object, and reports whether it can have them.
func (p *Plan) shape(e *entry, rect Rect) bool {
	long, short := rect.Width, rect.Depth
	if e.Kind != world.Wall && !e.Kind.IsDoor() {
		e.Yaw = facing(long)
		return true
	}
	if short.length() >= long.length()+0.5 {
		long, short = short, long
	}
	if long.length() > float64(world.MaxSize) {
		p.drop(e.Kind, "over "+world.MaxSize.String()+" long")
		return false
	}
	width, depth := round(long.length()), round(short.length())
	e.Yaw = yawAlong(long)
	if e.Kind == world.Wall {
		e.Size = world.Vec{X: width, Y: p.WallHeight, Z: depth}
	} else {
		usual := p.doorSizes[e.Kind]
		e.Size = world.Vec{X: width, Y: cmp.Or(p.DoorHeight, usual.Y), Z: cmp.Or(p.DoorThickness, usual.Z)}
		e.square = width == depth
	}
	if e.Size.X == 0 || e.Size.Z == 0 {
		p.skipFlat(e.Kind)
		return false
	}
	return true
}

// facing returns the yaw that turns local +X to a direction. Unlike a door, a sign has a front.
func facing(direction Point) world.Angle {
	yaw := yawAlong(direction)
	if widthAxis(yaw).dot(direction) < 0 {
		yaw += 2 * world.QuarterTurn
	}
	return yaw
}

func (p *Plan) skipFlat(kind world.Kind) {
	p.drop(kind, "with no area")
}

func (p *Plan) drop(kind world.Kind, why string) {
	p.dropped++
	p.Count(Skipped("object", why), kind.String(), 1)
}
