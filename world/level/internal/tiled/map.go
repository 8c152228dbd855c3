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
	case root.Get("maps", "patterns") != nil:
		return "world"
	case root.Get("tilewidth") != nil:
		return "tileset"
	}
	return ""
}

// project is what the maps of a world share.
type project struct {
	*plan.Plan
	cell      plan.Point // the plan's cell in objects' coordinates
	tilesets  map[*source.Node]*tileset
	templates map[*source.Node]*object
	needed    *tileset // the first missing one whose tiles might have been walls
}

// reader reads one map.
type reader struct {
	*project
	infinite  bool
	isometric bool
	tile      plan.Point // the size of a tile on screen, in pixels
	unit      plan.Point // a tile in objects' coordinates
	scale     plan.Point // the plan's cells in a tile
	size      [2]int     // in tiles
	palette   palette
}

// layer is a layer, with what it inherits from its groups.
type layer struct {
	*reader
	name   string
	offset plan.Point // in tiles
	kinds  plan.Layer
}

// Read puts a map, or all those of a world, on the plan. Faults go to the files that root came from.
func Read(p *plan.Plan, root *source.Node) {
	pixels := float64(p.CellPixels)
	shared := &project{Plan: p, cell: plan.Point{X: pixels, Z: pixels}, tilesets: map[*source.Node]*tileset{}, templates: map[*source.Node]*object{}}
	if What(root) == "world" {
		shared.readWorld(root)
	} else {
		layer{reader: shared.open(root)}.readGroup(root)
	}
	if missing := shared.needed; missing != nil && !p.HasWalls {
		missing.reference.Failf("%w, and no wall can be read without it", missing.err)
	}
}

// open reads all of a map but its layers.
func (p *project) open(root *source.Node) *reader {
	r := &reader{project: p, tile: plan.Point{X: root.Need("tilewidth").Float(), Z: root.Need("tileheight").Float()}}
	if r.tile.X < 1 || r.tile.Z < 1 {
		root.Failf("tiles are %v by %v pixels, and must be at least 1 by 1", r.tile.X, r.tile.Z)
	}
	r.unit = r.tile
	switch orientation := root.Get("orientation"); plan.Fold(orientation.Text()) {
	case "", "orthogonal":
	case "isometric":
		r.isometric, r.unit.X = true, r.tile.Z
	default:
		orientation.Failf("the map is %.40q; only orthogonal and isometric maps have square cells to make walls of", orientation.Text())
	}
	p.cell = cmp.Or(p.cell, r.unit)
	r.scale = r.unit.Div(p.cell)
	r.infinite = slices.Contains([]string{"1", "true"}, root.Get("infinite").Text())
	r.size = [2]int{root.Get("width").Int(), root.Get("height").Int()}
	r.palette = r.readPalette(each(root, "tilesets", "tileset"))
	return r
}

// unproject converts a step on the screen, where an isometric map's axes run diagonally, to objects' coordinates.
func (r *reader) unproject(screen plan.Point) plan.Point {
	if !r.isometric {
		return screen
	}
	tiles := screen.Div(r.tile)
	return plan.Point{X: tiles.Z + tiles.X, Z: tiles.Z - tiles.X}.Mul(r.unit)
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
	l.name, l.offset = name, l.offset.Add(l.unproject(plan.PointOf(node, "offsetx", "offsety")).Div(l.unit))
	fields := l.readFields(node.Get("properties"))
	l.kinds = l.Layer(l.kinds, fields, name, class)
	// A group may be named after a room, such as "Storage" or "Start".
	if kinds := l.kinds; kind != "group" && kinds.Mapped == 0 && kinds.Named != world.Wall && kinds.Named != l.Layer(plan.Layer{}, fields, name, class).Named {
		l.Count(plan.Notice{Verb: "took", Noun: "layer", Rest: "for the kind that its group is named after"}, name, 1)
	}
	l.CountUninherited(fields.Over(l.Implied(name)))
	read(l, node)
}

// place converts a point from the layer's tiles to the plan's cells.
func (l layer) place(at plan.Point) plan.Point { return at.Add(l.offset).Mul(l.scale) }
