package replay_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/world"
)

func TestADamagedTailResumesFromTheLastSoundBlock(t *testing.T) {
	g := newLargeGame(t, 1)
	var file bytes.Buffer
	recorder, err := replay.Record(&file, g.World, replay.Options{KeyframeTicks: 4, FlushTicks: 1})
	require.NoError(t, err)
	sizes, hashes := []int{file.Len()}, []uint64{g.Hash()}
	for range 10 {
		g.play(1)
		sizes, hashes = append(sizes, file.Len()), append(hashes, g.Hash())
	}
	require.NoError(t, recorder.Close())

	for tick, size := range sizes {
		for _, tail := range [][]byte{make([]byte, 4096), slices.Concat(file.Bytes()[size:size+9], bytes.Repeat([]byte{0xFF}, 99))} {
			damaged := bytes.NewReader(slices.Concat(file.Bytes()[:size], tail))
			_, refusal := replay.Resume(damaged)
			require.ErrorIs(t, refusal, replay.ErrDamaged)

			sound, loss, err := replay.Salvage(damaged)
			require.NoError(t, err)
			assert.Equal(t, replay.Loss{Last: world.Tick(tick), Offset: int64(size), Bytes: int64(len(tail)), Cause: refusal}, loss)
			w, err := replay.Resume(sound)
			require.NoError(t, err)
			assert.Equal(t, hashes[tick], w.Hash())
		}
	}
}

func TestSalvageTellsWholeFromCutShortFromHopeless(t *testing.T) {
	salvage := func(file []byte) (replay.Loss, error) {
		_, loss, err := replay.Salvage(bytes.NewReader(file))
		return loss, err
	}
	size := len(goldenRecording)
	loss, err := salvage(goldenRecording)
	require.NoError(t, err)
	assert.Equal(t, replay.Loss{Last: goldenTicks, Offset: int64(size)}, loss)

	loss, err = salvage(goldenRecording[:size-5])
	require.NoError(t, err)
	require.ErrorIs(t, loss.Cause, replay.ErrCutShort)
	assert.EqualValues(t, 20, loss.Bytes)

	loss, err = salvage(slices.Concat(goldenRecording, make([]byte, 7)))
	require.NoError(t, err)
	require.ErrorIs(t, loss.Cause, replay.ErrDamaged)
	assert.EqualValues(t, 7, loss.Bytes)

	_, err = salvage(slices.Concat(goldenRecording[:100], make([]byte, size)))
	require.ErrorIs(t, err, replay.ErrDamaged)
	_, err = salvage(goldenSnapshot)
	require.ErrorIs(t, err, replay.ErrFormat)
}
