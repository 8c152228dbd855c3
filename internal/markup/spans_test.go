package markup_test

import (
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/markup"
)

type span = components.Span

var (
	red  = color.NRGBA{R: 255, A: 255}
	blue = color.NRGBA{B: 255, A: 255}
)

func reads(t *testing.T, text string, want ...span) {
	t.Helper()
	assert.Equal(t, want, markup.Spans(text), "%q", text)
}

func TestEachTagSetsItsStyle(t *testing.T) {
	for opening, want := range map[string]span{
		"<B>":                 {Bold: true},
		"<font-weight=600>":   {Bold: true},
		"<font-weight=500>":   {},
		"<i>":                 {Italic: true},
		"<u color=red>":       {Underline: true},
		"<s>":                 {Strike: true},
		"<sub>":               {Subscript: true},
		"<sup>":               {Superscript: true},
		"<sup><sub>":          {Superscript: true},
		"<smallcaps>":         {SmallCaps: true},
		"<nobr>":              {NoWrap: true},
		`<color="RED">`:       {Colored: true, Color: red},
		"<#00f>":              {Colored: true, Color: blue},
		"<color=#1234>":       {Colored: true, Color: color.NRGBA{R: 0x11, G: 0x22, B: 0x33, A: 0x44}},
		"<color=#12aB56>":     {Colored: true, Color: color.NRGBA{R: 0x12, G: 0xab, B: 0x56, A: 255}},
		"<color=#12345678>":   {Colored: true, Color: color.NRGBA{R: 0x12, G: 0x34, B: 0x56, A: 0x78}},
		"<#0000>":             {Colored: true},
		"<mark>":              {Mark: color.NRGBA{R: 255, G: 255, A: 64}},
		"<mark=#f00>":         {Mark: red},
		"<mark color=blue>":   {Mark: blue},
		"<align=center>":      {Align: components.AlignCenter},
		`<align="justified">`: {Align: components.AlignJustified},
	} {
		want.Text = "x"
		reads(t, opening+"x", want)
	}
}

func TestStylesNestAndEnd(t *testing.T) {
	reads(t, "<b>Shop <i>now</i></b> <color=red>open</color>, I <3 you",
		span{Text: "Shop ", Bold: true}, span{Text: "now", Bold: true, Italic: true}, span{Text: " "},
		span{Text: "open", Colored: true, Color: red}, span{Text: ", I <3 you"})
}

func TestRunsAreNeverEmptyOrSplit(t *testing.T) {
	reads(t, "")
	reads(t, "<b></b>")
	reads(t, "a<b></b>b<link=x>c</link><indent=1>d", span{Text: "abcd"})
}

func TestLenientMarkupReadsAsInTextMeshPro(t *testing.T) {
	reads(t, "<b>a<i>b</b>c", span{Text: "a", Bold: true}, span{Text: "b", Bold: true, Italic: true}, span{Text: "c", Italic: true})
	reads(t, "</b>a<b><b></b>b", span{Text: "a"}, span{Text: "b", Bold: true})
	reads(t, "<#f00><#00f>a</color>b", span{Text: "a", Colored: true, Color: blue}, span{Text: "b", Colored: true, Color: red})
}

func TestAMalformedTagIsShown(t *testing.T) {
	reads(t, "<color=#12>x</color> <size matters>", span{Text: "<color=#12>x <size matters>"})
}

func TestPlainTextIsShownAsItIs(t *testing.T) {
	for _, text := range plainTexts {
		reads(t, text, span{Text: text})
	}
}

func TestBreaksBecomeLineFeeds(t *testing.T) {
	reads(t, "a<br>b<BR>c\r\nd\re\nf", span{Text: "a\nb\nc\nd\ne\nf"})
}

func TestNoParseShowsTags(t *testing.T) {
	reads(t, "<noparse><b><br><noparse></NOPARSE><b>x", span{Text: "<b><br><noparse>"}, span{Text: "x", Bold: true})
	reads(t, "<b><noparse></b>", span{Text: "</b>", Bold: true})
}

func TestCaseTagsChangeTheText(t *testing.T) {
	reads(t, "<uppercase>é</uppercase><allcaps>b</allcaps><lowercase>É</lowercase>Xy", span{Text: "ÉBéXy"})
}

func TestBannedTagsHaveNoEffect(t *testing.T) {
	reads(t, `<size=900%>a</size><voffset=-1em>b</voffset><sprite=1><sprite name="x" tint=1>c`, span{Text: "abc"})
}

func TestUncheckedBytesAreReplaced(t *testing.T) {
	reads(t, "a\xff\x1b[2J\t", span{Text: "a\ufffd\ufffd[2J\t"})
}
