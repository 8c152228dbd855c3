package profanity_test

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/internal/markup"
)

func FuzzMask(f *testing.F) {
	for _, seed := range []string{
		"é😀 SH1T assault course, Base 455", "sh<b></b>it", "<color=#a55>a$$</color><br>fuuuck", "\xffshït\u200b",
		"<noparse><link=shit></noparse>", "co<k <b ass> sh<alpha=#00>it", "magna cum laude", "8008 455",
		"<link=co<k>", "<font=shit", `sh\u0456t\nass`,
	} {
		f.Add(seed)
	}
	filter := builtIn()
	f.Fuzz(func(t *testing.T, text string) {
		display := filter.Mask(text)
		if !strings.Contains(text, `\`) { // a whole escape becomes one star
			requireOnlyStarsDiffer(t, text, display)
			require.Equal(t, tagsOf(text), tagsOf(display), "tags stay")
		}
		require.True(t, strings.HasSuffix(filter.Mask(text+"</noparse>. shit"), ". ****"), "nothing hides a later word")

		digits := strings.Map(func(r rune) rune { return rune("0123456789 .,"[r%13]) }, text)
		require.Equal(t, digits, filter.Mask(digits), "numbers stay")
	})
}

func requireOnlyStarsDiffer(t *testing.T, text, display string) {
	t.Helper()
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		rest, kept := strings.CutPrefix(display, text[:size])
		if !kept {
			require.False(t, unicode.IsSpace(r) || r == utf8.RuneError, "masked %q", r)
			rest, kept = strings.CutPrefix(display, "*")
			require.True(t, kept, "%q became %q", text, display)
		}
		text, display = text[size:], rest
	}
	require.Empty(t, display)
}

func tagsOf(text string) (tags []string) {
	for token := range markup.Tokens(text) {
		if token.Kind == markup.Open || token.Kind == markup.Close || token.Kind == markup.Break {
			tags = append(tags, token.Source)
		}
	}
	return tags
}
