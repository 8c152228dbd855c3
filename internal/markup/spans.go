package markup

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/latchkey/latchkey/components"
)

// Spans returns text as styled runs without its tags. Neighbouring runs differ
// in style. The text need not have passed [Check]: an open tag runs to the end,
// a closing tag ends the latest of its name or nothing, a malformed tag is text,
// and an invalid byte or control character becomes U+FFFD.
func Spans(text string) []components.Span {
	var (
		spans []components.Span
		open  openTags
		style components.Span // of the run
		run   strings.Builder
	)
	flush := func() {
		if run.Len() > 0 {
			style.Text = run.String()
			spans = append(spans, style)
			run.Reset()
		}
	}
	for token := range Tokens(NormalizeLineEnds(text)) {
		switch token.Kind {
		case Open:
			open[token.tag] = append(open[token.tag], token.value)
		case Close:
			open[token.tag] = open[token.tag][:max(0, len(open[token.tag])-1)]
		default:
			if next := open.style(); next != style {
				flush()
				style = next
			}
			run.WriteString(open.show(token))
		}
	}
	flush()
	return spans
}

// openTags has a stack for each name, so that tags can close in any order.
type openTags [tagCount][]value

func (o *openTags) has(t tag) bool { return len(o[t]) > 0 }

func (o *openTags) latest(t tag) value {
	if !o.has(t) {
		return value{}
	}
	return o[t][len(o[t])-1]
}

func (o *openTags) style() components.Span {
	return components.Span{
		Bold:        o.has(tagBold) || o.latest(tagFontWeight).heavy,
		Italic:      o.has(tagItalic),
		Underline:   o.has(tagUnderline),
		Strike:      o.has(tagStrike),
		Subscript:   o.has(tagSubscript) && !o.has(tagSuperscript),
		Superscript: o.has(tagSuperscript),
		SmallCaps:   o.has(tagSmallCaps),
		NoWrap:      o.has(tagNoBreak),
		Colored:     o.has(tagColor),
		Color:       o.latest(tagColor).color,
		Mark:        o.latest(tagMark).color,
		Align:       o.latest(tagAlign).align,
	}
}

// show returns what a reader sees of a token.
func (o *openTags) show(token Token) string {
	if token.Kind == Break {
		return "\n"
	}
	return strings.Map(func(r rune) rune {
		switch {
		case forbidden(r):
			return utf8.RuneError
		case o.has(tagUppercase) || o.has(tagAllCaps):
			return unicode.ToUpper(r)
		case o.has(tagLowercase):
			return unicode.ToLower(r)
		}
		return r
	}, token.Source)
}
