package wire

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/latchkey/latchkey/components"
)

// reader takes fields off a packet. After its first error it returns zeros, so
// a decoder checks once, at the end.
type reader struct {
	packet   []byte
	offset   int
	protocol Protocol
	err      error
}

func (r *reader) fail(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("%w: byte %d: %s", ErrMalformed, r.offset, fmt.Sprintf(format, args...))
	}
}

// header reads the protocol, and checks it, the direction and the epoch.
func (r *reader) header(direction byte, epoch uint32, newest Protocol) {
	if len(r.packet) > MaxPacket {
		r.fail("%d bytes long, over the limit of %d", len(r.packet), MaxPacket)
	}
	first := r.byte("version")
	if r.protocol = Protocol(first &^ fromClient); r.err == nil && (r.protocol < Protocol1 || r.protocol > newest) {
		r.err = fmt.Errorf("%w: got %d, want %d", ErrVersion, r.protocol, newest)
	}
	if first&fromClient != direction {
		r.fail("it was made for the other direction")
	}
	if got := r.bytes("epoch", 4); got != nil && binary.LittleEndian.Uint32(got) != epoch {
		r.err = fmt.Errorf("%w: its epoch is %d, not %d", ErrEpoch, binary.LittleEndian.Uint32(got), epoch)
	}
}

// end returns the first error, and counts bytes left over as one.
func (r *reader) end() error {
	if left := len(r.packet) - r.offset; left > 0 {
		r.fail("%d bytes after its end", left)
	}
	return r.err
}

func (r *reader) bytes(field string, n int) []byte {
	if len(r.packet)-r.offset < n {
		r.fail("cut short in %s", field)
	}
	if r.err != nil {
		return nil
	}
	r.offset += n
	return r.packet[r.offset-n : r.offset]
}

func (r *reader) byte(field string) byte {
	if b := r.bytes(field, 1); b != nil {
		return b[0]
	}
	return 0
}

func (r *reader) uint(field string, lo, hi uint64) uint64 {
	if r.err != nil {
		return 0
	}
	value, n := binary.Uvarint(r.packet[r.offset:])
	switch {
	case n == 0:
		r.fail("cut short in %s", field)
	case n < 0:
		r.fail("%s is over 64 bits", field)
	case value < lo || value > hi:
		r.fail("%s is %d, not from %d to %d", field, value, lo, hi)
	default:
		r.offset += n
		return value
	}
	return 0
}

// from reads a signed difference from base, and checks the sum.
func (r *reader) from(base int64, field string, lo, hi int64) int64 {
	zigzag := r.uint(field, 0, 1<<34)
	value := base + (int64(zigzag>>1) ^ -int64(zigzag&1))
	if value < lo || value > hi {
		r.fail("%s is %d, not from %d to %d", field, value, lo, hi)
	}
	return value
}

func (r *reader) string(field string, maxBytes uint64) string {
	return string(r.bytes(field, int(r.uint(field, 0, maxBytes))))
}

func (r *reader) uint32(field string) uint32 { return uint32(r.uint(field, 0, math.MaxUint32)) }

func (r *reader) id(field string) components.ID {
	return components.ID(r.uint(field, 1, math.MaxUint32))
}

func (r *reader) ticks(field string) components.Ticks {
	return components.Ticks(r.uint(field, 0, math.MaxInt32))
}

func (r *reader) length(field string, lo, hi components.Length) components.Length {
	return components.Length(r.uint(field, uint64(lo), uint64(hi)))
}

func (r *reader) size(field string) components.Vec {
	return components.Vec{X: r.length(field, 1, maxSize), Y: r.length(field, 1, maxSize), Z: r.length(field, 1, maxSize)}
}

func (r *reader) coordinate(base components.Length, field string) components.Length {
	return components.Length(r.from(int64(base), field, -int64(maxCoordinate), int64(maxCoordinate)))
}

func (r *reader) point() components.Vec {
	return components.Vec{X: r.coordinate(0, "x"), Y: r.coordinate(0, "y"), Z: r.coordinate(0, "z")}
}

func (r *reader) uint16(field string) uint16 { return uint16(r.byte(field)) | uint16(r.byte(field))<<8 }

func (r *reader) yaw() components.Angle { return components.Angle(r.uint16("yaw")) }

func (r *reader) cell(field string) Cell {
	return Cell{int32(r.from(0, field, -maxCell, maxCell)), int32(r.from(0, field, -maxCell, maxCell))}
}

func (r *reader) area(field string) Area {
	lo := r.cell(field)
	return Area{lo, Cell{lo.X + int32(r.uint(field, 0, maxCell)), lo.Z + int32(r.uint(field, 0, maxCell))}}
}

func (r *reader) outfit() (outfit components.Outfit) {
	for i := range outfit.Items {
		outfit.Items[i] = r.uint32("outfit")
	}
	outfit.Pose = r.byte("pose")
	return outfit
}
