package profanity_test

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	goaway "github.com/TwiN/go-away"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world/profanity"
)

func newFilter(tb testing.TB, options profanity.Options) *profanity.Filter {
	tb.Helper()
	filter, err := profanity.New(options)
	require.NoError(tb, err)
	return filter
}

// masks asserts that each of the space-separated words becomes stars, alone and in a sentence.
func masks(t *testing.T, filter *profanity.Filter, words string) {
	t.Helper()
	for word := range strings.FieldsSeq(words) {
		stars := strings.Repeat("*", utf8.RuneCountInString(word))
		assert.Equal(t, stars, filter.Mask(word), word)
		assert.Equal(t, "é, a "+stars+" b", filter.Mask("é, a "+word+" b"), word)
	}
}

func keeps(t *testing.T, filter *profanity.Filter, texts ...string) {
	t.Helper()
	for _, text := range texts {
		assert.Equal(t, text, filter.Mask(text))
	}
}

func shows(t *testing.T, filter *profanity.Filter, displayByText map[string]string) {
	t.Helper()
	for text, display := range displayByText {
		assert.Equal(t, display, filter.Mask(text), text)
	}
}

var builtIn = sync.OnceValue(func() *profanity.Filter {
	filter, err := profanity.New(profanity.Options{})
	if err != nil {
		panic(err)
	}
	return filter
})

func TestEveryWordOfTheListsIsMasked(t *testing.T) {
	masks(t, builtIn(), strings.Join(slices.Concat(goaway.DefaultProfanities, goaway.DefaultFalseNegatives), " "))
	keeps(t, builtIn(), goaway.DefaultFalsePositives...)
}

func TestUsualEndings(t *testing.T) {
	masks(t, builtIn(), `shits asses boobz wanked wanker wankers pissing pissin shitty shitting crapped crappiest
		raped raping whoring pussies hornier sluttish masturbate masturbation prostitutes`)
}

func TestCompounds(t *testing.T) {
	masks(t, builtIn(), "bullshit bullshitting assholes jackass dickhead shitfaced motherfucker unfuckingreal sonofab!tch")
}

func TestAnyCaseAndSpelling(t *testing.T) {
	masks(t, builtIn(), `SHIT sHiT SH1T 5h17 a55 4ss @ss a$$ @$$ a$$hole $hit sh!t shi+ s1ut b00b5 8itch fa6 s3x wh0r3
		di(k fu<k shiiiit asssss poooop shït ＳＨＩＴ 𝐬𝐡𝐢𝐭 ſhıt`)
}

func TestLookAlikesFromOtherAlphabets(t *testing.T) {
	masks(t, builtIn(), "sh\u0456t \u0430ss wh\u03bfre \u0430\u0455\u0455 \u0405\u041d\u0406\u0422 \u0392\u0399\u03a4CH fu\u0441\u043a cu\u043c ꜱʜɪᴛ 🆂🅷🅸🆃 whøre słut")
	keeps(t, builtIn(), "cl\u0430ss", "\u0430ssault", "Магазин открыт, сосна", "Καλημέρα κόσμε", "٤٥٥ ١٥٥")
}

func TestSlurs(t *testing.T) {
	masks(t, builtIn(), "kike k1kes chinks wetback towelheads trannies spic n1gguh dagoes")
	shows(t, builtIn(), map[string]string{"porch monkey, porch-monkeys": "***** ******, *****-*******"})
	keeps(t, builtIn(), "spice", "spiced", "japes", "Japan", "Pakistan", "Niger", "night", "tardy", "spike", "a chink of light", "spick and span")
}

func TestSeesThroughEscapes(t *testing.T) {
	shows(t, builtIn(), map[string]string{
		`sh\u0069t`: "****", `oh\nshit`: `oh\n****`, `sh\u003Cb>it`: `**\u003Cb>**`, `sh\u200bit`: `**\u200b**`,
		"sh<zwsp>it": "**<zwsp>**", "sh<A>it": "**<A>**", `C:\tits`: `C:\****`, "sh\u3164it": "**\u3164**",
	})
}

