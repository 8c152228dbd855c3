package tiled

import (
	"cmp"
	"slices"
	"strings"

	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/level/internal/plan"
	"github.com/latchkey/latchkey/world/level/internal/source"
)

// roundSides is how many walls go round an ellipse, or round the two ends of a capsule.
const roundSides = 16

// frame converts a point from some coordinates to the plan's cells.
type frame func(plan.Point) plan.Point

// within returns the frame of an object's own coordinates, given that of its position.
func (o object) within(outer frame) frame {
	heading := plan.Heading(o.rotation)
	return func(local plan.Point) plan.Point { return outer(o.at.Add(local.Turn(heading))) }
}

// partsOf returns what an object covers.
func (r *reader) partsOf(node *source.Node, o object, kind world.Kind, place frame) []plan.Rect {
	node.Check(r.Spend(len(o.path)))
	corner, size := r.bounds(o)
	if size == (plan.Point{}) && kind != world.Wall { // a point stands for the cell around it
		size = r.cell
		corner = corner.Sub(size.Scale(0.5))
	}
	corners := []plan.Point{corner, corner.Add(plan.Point{X: size.X}), corner.Add(size), corner.Add(plan.Point{Z: size.Z}), corner}
	if kind.IsDoor() && len(o.path) == 2 {
		corners[0], corners[1], corners[3] = o.path[0], o.path[1], o.path[0]
	}
	start := place(corners[0])
	rect := plan.Rect{Corner: start, Width: place(corners[1]).Sub(start), Depth: place(corners[3]).Sub(start)}
	outline := o.outline()
	if outline == nil && r.isometric && rect.IsSkewed() { // a turned rectangle on a tile's picture is none on the ground
		outline = corners
	}
	if kind != world.Wall || outline == nil {
		return []plan.Rect{rect}
	}
	for i := range outline {
		outline[i] = place(outline[i])
	}
	if isRectangle(outline) {
		return []plan.Rect{plan.Upright(plan.Bounds(outline...))}
	}
	return r.Fence(outline)
}

// outline returns the edge of a shape that is no rectangle, otherwise nil.
func (o object) outline() []plan.Point {
	if (o.ellipse || o.capsule) && o.size.X != 0 && o.size.Z != 0 {
		return o.roundOutline()
	}
	if len(o.path) < 2 || isRectangle(o.path) {
		return nil
	}
	return slices.Clone(o.path)
}

