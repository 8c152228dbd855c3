package tiled

import (
	"cmp"
	"slices"
	"strings"

	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/level/internal/plan"
	"github.com/latchkey/latchkey/world/level/internal/source"
)

// ellipseSides is how many walls go round an ellipse.
const ellipseSides = 16

// object is what an object may take from a template. Lengths are in pixels.
type object struct {
	name, class string
	fields      plan.Fields
	size        plan.Point
	rotation    float64 // in degrees, clockwise about its position
	tile        *tile
	path        []plan.Point // of a polygon or a polyline
	ellipse     bool
	caption     string // of a text object
}

func (l layer) readObjects(group *source.Node) {
	for node := range each(group, "objects", "object") {
		o := l.template(node.Get("template"))
		l.override(&o, node, l.palette)
		l.addObject(node, o)
	}
}

func (r *reader) template(path *source.Node) object {
	if path == nil {
		return object{}
	}
	root := path.Follow()
	if r.templates[root] == nil {
		o := &object{}
		r.override(o, follow(path, "template", "template").Need("object"), r.readPalette(root.Named("tileset")))
		r.templates[root] = o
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
	if shown := node.Get("gid"); shown != nil && gid(shown, shown.Text()) != 0 {
		o.tile = new(tiles.tile(gid(shown, shown.Text())))
	}
	if path := node.Get("polygon", "polyline"); path != nil {
		o.path = readPath(path)
	}
	if ellipse := node.Get("ellipse"); ellipse != nil {
		o.ellipse = ellipse.Text() != "false"
	}
	if text := node.Get("text"); text != nil {
		o.caption = cmp.Or(text.Get("text"), text).Text()
	}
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

func (l layer) addObject(node *source.Node, o object) {
	if o.tile != nil {
		o.class, o.fields = cmp.Or(o.class, o.tile.class), o.fields.Over(o.tile.fields)
		o.size = cmp.Or(o.size, o.tile.size)
	}
	// In a layer of walls, a type such as "ladder" sets an object apart.
	label := cmp.Or(o.class, o.fields.Type())
	l.walls = l.walls && (label == "" || l.IsWallLayer(label))
	kind, ignored := l.Kind(l.fallback(), o.class, o.fields.Type(), o.name)
	switch {
	case kind == 0:
		l.SkipKindless("object", 1, ignored, label, o.name, l.name)
		return
	case l.isometric && o.rotation != 0:
		l.Count(plan.Skipped("object", "rotated on the screen of an isometric map"), kind.String(), 1)
		return
	case kind.HasText() && o.caption != "":
		o.fields = o.fields.Over(plan.Fields{plan.RoleText: {o.caption}})
	}
	node.Check(l.Reserve(len(o.path), 1)) // or a template's points would be free to repeat
	at, heading := plan.PointOf(node, "x", "y"), plan.Heading(o.rotation)
	place := func(local plan.Point) plan.Point { return l.place(at.Add(local.Turn(heading)).Div(l.unit)) }
	step := func(local plan.Point) plan.Point { return local.Turn(heading).Div(l.unit).Mul(l.scale) }
	id := node.Get("id").Text()
	if outline := o.outline(); kind == world.Wall && outline != nil {
		for i := range outline {
			outline[i] = place(outline[i])
		}
		node.Check(l.AddFence(id, outline))
		return
	}
	corner, size := l.bounds(o)
	if size == (plan.Point{}) && kind != world.Wall { // a point stands for the cell around it
		size = l.unit.Div(l.scale)
		corner = corner.Sub(size.Scale(0.5))
	}
	rect := plan.Rect{Corner: place(corner), Width: step(plan.Point{X: size.X}), Depth: step(plan.Point{Z: size.Z})}
	if kind.IsDoor() && len(o.path) == 2 {
		rect = plan.Rect{Corner: place(o.path[0]), Width: step(o.path[1].Sub(o.path[0]))}
	}
	node.Check(l.Add(plan.Thing{ID: id, Name: o.name, Kind: kind, Rect: rect, Fields: o.fields}))
}

// outline returns the edge of a shape that is no rectangle, otherwise nil.
func (o object) outline() []plan.Point {
	if o.ellipse && o.size.X != 0 && o.size.Z != 0 {
		var edge []plan.Point
		for i := range ellipseSides + 1 {
			half := o.size.Scale(0.5)
			edge = append(edge, half.Add(half.Mul(plan.Heading(float64(i*360)/ellipseSides))))
		}
		return edge
	}
	if len(o.path) < 2 || isRectangle(o.path) {
		return nil
	}
	return slices.Clone(o.path)
}

func isRectangle(path []plan.Point) bool {
	if len(path) != 5 || path[0] != path[4] {
		return false
	}
	a, b, c, d := path[0], path[1], path[2], path[3]
	one, other := plan.Point{X: a.X, Z: c.Z}, plan.Point{X: c.X, Z: a.Z}
	return b == one && d == other || b == other && d == one
}

// bounds returns the top-left corner, from the object's position, and the size, both before rotation.
func (l layer) bounds(o object) (corner, size plan.Point) {
	switch {
	case len(o.path) > 0:
		return plan.Bounds(o.path...)
	case o.tile == nil:
		return plan.Point{}, o.size
	case l.isometric: // the picture stands upright, on the cell above its foot
		return l.unit.Scale(-1), l.unit
	}
	return o.size.Mul(anchor(o.tile.alignment)).Scale(-1), o.size
}

// anchor returns the part of a tile object that lies at its position, from 0 to 1 on each axis.
func anchor(alignment string) plan.Point {
	if alignment == "" || alignment == "unspecified" {
		alignment = "bottomleft"
	}
	along := func(start, end string) float64 {
		switch {
		case strings.Contains(alignment, start):
			return 0
		case strings.Contains(alignment, end):
			return 1
		}
		return 0.5
	}
	return plan.Point{X: along("left", "right"), Z: along("top", "bottom")}
}
