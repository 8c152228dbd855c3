package replica

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/markup"
)

// Span is a run of sign text in one style.
type Span = components.Span

// Align is the alignment of a [Span].
type Align = components.Align

// The alignments of a [Span].
const (
	AlignDefault   = components.AlignDefault
	AlignLeft      = components.AlignLeft
	AlignCenter    = components.AlignCenter
	AlignRight     = components.AlignRight
	AlignJustified = components.AlignJustified
	AlignFlush     = components.AlignFlush
)

// Display returns a sign's text as this client should show it: masked by its
// [Filter], if it has one, and with the tags left in.
func (r *Replica) Display(text string) string {
	if r.config.Filter == nil {
		return text
	}
	return r.config.Filter.Mask(text)
}

// Spans returns the display text as runs of one style, so that no renderer has
// to parse tags. The caller owns the slice.
func (r *Replica) Spans(text string) []Span { return markup.Spans(r.Display(text)) }
