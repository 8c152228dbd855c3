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
	kinds  plan.Layer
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
	l := layer{r, node, name, levelAt.Add(offset), plan.Point{X: side, Z: side}, floor, r.Layer(plan.Layer{}, plan.Fields{}, name)}
	r.CountUninherited(r.Implied(name))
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
	names := l.valueNames[member{layerUID, value}]
	label := fmt.Sprintf("%.40s value %d", l.name, value)
	if names[0] != "" {
		label += fmt.Sprintf(", %.40s", names[0])
	}
	kind, ignored := l.Kind(l.kinds, "", plan.Fields{}, names[:]...)
	listed := slices.Contains(l.WallValues, value)
	switch {
	case ignored:
	case l.kinds.Named != world.Wall && kind == 0:
		kind = l.KindOfLayer(l.kinds, plan.Fields{}, names[0])
	case l.kinds.Named != world.Wall:
	case kind == 0 && l.WallValues == nil:
		if value == 1 && (names[0] == "" || !l.wallsNamed[layerUID] && !plan.IsPassable(names[0])) {
			kind = world.Wall
		}
	case kind == 0 && listed:
		kind = world.Wall
	case kind == world.Wall && l.WallValues != nil && !listed:
		// The mapping's numbers beat a name that only implies a wall.
		kind = cmp.Or(l.KindNamed(names[0]), l.kinds.Mapped)
	}
	return plan.Tile{Kind: kind, Ignored: ignored, Label: label, Fields: l.Implied(names[0])}
}

// readTiles reads the tiles placed by hand. Those that rules place only draw what an IntGrid holds.
func (l *layer) readTiles() {
	tileset := l.node.Get("__tilesetDefUid").Int()
	grid := l.NewGrid(l.rect(plan.Point{}, l.grid), l.floor, func(value uint32) plan.Tile {
		tags := l.tileTags[member{tileset, int(value - 1)}]
		kind, ignored := l.Kind(l.kinds, "", plan.Fields{}, tags...)
		if kind == 0 && !ignored && (l.tilesAreWalls || l.kinds.Named != world.Wall) {
			kind = l.KindOfTileLayer(l.kinds, plan.Fields{}, cmp.Or(tags...))
		}
		return plan.Tile{Kind: kind, Ignored: ignored, Label: cmp.Or(cmp.Or(tags...), l.name), Fields: l.Implied(cmp.Or(tags...))}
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
		l.SetField(&fields, field.Get("__identifier").Text(), values(field.Get("__value")))
	}
	name := entity.Need("__identifier").Text()
	kind, ignored := l.Kind(l.kinds, "", fields, name)
	if kind == 0 && !ignored {
		kind = l.KindOfLayer(l.kinds, fields, name)
	}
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
	entity.Check(l.Add(plan.Thing{ID: entity.Get("iid").Text(), Kind: kind, Floor: l.floor, Fields: fields.Over(l.Implied(name))}, rect))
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
