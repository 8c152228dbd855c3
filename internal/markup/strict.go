package markup

import (
	"strings"
	"unicode"
)

// maxMarks is the most combining marks on one character.
const maxMarks = 4

// Invisible reports whether r leaves no ink: white space, a format character, a filler or a blank.
func Invisible(r rune) bool {
	if r < unicode.MaxASCII {
		return unicode.IsSpace(r)
	}
	// Braille's blank, the object replacement, two Egyptian blanks, Khitan's filler and the null notehead.
	const blanks = "\u2800\ufffc\U00013441\U00013442\U00016fe4\U0001d159"
	return strings.ContainsRune(blanks, r) ||
		unicode.In(r, unicode.White_Space, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) ||
		unicode.Is(unicode.Cf, r) && !unicode.Is(unicode.Prepended_Concatenation_Mark, r)
}

func showsNothing(text string) bool {
	for c := range Chars(text) {
		if transparent := c.style.Colored && c.style.Color.A == 0; !transparent && !Invisible(c.Rune) {
			return false
		}
	}
	return true
}

// unreadable reports whether text has an escaped control character, a direction override or a tower of marks.
func unreadable(text string) bool {
	var written, shown marks
	// Tags count as text too, since one that names a font that the client lacks is shown.
	for _, r := range resolve(text) {
		if forbidden(r) && r != '\r' && r != '\v' || r == '\u202d' || r == '\u202e' || written.overflow(r) {
			return true
		}
	}
	for c := range Chars(text) {
		if shown.overflow(c.Rune) {
			return true
		}
	}
	return false
}

// marks counts those on the latest character. Marks that take room of their own
// are counted apart: one Burmese syllable can have three of each.
type marks struct{ stacking, spacing int }

// overflow takes the next character, and reports whether it is a mark too many.
func (m *marks) overflow(r rune) bool {
	switch {
	case Invisible(r):
	case unicode.Is(unicode.Mc, r):
		m.spacing++
	case unicode.IsMark(r):
		m.stacking++
	default:
		*m = marks{}
	}
	return max(m.stacking, m.spacing) > maxMarks
}

// movesText reports whether text has a tag that scales, displaces or spaces out
// what follows. Like [hasBannedTag], it does not trust <noparse>.
func movesText(text string) bool {
	for rest := range brackets(text) {
		// A Windows path may hold the escape for a carriage return, but nobody types the tag by chance.
		// A style needs no '=' and has no limit on its length, and the default ones change the size.
		if hash := hashName(earlyName(rest[1:])); hash == hashName("cr") || hash == hashName("style") {
			return true
		}
	}
	var open [tagCount]int
	for rest := range brackets(resolve(text)) {
		body, ok := tagBody(rest)
		if !ok {
			continue
		}
		l := splitTag(body)
		switch {
		case l.prose:
		case !l.closing:
			open[l.tag]++
		case open[tagNoParse] == 0 || l.tag == tagNoParse:
			open[l.tag] = max(0, open[l.tag]-1)
		}
		// One <sub> or <sup> is ordinary writing, but each inside another halves the size again.
		if l.movesText() || open[tagSubscript]+open[tagSuperscript] > 1 {
			return true
		}
	}
	return false
}

func (l looseTag) movesText() bool {
	if l.closing {
		return false
	}
	switch l.tag {
	case tagCharacterSpace, tagIndent, tagLineHeight, tagLineIndent, tagMonospace, tagPosition, tagRotate,
		tagScale, tagSize, tagSpace, tagStyle, tagVerticalOffset, tagWidth:
		return l.hasValue // "press <space>" is shown
	case tagMargin, tagPage, tagSprite:
		return l.hasValue || !l.prose
	case tagMark:
		return l.padded
	}
	return false
}
