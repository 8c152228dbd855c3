package tape

import (
	"encoding/binary"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestPutVarintAgreesWithTheStandardOne(t *testing.T) {
	var got [binary.MaxVarintLen64]byte
	for shift := range 63 {
		for _, n := range []int64{1<<shift - 1, 1 << shift, -1 << shift, -1<<shift - 1} {
			require.Equal(t, binary.AppendVarint(nil, n), got[:putVarint(got[:], n)], n)
		}
	}
}
