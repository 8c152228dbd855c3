package markup_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/markup"
)

var hardened = markup.Limits{MaxBytes: 230, MaxLineBreaks: 8, MaxDepth: 16, VerticalTab: true, Strict: true}

// onlyStrictRefuses asserts the reason under the hardened limits, lenient or not, and that the texts pass without them.
func onlyStrictRefuses(t *testing.T, want components.Reason, texts ...string) {
	t.Helper()
	loose := hardened
	loose.Lenient = true
	answers(t, hardened, want, texts...)
	answers(t, loose, want, texts...)
	answers(t, lenient, components.Allowed, texts...)
}

func TestAVerticalTabIsALineBreak(t *testing.T) {
	corrected := balanced
	corrected.VerticalTab = true
	clean, _ := markup.Check("Bakery\vopen late\v", false, corrected)
	assert.Equal(t, "Bakery\nopen late", clean)
	answers(t, corrected, components.ReasonTooManyLines, "a"+strings.Repeat("\va", 9))
}

func TestTextThatShowsNothingIsBlank(t *testing.T) {
	onlyStrictRefuses(t, components.ReasonBlank, "\u200b", "\u3164", "\uffa0", "\u115f\u1160", "\u2064", "\u2800 \u2800",
		"\ufe0f", "\u034f", "\u00ad", "\ufeff", "\U000e0041", "\u180e", "<b></b>", "<b> </b>", "<br>", "<nbsp><zwsp>", `\n\t`,
		`\u200b`, "<alpha=#00>x", "<#0000>x</color>", "<A>", "<#shop>")
	answers(t, hardened, components.Allowed, "", ".", "\u2801", "\u06dd", "<noparse><b></noparse>", "<alpha=#00>x<alpha=#FF>y")
}

func TestOverridesAndEscapedControlsAreInvalid(t *testing.T) {
	onlyStrictRefuses(t, components.ReasonInvalidText,
		"\u202etihs", "a\u202db", `a\u202Eb`, `a\U0000202e`, `a\u0000b`, `a\u001b`, `a\ud800`, `a\U00110000`)
}

func TestAtMostFourMarksOnACharacter(t *testing.T) {
	const two = "\u030d\u20dd"
	for _, between := range []string{"", "\u200b", "\u200d", "\u034f", "\ufe0f", "\u3164", "\u200a", "<b></b>", "<zwsp>", "\u093e"} {
		answers(t, hardened, components.Allowed, "a"+two+between+two+"b"+two+two)
		onlyStrictRefuses(t, components.ReasonInvalidText, "a"+two+between+two+between+"\u0301")
	}
	onlyStrictRefuses(t, components.ReasonInvalidText,
		"a"+strings.Repeat(`\u030d`, 5), "ก"+strings.Repeat("\u0e49", 5), "क"+strings.Repeat("\u093e", 5), two+two+two,
		"<font=a"+two+two+two+">b</font>", "<uppercase>a"+two+"<b></b>\u0345<b></b>"+two+"</uppercase>")
}

func TestEverySpellingOfALineBreakCounts(t *testing.T) {
	for _, lineBreak := range []string{`\n`, `\r`, `\r\n`, `\v`, `\u000A`, `\u2028`, "<br ", "<BR="} {
		answers(t, hardened, components.Allowed, "a"+strings.Repeat(lineBreak+"a", 8))
		onlyStrictRefuses(t, components.ReasonTooManyLines, "a"+strings.Repeat(lineBreak+"a", 9))
	}
	answers(t, hardened, components.Allowed, strings.Repeat(`a\\n`, 20))
}

