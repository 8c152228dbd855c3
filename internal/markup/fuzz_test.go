package markup_test

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/markup"
)

func FuzzMarkup(f *testing.F) {
	for _, seed := range append([]string{
		" <b>Shop</b>\r\n<color=#00ff00>open</color> ", "<b><i>x</b></i>", "<noparse><br></noparse><br>", "<SIZE=9>",
		`<mark color='red' padding="1,2,3,4"><align=left>x</align></mark>`, "<#f008>é\xff\x00", "<allcaps>ß<indent=-.5em>",
		`<a href="x"><font=A B><font-weight=700>x</font-weight></font></a>`,
	}, plainTexts...) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var joined strings.Builder
		for token := range markup.Tokens(text) {
			require.NotEmpty(t, token.Source)
			joined.WriteString(token.Source)
		}
		require.Equal(t, text, joined.String())
		requireDrawable(t, markup.Spans(text))

		clean, strictReason := markup.Check(text, false, strict)
		loose, lenientReason := markup.Check(text, false, lenient)
		if strictReason != components.ReasonBadMarkup {
			require.Equal(t, strictReason, lenientReason, "lenient forgives only markup")
		}
		if lenientReason == components.Allowed {
			requireWithinLimits(t, loose)
		}
		if strictReason == components.Allowed {
			require.Equal(t, loose, clean)
			spans := markup.Spans(clean + "\n<i>x")
			require.Equal(t, span{Text: "x", Italic: true}, spans[len(spans)-1], "no style outlives strict text")
		}
	})
}

func requireDrawable(t *testing.T, spans []span) {
	t.Helper()
	for i, s := range spans {
		require.NotEmpty(t, s.Text)
		require.True(t, utf8.ValidString(s.Text))
		require.False(t, strings.ContainsFunc(s.Text, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }))
		if i > 0 {
			s.Text = spans[i-1].Text
			require.NotEqual(t, spans[i-1], s, "neighbours differ in style")
		}
	}
}

func requireWithinLimits(t *testing.T, clean string) {
	t.Helper()
	for _, note := range []bool{false, true} {
		again, reason := markup.Check(clean, note, lenient)
		require.Equal(t, components.Allowed, reason)
		require.Equal(t, clean, again)
	}
	require.LessOrEqual(t, len(clean), lenient.MaxBytes)
	require.NotRegexp(t, `<([sS][iI][zZ][eE]|[vV][oO][fF][fF][sS][eE][tT]|[sS][pP][rR][iI][tT][eE])|\r`, clean)
	breaks := 0
	for _, s := range markup.Spans(clean) {
		breaks += strings.Count(s.Text, "\n")
	}
	require.LessOrEqual(t, breaks, lenient.MaxLineBreaks)
}
