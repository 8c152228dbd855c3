package profanity

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/latchkey/latchkey/internal/markup"
)

// glyph is one character that a reader sees.
type glyph struct {
	offset   int  // in the raw text
	folded   rune // lower case and unaccented; ' ' for any space, dash or line break
	inWord   bool
	unspaced bool // of a script that puts no spaces between its words
	runEnd   int  // if the glyph is drawn out, as in "nooo", the index after its last repeat
}

type glyphs []glyph

// unmatchable is in no entry.
const unmatchable rune = -1

// read returns what a reader sees of text, if tokens of the given kinds are shown.
func read(text string, shown ...markup.Kind) glyphs {
	seen := make(glyphs, 0, utf8.RuneCountInString(text))
	offset := 0
	for token := range markup.Tokens(text) {
		if token.Kind == markup.Break {
			seen = append(seen, glyph{offset: offset, folded: ' '})
		} else if slices.Contains(shown, token.Kind) {
			first := len(seen)
			seen = appendGlyphs(seen, token.Source, offset)
			if token.Source[0] == '<' && strings.HasSuffix(token.Source, ">") {
				// Masking this '<' would hand its '>' to an earlier one, and could make a tag.
				seen[first].folded = unmatchable
			}
		}
		offset += len(token.Source)
	}
	seen.markRuns()
	seen.joinSigns()
	return seen
}

func appendGlyphs(dst glyphs, text string, offset int) glyphs {
	for i, r := range text {
		if isUnseen(r) {
			continue
		}
		g := glyph{offset: offset + i, folded: fold(r)}
		g.unspaced = g.folded >= utf8.RuneSelf && unicode.In(g.folded,
			unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
		g.inWord = !g.unspaced && unicode.In(g.folded, unicode.Letter, unicode.Digit, unicode.Mark)
		dst = append(dst, g)
	}
	return dst
}

// isUnseen reports whether r takes no room: a joiner, a soft hyphen, a combining accent.
func isUnseen(r rune) bool {
	return r >= utf8.RuneSelf && (unicode.Is(unicode.Cf, r) || unicode.Is(unicode.Inherited, r))
}

func fold(r rune) rune {
	if r >= utf8.RuneSelf {
		// Accented, full-width and mathematical letters are an ASCII letter and what is unseen.
		parts := []rune(norm.NFKD.String(string(r)))
		if parts = slices.DeleteFunc(parts, isUnseen); len(parts) == 1 && parts[0] < utf8.RuneSelf {
			r = parts[0]
		}
	}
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
