// Package quote writes users' text so that it stays text: it cannot move a
// terminal's cursor, reverse a line or hide in one.
package quote

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// unsafe reports whether r is a control, a line break or invisible. The two
// joiners are safe, since emoji and several scripts are spelt with them.
func unsafe(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7F
	}
	return r != '\u200C' && r != '\u200D' &&
		unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp, unicode.Noncharacter_Code_Point)
}

// Terminal returns s with unsafe characters and invalid bytes as Go escapes.
func Terminal(s string) string {
	if utf8.ValidString(s) && !strings.ContainsFunc(s, unsafe) {
		return s
	}
	var b strings.Builder
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		if unsafe(r) || r == utf8.RuneError && size == 1 {
			b.WriteString(strings.Trim(strconv.QuoteToASCII(s[:size]), `"`))
		} else {
			b.WriteString(s[:size])
		}
		s = s[size:]
	}
	return b.String()
}

// Text returns s in double quotes, for a terminal.
func Text(s string) string {
	return `"` + Terminal(strings.ReplaceAll(strings.ReplaceAll(s, `\`, `\\`), `"`, `\"`)) + `"`
}

// AppendJSON appends s as a JSON string, in which an invalid byte becomes U+FFFD.
// Package json would let unsafe characters through.
func AppendJSON(dst []byte, s string) []byte {
	dst = append(dst, '"')
	for _, r := range s {
		switch i := strings.IndexRune("\"\\\n\t", r); {
		case i >= 0:
			dst = append(dst, '\\', `"\nt`[i])
		case !unsafe(r):
			dst = utf8.AppendRune(dst, r)
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				dst = fmt.Appendf(dst, `\u%04x`, unit)
			}
		}
	}
	return append(dst, '"')
}
