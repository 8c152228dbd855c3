package components

import "image/color"

// Span is a run of sign text in one style. The zero style is the renderer's own.
type Span struct {
	// Text is valid UTF-8, to be drawn as it is. It is never empty, and LF and
	// tab are its only control characters. Upper and lower case tags have been applied.
	Text string

	Bold        bool
	Italic      bool
	Underline   bool
	Strike      bool
	Subscript   bool // never with Superscript
	Superscript bool
	SmallCaps   bool
	NoWrap      bool // keep the run on one line

	Colored bool        // Color replaces the renderer's own
	Color   color.NRGBA // of the letters
	Mark    color.NRGBA // of the highlight; transparent if there is none
	Align   Align       // of the lines that the run is on
}

// Align is the horizontal alignment of a line of text.
type Align uint8

// The alignments. AlignFlush is AlignJustified with the last line stretched too.
const (
	AlignDefault Align = iota // the renderer's own
	AlignLeft
	AlignCenter
	AlignRight
	AlignJustified
	AlignFlush
)

// String returns the alignment's name, as an align tag spells it.
func (a Align) String() string {
	return name(a, []string{
		AlignDefault: "default", AlignLeft: "left", AlignCenter: "center", AlignRight: "right",
		AlignJustified: "justified", AlignFlush: "flush",
	})
}
