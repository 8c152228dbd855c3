// Package plan turns what the readers find in a file into object definitions.
// Readers give it places in grid cells; it keeps millimetres.
package plan

import (
	"cmp"
	"fmt"
	"math"
	"strings"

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
	Layers      map[string]int // by name, for saying what a file holds
	SpawnPoints []world.Vec
	Rooms       []Room
	HasWalls    bool
	Scope       string // of the ids and references to come; in a world of several maps, each has its own

	rules *world.Rules

	objects    []*entry
	slabs      []slab
	footprints []footprint
	cells      int64
	dropped    int // these count against MaxObjects too, which bounds the work
	ignored    Tally
}

// Room is a named part of a level.
type Room struct {
	Name     string
	Min, Max world.Vec
}

// entry is an object, and what is left to settle when all are known.
type entry struct {
	world.Object
	scope, id, name string
	targets         []string
	tile            bool
	square          bool // a door that the walls beside it have yet to turn
}

// Thing is an entity, an object or a tile.
type Thing struct {
	ID     string // the file's, if it has one
	Name   string // by which targets may refer to it as well
	Kind   world.Kind
	Floor  int // storeys above the ground
	Fields Fields
	tile   bool
}

// New returns an empty plan.
func New(legend Legend) *Plan {
	return &Plan{Legend: legend, Layers: map[string]int{}, rules: world.DefaultRules()}
}

// UsualSize returns a kind's default size.
func (p *Plan) UsualSize(kind world.Kind) world.Vec {
	switch kind {
	case world.Door:
		return p.rules.DoorSize
	case world.Shutter:
		return p.rules.ShutterSize
	case world.Gate:
		return p.rules.GateSize
	case world.Hatch:
		return p.rules.HatchSize
	case world.Slider:
		return p.rules.SliderSize
	}
	return p.rules.FixtureSize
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

// Spend counts shapes and their points against MaxCells, since a tile or a
// template would make them free to repeat.
func (p *Plan) Spend(n int) error {
	if p.cells += int64(max(0, n)); p.cells > MaxCells {
		return fmt.Errorf("too large: its shapes take the level over %d cells", MaxCells)
	}
	return nil
}

// Full returns an error once the plan holds more than MaxObjects.
func (p *Plan) Full() error {
	return CheckCount(len(p.objects) + len(p.slabs) + len(p.SpawnPoints) + p.dropped)
}

// CheckCount refuses more than MaxObjects.
func CheckCount(objects int) error {
	if objects > MaxObjects {
		return fmt.Errorf("too large: a level may hold %d objects and rows of wall", MaxObjects)
	}
	return nil
}

// Add puts a thing on the plan, or counts the reason why it cannot be there.
// Only a wall has several parts. The error is that of [Plan.Full].
func (p *Plan) Add(t Thing, parts ...Rect) error {
	p.countUnread(t.Kind, t.Fields, 1)
	for i := 0; i < len(parts) && p.Full() == nil; i++ {
		p.add(&t, parts[i])
		t.ID = ""
	}
	return p.Full()
}

// locate returns a rectangle and its floor in millimetres, and whether they are within a world.
func (p *Plan) locate(cells Rect, floor int) (rect Rect, lo, hi world.Vec, ok bool) {
	rect = cells.scale(float64(p.CellSize))
	near, far := rect.bounds()
	y := float64(int64(floor) * int64(p.WallHeight))
	if !InRange(near.X, near.Z, far.X, far.Z, y) {
		return rect, lo, hi, false
	}
	return rect, world.Vec{X: round(near.X), Y: round(y), Z: round(near.Z)}, world.Vec{X: round(far.X), Y: round(y), Z: round(far.Z)}, true
}

func (p *Plan) add(t *Thing, cells Rect) {
	rect, lo, hi, ok := p.locate(cells, t.Floor)
	if !ok {
		p.SkipOutOfRange(t.Kind)
		return
	}
	p.HasWalls = p.HasWalls || t.Kind == world.Wall
	if t.Kind == world.Wall && rect.isUpright() {
		p.addSlab(slab{id: scoped(p.Scope, t.ID), y: lo.Y, x0: lo.X, z0: lo.Z, x1: hi.X, z1: hi.Z})
		return
	}
	at := world.Vec{X: round(rect.centre().X), Y: lo.Y, Z: round(rect.centre().Z)}
	if t.Kind == Spawn {
		p.SpawnPoints = append(p.SpawnPoints, at)
		return
	}
	e := &entry{Object: world.Object{Kind: t.Kind, At: at}, scope: p.Scope, id: scoped(p.Scope, t.ID), name: t.Name, tile: t.tile}
	if !p.shape(e, rect) {
		return
	}
	if t.Kind != world.Wall {
		p.applyFields(e, t.Fields)
		if !t.tile {
			p.footprints = append(p.footprints, footprint{t.Kind, lo, hi})
		}
	}
	p.objects = append(p.objects, e)
}

func scoped(scope, id string) string {
	if scope == "" || id == "" {
		return id
	}
	return scope + "/" + id
}

// AddRoom names a rectangle of the level, unless it has no name or no area.
func (p *Plan) AddRoom(name string, cells Rect, floor int) {
	if _, lo, hi, ok := p.locate(cells, floor); ok && name != "" && lo.X < hi.X && lo.Z < hi.Z {
		p.Rooms = append(p.Rooms, Room{strings.Clone(name), lo, hi.Add(world.Vec{Y: p.WallHeight})})
	}
}

// AddObject takes a finished definition, with the file's id for it if there is one.
func (p *Plan) AddObject(id string, o world.Object) {
	p.objects = append(p.objects, &entry{Object: o, id: id})
}

// Fence returns a thin wall along each side of a path.
func (p *Plan) Fence(path []Point) []Rect {
	const thickness = 100 * world.Millimeter
	var walls []Rect
	for i := 1; i < len(path); i++ {
		side := path[i].Sub(path[i-1])
		if length := side.length(); length > 0 {
			depth := side.Div(Point{length, length}).across().Scale(float64(thickness) / float64(p.CellSize))
			walls = append(walls, Rect{path[i-1].Sub(depth.Scale(0.5)), side, depth})
		}
	}
	return walls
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
		e.Yaw = Facing(long)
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
		usual := p.UsualSize(e.Kind)
		e.Size = world.Vec{X: width, Y: cmp.Or(p.DoorHeight, usual.Y), Z: cmp.Or(p.DoorThickness, usual.Z)}
		e.square = width == depth
	}
	if e.Size.X == 0 || e.Size.Z == 0 {
		p.skipFlat(e.Kind)
		return false
	}
	return true
}

// Facing returns the yaw that turns local +X to a direction. Unlike a door, a sign has a front.
func Facing(direction Point) world.Angle {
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
	p.Count(Skipped("object", why), NameOf(kind), 1)
}