func TestOnlyTheWordIsMasked(t *testing.T) {
	shows(t, builtIn(), map[string]string{
		"shit!":             "****!",
		"!!!shit!!!":        "!!!****!!!",
		`("shit"), ass.`:    `("****"), ***.`,
		"shit's shit,shit":  "****'s ****,****",
		"big_ass-door":      "big_***-door",
		"#shit @shit":       "#**** @****",
		"shit123":           "****123",
		"😀shit😀\nshit\tok":  "😀****😀\n****\tok",
		"你是shit吗":           "你是****吗",
		"\xffshit\xc3 \x00": "\xff****\xc3 \x00",
		"sh\u200bi\u0308t":  "**\u200b*\u0308*",
	})
}

func TestSeesThroughTags(t *testing.T) {
	shows(t, builtIn(), map[string]string{
		"sh<b></b>it":                  "**<b></b>**",
		"<color=#a55>S</color>h<i>it":  "<color=#a55>*</color>*<i>**",
		"sh<noparse>it</noparse>":      "**<noparse>**</noparse>",
		"sh<size=9>it":                 "**<size=9>**",
		"sh<alpha=#FF>it sh<b=3>it":    "**<alpha=#FF>** **<b=3>**",
		"oh<br>shit":                   "oh<br>****",
		"<b>ass</b>ault cl<i>ass</i>":  "<b>ass</b>ault cl<i>ass</i>",
		"sh<br>it sh<hello>it sh\nit ": "sh<br>it sh<hello>it sh\nit ",
	})
}

func TestTagsAreLeftAloneUnlessAReaderSeesThem(t *testing.T) {
	keeps(t, builtIn(), "<color=#a55>x</color>", "<#a55>x", "<mark=#B00B>x</mark>", `<link="shit">x</link>`)
	shows(t, builtIn(), map[string]string{
		"<shit>":                         "<****>",
		"<color=shit>":                   "<color=****>",
		"<space=shit>":                   "<space=****>",
		"<noparse><link=shit></noparse>": "<noparse><link=****></noparse>",
	})
}

func TestMaskingNeverMakesATag(t *testing.T) {
	keeps(t, builtIn(), "<link=co<k>")
	padding := strings.Repeat("x", 119) // one more than a tag may hold
	shows(t, builtIn(), map[string]string{"<link=shït " + padding + ">": "<link=**** " + padding + ">"})
	assert.Empty(t, tagsOf("<link=**** "+padding+">"))
}

func TestNumbersAreLeftAlone(t *testing.T) {
	keeps(t, builtIn(), "Base 455", "Base455", "8008", "80085", "7175", "$455", "@55", "4$5", "717s", "455s", "4<b>55</b>", "A550")
}

func TestInnocentWordsAreLeftAlone(t *testing.T) {
	keeps(t, builtIn(), strings.Fields(`assault Essex class cocktail Scunthorpe analysis titles spices assess cumin
		as pass grape therapist butter buttes muffin rapier rapping annal cocky cocked jerky booby Dickens niggle
		snigger mishit shiitake who're a55ault cl@ss ass@ult a$$e$$ e$sex pa$$ $hoes butt3r (rap) <um> naz!`)...)
	keeps(t, builtIn(), "", "it's hit", "pen is", "as s", "magna cum laude", "Moby  Dick", "cock-a-doodle-doo")
}

// TestDictionary guards the built-in lists against new false positives.
func TestDictionary(t *testing.T) {
	dictionary, err := os.ReadFile("/usr/share/dict/american-english")
	if err != nil {
		t.Skip("needs Debian's wamerican package:", err)
	}
	masked := 0
	for word := range bytes.FieldsSeq(dictionary) {
		if !bytes.HasSuffix(word, []byte("'s")) && builtIn().Mask(string(word)) != string(word) {
			t.Log(string(word))
			masked++
		}
	}
	assert.LessOrEqual(t, masked, 203, "each of the 203 is a listed word, or a form or compound of one")
}

