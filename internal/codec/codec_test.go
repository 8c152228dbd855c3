package codec

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/components"
)

type sample struct {
	kind components.Kind
	tick components.Tick
	open bool
	at   components.Vec
	keys []string
}

func (s *sample) visit(c *Coder) {
	Uint(c, "kind", &s.kind)
	Int(c, "tick", &s.tick)
	Bool(c, "open", &s.open)
	Vec(c, "at", &s.at)
	Strings(c, "keys", &s.keys, 2)
}

var (
	value   = sample{components.KindGate, -2, true, components.Vec{X: 300}, []string{"ab"}}
	encoded = []byte{3, 3, 1, 0xD8, 4, 0, 0, 1, 2, 'a', 'b'}
)

func TestOneListOfFieldsWritesReadsAndDescribes(t *testing.T) {
	var writer Coder
	value.visit(&writer)
	assert.Equal(t, encoded, writer.Buf)

	var read sample
	reader := Reader(encoded)
	read.visit(reader)
	require.NoError(t, reader.Err())
	assert.Equal(t, value, read)

	assert.Equal(t, []Field{
		{"kind", "gate"}, {"tick", "-2"}, {"open", "true"}, {"at", "(0.3 m, 0 m, 0 m)"}, {"keys", "1"}, {"keys", `"ab"`},
	}, Describe(value.visit))
}

func TestBadBytesNameTheirField(t *testing.T) {
	read := func(data []byte) error {
		reader := Reader(data)
		new(sample).visit(reader)
		return reader.Err()
	}
	for cut := range encoded {
		require.Error(t, read(encoded[:cut]), "cut to %d bytes", cut)
	}
	require.EqualError(t, read([]byte{0x81, 0}), "field kind is cut short or malformed")
	require.EqualError(t, read([]byte{0x80, 2}), "field kind is out of range")
	require.EqualError(t, read([]byte{1, 0, 2}), "field open is neither true nor false")
	require.EqualError(t, read([]byte{1, 0, 0, 0x80, 0x80, 0x80, 0x80, 0x10}), "field at is out of range")
	require.EqualError(t, read([]byte{1, 0, 0, 0, 0, 0, 3, 0, 0, 0}), "field keys claims a length of 3, which is too long")
}

func TestAVecReadsAlikeHoweverMuchFollowsIt(t *testing.T) {
	for shift := range 32 {
		for _, n := range []components.Length{1 << shift, 1<<shift - 1, -1 << shift} {
			var writer Coder
			want := components.Vec{X: n, Y: 3, Z: ^n}
			Vec(&writer, "at", &want)
			var got components.Vec
			reader := Reader(append(writer.Buf, make([]byte, 30)...))
			Vec(reader, "at", &got)
			require.Equal(t, want, got)
			require.Len(t, reader.Buf, 30)
		}
	}
	padded := Reader(append([]byte{0x81, 0}, make([]byte, 30)...))
	Vec(padded, "at", new(components.Vec))
	require.Error(t, padded.Err())
}
