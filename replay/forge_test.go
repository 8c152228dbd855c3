package replay_test

import (
	"bytes"
	"io"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/replay/internal/blocks"
	"github.com/latchkey/latchkey/replay/internal/tape"
	"github.com/latchkey/latchkey/world"
)

// block is a block taken out of its file, to be altered and put back with good checksums.
type block struct {
	kind blocks.Kind
	tick world.Tick
	body []byte
}

func split(tb testing.TB, file []byte) []block {
	return blocksOf(tb, bytes.NewReader(file), blocks.Format(file[:8]))
}

func blocksOf(tb testing.TB, src io.Reader, format blocks.Format) (all []block) {
	r, err := blocks.NewReader(src, format)
	require.NoError(tb, err)
	for r.Next() == nil {
		body, err := r.Body()
		require.NoError(tb, err)
		all = append(all, block{r.Kind, r.Tick, bytes.Clone(body)})
	}
	return all
}

// stateBlocks counts the blocks of a small state.
const stateBlocks = 2

func seal(format blocks.Format, all ...block) []byte {
	var file bytes.Buffer
	w := blocks.NewWriter(&file, format)
	for _, b := range all {
		w.Block(b.kind, b.tick, b.body)
	}
	return file.Bytes()
}

// asVersion1 relabels a sealed file.
func asVersion1(file []byte) []byte {
	file[len(blocks.Snapshot)] = 1
	return file
}

// tampered replaces some bytes in the last block of a kind that has them.
func tampered(tb testing.TB, file []byte, kind blocks.Kind, old, replacement []byte) []byte {
	all := split(tb, file)
	for i := len(all) - 1; i >= 0; i-- {
		if b := &all[i]; b.kind == kind && bytes.Contains(b.body, old) {
			b.body = bytes.Replace(b.body, old, replacement, 1)
			return slices.Concat(file[:blocks.PreambleSize], seal(blocks.Format(file[:8]), all...)[blocks.PreambleSize:])
		}
	}
	require.FailNow(tb, "nothing to tamper with")
	return nil
}

func tickReader(tb testing.TB, recording []byte) *tape.TickReader {
	r, err := blocks.NewReader(bytes.NewReader(recording), blocks.Recording)
	require.NoError(tb, err)
	return tape.NewTickReader(r, int64(len(recording)))
}
