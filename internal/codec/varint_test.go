package codec

import (
	"encoding/binary"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestVarintsAreThoseOfPackageBinary(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for shift := range 65 {
		edge := uint64(1) << shift
		for _, n := range []uint64{edge - 1, edge, rng.Uint64() >> shift, rng.Uint64() >> shift} {
			require.Equal(t, binary.AppendUvarint([]byte{7}, n), appendUint([]byte{7}, n))
			require.Equal(t, binary.AppendVarint(nil, int64(n)), appendInt(nil, int64(n)))
			require.Equal(t, binary.AppendVarint(nil, -int64(n)), appendInt(nil, -int64(n)))
		}
	}
	for range 20_000 {
		data := make([]byte, rng.IntN(13))
		for i := range data {
			data[i] = byte(rng.Uint32() | rng.Uint32()&0x80 | rng.Uint32()&0x80)
		}
		want, wantSize := binary.Uvarint(data)
		got, size := uvarint(data)
		require.Equal(t, [2]uint64{want, uint64(wantSize)}, [2]uint64{got, uint64(size)}, "% x", data)
	}
}
