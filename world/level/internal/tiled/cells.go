package tiled

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/klauspost/compress/zstd"

	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/level/internal/plan"
	"github.com/latchkey/latchkey/world/level/internal/source"
)

const (
	cellBytes = 4
	// maxWindow bounds the memory that a zstd stream can ask for. No layer is larger.
	maxWindow = plan.MaxCells * cellBytes
)

// format is how a layer's cells are written.
type format struct{ encoding, compression string }

// block is a layer of a finite map, or a chunk of an infinite one.
type block struct {
	data                     *source.Node
	left, top, width, height int
}

func (l layer) readCells(node *source.Node) {
	holder := node
	if node.Form() == source.Element {
		holder = node.Need("data")
	}
	f := format{plan.Fold(holder.Get("encoding").Text()), plan.Fold(holder.Get("compression").Text())}
	origin := plan.PointOf(node, "x", "y")
	grid := l.NewGrid(plan.Upright(l.place(origin), l.scale), 0, func(gid uint32) plan.Tile { return l.meaning(node, origin, l.palette.tile(gid)) })
	defer grid.Close()
	if holder.Get("chunks", "chunk") != nil || l.infinite && isEmpty(node.Get("data")) {
		for chunk := range each(holder, "chunks", "chunk") {
			b := block{cmp.Or(chunk.Get("data"), chunk), chunk.Get("x").Int(), chunk.Get("y").Int(), chunk.Need("width").Int(), chunk.Need("height").Int()}
			l.readBlock(grid, b, f)
		}
		return
	}
	width, height := cmp.Or(node.Get("width").Int(), l.size[0]), cmp.Or(node.Get("height").Int(), l.size[1])
	l.readBlock(grid, block{data: node.Need("data"), width: width, height: height}, f)
}

// meaning returns what a tile is in the cell at origin.
func (l layer) meaning(node *source.Node, origin plan.Point, t tile) plan.Tile {
	label := cmp.Or(t.class, t.fields.Type())
	m := plan.Tile{Label: cmp.Or(label, l.name), Fields: t.fields.Over(l.Implied(label))}
	if m.Kind, m.Ignored = l.Kind(l.kinds, "", t.fields, t.class); m.Kind == 0 && !m.Ignored {
		m.Kind = l.KindOfTileLayer(l.kinds, t.fields, label)
	}
	size := t.sizeOr(l.tile)
	if t.set.gridSized {
		size = l.tile
	}
	place := func(screen plan.Point) plan.Point { return l.place(origin.Add(l.unproject(screen).Div(l.unit))) }
	switch {
	case m.Ignored:
	case l.makesWalls(t, m.Kind, t.fields):
		// A picture stands on the bottom-left of the rectangle around its cell.
		corner := plan.Point{Z: l.tile.Z - t.turned(size).Z}
		if l.isometric {
			corner.X = -l.tile.X / 2
		}
		m.Kind, m.Parts = world.Wall, l.wallsOf(node, t, size, func(p plan.Point) plan.Point { return place(corner.Add(p)) })
	case m.Kind == 0:
		l.noteSkipped(t)
	case size == l.tile: // the offset of any other picture is there to bring its foot onto the cell
		m.Parts = []plan.Rect{plan.Upright(place(t.offset(size, l.tile)), l.scale)}
	}
	return m
}

func isEmpty(data *source.Node) bool {
	return strings.TrimSpace(data.Text()) == "" && data.Get("tile", "") == nil
}

// readBlock takes cells one at a time and stops at the first too many, so a
// compression bomb costs no more than the layer it claims to be.
func (l layer) readBlock(grid *plan.Grid, b block, f format) {
	if b.data.Check(l.Reserve(b.width, b.height)); b.data.Failed() {
		return
	}
	count := 0
	for gid := range cells(b.data, f) {
		if count == b.width*b.height {
			b.data.Failf("layer %.60q holds more than its %d by %d cells", l.name, b.width, b.height)
		}
		if b.data.Failed() {
			return
		}
		if gid&^flipBits == 0 {
			gid = 0
		}
		b.data.Check(grid.Put(float64(b.left)+float64(count%b.width), float64(b.top)+float64(count/b.width), gid))
		count++
	}
	if count < b.width*b.height {
		b.data.Failf("truncated: layer %.60q holds %d of its %d by %d cells", l.name, count, b.width, b.height)
	}
}

func cells(data *source.Node, f format) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		switch {
		case f.encoding == "base64" && data.Form() != source.Numbers:
			if err := unpack(data.Text(), f.compression, yield); err != nil {
				data.Failf("bad %s data: %w", strings.TrimSpace(f.encoding+" "+f.compression), err)
			}
		case f.encoding == "" && data.Form() == source.Element:
			for tile := range data.Named("tile") {
				if !yield(gid(tile, cmp.Or(tile.Get("gid").Text(), "0"))) {
					return
				}
			}
		case f.encoding == "" || f.encoding == "csv" || data.Form() == source.Numbers:
			for text := range data.Values() {
				if !yield(gid(data, text)) {
					return
				}
			}
		default:
			data.Failf("the encoding is %.40q, and must be csv or base64", f.encoding)
		}
	}
}

func unpack(text, compression string, yield func(uint32) bool) error {
	packed, err := base64.StdEncoding.DecodeString(strings.NewReplacer(" ", "", "\t", "").Replace(text))
	if err != nil {
		return err
	}
	stream, err := decompress(bytes.NewReader(packed), compression)
	if err != nil {
		return err
	}
	defer stream.Close()
	var cell [cellBytes]byte
	for buffered := bufio.NewReader(stream); ; {
		if _, err := io.ReadFull(buffered, cell[:]); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if !yield(binary.LittleEndian.Uint32(cell[:])) {
			return nil
		}
	}
}

func decompress(packed io.Reader, compression string) (io.ReadCloser, error) {
	switch compression {
	case "":
		return io.NopCloser(packed), nil
	case "zlib":
		return zlib.NewReader(packed)
	case "gzip":
		return gzip.NewReader(packed)
	case "zstd":
		// With a concurrency of one, the decoder starts no goroutine.
		decoder, err := zstd.NewReader(packed, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
		if err != nil {
			return nil, err
		}
		return decoder.IOReadCloser(), nil
	}
	return nil, fmt.Errorf("the compression is %.40q, and must be zlib, gzip or zstd", compression)
}
