package tiled

import (
	"cmp"
	"iter"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/latchkey/latchkey/world/level/internal/plan"
	"github.com/latchkey/latchkey/world/level/internal/source"
)

// flipBits are the top bits of a tile's number, which mirror and turn its picture only.
const flipBits = 0xF << 28

type tile struct {
	class     string
	fields    plan.Fields
	size      plan.Point // in pixels
	alignment string     // of objects that show it
}

type tileset struct {
	plain tile // any tile that is not listed
	tiles map[int]tile
}

// palette holds a file's tilesets, by the number of their first tile.
type palette []numbered

type numbered struct {
	first uint32
	*tileset
}

func (p palette) tile(gid uint32) tile {
	i := sort.Search(len(p), func(i int) bool { return p[i].first > gid }) - 1
	if i < 0 {
		return tile{}
	}
	return p[i].tile(int(gid - p[i].first))
}

func (s *tileset) tile(id int) tile {
	if t, ok := s.tiles[id]; ok {
		return t
	}
	return s.plain
}

func (r *reader) readPalette(references iter.Seq[*source.Node]) palette {
	var p palette
	for node := range references {
		first := node.Need("firstgid")
		if path := node.Get("source"); isBuiltIn(path.Text()) {
			node = nil
		} else if path != nil {
			node = follow(path, "tileset", "source")
		}
		if r.tilesets[node] == nil {
			r.tilesets[node] = r.readTileset(node)
		}
		p = append(p, numbered{gid(first, first.Text()), r.tilesets[node]})
	}
	slices.SortStableFunc(p, func(a, b numbered) int { return cmp.Compare(a.first, b.first) })
	return p
}

// isBuiltIn reports whether a path names one of the editor's own resources.
func isBuiltIn(path string) bool {
	return strings.HasPrefix(path, ":/") || strings.HasPrefix(path, "qrc:")
}

// follow opens a tileset or a template. Neither may pass the reference on, which rules out loops.
func follow(path *source.Node, want, onward string) *source.Node {
	root := path.Follow()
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

func (r *reader) readTileset(node *source.Node) *tileset {
	s := &tileset{tiles: map[int]tile{}}
	s.plain = tile{size: plan.PointOf(node, "tilewidth", "tileheight"), alignment: plan.Fold(node.Get("objectalignment").Text())}
	// Before Tiled 1.2, JSON kept tiles and their properties in two objects, keyed by id.
	if old := node.Get("tiles"); old.Form() == source.Object {
		for n := range old.All() {
			s.tiles[n.ParseInt(n.Name())] = r.readTile(n, s.plain)
		}
	} else {
		for n := range each(node, "tiles", "tile") {
			s.tiles[n.Need("id").Int()] = r.readTile(n, s.plain)
		}
	}
	for n := range node.Get("tileproperties").All() {
		t := s.tile(n.ParseInt(n.Name()))
		t.fields = r.readFields(n)
		s.tiles[n.ParseInt(n.Name())] = t
	}
	return s
}

func (r *reader) readTile(node *source.Node, t tile) tile {
	t.class, t.fields = class(node), r.readFields(node.Get("properties"))
	t.size = cmp.Or(plan.PointOf(node, "imagewidth", "imageheight"), plan.PointOf(node.Get("image"), "width", "height"), t.size)
	return t
}

// gid reads a tile's number, less its flip bits. Some exporters write it signed.
func gid(n *source.Node, text string) uint32 {
	value, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64)
	if err != nil || value < -1<<31 || value >= 1<<32 {
		n.Failf("%.40q is not a tile's number", text)
		return 0
	}
	return uint32(value) &^ flipBits
}