// roundOutline draws four quarters of an ellipse. A capsule's are a circle's, pulled apart.
func (o object) roundOutline() []plan.Point {
	half := o.size.Scale(0.5)
	radius := half
	if o.capsule {
		radius = plan.Point{X: min(half.X, half.Z), Z: min(half.X, half.Z)}
	}
	var edge []plan.Point
	for quarter, side := range []plan.Point{{X: 1, Z: 1}, {X: -1, Z: 1}, {X: -1, Z: -1}, {X: 1, Z: -1}} {
		centre := half.Add(half.Sub(radius).Mul(side))
		for i := range roundSides/4 + 1 {
			edge = append(edge, centre.Add(radius.Mul(plan.Heading(float64(quarter*90)+float64(i*360)/roundSides))))
		}
	}
	return append(edge, edge[0])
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
func (r *reader) bounds(o object) (corner, size plan.Point) {
	switch {
	case len(o.path) > 0:
		return plan.Bounds(o.path...)
	case o.tile == nil:
		return plan.Point{}, o.size
	}
	corner = r.pictureCorner(o).Add(o.tile.offset(o.size, r.tile))
	if r.isometric { // the picture stands upright, on the cell above its foot
		foot := corner.Add(o.size.Mul(plan.Point{X: 0.5, Z: 1}))
		return r.unproject(foot).Sub(r.unit), r.unit
	}
	return corner, o.size
}

// pictureCorner returns the step on the screen from a tile object's position to the top-left of its picture.
func (r *reader) pictureCorner(o object) plan.Point {
	alignment := o.tile.set.alignment
	if alignment == "" || alignment == "unspecified" {
		if alignment = "bottomleft"; r.isometric {
			alignment = "bottom"
		}
	}
	along := func(start, end string) float64 {
		switch {
		case strings.Contains(alignment, start):
			return 0
		case strings.Contains(alignment, end):
			return -1
		}
		return -0.5
	}
	return o.size.Mul(plan.Point{X: along("left", "right"), Z: along("top", "bottom")})
}

// makesWalls reports whether a tile of a kind is the walls of its collision shapes.
func (l layer) makesWalls(t tile, kind world.Kind, fields plan.Fields) bool {
	return len(t.shapes) > 0 && (kind == world.Wall || kind == 0 && !l.kinds.Hollow && fields.Allow(world.Wall) != 0)
}

// wallsOf returns the walls of a tile whose picture is drawn at a size. The frame starts at the picture's top-left.
func (r *reader) wallsOf(node *source.Node, t tile, size plan.Point, picture frame) []plan.Rect {
	walls := []plan.Rect{}
	for i := 0; i < len(t.shapes) && !node.Failed(); i++ {
		o := t.shapes[i]
		label := cmp.Or(o.class, o.fields.Type())
		kind, ignored := r.Kind(plan.Layer{}, o.name, o.fields, o.class)
		parts := []plan.Rect(nil)
		switch {
		case ignored || kind != world.Wall && (o.fields.Allow(world.Wall) == 0 || label != "" && !r.IsWallLayer(label)):
			r.SkipKindless("collision shape", 1, ignored, label, o.name)
		case t.set.diamond.Z != 0 && o.rotation != 0:
			r.skipRotated(world.Wall)
		default:
			parts = r.partsOf(node, o, world.Wall, o.within(func(p plan.Point) plan.Point { return picture(t.draw(p, size, r.tile)) }))
		}
		walls = append(walls, parts...)
		node.Check(cmp.Or(r.Spend(max(1, len(parts))), plan.CheckCount(len(walls))))
	}
	return walls
}

// sizeOr returns the size of the tile's picture, or the usual one if its tileset gives none.
func (t tile) sizeOr(usual plan.Point) plan.Point {
	return plan.Point{X: cmp.Or(t.size.X, usual.X), Z: cmp.Or(t.size.Z, usual.Z)}
}

// stretch returns by how much the picture is scaled to be drawn at a size.
func (t tile) stretch(size, usual plan.Point) plan.Point {
	by := size.Div(t.sizeOr(usual))
	if t.set.keepAspect {
		return plan.Point{X: min(by.X, by.Z), Z: min(by.X, by.Z)}
	}
	return by
}

// offset returns how far the tileset moves a picture that is drawn at a size.
func (t tile) offset(size, usual plan.Point) plan.Point {
	return t.set.offset.Mul(t.stretch(size, usual))
}

// turned swaps the axes if the tile is flipped along its diagonal.
func (t tile) turned(p plan.Point) plan.Point {
	if t.flips&flipDiagonal != 0 {
		return plan.Point{X: p.Z, Z: p.X}
	}
	return p
}

// draw converts a point of the collision editor to the screen, from the top-left of a picture of a size.
func (t tile) draw(p, size, usual plan.Point) plan.Point {
	own := t.sizeOr(usual)
	if diamond := t.set.diamond; diamond.Z != 0 { // it lies at the bottom-left of the picture
		p = plan.Point{X: p.X - p.Z, Z: p.X + p.Z}.Mul(diamond).Scale(0.5 / diamond.Z).Add(plan.Point{X: float64(diamond.X / 2), Z: own.Z - diamond.Z})
	}
	p = t.turned(p.Sub(own.Scale(0.5)).Mul(t.stretch(size, usual)))
	if t.flips&flipX != 0 {
		p.X = -p.X
	}
	if t.flips&flipY != 0 {
		p.Z = -p.Z
	}
	return p.Add(t.turned(size).Scale(0.5)).Add(t.offset(size, usual))
}
