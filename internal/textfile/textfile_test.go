package textfile_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/latchkey/latchkey/internal/textfile"
)

func TestEveryEncodingAndLineEndGivesTheSameText(t *testing.T) {
	encodings := []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	}
	texts := []string{"", "a", "name: Tür 🚪\ntext: \uFFFD\n", "門: one door\n", "#" + strings.Repeat("日本語", 50)}
	for _, want := range texts {
		for _, enc := range encodings {
			for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
				saved, err := enc.NewEncoder().Bytes([]byte(strings.ReplaceAll(want, "\n", lineEnd)))
				require.NoError(t, err)
				got, err := textfile.Decode(saved)
				require.NoError(t, err, "%v %q", enc, saved)
				assert.Equal(t, want, string(got), "%v", enc)
			}
		}
	}
}

func TestAByteThatIsNotUTF8IsRefusedWithItsLine(t *testing.T) {
	for saved, want := range map[string]string{
		"a: 1\r\nb: T\xFCr\r\n":                    "line 2: byte 0xFC",
		"\uFEFFa: 1\nb: T\xFCr":                    "line 2: byte 0xFC",
		"a: 1\rb: 2\rc: \xE2\x82":                  "line 3: byte 0xE2",
		strings.Repeat("日本語\n", 9999) + "\xFC\n\n": "line 10000: byte 0xFC",
	} {
		_, err := textfile.Decode([]byte(saved))
		assert.EqualError(t, err, want+" is not UTF-8; save the file as UTF-8", "%.40q", saved)
	}
}
