package markup_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/markup"
)

var (
	balanced = markup.Limits{MaxBytes: 230, MaxLineBreaks: 8, MaxDepth: 16}
	lenient  = markup.Limits{MaxBytes: 230, MaxLineBreaks: 8, MaxDepth: 16, Lenient: true}
)

// answers asserts that each text on a sign gets the reason, and is kept as it is only if allowed.
func answers(t *testing.T, l markup.Limits, want components.Reason, texts ...string) {
	t.Helper()
	for _, text := range texts {
		clean, reason := markup.Check(text, false, l)
		assert.Equal(t, want.String(), reason.String(), "%q", text)
		if want == components.Allowed {
			assert.Equal(t, text, clean)
		} else {
			assert.Empty(t, clean, "%q", text)
		}
	}
}

// onlyLenient asserts that each text is bad markup unless markup is lenient.
func onlyLenient(t *testing.T, texts ...string) {
	t.Helper()
	answers(t, balanced, components.ReasonBadMarkup, texts...)
	answers(t, lenient, components.Allowed, texts...)
}

func TestLineEndsAreNormalisedAndEdgesTrimmed(t *testing.T) {
	for text, want := range map[string]string{
		"  Keep out \r\nPlease  ":       "Keep out \nPlease",
		"a\rb\r\r\nc\n\rd":              "a\nb\n\nc\n\nd",
		"\u00a0\u3000a\tb\r\n\t":        "a\tb",
		strings.Repeat("\n", 300) + "a": "a",
		"":                              "",
	} {
		clean, reason := markup.Check(text, false, balanced)
		assert.Equal(t, components.Allowed, reason, "%q", text)
		assert.Equal(t, want, clean)
	}
}

func TestOnlyWhiteSpaceIsBlank(t *testing.T) {
	answers(t, balanced, components.ReasonBlank, " ", "\r\n", "\t\u00a0\u2028", strings.Repeat(" ", 300))
}

func TestBadBytesAndControlsAreInvalid(t *testing.T) {
	answers(t, balanced, components.ReasonInvalidText,
		"\xff", "a\xc3", "\xed\xa0\x80", "\x00", "a\x1b[0m", "a\vb", "a\x7f", "a\u0085b", "a\u009b")
	answers(t, balanced, components.Allowed, "a\tb\nc", "\ufffd", "👩\u200d🚀")
}

func TestLengthIsBytesAfterNormalising(t *testing.T) {
	answers(t, balanced, components.Allowed, strings.Repeat("a", 230), strings.Repeat("😀", 57))
	answers(t, balanced, components.ReasonTooLong, strings.Repeat("a", 231), strings.Repeat("😀", 58))
	_, reason := markup.Check(" a\r\n"+strings.Repeat("a", 228)+" ", false, balanced)
	assert.Equal(t, components.Allowed, reason)
}

func TestLineBreaksAreCounted(t *testing.T) {
	for _, lineBreak := range []string{"\n", "<br>", "<BR>", "\u2028", "\u2029"} {
		answers(t, balanced, components.Allowed, "a\na"+strings.Repeat(lineBreak+"a", 7))
		answers(t, lenient, components.ReasonTooManyLines, "a\na"+strings.Repeat(lineBreak+"a", 8))
	}
	answers(t, balanced, components.Allowed, "<noparse>"+strings.Repeat("<br>", 9)+"</noparse>")
}

func TestTheFirstRefusalWins(t *testing.T) {
	text := "<size" + strings.Repeat("\na", 9)
	answers(t, balanced, components.ReasonTooManyLines, text)
	text += strings.Repeat("a", 230)
	answers(t, balanced, components.ReasonTooLong, text)
	answers(t, balanced, components.ReasonInvalidText, text+"\x00")
}

func TestANoteSkipsOnlyLinesAndMarkup(t *testing.T) {
	for text, want := range map[string]components.Reason{
		"<size=9><b>" + strings.Repeat("\na", 20): components.Allowed,
		" ":                      components.ReasonBlank,
		"\x00":                   components.ReasonInvalidText,
		strings.Repeat("a", 231): components.ReasonTooLong,
	} {
		_, reason := markup.Check(text, true, balanced)
		assert.Equal(t, want, reason, "%q", text)
	}
}

func TestSizeOffsetAndSpriteAreAlwaysBanned(t *testing.T) {
	for _, l := range []markup.Limits{balanced, lenient} {
		answers(t, l, components.ReasonBadMarkup, "<SIZE=900>x</SIZE>", "<vOffset=1em>x</voffset>", "<sprite=1>",
			"a <size", "<<sizeable", "<noparse><sprite></noparse>", `<link="<size">x</link>`)
		answers(t, l, components.Allowed, "size", "< size", "<siz", "<ſize=9>")
	}
}

func TestTagsMustBalance(t *testing.T) {
	answers(t, balanced, components.Allowed, "<b><i>x</i></b><b>y</b>", "<B>x</b>", "<#f00>x</color>", "<b></b>")
	onlyLenient(t, "<b>Shop", "<#ff0000>x", "<noparse>x", "<b><i>x</b></i>", "x</b>", "<b>x</b></b>", "x</size>",
		"<allcaps>x</uppercase>")
}

