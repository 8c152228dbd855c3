package quote_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/latchkey/latchkey/replay/internal/quote"
)

func TestTerminalEscapesOnlyWhatCouldMislead(t *testing.T) {
	for raw, shown := range map[string]string{
		"é😀 \"a\" <b>":           "é😀 \"a\" <b>",
		"👩\u200d🚒":               "👩\u200d🚒",
		"\x1b[2J\a\r\n\t\x7f":    `\x1b[2J\a\r\n\t\x7f`,
		"a\u202eb\u2066\u009b":   `a\u202eb\u2066\u009b`,
		"\u2028\u200b\U000e0041": `\u2028\u200b\U000e0041`,
		"a\xffb":                 `a\xffb`,
	} {
		assert.Equal(t, shown, quote.Terminal(raw))
	}
	assert.Equal(t, `"a\\n\n\""`, quote.Text("a\\n\n\""))
}

func TestJSONReadsBackAndIsSafeForATerminal(t *testing.T) {
	for seed := range 500 {
		raw := rapid.String().Example(seed) + "\U000e0041"
		written := quote.AppendJSON(nil, raw)
		var read string
		require.NoError(t, json.Unmarshal(written, &read))
		assert.Equal(t, raw, read)
		assert.Equal(t, string(written), quote.Terminal(string(written)))
	}
}
