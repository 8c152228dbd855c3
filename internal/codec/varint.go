package codec

import (
	"encoding/binary"
	"math/bits"
)

// These give the results of package binary a word at a time. Its loops mispredict
// a branch on most coordinates, which are most of the bytes of a state.

const continued = 0x8080808080808080

// appendUint is [binary.AppendUvarint], but may also write to the spare capacity of b.
func appendUint(b []byte, n uint64) []byte {
	if n < 0x80 {
		return append(b, byte(n))
	}
	return appendLong(b, n)
}

// appendInt is appendUint for [binary.AppendVarint].
func appendInt(b []byte, n int64) []byte { return appendUint(b, uint64(n<<1^n>>63)) }

func appendLong(b []byte, n uint64) []byte {
	if n >= 1<<56 {
		return binary.AppendUvarint(binary.LittleEndian.AppendUint64(b, spread(n)|continued), n>>56)
	}
	size := (bits.Len64(n) + 6) / 7
	b = binary.LittleEndian.AppendUint64(b, spread(n)|continued&(1<<(8*uint(size-1)&63)-1))
	return b[:len(b)-8+size]
}

// spread puts each seven of the low 56 bits in a byte.
func spread(n uint64) uint64 {
	n = n&0x0FFFFFFF | n<<4&0x0FFFFFFF00000000
	n = n&0x00003FFF00003FFF | n<<2&0x3FFF00003FFF0000
	return n&0x007F007F007F007F | n<<1&0x7F007F007F007F00
}

// gather is the inverse of spread.
func gather(n uint64) uint64 {
	n = n&0x007F007F007F007F | n&0x7F007F007F007F00>>1
	n = n&0x00003FFF00003FFF | n&0x3FFF00003FFF0000>>2
	return n&0x0FFFFFFF | n&0x0FFFFFFF00000000>>4
}

// uvarint is [binary.Uvarint].
func uvarint(b []byte) (n uint64, size int) {
	if len(b) <= 8 {
		return binary.Uvarint(b)
	}
	word := binary.LittleEndian.Uint64(b)
	switch ends := ^word & continued; {
	case ends != 0:
		return gather(word & (ends ^ (ends - 1))), bits.TrailingZeros64(ends)/8 + 1
	case b[8] < 0x80: // as in a Steam id
		return gather(word) | uint64(b[8])<<56, 9
	}
	return binary.Uvarint(b)
}
