package tiled

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/latchkey/latchkey/world/level/internal/plan"
	"github.com/latchkey/latchkey/world/level/internal/source"
)

// Limits on a world's patterns, each of which is tried on every file beside it.
const (
	maxPatterns     = 64
	maxPatternBytes = 1024
)

// placed is a map of a world.
type placed struct {
	root *source.Node
	name string     // its path, less the extension
	at   plan.Point // the top-left of its picture, in pixels
}

func (p *project) readWorld(world *source.Node) {
	maps := p.mapsOf(world)
	var first *reader
	for _, m := range maps {
		r := p.open(m.root)
		if first = cmp.Or(first, r); r.isometric != first.isometric {
			m.root.Failf("a world cannot have both isometric and orthogonal maps")
		}
		if len(maps) > 1 { // each map numbers its objects from 1
			p.Scope = m.name
		}
		l := layer{reader: r, offset: r.unproject(m.at.Add(r.origin()).Sub(first.origin())).Div(r.unit)}
		p.AddRoom(m.name, plan.Upright(l.place(plan.Point{}), plan.Point{X: float64(r.size[0]), Z: float64(r.size[1])}.Mul(r.scale)), 0)
		l.readGroup(m.root)
	}
}

// origin returns where a map's first cell starts in its picture.
func (r *reader) origin() plan.Point {
	if !r.isometric {
		return plan.Point{}
	}
	return plan.Point{X: r.tile.X}.Scale(float64(r.size[1]) / 2)
}

// mapsOf returns the maps that a world lists, and then the others that its patterns match.
func (p *project) mapsOf(world *source.Node) []placed {
	var maps []placed
	seen := map[*source.Node]bool{}
	add := func(from *source.Node, file string, at plan.Point) (isNew bool) {
		root := from.Open(file)
		if What(root) != "map" {
			from.Failf("%.200q is not a Tiled map", file)
		} else if isNew = !seen[root]; isNew {
			maps, seen[root] = append(maps, placed{root, strings.TrimSuffix(file, path.Ext(file)), at}), true
		}
		return isNew
	}
	for entry := range world.Get("maps").Items() {
		if file := entry.Need("fileName"); !add(file, file.Text(), plan.PointOf(entry, "x", "y")) {
			file.Failf("%.200q is listed twice", file.Text())
		}
	}
	patterns := slices.Collect(world.Get("patterns").Items())
	if len(patterns) > maxPatterns {
		world.Failf("too large: a world may have %d patterns", maxPatterns)
	}
	for _, pattern := range patterns {
		if !matchFiles(pattern, func(file string, at plan.Point) { add(pattern.Get("regexp"), file, at) }) {
			p.Count(plan.Skipped("pattern", "matching no map"), pattern.Get("regexp").Text(), 1)
		}
	}
	return maps
}

// matchFiles finds the maps whose names hold their places.
func matchFiles(pattern *source.Node, found func(file string, at plan.Point)) (matched bool) {
	text := pattern.Need("regexp")
	if len(text.Text()) > maxPatternBytes {
		text.Failf("too large: a pattern may have %d bytes", maxPatternBytes)
		return false
	}
	expression, err := regexp.Compile(text.Text())
	if err != nil || expression.NumSubexp() != 2 {
		text.Failf("%.200q should be a regular expression that captures two numbers", text.Text())
		return false
	}
	step := plan.PointOf(pattern, "multiplierX", "multiplierY")
	step = plan.Point{X: cmp.Or(step.X, 1), Z: cmp.Or(step.Z, 1)}
	for _, file := range text.Neighbours() {
		numbers := expression.FindStringSubmatch(file)
		// A pattern need not reach the end of a name, so it matches backups and pictures too.
		if numbers != nil && slices.Contains([]string{".tmx", ".tmj", ".json", ".xml"}, plan.Fold(path.Ext(file))) {
			at := plan.Point{X: text.ParseFloat(numbers[1]), Z: text.ParseFloat(numbers[2])}
			found(file, at.Mul(step).Add(plan.PointOf(pattern, "offsetX", "offsetY")))
			matched = true
		}
	}
	return matched
}
