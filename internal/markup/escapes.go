package markup

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// resolver is TextMeshPro's first pass. It replaces backslash escapes and the
// tags that stand for a character, so what it yields can still spell a tag.
type resolver struct {
	literal bool // inside <noparse>
}

// resolve returns text after the first pass, or text itself if that changes nothing.
func resolve(text string) string {
	var (
		pass     resolver
		resolved []byte
		done     int
	)
	for i := 0; i < len(text); {
		r, size, replaced := pass.next(text[i:])
		if replaced {
			resolved, done = utf8.AppendRune(append(resolved, text[done:i]...), r), i+size
		}
		i += size
	}
	if done == 0 {
		return text
	}
	return string(append(resolved, text[done:]...))
}

// next reads the character that text starts with.
func (p *resolver) next(text string) (r rune, size int, replaced bool) {
	switch text[0] {
	case '\\':
		r, size = escape(text[1:])
	case '<':
		r, size = p.characterTag(text[1:])
	}
	if size > 0 {
		return r, 1 + size, true
	}
	r, size = utf8.DecodeRuneInString(text)
	return r, size, false
}

// escape reads what follows a backslash. Its size is 0 if that is no escape.
func escape(text string) (r rune, size int) {
	if text == "" {
		return 0, 0
	}
	if i := strings.IndexByte(`\nrtv`, text[0]); i >= 0 {
		return rune("\\\n\r\t\v"[i]), 1
	}
	switch text[0] {
	case 'u':
		size = 5
	case 'U':
		size = 9
	}
	if size == 0 || len(text) < size || strings.Trim(text[1:size], hexDigits) != "" {
		return 0, 0
	}
	code, _ := strconv.ParseUint(text[1:size], 16, 32)
	if !utf8.ValidRune(rune(code)) {
		return 0, size // no character, so refused and shown like a control character
	}
	return rune(code), size
}

// characterTag reads what follows a '<'. Its size is 0 if that stands for no
// character. The name may end in a space or '=' as well as in '>'.
func (p *resolver) characterTag(text string) (r rune, size int) {
	const longestName = 16 * utf8.UTFMax
	end := strings.IndexAny(text[:min(len(text), longestName)], "<>= ")
	if end < 0 || text[end] == '<' {
		return 0, 0
	}
	hash := hashName(text[:end])
	p.literal = hash == hashName("noparse") || p.literal && hash != hashName("/noparse")
	for _, tag := range [...]struct {
		name string
		r    rune
	}{{"br", '\n'}, {"cr", '\r'}, {"nbsp", '\u00a0'}, {"shy", '\u00ad'}, {"zwsp", '\u200b'}, {"zwj", '\u200d'}} {
		if !p.literal && hash == hashName(tag.name) {
			return tag.r, end + 1
		}
	}
	return 0, 0
}

// hashName is how TextMeshPro tells names apart. It never compares the letters,
// so any name with the hash of "size" is that tag.
func hashName(name string) (hash uint32) {
	for _, r := range name {
		unit := uint16(r)
		if unit >= 'a' && unit <= 'z' {
			unit -= 'a' - 'A'
		}
		hash = hash*33 ^ uint32(unit)
	}
	return hash
}
