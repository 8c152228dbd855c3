package markup

import (
	"unicode/utf8"

	"github.com/latchkey/latchkey/components"
)

// Spans returns the [Chars] of text as styled runs. Neighbouring runs differ in
// style. The text need not have passed [Check].
func Spans(text string) []components.Span {
	var (
		spans []components.Span
		style components.Span // of the run
		run   []byte
	)
	flush := func() {
		if len(run) > 0 {
			style.Text, run = string(run), run[:0]
			spans = append(spans, style)
		}
	}
	for c := range Chars(text) {
		if c.style != style {
			flush()
			style = c.style
		}
		run = utf8.AppendRune(run, c.Rune)
	}
	flush()
	return spans
}
