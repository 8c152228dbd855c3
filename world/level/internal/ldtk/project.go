// Package ldtk reads the projects of the LDtk level editor.
package ldtk

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/latchkey/latchkey/world/level/internal/plan"
	"github.com/latchkey/latchkey/world/level/internal/source"
)

// Is reports whether a file is an LDtk project, or one level saved apart from its project.
func Is(root *source.Node) bool {
	return root.Get("layerInstances") != nil || root.Get("levels", "worlds") != nil && root.Get("defs", "jsonVersion", "__header__") != nil
}

// level is a level and its place, in pixels.
type level struct {
	node     *source.Node
	world    int
	at, size plan.Point
	layers   *source.Node
}

type reader struct {
	*plan.Plan
	definitions
	cell          plan.Point // pixels in a grid cell
	tilesAreWalls bool       // no IntGrid layer holds the walls, so tile layers may
}

// Read puts the wanted levels, or all if there are none, on the plan.
// Faults go to the files that root came from.
func Read(p *plan.Plan, root *source.Node, wanted []string) {
	r := reader{Plan: p, definitions: readDefinitions(&p.Legend, root.Get("defs"))}
	levels := r.choose(root, wanted)
	r.separateWorlds(levels)
	followed := map[*source.Node]bool{}
	for i := range levels {
		levels[i].layers = layersOf(levels[i].node, followed)
	}
	r.survey(root, levels)
	for _, l := range levels {
		floor := l.node.Get("worldDepth").Int()
		if floor != 0 {
			p.Count(plan.Notice{Verb: "stacked", Noun: "level", Rest: "by world depth, one wall height apart"}, l.node.Get("identifier").Text(), 1)
		}
		p.AddRoom(l.node.Get("identifier").Text(), plan.Upright(l.at.Div(r.cell), l.size.Div(r.cell)), floor)
		for node := range l.layers.Items() {
			r.readLayer(node, l.at, floor)
		}
	}
}

func worldsOf(root *source.Node) []*source.Node {
	return append([]*source.Node{root}, slices.Collect(root.Get("worlds").Items())...)
}

func levelOf(node *source.Node, world int) level {
	return level{node: node, world: world, at: plan.PointOf(node, "worldX", "worldY"), size: plan.PointOf(node, "pxWid", "pxHei")}
}

// layOut places the levels of a world. In a linear layout, and before layouts
// existed, the file gives them no place, so they go end to end.
func layOut(world *source.Node, number int) []level {
	nowhere := plan.Point{X: -1, Z: -1}
	if world.Get("layerInstances") != nil {
		alone := levelOf(world, number)
		if alone.at == nowhere || world.Get("worldX") == nil {
			alone.at = plan.Point{}
		}
		return []level{alone}
	}
	var levels []level
	var next plan.Point
	layout := world.Get("worldLayout").Text()
	for node := range world.Get("levels").Items() {
		l := levelOf(node, number)
		switch {
		case layout == "LinearVertical":
			l.at, next.Z = next, next.Z+l.size.Z
		case layout == "LinearHorizontal" || node.Get("worldX") == nil || layout == "" && l.at == nowhere:
			l.at, next.X = next, next.X+l.size.X
		}
		levels = append(levels, l)
	}
	return levels
}

func (r *reader) choose(root *source.Node, wanted []string) []level {
	var chosen []level
	known, present := map[string]bool{}, map[string]int{}
	isWanted := func(n *source.Node) bool {
		name, iid := n.Get("identifier").Text(), n.Get("iid").Text()
		present[name], known[plan.Fold(name)], known[plan.Fold(iid)] = 1, true, true
		return len(wanted) == 0 || slices.Contains(wanted, plan.Fold(name)) || slices.Contains(wanted, plan.Fold(iid))
	}
	for number, world := range worldsOf(root) {
		whole := isWanted(world)
		for _, l := range layOut(world, number) {
			if isWanted(l.node) || whole {
				chosen = append(chosen, l)
			}
		}
	}
	for _, name := range wanted {
		if !known[name] {
			root.Check(fmt.Errorf("no level or world is named %q; there are %s", name, plan.List(present)))
		}
	}
	return chosen
}

// separateWorlds moves each world to the right of the one before, since all start at their own origin.
func (r *reader) separateWorlds(levels []level) {
	var edge float64
	for start, end := 0, 0; start < len(levels); start = end {
		left := levels[start].at.X
		for ; end < len(levels) && levels[end].world == levels[start].world; end++ {
			left = min(left, levels[end].at.X)
		}
		shift := edge - left
		if start == 0 {
			shift, edge = 0, left
		} else {
			r.Count(plan.Notice{Verb: "moved", Noun: "world", Rest: "along X, to lie beside the first"}, "", 1)
		}
		for i := start; i < end; i++ {
			levels[i].at.X += shift
			edge = max(edge, levels[i].at.X+levels[i].size.X)
		}
	}
}

func layersOf(level *source.Node, followed map[*source.Node]bool) *source.Node {
	layers, path := level.Get("layerInstances"), level.Get("externalRelPath")
	if layers != nil || path == nil {
		return level.Need("layerInstances")
	}
	file := path.Follow()
	if layers = file.Get("layerInstances"); layers == nil {
		path.Failf("%q is not an LDtk level: it has no layers of its own", path.Text())
	} else if followed[file] {
		path.Failf("%q is the file of two levels", path.Text())
	}
	followed[file] = true
	return layers
}

// survey settles what all levels must agree on. Layers may differ in grid size,
// and many projects never touch their default one, so that counts only if walls
// or entities use it.
func (r *reader) survey(root *source.Node, levels []level) {
	usual := root.Get("defaultGridSize").Int()
	var ofWalls, ofEntities int
	usualIsUsed := false
	for _, l := range levels {
		for layer := range l.layers.Items() {
			grid, name := gridSize(layer), layer.Get("__identifier").Text()
			switch kind := layer.Get("__type").Text(); {
			case kind == "IntGrid" && (r.IsWallLayer(name) || r.wallsNamed[layer.Get("layerDefUid").Int()]) && !r.Ignores(name):
				ofWalls = cmp.Or(ofWalls, grid)
			case kind == "Entities":
				ofEntities = cmp.Or(ofEntities, grid)
			default:
				usual = cmp.Or(usual, grid)
				continue
			}
			usualIsUsed = usualIsUsed || grid == usual
		}
	}
	pixels := usual
	if !usualIsUsed {
		pixels = cmp.Or(ofWalls, ofEntities, usual)
	}
	side := float64(max(1, cmp.Or(r.CellPixels, pixels)))
	r.cell, r.tilesAreWalls = plan.Point{X: side, Z: side}, ofWalls == 0
}

func gridSize(layer *source.Node) int {
	node := layer.Need("__gridSize")
	if node.Int() < 1 {
		node.Failf("the grid size should be 1 or more, not %s", node.Text())
	}
	return node.Int()
}

// pair reads a point written as [x, y].
func pair(n *source.Node) plan.Point {
	var values []float64
	for text := range n.Values() {
		if values = append(values, n.ParseFloat(text)); len(values) > 2 {
			break
		}
	}
	if len(values) != 2 {
		n.Failf("%q should be two numbers", n.Name())
		return plan.Point{}
	}
	return plan.Point{X: values[0], Z: values[1]}
}
