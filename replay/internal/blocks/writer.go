package blocks

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/klauspost/compress/zstd"

	"github.com/latchkey/latchkey/components"
)

const (
	// FullBody is the length, in bytes, at which a body should go no further.
	FullBody = 64 << 10

	worthPacking  = 4 << 10
	skippableSize = 8
)

// Writer writes a file. After the first error it discards what it is given.
type Writer struct {
	Hurried bool // nothing is compressed while it is set

	format  Format
	dst     io.Writer
	offset  int64
	header  headerBytes
	block   []byte
	encoder *zstd.Encoder // made when first needed
	err     error
}

// NewWriter starts a file.
func NewWriter(dst io.Writer, format Format) *Writer {
	w := &Writer{format: format, dst: dst}
	if format != Log {
		w.write(binary.LittleEndian.AppendUint32([]byte(format), Version))
	}
	return w
}

// Err returns the first error.
func (w *Writer) Err() error { return w.err }

// Block writes a block, in one call of Write.
func (w *Writer) Block(kind Kind, tick components.Tick, body []byte) {
	if w.err == nil && len(body) > MaxBody {
		w.err = fmt.Errorf("a block would take %d bytes, and the limit is %d", len(body), MaxBody)
	}
	if w.err != nil {
		return
	}
	h := Header{Offset: w.format.summedOffset(w.offset), Kind: kind, Tick: tick}
	w.block = append(w.block[:0], w.header.inFile()...)
	// Ticks are written within the game's tick, and varied moves do not shrink.
	if kind != Ticks && !w.Hurried && len(body) >= worthPacking && w.pack(body) {
		h.unpacked = uint32(len(body))
	} else {
		w.block = append(w.block[:HeaderSize], body...)
	}
	stored := w.block[HeaderSize:]
	h.stored, h.checksum = uint32(len(stored)), crc32.ChecksumIEEE(stored)
	w.header.put(h)
	copy(w.block, w.header.inFile())
	w.write(w.block)
}

// pack appends the body compressed, and reports whether that made it shorter.
func (w *Writer) pack(body []byte) bool {
	if w.encoder == nil {
		w.encoder, w.err = zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1),
			zstd.WithEncoderCRC(false), zstd.WithWindowSize(2*FullBody), zstd.WithLowerEncoderMem(true))
		if w.err != nil {
			return false
		}
	}
	w.block = w.encoder.EncodeAll(body, w.block)
	// What shrinks too well is padded with a frame that zstd skips.
	if missing := (len(body)+MaxRatio-1)/MaxRatio - len(w.block[HeaderSize:]); missing > 0 {
		padding := max(0, missing-skippableSize)
		w.block = binary.LittleEndian.AppendUint32(append(w.block, 0x50, 0x2A, 0x4D, 0x18), uint32(padding))
		w.block = append(w.block, make([]byte, padding)...)
	}
	return len(w.block[HeaderSize:]) < len(body)
}

// Flush passes on to a destination that has a buffer of its own.
func (w *Writer) Flush() {
	if buffered, ok := w.dst.(interface{ Flush() error }); ok && w.err == nil {
		w.err = buffered.Flush()
	}
}

func (w *Writer) write(data []byte) {
	if w.err != nil {
		return
	}
	n, err := w.dst.Write(data)
	if w.offset += int64(n); err == nil && n < len(data) {
		err = io.ErrShortWrite
	}
	w.err = err
}
