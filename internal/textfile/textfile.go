// Package textfile reads text as editors and shells save it.
package textfile

import (
	"bytes"
	"fmt"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Error says where a file stops being text, and why.
type Error struct {
	Line  int // from 1
	Cause string
}

// Error returns the line and the cause.
func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

// Decode turns UTF-8, or UTF-16 that starts with a byte-order mark, into UTF-8
// with no mark and LF for line ends. Anything else is an [*Error].
func Decode(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, &Error{Line: 1, Cause: err.Error()}
	}
	text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	// Package json would replace a bad byte in silence.
	if _, good, err := transform.Bytes(encoding.UTF8Validator, text); err != nil {
		cause := fmt.Sprintf("byte 0x%02X is not UTF-8; save the file as UTF-8", text[good])
		return nil, &Error{Line: 1 + bytes.Count(text[:good], []byte("\n")), Cause: cause}
	}
	return text, nil
}
