package blocks

import (
	"bytes"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func readOne(t *testing.T, file []byte) ([]byte, error) {
	r, err := NewReader(bytes.NewReader(file), Snapshot)
	require.NoError(t, err)
	if err := r.Next(); err != nil {
		return nil, err
	}
	return r.Body()
}

func TestBodiesComeBackWhetherOrNotTheyShrink(t *testing.T) {
	noise := make([]byte, 10_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	for stored, body := range map[int][]byte{3: {1, 2, 3}, len(noise): noise, MaxBody / MaxRatio: make([]byte, MaxBody)} {
		var file bytes.Buffer
		w := NewWriter(&file, Snapshot)
		w.Block(State, 0, body)
		require.NoError(t, w.Err())
		assert.Equal(t, PreambleSize+HeaderSize+stored, file.Len())

		got, err := readOne(t, file.Bytes())
		require.NoError(t, err)
		assert.True(t, bytes.Equal(body, got))
	}
}

func TestABodyThatNoReaderWouldTakeIsNotWritten(t *testing.T) {
	w := NewWriter(io.Discard, Snapshot)
	w.Block(State, 0, make([]byte, MaxBody+1))
	assert.ErrorContains(t, w.Err(), "the limit is 4194304")
}

func TestSizeBombsAreRefused(t *testing.T) {
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithEncoderLevel(zstd.SpeedFastest))
	require.NoError(t, err)
	bomb, small := encoder.EncodeAll(make([]byte, 2*MaxBody), nil), encoder.EncodeAll([]byte("small"), nil)
	for want, c := range map[string]struct {
		kind             Kind
		stored, unpacked int
		body             []byte
	}{
		"it claims 1073741824 bytes":        {State, 1 << 30, 0, nil},
		"it claims 8388608 bytes":           {State, len(bomb), 2 * MaxBody, bomb},
		"never compressed":                  {Ticks, len(small), 5, small},
		"the limit is 16 times":             {State, len(bomb), MaxBody, bomb},
		"does not expand to the 100 bytes":  {State, len(bomb), 100, bomb},
		"expands to 5 bytes and claims 100": {State, len(small), 100, small},
	} {
		var header headerBytes
		header.put(Header{
			Offset: PreambleSize, Kind: c.kind, stored: uint32(c.stored), unpacked: uint32(c.unpacked), checksum: crc32.ChecksumIEEE(c.body),
		})
		_, err := readOne(t, slices.Concat([]byte("LATCHSNP\x01\x00\x00\x00"), header.inFile(), c.body))
		require.ErrorIs(t, err, ErrDamaged, want)
		assert.ErrorContains(t, err, want)
	}
}
