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
		`<a href="x"><font=A B><font-weight=700>x</font-weight></font></a>`, `\u003Cb>\\n<br <alpha=#0é>\U0001F600<zwj>`,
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

		clean, balancedReason := markup.Check(text, false, balanced)
		loose, lenientReason := markup.Check(text, false, lenient)
		if balancedReason != components.ReasonBadMarkup {
			require.Equal(t, balancedReason, lenientReason, "lenient forgives only markup")
		}
		if lenientReason == components.Allowed {
			requireWithinLimits(t, loose)
		}
		if balancedReason == components.Allowed {
			require.Equal(t, loose, clean)
		}
		if clean, reason := markup.Check(text, false, hardened); reason == components.Allowed {
			requireFitsItsSign(t, clean)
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
}

func requireFitsItsSign(t *testing.T, clean string) {
	t.Helper()
	var shown string
	for _, s := range markup.Spans(clean) {
		shown += s.Text
	}
	require.LessOrEqual(t, strings.Count(shown, "\n"), hardened.MaxLineBreaks)
	require.NotContains(t, shown, "\u202e")
	require.Equal(t, clean == "", strings.TrimFunc(shown, markup.Invisible) == "")
	again, _ := markup.Check(clean, false, hardened)
	require.Equal(t, clean, again)
}
