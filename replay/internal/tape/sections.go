package tape

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/replay/internal/blocks"
)

// section says what the records of a section are. A state and ticks number theirs apart.
type section uint8

// firstOptional and the types above it are for what a reader may do without, and skips if it does not know it.
const firstOptional section = 64

// sectionWriter fills blocks of one kind with sections: a type, a length, and records of that type.
type sectionWriter struct {
	out  *blocks.Writer
	kind blocks.Kind // of the block being filled
	tick components.Tick

	body  codec.Coder
	open  section // zero if none is
	start int     // of the open section's records in body
}

// record returns where to write one record, which no end of a block will split.
func (w *sectionWriter) record(of section) *codec.Coder {
	if len(w.body.Buf) >= blocks.FullBody {
		w.seal()
	}
	if w.open != of {
		w.closeSection()
		w.body.Buf = append(w.body.Buf, byte(of))
		w.open, w.start = of, len(w.body.Buf)
	}
	return &w.body
}

func (w *sectionWriter) closeSection() {
	if w.open != 0 {
		var length [binary.MaxVarintLen64]byte
		size := binary.PutUvarint(length[:], uint64(len(w.body.Buf)-w.start))
		w.body.Buf, w.open = slices.Insert(w.body.Buf, w.start, length[:size]...), 0
	}
}

// seal writes the block being filled, unless it is empty.
func (w *sectionWriter) seal() {
	if w.closeSection(); len(w.body.Buf) == 0 {
		return
	}
	w.out.Block(w.kind, w.tick, w.body.Buf)
	if w.body.Buf = w.body.Buf[:0]; w.kind == blocks.StateStart {
		w.kind = blocks.State
	}
}

func writeAll[T any](w *sectionWriter, of section, list []T, visit func(*codec.Coder, *T)) {
	for i := range list {
		visit(w.record(of), &list[i])
	}
}

// sectionReader reads records that run on from block to block. After the first
// error it reads nothing, so callers may check once, at the end.
type sectionReader struct {
	blocks    *blocks.Reader
	nextBlock func() error // reads the next block that is for this reader
	err       error

	body    codec.Coder // what is left of the block, after the open section
	open    section
	records codec.Coder // what is left of the open section
}

func (in *sectionReader) version() Version { return Version(in.blocks.Version) }

func (in *sectionReader) drained() bool { return len(in.body.Buf)+len(in.records.Buf) == 0 }

// fill reads blocks until there is something to read, and reports whether all is well.
func (in *sectionReader) fill() bool {
	for in.err == nil && in.drained() {
		if in.err = in.nextBlock(); in.err == nil {
			var body []byte
			body, in.err = in.blocks.Body()
			in.body = *codec.Reader(body)
		}
	}
	return in.err == nil
}

// next hands the next record to take. Sections of a type above last are unknown to the caller.
func (in *sectionReader) next(last section, take func(section, *codec.Coder) error) {
	for in.fill() && len(in.records.Buf) == 0 {
		in.openSection(last)
	}
	if in.err == nil {
		in.checkRecord(&in.records, take(in.open, &in.records))
	}
}

func (in *sectionReader) openSection(last section) {
	in.open = section(in.body.Buf[0])
	length, size := binary.Uvarint(in.body.Buf[1:])
	rest := in.body.Buf[1+max(0, size):]
	switch {
	case size <= 0 || length > uint64(len(rest)):
		in.check(errors.New("a section runs past the end of the block"))
	case in.open == 0:
		in.check(errors.New("a section is of type 0"))
	case in.open >= firstOptional:
		in.body.Buf = rest[length:]
	case in.open > last:
		in.err = fmt.Errorf("%w: the block at byte %d has a section of type %d, which this build does not know",
			blocks.ErrVersion, in.blocks.Offset, in.open)
	default:
		in.records, in.body.Buf = *codec.Reader(rest[:length]), rest[length:]
	}
}

// checkRecord prefers a fault in a record's bytes to what was made of them.
func (in *sectionReader) checkRecord(c *codec.Coder, err error) {
	if c.Err() != nil && !errors.Is(err, c.Err()) {
		err = c.Err()
	}
	in.check(err)
}

// check blames the block at hand for an error, unless it is nil.
func (in *sectionReader) check(err error) {
	if in.err != nil || err == nil {
		return
	}
	switch _, isLaterRule := errors.AsType[*store.UnknownRuleError](err); {
	case isLaterRule:
		in.err = fmt.Errorf("%w: %w", blocks.ErrVersion, err)
	case errors.Is(err, blocks.ErrVersion):
		in.err = err
	default:
		in.err = in.blocks.Damaged(err)
	}
}
