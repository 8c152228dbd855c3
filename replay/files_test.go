package replay_test

import (
	"bytes"
	"errors"
	"slices"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/replay/internal/blocks"
)

// smallFiles returns a file of each format, with the reader for it.
func smallFiles(t *testing.T) map[string]func([]byte) error {
	w, door, player := house()
	recording := recorded(t, w, replay.Options{KeyframeTicks: 4, FlushTicks: 2}, func() {
		require.NoError(t, w.Toggle(player, door, true))
		for range 7 {
			w.Step()
		}
	})
	return map[string]func([]byte) error{
		string(recording):      func(file []byte) error { return verify(t, file) },
		string(snapshot(t, w)): restore,
	}
}

func TestAFileCutAtAnyByteSaysSo(t *testing.T) {
	for file, read := range smallFiles(t) {
		require.NoError(t, read([]byte(file)))
		for size := 1; size < len(file); size++ {
			require.ErrorIs(t, read([]byte(file[:size])), replay.ErrCutShort, "%d of %d bytes", size, len(file))
		}
	}
}

func TestAnyFlippedBitIsDamage(t *testing.T) {
	for file, read := range smallFiles(t) {
		for bit := 8 * blocks.PreambleSize; bit < 8*len(file); bit++ {
			flipped := []byte(file)
			flipped[bit/8] ^= 1 << (bit % 8)
			require.ErrorIs(t, read(flipped), replay.ErrDamaged, "bit %d", bit)
		}
	}
}

func TestOtherFilesAreToldApart(t *testing.T) {
	for file, read := range smallFiles(t) {
		require.ErrorContains(t, read(nil), "it is empty")
		require.ErrorIs(t, read([]byte("name: a scenario")), replay.ErrFormat)
		require.ErrorContains(t, read([]byte(file+"\n")), "more bytes follow")
		require.ErrorIs(t, read([]byte(file[:8]+"\x00"+file[9:])), replay.ErrDamaged)

		err := read([]byte(file[:8] + "\x03" + file[9:]))
		require.ErrorIs(t, err, replay.ErrVersion)
		require.ErrorContains(t, err, "it is version 3, and this build reads up to version 2")
	}
	require.ErrorContains(t, restore(goldenRecording), "it is a recording, not a snapshot")
	require.ErrorContains(t, verify(t, goldenSnapshot), "it is a snapshot, not a recording")
}

func TestAFailingReaderIsNotTakenForDamage(t *testing.T) {
	broken := errors.New("broken disk")
	_, err := replay.Restore(iotest.ErrReader(broken))
	assert.Equal(t, broken, err)
	_, err = replay.Restore(iotest.OneByteReader(bytes.NewReader(goldenSnapshot)))
	assert.NoError(t, err)
}

func TestVersionOneBlocksOutOfOrderAreDamage(t *testing.T) {
	all := split(t, goldenRecording)
	state, names, ticks := all[0], all[1], all[2]
	end := block{blocks.End, ticks.tick, nil}
	require.NoError(t, verify(t, asVersion1(seal(blocks.Recording, state, names, ticks, end))))
	for want, forged := range map[string][]block{
		"a part of a state should be here": {ticks, end},
		"a second keyframe of tick 0":      {state, state},
		"cannot follow tick 100":           {state, ticks, names},
		"say that it ends at tick 101":     {state, {blocks.Ticks, 101, ticks.body}},
		"say that it ends at tick 99":      {state, {blocks.Ticks, 99, ticks.body}},
		"the unknown type 9":               {state, {blocks.Ticks, 1, []byte{9}}},
		"field name claims a length":       {state, {blocks.Names, 0, []byte{1, 99}}},
	} {
		err := verify(t, asVersion1(seal(blocks.Recording, forged...)))
		require.ErrorIs(t, err, replay.ErrDamaged, want)
		assert.ErrorContains(t, err, want)
	}
}

func TestABlockThatIsMovedIsDamage(t *testing.T) {
	w, _, _ := house()
	file := snapshot(t, w)
	end := file[len(file)-blocks.HeaderSize:]
	require.ErrorContains(t, restore(slices.Concat(file[:blocks.PreambleSize], end)), "header fails its checksum")
}
