package wire

import (
	"encoding/binary"
	"fmt"

	"github.com/latchkey/latchkey/components"
)

// Cap turns a caller's limit on a packet's size, in which zero is the default,
// into the limit to write to.
func Cap(maxBytes, least int) (int, error) {
	switch {
	case maxBytes == 0:
		return max(DefaultPacket, least), nil
	case maxBytes < least:
		return 0, fmt.Errorf("a cap of %d bytes on a packet is too small: the least is %d", maxBytes, least)
	}
	return min(maxBytes, MaxPacket), nil
}

func appendHeader(b []byte, protocol Protocol, direction byte, epoch uint32) []byte {
	return binary.LittleEndian.AppendUint32(append(b, byte(max(protocol, Protocol1))|direction), epoch)
}

func appendUint[T ~int | ~int32 | ~int64 | ~uint16 | ~uint32 | ~uint64](b []byte, values ...T) []byte {
	for _, value := range values {
		b = binary.AppendUvarint(b, uint64(value))
	}
	return b
}

func appendFrom[T ~int32 | ~uint32](b []byte, base, value T) []byte {
	return binary.AppendVarint(b, int64(value)-int64(base))
}

func appendString(b []byte, s string) []byte {
	return append(binary.AppendUvarint(b, uint64(len(s))), s...)
}

func appendYaw(b []byte, yaw components.Angle) []byte {
	return binary.LittleEndian.AppendUint16(b, uint16(yaw))
}

func appendPoint(b []byte, at components.Vec) []byte {
	return appendFrom(appendFrom(appendFrom(b, 0, at.X), 0, at.Y), 0, at.Z)
}

func appendSize(b []byte, size components.Vec) []byte { return appendUint(b, size.X, size.Y, size.Z) }

func appendCell(b []byte, cell Cell) []byte { return appendFrom(appendFrom(b, 0, cell.X), 0, cell.Z) }

func appendArea(b []byte, a Area) []byte {
	return appendUint(appendCell(b, a.Lo), a.Hi.X-a.Lo.X, a.Hi.Z-a.Lo.Z)
}

func appendOutfit(b []byte, outfit *components.Outfit) []byte {
	return append(appendUint(b, outfit.Items[:]...), outfit.Pose)
}