func TestTagsThatMoveTextAreRefused(t *testing.T) {
	for _, opening := range []string{
		"scale=9", "rotate=90", "POS=9", "space=9em", "cspace=9", "mspace=9", "indent=9", "line-indent=9", "line-height=9",
		"margin=9", "margin-left=9", "margin-right=9", "margin left=9", "width=1", "page", "cr", "style=H1", `pos="9"`,
		"pos=9 x", `mark padding="9,9,9,9"`, `mark=#ff0 padding=9,9,9,9`, `\u0073ize=9`, `s\U00000070rite=1`,
		"\U00010073ize=9", "!\u0441size=9", "pos=x9",
		"style H1", "style>H1", "style=" + strings.Repeat(`"`, 130) + "H1", "margin left=9p=x a b c", "page x=1%=x a b c",
	} {
		name, _, _ := strings.Cut(opening, "=")
		onlyStrictRefuses(t, components.ReasonBadMarkup,
			"a<"+opening+">b", "a<"+opening+">b</"+name+">", "a<noparse><"+opening+"></noparse>")
	}
	onlyStrictRefuses(t, components.ReasonBadMarkup, `\u003Csize=999>A`, `\u003cpos=9\u003eA`, `\U0000003Cvoffset=9>A`)
}

func TestEscapedTagsMustBalance(t *testing.T) {
	answers(t, hardened, components.ReasonBadMarkup, `\u003Cb>a`)
	answers(t, hardened, components.Allowed, `\u003Cb>a</b>`)
}

func TestScriptsMayNotShrinkTextTwice(t *testing.T) {
	lenient := hardened
	lenient.Lenient = true
	for text, want := range map[string]components.Reason{
		"H<sub>2</sub>O, x<sup>2</sup> + y<sup>2</sup>": components.Allowed,
		"<sub><sup>tiny</sup></sub>":                    components.ReasonBadMarkup,
		"<sup x=1e=x a b c><sup>tiny":                   components.ReasonBadMarkup,
		"<sup></sub><sup>tiny":                          components.ReasonBadMarkup,
		"<sup><noparse></sup></noparse><sup>tiny":       components.ReasonBadMarkup,
	} {
		_, reason := markup.Check(text, false, lenient)
		assert.Equal(t, want, reason, text)
	}
}

func TestAStrictNoteStillSkipsLinesAndMarkup(t *testing.T) {
	for text, want := range map[string]components.Reason{
		"<pos=9>" + strings.Repeat(`\na`, 20): components.Allowed,
		"\u3164":                              components.ReasonBlank,
		"a\u202e":                             components.ReasonInvalidText,
	} {
		_, reason := markup.Check(text, true, hardened)
		assert.Equal(t, want, reason, "%q", text)
	}
}

func TestRealWritingPasses(t *testing.T) {
	answers(t, hardened, components.Allowed, plainTexts...)
	answers(t, hardened, components.Allowed,
		"שָׁלוֹם\u200f", "בְּרֵאשִׁ֖ית", "\u2067שלום\u2069!", "می\u200cخواهم", "ที่นี่มีน้ำ", "ज़िंदगी क्\u200dष", "Vie\u0323\u0302t", "မြွှော်", "བསྒྲུབས",
		"👨\u200d👩\u200d👧\u200d👦", "❤\ufe0f\u200d🔥", "1\ufe0f\u20e3", "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
		`C:\Users\tom\new\videos\records\update.txt`, `\\server\share\`, `¯\_(ツ)_/¯`, "press <space>", "<page one of two>",
		"H<sub>2</sub>O", "<align=center><mark=#ff08><b>Shop</b></mark></align>")
}

func TestStrictlyCheckingPlainTextDoesNotAllocate(t *testing.T) {
	assert.Zero(t, testing.AllocsPerRun(10, func() { _, _ = markup.Check("<b>Shop</b>\nI <3 you, é", false, hardened) }))
}

func TestALongNameWithTheHashOfATagNeedsNoEnd(t *testing.T) {
	nothing := strings.Repeat("!\u0441", 7) // its hash is zero
	onlyStrictRefuses(t, components.ReasonBadMarkup, "a<"+nothing+"crb")
	onlyStrictRefuses(t, components.ReasonTooManyLines, strings.Repeat("a\n", 8)+"a<"+nothing+"brb")
}
