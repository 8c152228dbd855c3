package replay_test

import (
	"bytes"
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

func split(tb testing.TB, file []byte) (all []block) {
	r, err := blocks.NewReader(bytes.NewReader(file), blocks.Format(file[:8]))
	require.NoError(tb, err)
	for r.Next() == nil {
		body, err := r.Body()
		require.NoError(tb, err)
		all = append(all, block{r.Kind, r.Tick, bytes.Clone(body)})
	}
	return all
}

func seal(format blocks.Format, all ...block) []byte {
	var file bytes.Buffer
	w := blocks.NewWriter(&file, format)
	for _, b := range all {
		w.Body.Buf = append(w.Body.Buf, b.body...)
		w.Seal(b.kind, b.tick)
	}
	return file.Bytes()
}

// tampered replaces some bytes in the last block of a kind that has them.
func tampered(tb testing.TB, file []byte, kind blocks.Kind, old, replacement []byte) []byte {
	all := split(tb, file)
	for i := len(all) - 1; i >= 0; i-- {
		if b := &all[i]; b.kind == kind && bytes.Contains(b.body, old) {
			b.body = bytes.Replace(b.body, old, replacement, 1)
			return seal(blocks.Format(file[:8]), all...)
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
