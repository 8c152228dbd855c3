package view

import (
	"fmt"
	"image/color"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/markup"
)

// Sign is a text and its styled runs, so that the page never parses a tag.
type Sign struct {
	Text  string `json:"text"`
	Spans []Span `json:"spans,omitempty"`
}

// Span is a run of text in one style.
type Span struct {
	Text   string   `json:"text"`
	Styles []string `json:"styles,omitempty"` // classes of the page's style sheet
	Color  string   `json:"color,omitempty"`
	Mark   string   `json:"mark,omitempty"`
	Align  string   `json:"align,omitempty"`
}

// SignOf parses a sign's text.
func SignOf(text string) Sign {
	sign := Sign{Text: text}
	for _, s := range markup.Spans(text) {
		sign.Spans = append(sign.Spans, spanOf(s))
	}
	return sign
}

func spanOf(s components.Span) Span {
	span := Span{Text: s.Text}
	for _, style := range []struct {
		on   bool
		name string
	}{
		{s.Bold, "bold"}, {s.Italic, "italic"}, {s.Underline, "underline"}, {s.Strike, "strike"},
		{s.Subscript, "sub"}, {s.Superscript, "sup"}, {s.SmallCaps, "small-caps"}, {s.NoWrap, "no-wrap"},
	} {
		if style.on {
			span.Styles = append(span.Styles, style.name)
		}
	}
	if s.Colored {
		span.Color = hex(s.Color)
	}
	if s.Mark.A != 0 {
		span.Mark = hex(s.Mark)
	}
	if s.Align != components.AlignDefault {
		span.Align = s.Align.String()
	}
	return span
}

func hex(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A) }
