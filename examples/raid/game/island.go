package game

import "github.com/latchkey/latchkey/world"

// The island is a grid of square cells, with walls and doors on their edges.
const (
	CellSize = 2 * world.Meter
	Columns  = 20
	Rows     = 11
)

// The players who are always there.
const (
	Host world.PlayerID = 1
	Bot  world.PlayerID = 2
)

// Cell is a square of the grid.
type Cell struct{ Column, Row int }

// CellAt returns the cell that holds a point of the island.
func CellAt(at world.Vec) Cell { return Cell{int(at.X / CellSize), int(at.Z / CellSize)} }

// Centre returns the middle of the cell's floor.
func (c Cell) Centre() world.Vec {
	return world.Vec{X: world.Length(c.Column)*CellSize + CellSize/2, Z: world.Length(c.Row)*CellSize + CellSize/2}
}

// Side is one of a cell's four.
type Side int

// The sides, by the quarter turns of a door that opens outward there.
const (
	South Side = iota
	East
	North
	West
)

// Beside returns the next cell on one side.
func (c Cell) Beside(side Side) Cell {
	step := [...]Cell{South: {0, 1}, East: {1, 0}, North: {0, -1}, West: {-1, 0}}[side]
	return Cell{c.Column + step.Column, c.Row + step.Row}
}

// Edge returns where a wall or a door stands on one side of the cell.
func (c Cell) Edge(side Side) (world.Vec, world.Angle) {
	sum := c.Centre().Add(c.Beside(side).Centre())
	return world.Vec{X: sum.X / 2, Z: sum.Z / 2}, world.Angle(side) * world.QuarterTurn
}

// Home returns where a player arrives. The bot's is inside its base.
func Home(player world.PlayerID) Cell {
	switch player {
	case Host:
		return Cell{3, 5}
	case Bot:
		return Cell{17, 5}
	}
	return Cell{7, 3 + int(player%4)}
}

// NewIsland returns the world as the first player finds it: a shore, rocks, piles of scrap and the bot's base.
func NewIsland() (*world.World, error) {
	w, err := world.New(world.Config{TickRate: TickRate, Rules: world.HardenedRules()})
	if err != nil {
		return nil, err
	}
	r, err := setUp(w)
	if err != nil {
		return nil, err
	}
	const width, depth = Columns * CellSize, Rows * CellSize
	var objects []world.Object
	rock := func(at world.Vec, x, z world.Length) {
		objects = append(objects, world.Object{Kind: world.Wall, At: at, Size: world.Vec{X: x, Y: 3 * world.Meter, Z: z}})
	}
	rock(world.Vec{X: width / 2, Z: -CellSize / 2}, width+2*CellSize, CellSize)
	rock(world.Vec{X: width / 2, Z: depth + CellSize/2}, width+2*CellSize, CellSize)
	rock(world.Vec{X: -CellSize / 2, Z: depth / 2}, CellSize, depth)
	rock(world.Vec{X: width + CellSize/2, Z: depth / 2}, CellSize, depth)
	for _, c := range []Cell{{8, 2}, {9, 2}, {11, 5}, {8, 8}, {12, 8}, {13, 2}} {
		rock(c.Centre(), CellSize, CellSize)
	}
	for _, c := range []Cell{{1, 1}, {6, 9}, {9, 4}, {10, 9}, {11, 1}, {15, 9}} {
		objects = append(objects, world.Object{Kind: world.Fixture, At: c.Centre(), With: []world.Value{r.scrap.Value(Scrap{pileScrap})}})
	}
	_, err = w.Load(append(objects, r.botsBase()...)...)
	return w, err
}

func (r *rules) botsBase() (objects []world.Object) {
	put := func(name string, at world.Vec, yaw world.Angle) *world.Object {
		o := r.pieces[name].Object
		o.At, o.Yaw, o.Owner = at, yaw, Bot
		objects = append(objects, o)
		return &objects[len(objects)-1]
	}
	wall := func(name string, c Cell, sides ...Side) {
		for _, side := range sides {
			at, yaw := c.Edge(side)
			put(name, at, yaw)
		}
	}
	hall := Home(Bot)
	vault := hall.Beside(North)
	wall("door", hall, West)
	wall("wall", hall, South, East)
	wall("wall", vault, West, North, East)
	put("chest", vault.Centre(), 0).With = []world.Value{r.scrap.Value(Scrap{200})}
	put("sign", hall.Beside(West).Beside(South).Centre(), 0).Text = "Keep out"
	return objects
}
