package tape

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/internal/server"
)

const (
	movesPerEntry = 4096
	motionBits    = 2
	trailSlots    = 1 << 14
)

// trail makes moves, which are most of a recording, short and quick to write.
// It holds the last destination of each actor, by the low bits of its id, and a
// move gives only the step from there. Writer and reader each keep one.
type trail [trailSlots]components.Vec

func (t *trail) appendMoves(dst []byte, moves []server.Move) []byte {
	dst = binary.AppendUvarint(dst, uint64(len(moves)))
	end := len(dst)
	dst = slices.Grow(dst, len(moves)*4*binary.MaxVarintLen64)
	dst = dst[:cap(dst)]
	var last components.ID
	for i := range moves {
		m := &moves[i]
		end += putVarint(dst[end:], (int64(m.Actor)-int64(last))<<motionBits|int64(m.Motion))
		if last = m.Actor; m.Motion == server.Turn {
			end += putVarint(dst[end:], int64(m.Yaw))
			continue
		}
		from := &t[m.Actor%trailSlots]
		by := m.To.Sub(*from)
		*from = m.To
		end += putVarint(dst[end:], int64(by.X))
		end += putVarint(dst[end:], int64(by.Y))
		end += putVarint(dst[end:], int64(by.Z))
	}
	return dst[:end]
}

// putVarint is [binary.PutVarint] with no branch between one byte and two, which for strides is a coin toss.
func putVarint(dst []byte, n int64) int {
	zigzag := uint64(n<<1 ^ n>>63)
	if zigzag >= 1<<14 {
		return binary.PutUvarint(dst, zigzag)
	}
	second := (zigzag + 1<<14 - 1<<7) >> 14
	binary.LittleEndian.PutUint16(dst, uint16(zigzag&0x7F|second<<7|zigzag>>7<<8))
	return 1 + int(second)
}

func (t *trail) readMoves(c *codec.Coder, moves *[]server.Move) error {
	var count uint32
	if codec.Uint(c, "moves", &count); count > movesPerEntry {
		return fmt.Errorf("an entry has %d moves, and the limit is %d", count, movesPerEntry)
	}
	var actor int64
	for ; count > 0 && c.Err() == nil; count-- {
		var step int64
		codec.Int(c, "actor", &step)
		if actor += step >> motionBits; actor < 0 || actor > math.MaxUint32 {
			return errors.New("a move's actor is out of range")
		}
		m := grow(moves)
		if m.Actor, m.Motion = components.ID(actor), server.Motion(step&(1<<motionBits-1)); m.Motion == server.Turn {
			codec.Int(c, "yaw", &m.Yaw)
			continue
		}
		codec.Vec(c, "to", &m.To)
		from := &t[m.Actor%trailSlots]
		m.To = m.To.Add(*from)
		*from = m.To
	}
	return nil
}
