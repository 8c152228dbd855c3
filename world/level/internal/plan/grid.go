package plan

import (
	"maps"
	"slices"

	"github.com/latchkey/latchkey/world"
)

// maxRemembered bounds what a grid of all different values can cost.
const maxRemembered = 1 << 16

// Tile is what a value in a grid stands for.
type Tile struct {
	Kind    world.Kind // zero is skipped
	Label   string     // for the warning about that
	Fields  Fields
	Ignored bool   // the mapping is why it has no kind
	Parts   []Rect // what it covers in column 0 and row 0; nil is the cell
}

type countedTile struct {
	Tile
	cells int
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
	if tile.cells++; tile.Kind == 0 {
		return nil
	}
	parts := tile.Parts
	if parts == nil {
		parts = []Rect{g.first}
	}
	err := g.plan.Spend(len(parts) - 1)
	for i := 0; i < len(parts) && err == nil; i++ {
		rect := parts[i]
		rect.Corner = rect.Corner.Add(g.first.Width.Scale(column)).Add(g.first.Depth.Scale(row))
		g.plan.add(&Thing{Kind: tile.Kind, Floor: g.floor, Fields: tile.Fields, tile: true}, rect)
		err = g.plan.Full()
	}
	return err
}

// Close counts the cells that were skipped, and the fields that nothing used.
func (g *Grid) Close() {
	for _, value := range slices.Sorted(maps.Keys(g.tiles)) {
		if tile := g.tiles[value]; tile.Kind == 0 {
			g.plan.SkipKindless("cell", tile.cells, tile.Ignored, tile.Label)
		} else {
			g.plan.countUnread(tile.Kind, tile.Fields, tile.cells)
		}
	}
	clear(g.tiles)
}
