package markup

import (
	"image/color"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/latchkey/latchkey/components"
)

// Char is one character that TextMeshPro lays out.
type Char struct {
	Rune       rune            // LF for any line break, U+FFFD for a control character or an invalid byte
	Start, End int             // its source in the raw text: itself, an escape or a tag such as <nbsp>
	style      components.Span // without Text
}

// Chars reads text as TextMeshPro does: it resolves the escapes, and then obeys
// and leaves out the tags.
func Chars(text string) iter.Seq[Char] {
	return func(yield func(Char) bool) {
		var (
			pass   resolver // walks the raw text in step with the resolved
			open   styles
			offset int
			hidden int // bytes left of the tag being passed
		)
		for rest := resolve(text); rest != ""; {
			if hidden == 0 && rest[0] == '<' {
				hidden = open.obey(rest)
			}
			r, size := utf8.DecodeRuneInString(rest)
			_, rawSize, _ := pass.next(text[offset:])
			rest, offset = rest[size:], offset+rawSize
			switch {
			case hidden > 0:
				hidden -= size
			case r == '\r' && strings.HasPrefix(rest, "\n"):
			case !yield(Char{open.show(r), offset - rawSize, offset, open.style}):
				return
			}
		}
	}
}

// tagBody returns what stands between the '<' that text starts with and its '>'.
func tagBody(text string) (body string, ok bool) {
	end := 1 + strings.IndexAny(text[1:], "<>")
	if end == 0 || text[end] == '<' {
		return "", false
	}
	return text[1:end], utf8.RuneCountInString(text[1:end]) < maxTagLength
}

// styles is the effect of the tags so far. Each name has its own count or
// stack, so tags can close in any order.
type styles struct {
	depth   [tagCount]int
	stacks  [4][]value // of the tags in stacked
	opacity uint8      // set by <alpha>, until the colour changes
	faded   bool
	style   components.Span
}

func stacked(t tag) (index int, ok bool) {
	for i, known := range [...]tag{tagColor, tagMark, tagAlign, tagFontWeight} {
		if t == known {
			return i, true
		}
	}
	return 0, false
}

// obey applies the tag that text starts with and returns its size, or 0 if it is to be shown.
func (s *styles) obey(text string) (size int) {
	body, ok := tagBody(text)
	if !ok {
		return 0
	}
	// A tag that Check calls well formed means what it says, even where TextMeshPro lacks that spelling.
	token := readTag(body)
	if token.Kind != Open && token.Kind != Close {
		token = readLoosely(body)
	}
	if token.Kind == Text || s.has(tagNoParse) && (token.Kind != Close || token.tag != tagNoParse) {
		return 0
	}
	s.apply(token)
	s.restyle()
	return len("<>") + len(body)
}

func (s *styles) apply(token Token) {
	t := token.tag
	switch t {
	case tagAllCaps:
		t = tagUppercase
	case tagNoBreak:
		s.depth[t] = 0 // it does not nest
	case tagColor, tagAlpha:
		s.opacity, s.faded = token.value.color.A, t == tagAlpha
	case tagMark:
		if s.style.Colored {
			token.value.color.A = min(token.value.color.A, s.style.Color.A)
		}
	}
	if token.Kind == Close {
		s.depth[t] = max(0, s.depth[t]-1)
		return
	}
	if i, ok := stacked(t); ok {
		s.stacks[i] = append(s.stacks[i][:s.depth[t]], token.value)
	}
	s.depth[t]++
}

func (s *styles) has(t tag) bool { return s.depth[t] > 0 }

func (s *styles) latest(t tag) value {
	if !s.has(t) {
		return value{}
	}
	i, _ := stacked(t)
	return s.stacks[i][s.depth[t]-1]
}

func (s *styles) restyle() {
	s.style = components.Span{
		Bold:        s.has(tagBold) || s.latest(tagFontWeight).heavy,
		Italic:      s.has(tagItalic),
		Underline:   s.has(tagUnderline),
		Strike:      s.has(tagStrike),
		Subscript:   s.has(tagSubscript) && !s.has(tagSuperscript),
		Superscript: s.has(tagSuperscript),
		SmallCaps:   s.has(tagSmallCaps) && !s.has(tagUppercase) && !s.has(tagLowercase),
		NoWrap:      s.has(tagNoBreak),
		Colored:     s.has(tagColor),
		Color:       s.latest(tagColor).color,
		Mark:        s.latest(tagMark).color,
		Align:       s.latest(tagAlign).align,
	}
	switch {
	case s.faded && s.style.Colored:
		s.style.Color.A = s.opacity
	case s.faded && s.opacity == 0: // a span cannot fade the renderer's own colour, only replace it
		s.style.Colored, s.style.Color = true, color.NRGBA{}
	}
}

// show returns what a reader sees of r.
func (s *styles) show(r rune) rune {
	switch {
	case breaksLine(r):
		return '\n'
	case forbidden(r):
		return utf8.RuneError
	case unicode.IsMark(r): // Unicode makes a capital letter of U+0345, and TextMeshPro does not
	case s.has(tagUppercase):
		return unicode.ToUpper(r)
	case s.has(tagLowercase):
		return unicode.ToLower(r)
	}
	return r
}

func breaksLine(r rune) bool { return strings.ContainsRune("\n\r\v\u2028\u2029", r) }
