package ldtk

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/level/internal/plan"
	"github.com/latchkey/latchkey/world/level/internal/source"
)

// layer reads one layer of one level.
type layer struct {
	*reader
	node   *source.Node
	name   string
	origin plan.Point // in pixels
	grid   plan.Point // pixels in one of this layer's cells
	floor  int
	kind   world.Kind // of whatever has no kind of its own
}

func (r *reader) readLayer(node *source.Node, levelAt plan.Point, floor int) {
	name, side := node.Get("__identifier").Text(), float64(gridSize(node))
	if r.Layers[name] = 1; r.Ignores(name) {
		r.SkipIgnored("layer", 1, name)
		return
	}
	offset := plan.PointOf(node, "__pxTotalOffsetX", "__pxTotalOffsetY")
	if node.Get("__pxTotalOffsetX") == nil {
		offset = plan.PointOf(node, "pxOffsetX", "pxOffsetY")
	}
	l := layer{r, node, name, levelAt.Add(offset), plan.Point{X: side, Z: side}, floor, r.LayerKind(name)}
	l.readIntGrid()
	l.readTiles()
	for entity := range node.Get("entityInstances").Items() {
		l.readEntity(entity)
	}
}

// rect converts a rectangle from the layer's pixels to the plan's cells.
func (l *layer) rect(corner, size plan.Point) plan.Rect {
	return plan.Upright(l.origin.Add(corner).Div(l.cell), size.Div(l.cell))
}

func (l *layer) readIntGrid() {
	if l.node.Get("__type").Text() != "IntGrid" {
		return
	}
	width, height := l.node.Need("__cWid").Int(), l.node.Need("__cHei").Int()
	l.node.Check(l.Reserve(width, height))
	uid := l.node.Get("layerDefUid").Int()
	grid := l.NewGrid(l.rect(plan.Point{}, l.grid), l.floor, func(value uint32) plan.Tile { return l.meaning(uid, int(value)) })
	put := func(at *source.Node, index, value int) {
		if index < 0 || index >= width*height || value < 0 {
			at.Failf("layer %q has %d by %d cells, and cannot hold the value %d in cell %d", l.name, width, height, value, index)
		} else {
			at.Check(grid.Put(float64(index%width), float64(index/width), uint32(value)))
		}
	}
	if cells := l.node.Get("intGridCsv"); cells != nil {
		count := 0
		for text := range cells.Values() {
			put(cells, count, cells.ParseInt(text))
			count++
		}
		if count != width*height {
			cells.Failf("layer %q has %d by %d cells but %d values", l.name, width, height, count)
		}
	} else {
		// Before version 0.8, only the filled cells were listed, and values began at 0.
		for cell := range l.node.Need("intGrid").Items() {
			put(cell, cell.Need("coordId").Int(), cell.Need("v").Int()+1)
		}
	}
	grid.Close()
}

func (l *layer) meaning(layerUID, value int) plan.Tile {
	name, fallback := l.valueNames[member{layerUID, value}], l.kind
	if l.IsWallLayer(l.name) && slices.Contains(l.WallValues, value) {
		fallback = cmp.Or(fallback, world.Wall)
	}
	label := fmt.Sprintf("%.40s value %d", l.name, value)
	if name != "" {
		label += fmt.Sprintf(", %.40s", name)
	}
	kind, ignored := l.Kind(fallback, name)
	return plan.Tile{Kind: kind, Ignored: ignored, Label: label}
}

// readTiles reads the tiles placed by hand. Those that rules place only draw what an IntGrid holds.
func (l *layer) readTiles() {
	tileset, fallback := l.node.Get("__tilesetDefUid").Int(), l.kind
	if l.tilesAreWalls && l.IsWallLayer(l.name) {
		fallback = cmp.Or(fallback, world.Wall)
	}
	grid := l.NewGrid(l.rect(plan.Point{}, l.grid), l.floor, func(value uint32) plan.Tile {
		tags := l.tileTags[member{tileset, int(value - 1)}]
		kind, ignored := l.Kind(fallback, tags...)
		return plan.Tile{Kind: kind, Ignored: ignored, Label: cmp.Or(cmp.Or(tags...), l.name)}
	})
	for tile := range l.node.Get("gridTiles").Items() {
		at := position(tile).Div(l.grid)
		tile.Check(grid.Put(at.X, at.Z, uint32(max(0, tile.Get("t", "tileId").Int()))+1))
	}
	grid.Close()
}

// position returns where a tile or an entity is, as any version writes it.
func position(n *source.Node) plan.Point {
	switch {
	case n.Get("x") != nil:
		return plan.PointOf(n, "x", "y")
	case n.Get("__x") != nil:
		return plan.PointOf(n, "__x", "__y")
	}
	return pair(n.Need("px"))
}

func (l *layer) readEntity(entity *source.Node) {
	var fields plan.Fields
	for field := range entity.Get("fieldInstances").Items() {
		l.SetField(&fields, field.Get("__identifier").Text(), func() []string { return values(field.Get("__value")) })
	}
	name := entity.Need("__identifier").Text()
	kind, ignored := l.Kind(l.kind, name, fields.Type())
	if kind == 0 {
		l.SkipKindless("object", 1, ignored, name)
		return
	}
	shape := l.entities[entity.Get("defUid").Int()]
	if entity.Get("width") != nil {
		shape.size = plan.PointOf(entity, "width", "height")
	}
	shape.size = cmp.Or(shape.size, l.grid) // an old level read without its project
	if pivot := entity.Get("__pivot"); pivot != nil {
		shape.pivot = pair(pivot)
	}
	rect := l.rect(position(entity).Sub(shape.size.Mul(shape.pivot)), shape.size)
	entity.Check(l.Add(plan.Thing{ID: entity.Get("iid").Text(), Kind: kind, Floor: l.floor, Rect: rect, Fields: fields}))
}

// values flattens a field's value. A reference to an entity becomes its iid.
func values(n *source.Node) []string {
	switch n.Form() {
	case source.Numbers:
		return n.Split()
	case source.List:
		var all []string
		for item := range n.All() {
			all = append(all, values(item)...)
		}
		return all
	case source.Object:
		if n.Get("cx") != nil {
			return []string{fmt.Sprintf("cell %s/%s", n.Get("cx").Text(), n.Get("cy").Text())}
		}
		return []string{n.Get("entityIid").Text()}
	}
	return []string{n.Text()}
}
