package plan

import "github.com/latchkey/latchkey/world"

// maxRemembered bounds what a grid of all different values can cost.
const maxRemembered = 1 << 16

// Tile is what a value in a grid stands for.
type Tile struct {
	Kind    world.Kind // zero is skipped
	Label   string     // for the warning about that
	Fields  Fields
	Ignored bool // the mapping is why it has no kind
}

type countedTile struct {
	Tile
	skipped int
}

// Grid puts the cells of one layer on a plan.
type Grid struct {
	plan    *Plan
	first   Rect
	floor   int
	meaning func(value uint32) Tile
	tiles   map[uint32]*countedTile
}

// NewGrid returns a grid whose cell in column 0 and row 0 covers first. Close it when done.
func (p *Plan) NewGrid(first Rect, floor int, meaning func(value uint32) Tile) *Grid {
	return &Grid{p, first, floor, meaning, map[uint32]*countedTile{}}
}

// Put fills a cell. The value 0 is an empty one.
func (g *Grid) Put(column, row float64, value uint32) error {
	if value == 0 {
		return nil
	}
	tile := g.tiles[value]
	if tile == nil {
		if len(g.tiles) == maxRemembered {
			g.Close()
		}
		tile = &countedTile{Tile: g.meaning(value)}
		g.tiles[value] = tile
	}
	if tile.Kind == 0 {
		tile.skipped++
		return nil
	}
	rect := g.first
	rect.Corner = rect.Corner.Add(rect.Width.Scale(column)).Add(rect.Depth.Scale(row))
	return g.plan.Add(Thing{Kind: tile.Kind, Floor: g.floor, Rect: rect, Fields: tile.Fields})
}

// Close counts the cells that were skipped.
func (g *Grid) Close() {
	for _, tile := range g.tiles {
		g.plan.SkipKindless("cell", tile.skipped, tile.Ignored, tile.Label)
	}
	clear(g.tiles)
}
