package profanity

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/latchkey/latchkey/internal/markup"
)

// glyph is one character that a reader sees.
type glyph struct {
	source   extent
	twins    string // the Latin letters that it looks like, if it is none
	folded   rune   // lower case and unaccented; ' ' for any space, dash or line break
	inWord   bool
	unspaced bool // of a script that puts no spaces between its words
	runEnd   int  // if the glyph is drawn out, as in "nooo", the index after its last repeat
}

type glyphs []glyph

// extent is a range of bytes in the raw text.
type extent struct{ start, end int }

// unmatchable is in no entry.
const unmatchable rune = -1

// readShown returns what TextMeshPro and Spans show of text.
func readShown(text string) glyphs {
	seen := make(glyphs, 0, utf8.RuneCountInString(text))
	for c := range markup.Chars(text) {
		seen = appendGlyph(seen, c.Rune, extent{c.Start, c.End})
	}
	return seen.linked()
}

// readWritten returns what is left of text without its well-formed tags, for a renderer that knows no more than those.
func readWritten(text string) glyphs {
	seen := make(glyphs, 0, utf8.RuneCountInString(text))
	offset := 0
	for token := range markup.Tokens(text) {
		switch token.Kind {
		case markup.Break:
			seen = appendGlyph(seen, ' ', extent{})
		case markup.Text, markup.Malformed:
			seen = appendGlyphs(seen, token.Source, offset)
		}
		offset += len(token.Source)
	}
	return seen.linked()
}

func appendGlyphs(dst glyphs, text string, offset int) glyphs {
	for i, r := range text {
		_, size := utf8.DecodeRuneInString(text[i:])
		dst = appendGlyph(dst, r, extent{offset + i, offset + i + size})
	}
	return dst
}

func appendGlyph(dst glyphs, r rune, source extent) glyphs {
	if isUnseen(r) {
		return dst
	}
	if letters := plain(r); letters != "" {
		for _, letter := range letters {
			dst = appendGlyph(dst, letter, source)
		}
		return dst
	}
	g := glyph{source: source, folded: fold(r)}
	if g.folded >= utf8.RuneSelf {
		g.twins = twins(r)
		g.unspaced = unicode.In(g.folded,
			unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
	}
	g.inWord = !g.unspaced && unicode.In(g.folded, unicode.Letter, unicode.Digit, unicode.Mark)
	return append(dst, g)
}

// isUnseen reports whether r does not part the letters around it: a joiner, a filler, a combining accent.
func isUnseen(r rune) bool {
	const brailleBlank = '\u2800' // written for a space
	return r >= utf8.RuneSelf && (markup.Invisible(r) && !unicode.IsSpace(r) && r != brailleBlank || unicode.Is(unicode.Inherited, r))
}

// linked adds what depends on a glyph's neighbours.
func (text glyphs) linked() glyphs {
	text.spareBrackets()
	text.markRuns()
	text.joinSigns()
	return text
}

// spareBrackets keeps a '<' that has a '>' from being read as a c. Masking it
// would hand that '>' to an earlier '<', and could make a tag.
func (text glyphs) spareBrackets() {
	last := -1
	for i, g := range text {
		if g.folded == '<' {
			last = i
		} else if g.folded == '>' && last >= 0 {
			text[last].folded = unmatchable
		}
	}
}

// plain returns the ASCII that an accented, full-width or mathematical letter or
// a ligature is made of, or "". A sign such as '™' stays one, and so ends a word.
func plain(r rune) string {
	if r < utf8.RuneSelf {
		return ""
	}
	parts := slices.DeleteFunc([]rune(norm.NFKD.String(string(r))), isUnseen)
	if len(parts) > 1 && !unicode.IsLetter(r) || slices.ContainsFunc(parts, func(part rune) bool { return part >= utf8.RuneSelf }) {
		return ""
	}
	return string(parts)
}

func fold(r rune) rune {
	if unicode.IsSpace(r) || unicode.Is(unicode.Pd, r) {
		return ' '
	}
	return unicode.ToLower(unicode.ToUpper(r))
}

// markRuns finds what is drawn out. Two of a letter are left alone, since they
// make other words ("rapped", "annal"), and so are digits.
func (text glyphs) markRuns() {
	for start, end := 0, 0; start < len(text); start = end {
		r := text[start].folded
		for end < len(text) && text[end].folded == r {
			end++
		}
		if r == ' ' || end-start >= 3 && !unicode.IsDigit(r) {
			for i := start; i < end; i++ {
				text[i].runEnd = end
			}
		}
	}
}

// joinSigns makes '@' and '$' part of the word around them, so that "ass@ult" is one word.
func (text glyphs) joinSigns() {
	for start := 1; start < len(text); start++ {
		end := start
		for end < len(text) && (text[end].folded == '@' || text[end].folded == '$') {
			end++
		}
		if text[start-1].inWord && end < len(text) && text[end].inWord {
			for i := start; i < end; i++ {
				text[i].inWord = true
			}
		}
		start = end
	}
}

func (text glyphs) startsWord(i int) bool {
	return i == 0 || !text[i-1].inWord || text[i].unspaced
}

// endsWord reports whether a word may end just before i. Digits may trail a letter, as in "name123".
func (text glyphs) endsWord(i int) bool {
	if i == len(text) || text[i-1].unspaced {
		return true
	}
	if last := text[i-1].folded; unicode.IsLetter(last) {
		for i < len(text) && unicode.IsDigit(text[i].folded) {
			i++
		}
	} else if last == '$' && text[i].folded == '$' {
		return false
	}
	return i == len(text) || !text[i].inWord
}

// wordEnd returns the first index from i on that is outside a word.
func (text glyphs) wordEnd(i int) int {
	for i < len(text) && text[i].inWord {
		i++
	}
	return i
}

// isNumber reports whether text is digits with no letter but a plural s: "455", "@55", "717s".
func (text glyphs) isNumber() bool {
	hasDigit := false
	for i, g := range text {
		if unicode.IsLetter(g.folded) && (g.folded != 's' || i < len(text)-1) {
			return false
		}
		hasDigit = hasDigit || unicode.IsDigit(g.folded)
	}
	return hasDigit
}
