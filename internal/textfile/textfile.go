// Package textfile reads text as editors and shells save it.
package textfile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"unicode/utf16"
	"unicode/utf8"
)

const byteOrderMark = "\uFEFF"

// Error says where a file stops being text, and why.
type Error struct {
	Line  int // from 1
	Cause string
}

// Error returns the line and the cause.
func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

// Decode turns UTF-8 or UTF-16, with or without a byte-order mark, into UTF-8
// that has no mark, no NUL and only LF for line ends. Anything else is an
// [*Error]. Decode never changes data, but the result may share its memory.
func Decode(data []byte) ([]byte, error) {
	if bytes.HasPrefix(data, []byte("\xFF\xFE\x00\x00")) || bytes.HasPrefix(data, []byte("\x00\x00\xFE\xFF")) {
		return nil, errorAfter(nil, "the file is UTF-32")
	}
	if order := utf16Order(data); order != nil {
		var err error
		if data, err = fromUTF16(data, order); err != nil {
			return nil, err
		}
	}
	if err := checkUTF8(data); err != nil {
		return nil, err
	}
	return withLF(bytes.TrimLeft(data, byteOrderMark)), nil
}

// utf16Order returns nil unless the data is UTF-16. Without a mark, the sign is
// the zero half of ASCII characters: the first, or one in four.
func utf16Order(data []byte) binary.ByteOrder {
	if len(data) < 2 {
		return nil
	}
	var zeros [2]int
	for i, b := range data[:min(len(data), 4096)] {
		if b == 0 {
			zeros[i%2]++
		}
	}
	often := min(len(data), 4096) / 8
	switch {
	case data[0] == 0xFF && data[1] == 0xFE:
		return binary.LittleEndian
	case data[0] == 0xFE && data[1] == 0xFF:
		return binary.BigEndian
	case zeros[1] > zeros[0] && (data[1] == 0 || zeros[1] > often+1):
		return binary.LittleEndian
	case zeros[0] > zeros[1] && (data[0] == 0 || zeros[0] > often+1):
		return binary.BigEndian
	}
	return nil
}

// fromUTF16 refuses what the usual decoders replace with U+FFFD.
func fromUTF16(data []byte, order binary.ByteOrder) ([]byte, error) {
	text := make([]byte, 0, len(data)/2)
	for ; len(data) >= 2; data = data[2:] {
		r := rune(order.Uint16(data))
		if utf16.IsSurrogate(r) {
			if len(data) < 4 {
				break
			}
			data = data[2:]
			if r = utf16.DecodeRune(r, rune(order.Uint16(data))); r == utf8.RuneError {
				return nil, errorAfter(text, "half of a UTF-16 surrogate pair is missing")
			}
		}
		text = utf8.AppendRune(text, r)
	}
	if len(data) > 0 {
		return nil, errorAfter(text, "the file ends in the middle of a UTF-16 character")
	}
	return text, nil
}

func checkUTF8(data []byte) error {
	if utf8.Valid(data) && bytes.IndexByte(data, 0) < 0 {
		return nil
	}
	for at := 0; ; {
		r, size := utf8.DecodeRune(data[at:])
		if r == 0 {
			return errorAfter(data[:at], "a NUL character is not text")
		}
		if r == utf8.RuneError && size == 1 {
			return errorAfter(data[:at], fmt.Sprintf("byte 0x%02X is not UTF-8", data[at]))
		}
		at += size
	}
}

func withLF(text []byte) []byte {
	if bytes.IndexByte(text, '\r') < 0 {
		return text
	}
	return bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
}

func errorAfter(good []byte, cause string) error {
	return &Error{Line: 1 + bytes.Count(withLF(good), []byte("\n")), Cause: cause + "; save the file as UTF-8"}
}
