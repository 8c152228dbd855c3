// Package markup checks sign text and reads its TextMeshPro rich text tags.
//
// There are two readers. [Tokens] knows the tags that a careful writer uses, and
// decides what is well formed; recordings depend on its every answer. [Chars]
// follows TextMeshPro, which obeys much more, and decides what is shown.
//
// Every function takes any string, runs in time linear in its length and is
// safe for concurrent use.
package markup

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/latchkey/latchkey/components"
)

// Limits bounds what [Check] accepts. Zero means none allowed, not a default.
type Limits struct {
	MaxBytes      int
	MaxLineBreaks int
	MaxDepth      int  // tags open at once
	Lenient       bool // accept any markup but the banned tags
	VerticalTab   bool // U+000B is a line break, not a control character
	Strict        bool // read as TextMeshPro does, and refuse text that hides itself or spills over its sign
}

// Check returns text with its line ends normalised and its outer white space
// trimmed, or "" and the first reason to refuse it. A note may have any lines
// and markup. What Check accepts, it accepts again unchanged.
func Check(text string, note bool, l Limits) (clean string, reason components.Reason) {
	clean = NormalizeLineEnds(strings.TrimSpace(text))
	if l.VerticalTab {
		clean = strings.ReplaceAll(clean, "\v", "\n")
	}
	strict := l.Strict && len(clean) <= l.MaxBytes // longer text is refused without being read
	switch {
	case text != "" && (clean == "" || strict && showsNothing(clean)):
		return "", components.ReasonBlank
	case !utf8.ValidString(clean) || strings.ContainsFunc(clean, forbidden) || strict && unreadable(clean):
		return "", components.ReasonInvalidText
	case len(clean) > l.MaxBytes:
		return "", components.ReasonTooLong
	case note:
		return clean, components.Allowed
	}
	read := clean
	if strict {
		read = strings.ReplaceAll(NormalizeLineEnds(resolve(clean)), "\v", "\n")
	}
	switch {
	case lineBreaks(read) > l.MaxLineBreaks:
		return "", components.ReasonTooManyLines
	case hasBannedTag(read) || strict && movesText(clean) || !l.Lenient && !wellFormed(read, l.MaxDepth):
		return "", components.ReasonBadMarkup
	}
	return clean, components.Allowed
}

// NormalizeLineEnds turns CRLF and CR into LF.
func NormalizeLineEnds(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

func forbidden(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }

// lineBreaks counts Unicode's line and paragraph separators too, since renderers break at them.
func lineBreaks(text string) int {
	count := strings.Count(text, "\n") + strings.Count(text, "\u2028") + strings.Count(text, "\u2029")
	for token := range Tokens(text) {
		if token.Kind == Break {
			count++
		}
	}
	return count
}

// hasBannedTag does not tokenise, so that the ban holds however a renderer reads the text.
func hasBannedTag(text string) bool {
	for rest := range brackets(text) {
		if hasPrefixFold(rest, "<size") || hasPrefixFold(rest, "<voffset") || hasPrefixFold(rest, "<sprite") {
			return true
		}
	}
	return false
}

// brackets yields text from each '<' on.
func brackets(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range len(text) {
			if text[i] == '<' && !yield(text[i:]) {
				return
			}
		}
	}
}

func wellFormed(text string, maxDepth int) bool {
	var (
		stack  [tagCount]tag // enough, because no tag may be inside itself
		isOpen [tagCount]bool
		depth  int
	)
	for token := range Tokens(text) {
		switch token.Kind {
		case Malformed:
			return false
		case Open:
			if isOpen[token.tag] || depth >= maxDepth {
				return false
			}
			stack[depth], isOpen[token.tag] = token.tag, true
			depth++
		case Close:
			if depth == 0 || stack[depth-1] != token.tag {
				return false
			}
			isOpen[token.tag] = false
			depth--
		}
	}
	return depth == 0
}
