package blocks

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"strings"

	"github.com/klauspost/compress/zstd"
)

// Reader reads a file a block at a time, and never reads ahead.
type Reader struct {
	Header  // of the block last read
	Format  Format
	Version uint32

	src      io.Reader
	next     int64 // the offset of the next block
	header   headerBytes
	body     []byte
	expanded []byte
	decoder  *zstd.Decoder // made when first needed
}

// NewReader checks a file's signature and version.
func NewReader(src io.Reader, format Format) (*Reader, error) {
	if format == Log {
		return &Reader{Format: Log, Version: Version, src: src}, nil
	}
	var preamble [PreambleSize]byte
	n, err := io.ReadFull(src, preamble[:])
	if err != nil && !stopped(err) {
		return nil, err
	}
	found := Format(preamble[:min(n, len(format))])
	version := binary.LittleEndian.Uint32(preamble[len(format):])
	switch {
	case n == 0:
		return nil, fmt.Errorf("%w: it is empty, not a Latchkey %v", ErrFormat, format)
	case found != format && (found == Snapshot || found == Recording):
		return nil, fmt.Errorf("%w: it is a %v, not a %v", ErrFormat, found, format)
	case !strings.HasPrefix(string(format), string(found)):
		return nil, fmt.Errorf("%w: it is not a Latchkey %v", ErrFormat, format)
	case err != nil:
		return nil, ErrCutShort
	}
	if err := CheckVersion(version); err != nil {
		return nil, err
	}
	return &Reader{Format: format, Version: version, src: src, next: PreambleSize}, nil
}

// Reset goes on from the block at an offset, where src starts.
func (r *Reader) Reset(src io.Reader, offset int64) { r.src, r.next = src, offset }

// NextOffset returns where the next block starts.
func (r *Reader) NextOffset() int64 { return r.next }

// Next reads a block and checks its checksums.
func (r *Reader) Next() error {
	if err := r.read(r.header.inFile()); err != nil {
		return err
	}
	var intact bool
	r.Header, intact = r.header.get(r.Format.summedOffset(r.next))
	switch r.Offset = r.next; {
	case !intact:
		return r.Damaged(errors.New("its header fails its checksum"))
	case r.Kind < Names || r.Kind > StateStart || r.Kind == StateStart && r.Version == 1:
		return r.Damaged(fmt.Errorf("it is of the unknown kind %d", r.Kind))
	case max(r.stored, r.unpacked) > MaxBody:
		return r.Damaged(fmt.Errorf("it claims %d bytes, and the limit is %d", max(r.stored, r.unpacked), MaxBody))
	case r.unpacked > r.stored*MaxRatio:
		return r.Damaged(fmt.Errorf("it claims to expand from %d bytes to %d, and the limit is %d times", r.stored, r.unpacked, MaxRatio))
	case r.Kind == Ticks && r.unpacked != 0:
		return r.Damaged(errors.New("it holds ticks, which are never compressed"))
	case r.Kind == End && r.stored != 0:
		return r.Damaged(errors.New("it ends the file but is not empty"))
	}
	r.body = slices.Grow(r.body[:0], int(r.stored))[:r.stored]
	if err := r.read(r.body); err != nil {
		return err
	}
	if crc32.ChecksumIEEE(r.body) != r.checksum {
		return r.Damaged(errors.New("its body fails its checksum"))
	}
	r.next += HeaderSize + int64(r.stored)
	return nil
}

// Body returns the contents of the block last read, which are good until the next.
func (r *Reader) Body() (body []byte, err error) {
	if r.unpacked == 0 {
		return r.body, nil
	}
	if r.decoder == nil {
		r.decoder, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1),
			zstd.WithDecoderMaxMemory(MaxBody), zstd.WithDecodeAllCapLimit(true))
		if err != nil {
			return nil, err
		}
	}
	r.expanded = slices.Grow(r.expanded[:0], int(r.unpacked))
	if body, err = r.decoder.DecodeAll(r.body, r.expanded[:0:r.unpacked]); err != nil {
		return nil, r.Damaged(fmt.Errorf("it does not expand to the %d bytes it claims: %w", r.unpacked, err))
	}
	if len(body) != int(r.unpacked) {
		return nil, r.Damaged(fmt.Errorf("it expands to %d bytes and claims %d", len(body), r.unpacked))
	}
	return body, nil
}

// Finish checks that nothing follows the block last read.
func (r *Reader) Finish() error {
	switch _, err := io.ReadFull(r.src, make([]byte, 1)); {
	case err == nil:
		return Damaged(fmt.Errorf("it ends at byte %d, and more bytes follow", r.next))
	case !stopped(err):
		return err
	}
	return nil
}

// Damaged blames the block last read.
func (r *Reader) Damaged(cause error) error {
	return Damaged(fmt.Errorf("block at byte %d: %w", r.Offset, cause))
}

func (r *Reader) read(dst []byte) error {
	_, err := io.ReadFull(r.src, dst)
	if stopped(err) {
		return ErrCutShort
	}
	return err
}

func stopped(err error) bool { return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) }
