// Package tiled reads the maps of the Tiled editor. Its XML and JSON use nearly
// the same names, so one reader serves both.
package tiled

import (
	"cmp"
	"iter"
	"slices"

	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/level/internal/plan"
	"github.com/latchkey/latchkey/world/level/internal/source"
)

// What returns "map", "tileset", "template" or "world" for Tiled's files, and "" for others.
func What(root *source.Node) string {
	switch name := cmp.Or(root.Name(), root.Get("type").Text()); {
	case name == "map" || name == "tileset" || name == "template" || name == "world":
		return name
	case root.Form() != source.Object:
		return ""
	case root.Get("layers") != nil && root.Get("tilewidth") != nil: // JSON had no type before Tiled 1.0
		return "map"
	case root.Get("tilewidth") != nil:
		return "tileset"
	}
	return ""
}

type reader struct {
	*plan.Plan
	infinite  bool
	isometric bool
	tile      plan.Point // the size of a tile on screen, in pixels
	unit      plan.Point // a tile in objects' coordinates
	scale     plan.Point // the plan's cells in a tile
	size      [2]int     // in tiles
	palette   palette
	tilesets  map[*source.Node]*tileset
	templates map[*source.Node]*object
}

// layer is a layer, with what it inherits from its groups.
type layer struct {
	*reader
	name   string
	offset plan.Point // in tiles
	kind   world.Kind // given by the mapping
	walls  bool       // by its name
}

// Read puts a map on the plan. Faults go to the files that root came from.
func Read(p *plan.Plan, root *source.Node) {
	r := &reader{Plan: p, tilesets: map[*source.Node]*tileset{}, templates: map[*source.Node]*object{}}
	r.tile = plan.Point{X: root.Need("tilewidth").Float(), Z: root.Need("tileheight").Float()}
	if r.tile.X < 1 || r.tile.Z < 1 {
		root.Failf("tiles are %v by %v pixels, and must be at least 1 by 1", r.tile.X, r.tile.Z)
	}
	r.unit, r.scale = r.tile, plan.Point{X: 1, Z: 1}
	switch orientation := root.Get("orientation"); plan.Fold(orientation.Text()) {
	case "", "orthogonal":
	case "isometric":
		r.isometric, r.unit.X = true, r.tile.Z
	default:
		orientation.Failf("the map is %.40q; only orthogonal and isometric maps have square cells to make walls of", orientation.Text())
	}
	if pixels := float64(p.CellPixels); pixels > 0 {
		r.scale = r.unit.Div(plan.Point{X: pixels, Z: pixels})
	}
	r.infinite = slices.Contains([]string{"1", "true"}, root.Get("infinite").Text())
	r.size = [2]int{root.Get("width").Int(), root.Get("height").Int()}
	r.palette = r.readPalette(each(root, "tilesets", "tileset"))
	layer{reader: r}.readGroup(root)
}

// each yields the items of a JSON list, or the XML elements that stand for them.
func each(n *source.Node, list, element string) iter.Seq[*source.Node] {
	if n.Form() == source.Element {
		return n.Named(element)
	}
	return n.Get(list).Items()
}

// class returns what Tiled 1.9 calls class, and the versions around it type.
func class(n *source.Node) string { return cmp.Or(n.Get("class").Text(), n.Get("type").Text()) }

func (l layer) readGroup(group *source.Node) {
	if group.Form() == source.Element {
		for child := range group.All() {
			l.readLayer(child, child.Name())
		}
		return
	}
	for child := range group.Get("layers").Items() {
		switch kind := plan.Fold(child.Need("type").Text()); kind {
		case "tilelayer", "objectgroup", "group", "imagelayer":
			l.readLayer(child, kind)
		default:
			child.Failf("a layer's type is tilelayer, objectgroup, imagelayer or group, not %.40q", kind)
		}
	}
}

func (l layer) readLayer(node *source.Node, kind string) {
	var read func(layer, *source.Node)
	switch kind {
	case "layer", "tilelayer":
		read = layer.readCells
	case "objectgroup":
		read = layer.readObjects
	case "group":
		read = layer.readGroup
	case "imagelayer":
		l.Layers[node.Get("name").Text()] = 1
		return
	default:
		return
	}
	name, class := node.Get("name").Text(), node.Get("class").Text()
	if l.Layers[name] = 1; l.Ignores(name, class) {
		l.SkipIgnored("layer", 1, name)
		return
	}
	offset := plan.PointOf(node, "offsetx", "offsety").Div(l.tile)
	if l.isometric { // offsets are on the screen, where the map's axes run diagonally
		offset = plan.Point{X: offset.Z + offset.X, Z: offset.Z - offset.X}
	}
	l.name, l.offset = name, l.offset.Add(offset)
	l.kind = cmp.Or(l.LayerKind(name), l.LayerKind(class), l.kind)
	l.walls = l.walls || l.IsWallLayer(name) || l.IsWallLayer(class)
	read(l, node)
}

// fallback returns the kind of what has none of its own.
func (l layer) fallback() world.Kind {
	if l.kind == 0 && l.walls {
		return world.Wall
	}
	return l.kind
}

// place converts a point from the layer's tiles to the plan's cells.
func (l layer) place(at plan.Point) plan.Point { return at.Add(l.offset).Mul(l.scale) }
