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
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		unicode.UTF16(unicode.BigEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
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

func TestAnythingElseIsRefusedWithItsLine(t *testing.T) {
	for saved, want := range map[string]string{
		"a: 1\r\nb: T\xFCr\r\n":          "line 2: byte 0xFC is not UTF-8",
		"a: 1\rb: 2\rc: \xE2\x82":        "line 3: byte 0xE2 is not UTF-8",
		"a: 1\nb: 2\n\x00\x00":           "line 3: a NUL character is not text",
		"a: 12\n\x00":                    "line 2: a NUL character is not text",
		"\xFF\xFE\x00\x00a\x00\x00\x00":  "line 1: the file is UTF-32",
		"a\x00\x00\x00b\x00\x00\x00":     "line 1: a NUL character is not text",
		"\xFF\xFEa\x00\n\x00b":           "line 2: the file ends in the middle of a UTF-16 character",
		"\xFF\xFEa\x00\x3D\xD8":          "line 1: the file ends in the middle of a UTF-16 character",
		"\xFE\xFF\x00\n\xD8\x3D\x00\x61": "line 2: half of a UTF-16 surrogate pair is missing",
	} {
		_, err := textfile.Decode([]byte(saved))
		assert.EqualError(t, err, want+"; save the file as UTF-8", "%q", saved)
	}
}
