package tiled

import (
	"cmp"
	"errors"
	"io/fs"
	"iter"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/latchkey/latchkey/world/level/internal/plan"
	"github.com/latchkey/latchkey/world/level/internal/source"
)

// The top bits of a tile's number mirror and turn its picture.
const (
	flipX        = 1 << 31
	flipY        = 1 << 30
	flipDiagonal = 1 << 29
	flipBits     = 0xF << 28
)

type tile struct {
	set    *tileset
	class  string
	fields plan.Fields
	size   plan.Point // in pixels
	shapes []object   // from the collision editor
	flips  uint32
}

type tileset struct {
	tiles      map[int]tile
	size       plan.Point // of a tile that does not give its own
	offset     plan.Point // by which its pictures are drawn
	alignment  string     // of objects that show its tiles
	diamond    plan.Point // the size of its grid, if its shapes are drawn on an isometric one
	gridSized  bool       // its pictures are scaled to the map's cells
	keepAspect bool       // when they are scaled

	// Of one whose file is missing.
	reference *source.Node
	err       error
}

// palette holds a file's tilesets, by the number of their first tile.
type palette []numbered

type numbered struct {
	first uint32
	*tileset
}

func (p palette) tile(gid uint32) tile {
	number := gid &^ flipBits
	i := sort.Search(len(p), func(i int) bool { return p[i].first > number }) - 1
	if i < 0 {
		return tile{set: &tileset{}}
	}
	t := p[i].tile(int(number - p[i].first))
	t.flips = gid & flipBits
	return t
}

func (s *tileset) tile(id int) tile {
	if t, ok := s.tiles[id]; ok {
		return t
	}
	return tile{set: s, size: s.size}
}

func (r *reader) readPalette(references iter.Seq[*source.Node]) palette {
	var p palette
	for node := range references {
		first := node.Need("firstgid")
		p = append(p, numbered{gid(first, first.Text()) &^ flipBits, r.tileset(node)})
	}
	slices.SortStableFunc(p, func(a, b numbered) int { return cmp.Compare(a.first, b.first) })
	return p
}

// tileset returns the one that a node holds or refers to.
func (r *reader) tileset(node *source.Node) *tileset {
	if path := node.Get("source"); isBuiltIn(path.Text()) {
		return &tileset{}
	} else if path != nil {
		root, err := path.TryOpen(path.Text())
		if errors.Is(err, fs.ErrNotExist) {
			r.Count(plan.Skipped("tileset", "whose file is missing, with any doors and shapes that its tiles have"), path.Text(), 1)
			return &tileset{reference: path, err: err}
		}
		path.Check(err)
		node = expect(path, root, "tileset", "source")
	}
	if r.tilesets[node] == nil {
		r.tilesets[node] = &tileset{tiles: map[int]tile{}} // first, since a shape's template may lead back here
		r.readTileset(node, r.tilesets[node])
	}
	return r.tilesets[node]
}

// noteSkipped remembers if a tile has no kind only because its tileset is missing.
func (p *project) noteSkipped(t tile) {
	if p.needed == nil && t.set.err != nil {
		p.needed = t.set
	}
}

// isBuiltIn reports whether a path names one of the editor's own resources.
func isBuiltIn(path string) bool {
	return strings.HasPrefix(path, ":/") || strings.HasPrefix(path, "qrc:")
}

// expect checks the tileset or template that a path led to. Neither may pass the reference on.
func expect(path, root *source.Node, want, onward string) *source.Node {
	if What(root) != want {
		path.Failf("%q is not a Tiled %s", path.Text(), want)
		return nil
	}
	for _, n := range []*source.Node{root, root.Get("object")} {
		if again := n.Get(onward); again != nil {
			again.Failf("a %s file may not refer to itself or to another %s", want, want)
		}
	}
	return root
}

func (r *reader) readTileset(node *source.Node, s *tileset) {
	s.size, s.offset = plan.PointOf(node, "tilewidth", "tileheight"), plan.PointOf(node.Get("tileoffset"), "x", "y")
	s.alignment = plan.Fold(node.Get("objectalignment").Text())
	s.gridSized, s.keepAspect = node.Get("tilerendersize").Text() == "grid", node.Get("fillmode").Text() == "preserve-aspect-fit"
	if grid := node.Get("grid"); grid.Get("orientation").Text() == "isometric" {
		s.diamond = plan.PointOf(grid, "width", "height")
	}
	// Before Tiled 1.2, JSON kept tiles and their properties in two objects, keyed by id.
	if old := node.Get("tiles"); old.Form() == source.Object {
		for n := range old.All() {
			s.tiles[n.ParseInt(n.Name())] = r.readTile(n, s)
		}
	} else {
		for n := range each(node, "tiles", "tile") {
			s.tiles[n.Need("id").Int()] = r.readTile(n, s)
		}
	}
	for n := range node.Get("tileproperties").All() {
		t := s.tile(n.ParseInt(n.Name()))
		t.fields = r.readFields(n)
		s.tiles[n.ParseInt(n.Name())] = t
	}
}

func (r *reader) readTile(node *source.Node, s *tileset) tile {
	t := tile{set: s, class: class(node), fields: r.readFields(node.Get("properties"))}
	t.size = cmp.Or(plan.PointOf(node, "width", "height"), plan.PointOf(node, "imagewidth", "imageheight"),
		plan.PointOf(node.Get("image"), "width", "height"), s.size)
	for shape := range each(node.Get("objectgroup"), "objects", "object") {
		if o := r.readObject(shape, nil); len(o.path) > 0 || o.size != (plan.Point{}) { // a point only marks a place
			t.shapes = append(t.shapes, o)
		}
	}
	return t
}

// gid reads a tile's number, with its flip bits. Some exporters write it signed.
func gid(n *source.Node, text string) uint32 {
	value, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64)
	if err != nil || value < -1<<31 || value >= 1<<32 {
		n.Failf("%.40q is not a tile's number", text)
		return 0
	}
	return uint32(value)
}