func TestNoTagInsideItsOwnName(t *testing.T) {
	onlyLenient(t, "<b><b>x</b></b>", "<b><i><B>x</B></i></b>", "<color=red><#00f>x</color></color>")
}

func TestGoodParameters(t *testing.T) {
	for _, opening := range []string{
		"b", "b ", "i", "u", "s", "sub", "sup", "nobr", "noparse", "allcaps", "uppercase", "lowercase", "smallcaps",
		"color=#f00", "color=#f008", "color=#00FF00", "color=#00ff0080", "color=red", "color=cyan", `color="Blue"`, "color='#fff'",
		"mark", "mark=#ffff00aa", `mark color=#ff0 padding="1, 2,3,4"`, "u color=#f00", "i angle=-20",
		"align=left", `align="CENTER"`, "align=right", "align=justified", "align=flush", "font-weight=700",
		`font="Impact SDF" material="Impact SDF - Outline"`, "font=Impact SDF", `gradient="Dusk"`, "style=H1",
		`link="id 1"`, `a href="page?a=b"`, "material=Glow", "cspace=-0.5em", "mspace=2.75EM", "indent=15%",
		"line-height=+50%", "line-indent=.5px", "margin=5em", "margin left=1 right=2%", "width=60%", "rotate=-10",
		`rotate="45"`, "scale=1.5",
	} {
		name := strings.FieldsFunc(opening, func(r rune) bool { return r == '=' || r == ' ' })[0]
		answers(t, balanced, components.Allowed, "<"+opening+">x</"+name+">")
		onlyLenient(t, "<"+opening+">x")
	}
	answers(t, balanced, components.Allowed, "<margin-left=1em>x</margin>", "<margin-right=1em>x</margin>")
}

func TestBadParameters(t *testing.T) {
	for _, opening := range []string{
		"b=3", "b=", "b x", "b color=red", "color", "color=", "color=#12", "color=#12345", "color=#1234567",
		"color=#123456789", "color=#ggg", "color=#+1+2+3", "color=fff", "color=mauve", `color="red`, `color="red'`,
		`color="red"x`, "color=red x", "color =red", "color= red", "mark=#1", `mark padding="1,2,3"`,
		`mark padding="1,2,3,x"`, "align", "align=default", "align=up", "font-weight=450", "font-weight=000", "font",
		`font=""`, "font material=x", "link=a\nb", "link=" + strings.Repeat("x", 124), "cspace=1%", "width=1em",
		"rotate=1px", "indent=em", "indent=.", "indent=1.2.3", "indent=1e9", "indent=--1", "indent=1empx", "margin",
	} {
		name := strings.FieldsFunc(opening, func(r rune) bool { return r == '=' || r == ' ' })[0]
		onlyLenient(t, "<"+opening+">x</"+name+">", "<"+opening+">")
	}
	onlyLenient(t, "<b>x</b=3>", "<color=red>x</color=red>")
}

func TestAtMostSixteenTagsAreOpen(t *testing.T) {
	nested := "x"
	for _, opening := range strings.Fields("b i u s sub sup mark nobr allcaps uppercase lowercase smallcaps link=a font=a style=a width=1") {
		name, _, _ := strings.Cut(opening, "=")
		nested = "<" + opening + ">" + nested + "</" + name + ">"
	}
	roomy := balanced
	roomy.MaxBytes = 1000
	answers(t, roomy, components.Allowed, nested, nested+nested)
	answers(t, roomy, components.ReasonBadMarkup, "<#f00>"+nested+"</color>")
	roomy.Lenient = true
	answers(t, roomy, components.Allowed, "<#f00>"+nested+"</color>")
}

var plainTexts = []string{
	"I <3 you", "a < b", "a < b > c", "<hello>", "</hello>", "<>", "</>", "<", ">", "<<>>", "<b", "x </b", "< b>",
	"<bold>", "<#1>", "<#12345>", "<#general>", "<i love you>", "<mark was here>", "<ſ>", "<br/>", "</br>", "<-- exit -->",
}

// looseTags are tags to TextMeshPro, and plain text to the default checks.
var looseTags = []string{"<A>", "<a door>", "<alpha=#80>", "<pos=50%>", "<space=1em>", "<page>"}

func TestAnyOtherAngleBracketIsText(t *testing.T) {
	answers(t, balanced, components.Allowed, plainTexts...)
	answers(t, balanced, components.Allowed, looseTags...)
	answers(t, balanced, components.Allowed, "<b>I <3 you</b>", "<<b>x</b>>", "<noparse><b></i><b=3></noparse>")
}

func TestCheckDoesNotAllocate(t *testing.T) {
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		_, _ = markup.Check(" <B>Shop</B><br><color=#00ff00>open</color>,\nI <3 <indent=5%>you</indent>", false, balanced)
	}))
}
