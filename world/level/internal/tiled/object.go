package tiled

import (
	"cmp"
	"strings"

	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/level/internal/plan"
	"github.com/latchkey/latchkey/world/level/internal/source"
)

// object is what an object may take from a template. Lengths are in pixels.
type object struct {
	name, class      string
	fields           plan.Fields
	at, size         plan.Point
	rotation         float64 // in degrees, clockwise about its position
	tile             *tile
	path             []plan.Point // of a polygon or a polyline
	ellipse, capsule bool
	caption          string // of a text object
}

func (l layer) readObjects(group *source.Node) {
	for node := range each(group, "objects", "object") {
		l.addObject(node, l.readObject(node, l.palette))
	}
}

func (r *reader) readObject(node *source.Node, tiles palette) object {
	o := r.template(node.Get("template"))
	r.override(&o, node, tiles)
	o.at = plan.PointOf(node, "x", "y")
	return o
}

func (r *reader) template(path *source.Node) object {
	if path == nil {
		return object{}
	}
	root := path.Follow()
	if r.templates[root] == nil {
		r.templates[root] = &object{} // first, since its tileset may lead back here
		r.override(r.templates[root], expect(path, root, "template", "template").Need("object"), r.readPalette(root.Named("tileset")))
	}
	return *r.templates[root]
}

// override replaces whatever the node gives.
func (r *reader) override(o *object, node *source.Node, tiles palette) {
	if name := node.Get("name"); name != nil {
		o.name = name.Text()
	}
	o.class = cmp.Or(class(node), o.class)
	o.fields = r.readFields(node.Get("properties")).Over(o.fields)
	number := func(name string, inherited float64) float64 {
		if given := node.Get(name); given != nil {
			return given.Float()
		}
		return inherited
	}
	o.size, o.rotation = plan.Point{X: number("width", o.size.X), Z: number("height", o.size.Z)}, number("rotation", o.rotation)
	if shown := node.Get("gid"); shown != nil && gid(shown, shown.Text())&^flipBits != 0 {
		o.tile = new(tiles.tile(gid(shown, shown.Text())))
	}
	if path := node.Get("polygon", "polyline"); path != nil {
		o.path = readPath(path)
	}
	if ellipse := node.Get("ellipse"); ellipse != nil {
		o.ellipse = ellipse.Text() != "false"
	}
	if capsule := node.Get("capsule"); capsule != nil {
		o.capsule = capsule.Text() != "false"
	}
	if text := node.Get("text"); text != nil {
		o.caption = cmp.Or(text.Get("text"), text).Text()
	}
}

func (l layer) addObject(node *source.Node, o object) {
	if o.tile != nil {
		o.class, o.fields = cmp.Or(o.class, o.tile.class), o.fields.Over(o.tile.fields)
		o.size = cmp.Or(o.size, o.tile.size)
	}
	label := cmp.Or(o.class, o.fields.Type())
	kind, ignored := l.Kind(l.kinds, o.name, o.fields, o.class)
	if kind == 0 && !ignored && (l.kinds.Named != plan.Spawn || o.name == "") {
		kind = l.KindOfLayer(l.kinds, o.fields, label)
	}
	shaped := o.tile != nil && !ignored && l.makesWalls(*o.tile, kind, o.fields)
	if shaped {
		kind = world.Wall
	}
	switch {
	case kind == 0:
		if l.SkipKindless("object", 1, ignored, label, o.name, l.name); o.tile != nil && !ignored {
			l.noteSkipped(*o.tile)
		}
		return
	case l.isometric && o.rotation != 0:
		l.skipRotated(kind)
		return
	case kind.HasText() && o.caption != "":
		o.fields = o.fields.Over(plan.Caption(o.caption))
	}
	o.fields = o.fields.Over(l.Implied(cmp.Or(label, o.name)))
	place := o.within(func(p plan.Point) plan.Point { return l.place(p.Div(l.unit)) })
	var parts []plan.Rect
	if shaped {
		o.size = cmp.Or(o.size, l.tile)
		corner := l.pictureCorner(o)
		parts = l.wallsOf(node, *o.tile, o.size, func(p plan.Point) plan.Point { return place(l.unproject(corner.Add(p))) })
	} else {
		parts = l.partsOf(node, o, kind, place)
	}
	node.Check(l.Add(plan.Thing{ID: node.Get("id").Text(), Name: o.name, Kind: kind, Fields: o.fields}, parts...))
}

func (r *reader) skipRotated(kind world.Kind) {
	r.Count(plan.Skipped("object", "rotated on the screen of an isometric map"), plan.NameOf(kind), 1)
}

func readPath(node *source.Node) []plan.Point {
	var path []plan.Point
	if node.Form() == source.Element {
		for pair := range strings.FieldsSeq(node.Get("points").Text()) {
			x, y, _ := strings.Cut(pair, ",")
			if path = append(path, plan.Point{X: node.ParseFloat(x), Z: node.ParseFloat(y)}); len(path) > plan.MaxObjects {
				node.Failf("too large: a shape may have %d points", plan.MaxObjects)
				break
			}
		}
	} else {
		for corner := range node.Items() {
			path = append(path, plan.PointOf(corner, "x", "y"))
		}
	}
	if node.Name() == "polygon" && len(path) > 2 {
		path = append(path, path[0])
	}
	return path
}
