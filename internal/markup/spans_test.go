package markup_test

import (
	"image/color"
	"strings"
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

func TestWhatTextMeshProTakesForNoTagIsShown(t *testing.T) {
	for _, text := range append([]string{
		"<color=#12>", "<color>", "<color=mauve>", "<color=red x>", "<size matters>", "<space>", "<pos=>", "<alpha=#8>",
		"<align=up>", "</alpha>", "</space>", "<font>", `C:\Users\me\u12\`, "<link=" + strings.Repeat("x", 123) + ">",
	}, plainTexts...) {
		reads(t, text, span{Text: text})
	}
}

func TestWhatTextMeshProObeysIsHidden(t *testing.T) {
	for _, text := range append([]string{"<link>", "<link=a\nb>", "</pos>", "</b=3>", "<action=x>", "<margin>", "<indent=x>", "<pos=1p=x a b c>"}, looseTags...) {
		reads(t, text+"x", span{Text: "x"})
	}
	reads(t, "<b=3>a</b x><i love>b", span{Text: "a", Bold: true}, span{Text: "b", Italic: true})
	reads(t, "<#x00>a<color=#00x>b<color=\"red>c", span{Text: "a", Colored: true, Color: red},
		span{Text: "b", Colored: true, Color: blue}, span{Text: "c", Colored: true, Color: red})
	reads(t, "<mark x>a<mark=#ff0000 x>b", span{Text: "a", Mark: color.NRGBA{R: 255, G: 255, A: 64}}, span{Text: "b", Mark: red})
}

func TestEscapesAreResolvedOnceAndBeforeTags(t *testing.T) {
	reads(t, `a\nb\r\nc\vd\te\\n\u00e9\U0001F600\u005Cn`, span{Text: "a\nb\nc\nd\te\\né😀\\n"})
	reads(t, `\u003Cb>a\u003Cbr>`, span{Text: "a<br>", Bold: true})
	reads(t, `\u0000\ud800\UFFFFFFFF`, span{Text: "\ufffd\ufffd\ufffd"})
}

func TestTagsThatStandForACharacter(t *testing.T) {
	reads(t, "<nbsp><SHY><zwsp><zwj>a<cr>b<br />", span{Text: "\u00a0\u00ad\u200b\u200da\nb\n/>"})
	reads(t, "<noparse><nbsp></noparse><nbsp>", span{Text: "<nbsp>\u00a0"})
}

func TestAlphaLastsUntilTheColourChanges(t *testing.T) {
	faded := color.NRGBA{R: 255, A: 0x80}
	reads(t, "<#f00><alpha=#80>a<#00f>b</color>c", span{Text: "a", Colored: true, Color: faded},
		span{Text: "b", Colored: true, Color: blue}, span{Text: "c", Colored: true, Color: red})
	reads(t, "<alpha=#00>a<alpha=#FF>b", span{Text: "a", Colored: true}, span{Text: "b"})
	reads(t, "<#ff000080><mark=#ff0000>a", span{Text: "a", Colored: true, Color: faded, Mark: faded})
}

func TestTagsThatShareTheirState(t *testing.T) {
	reads(t, "<allcaps>a</uppercase>b<nobr><nobr></nobr>c<smallcaps><lowercase>D", span{Text: "Abcd"})
}

func TestBreaksBecomeLineFeeds(t *testing.T) {
	reads(t, "a<br>b<BR>c\r\nd\re\nf\vg\u2028h", span{Text: "a\nb\nc\nd\ne\nf\ng\nh"})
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