func TestAGameAddsWords(t *testing.T) {
	filter := newFilter(t, profanity.Options{Words: []string{" Noob ", "frag", "butter", "Сука", "笨蛋", "1337", "go  away", "x"}})
	masks(t, filter, "noob N00BS fragging butter СУКА 笨蛋 1337 shit x")
	keeps(t, filter, "snoob", "fragment", "барсука", "13370", "go", "xin")
	shows(t, filter, map[string]string{"你是笨蛋吗": "你是**吗", "Go  away, go-away, go<br>away": "**  ****, **-****, **<br>****"})
	keeps(t, builtIn(), "noob")
}

func TestAGameAddsExceptions(t *testing.T) {
	filter := newFilter(t, profanity.Options{
		Words:      []string{"noob"},
		Exceptions: []string{"Hoe", "noob", "tennis balls", "Fucking"},
	})
	keeps(t, filter, "hoe", "HOES", "noob", "tennis balls", "Fucking, Austria")
	masks(t, filter, "balls fuck")
	masks(t, builtIn(), "hoe")
}

func TestAnEntryThatCannotMatchIsAnError(t *testing.T) {
	for message, options := range map[string]profanity.Options{
		`profanity: Words[1] "": holds no word`:                  {Words: []string{"a", ""}},
		`profanity: Exceptions[0] " \u200b": holds no word`:      {Exceptions: []string{" \u200b"}},
		`profanity: Words[0] "\xff": not valid UTF-8`:            {Words: []string{"\xff"}},
		`profanity: Words[0] "a\x00": holds a control character`: {Words: []string{"a\x00"}},
	} {
		_, err := profanity.New(options)
		assert.EqualError(t, err, message)
	}
}

func TestNewLeavesTheSharedListsAlone(t *testing.T) {
	lists := func() []string {
		return slices.Concat(goaway.DefaultProfanities, goaway.DefaultFalseNegatives, goaway.DefaultFalsePositives)
	}
	before := lists()
	newFilter(t, profanity.Options{Words: []string{"noob"}, Exceptions: []string{"hoe"}})
	assert.Equal(t, before, lists())
}

func TestNilAndZeroFiltersMaskNothing(t *testing.T) {
	keeps(t, nil, "shit")
	keeps(t, new(profanity.Filter), "shit")
}

func TestOneFilterServesManyGoroutines(t *testing.T) {
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() { masks(t, builtIn(), "shit a55 motherfucker") })
	}
	group.Wait()
}

func TestLongRunsAreRead(t *testing.T) {
	for _, unit := range []string{"a", "$", "1", " ", "<", "a$", "ass1"} {
		long := strings.Repeat(unit, 20_000)
		assert.True(t, strings.HasSuffix(builtIn().Mask(long+" shit"), " ****"), unit)
	}
}

func BenchmarkMask(b *testing.B) {
	sign := strings.Repeat("<b>Shop</b> open, no sh1t sold at Base 455. ", 6)[:230]
	filter := builtIn()
	for b.Loop() {
		filter.Mask(sign)
	}
}

func BenchmarkNew(b *testing.B) {
	for b.Loop() {
		newFilter(b, profanity.Options{})
	}
}

func TestLigaturesAndBracketedLetters(t *testing.T) {
	masks(t, builtIn(), "ﬂange muﬀ baﬆard ⒮⒣⒤⒯ 🄢🄗🄘🄣")
	keeps(t, builtIn(), "ﬂag", "muﬃn", "claßic")
	shows(t, builtIn(), map[string]string{"shit™": "****™", "shit…": "****…"})
	masks(t, newFilter(t, profanity.Options{Words: []string{"ﬁend"}}), "fiend ﬁend")
}

func TestAnInvalidByteIsMaskedAlone(t *testing.T) {
	shows(t, newFilter(t, profanity.Options{Words: []string{"\ufffd"}}), map[string]string{"<b \xff>": "<b *>"})
}
