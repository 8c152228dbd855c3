// Package blocks is the container of snapshots and recordings: a signature, a
// version, and a run of checksummed blocks that may be compressed.
// docs/formats.md gives the layout.
//
// A block's header has a checksum of its own, so a file that merely stops is
// never mistaken for one with a damaged length, nor the other way round.
package blocks

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"

	"github.com/latchkey/latchkey/components"
)

// Format is a kind of file, spelt as its signature.
type Format string

// The formats.
const (
	Snapshot  Format = "LATCHSNP"
	Recording Format = "LATCHREC"
	// Log is a recording whose start may be cut off. So it has no signature, and
	// its blocks' checksums take every offset as zero.
	Log Format = ""
)

// String returns the format's name in messages.
func (f Format) String() string {
	switch f {
	case Snapshot:
		return "snapshot"
	case Log:
		return "log"
	default:
		return "recording"
	}
}

// summedOffset returns what a header's checksum takes for its offset.
func (f Format) summedOffset(offset int64) int64 {
	if f == Log {
		return 0
	}
	return offset
}

// Version is the newest version of the formats, and the one that is written.
const Version = 2

// Sizes and limits, in bytes.
const (
	PreambleSize = 8 + 4
	HeaderSize   = 25
	MaxBody      = 4 << 20
	// MaxRatio bounds how far a body may expand, so that what a file can ask
	// for is in proportion to its size.
	MaxRatio = 16
)

// Kind says what a block holds.
type Kind uint8

// The kinds of block.
const (
	Names    Kind = iota + 1
	State         // part of a state, which goes on in a later block
	StateEnd      // the last part of a state
	Ticks
	End        // closes the file
	StateStart // the first part of a state, from version 2
)

// IsState reports whether a block of this kind is part of a state.
func (k Kind) IsState() bool { return k == StateStart || k == State || k == StateEnd }

// Fault is a class of error in a file.
type Fault string

func (f Fault) Error() string { return string(f) }

// The classes of error. A fault of the underlying reader is none of them.
const (
	ErrCutShort Fault = "the file is cut short"
	ErrDamaged  Fault = "the file is damaged"
	ErrVersion  Fault = "the file is of a newer version"
	ErrFormat   Fault = "the file is of the wrong kind"
)

// Damaged returns an error that matches [ErrDamaged] and gives the cause.
func Damaged(cause error) error { return fmt.Errorf("%w: %w", ErrDamaged, cause) }

// CheckVersion refuses a version that this build cannot read.
func CheckVersion(version uint32) error {
	switch {
	case version == 0:
		return Damaged(errors.New("there is no version 0"))
	case version > Version:
		return fmt.Errorf("%w: it is version %d, and this build reads up to version %d", ErrVersion, version, Version)
	}
	return nil
}

// Header describes a block.
type Header struct {
	Offset   int64 // of the header in the file
	Kind     Kind
	Tick     components.Tick // of the state that it is part of, or else the last one completed
	stored   uint32
	unpacked uint32 // zero if the body is stored as it is
	checksum uint32 // of the stored body
}

// headerBytes are a header preceded by its offset. The offset is under the
// checksum and not in the file, so a block that has been moved is noticed.
type headerBytes [8 + HeaderSize]byte

func (b *headerBytes) inFile() []byte { return b[8:] }

func (b *headerBytes) sum() uint32 { return crc32.ChecksumIEEE(b[:len(b)-4]) }

func (b *headerBytes) put(h Header) {
	le := binary.LittleEndian
	le.PutUint64(b[0:], uint64(h.Offset))
	b[8] = byte(h.Kind)
	le.PutUint64(b[9:], uint64(h.Tick))
	le.PutUint32(b[17:], h.stored)
	le.PutUint32(b[21:], h.unpacked)
	le.PutUint32(b[25:], h.checksum)
	le.PutUint32(b[29:], b.sum())
}

func (b *headerBytes) get(offset int64) (h Header, intact bool) {
	le := binary.LittleEndian
	le.PutUint64(b[0:], uint64(offset))
	return Header{
		Offset: offset, Kind: Kind(b[8]), Tick: components.Tick(le.Uint64(b[9:])),
		stored: le.Uint32(b[17:]), unpacked: le.Uint32(b[21:]), checksum: le.Uint32(b[25:]),
	}, le.Uint32(b[29:]) == b.sum()
}
