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

// earlyName returns the name that the first pass reads after a '<', or "". It
// ends at a '>', a space, an '=' or its greatest length.
func earlyName(text string) string {
	const longestName = 16
	name, whole := firstRunes(text, longestName)
	if end := strings.IndexAny(name, ">= "); end >= 0 {
		return name[:end]
	} else if !whole {
		return ""
	}
	return name
}

// firstRunes returns up to n characters of text, and whether it has as many.
func firstRunes(text string, n int) (_ string, whole bool) {
	for i := range text {
		if n--; n < 0 {
			return text[:i], true
		}
	}
	return text, n == 0
}

// characterTag reads what follows a '<'. Its size is 0 if that stands for no character.
func (p *resolver) characterTag(text string) (r rune, size int) {
	hash := hashName(earlyName(text))
	p.literal = hash == hashName("noparse") || p.literal && hash != hashName("/noparse")
	for _, tag := range [...]struct {
		name string
		r    rune
	}{{"br", '\n'}, {"cr", '\r'}, {"nbsp", '\u00a0'}, {"shy", '\u00ad'}, {"zwsp", '\u200b'}, {"zwj", '\u200d'}} {
		if !p.literal && hash == hashName(tag.name) {
			passed, _ := firstRunes(text, len(tag.name)+1) // whatever name had the hash
			return tag.r, len(passed)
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
