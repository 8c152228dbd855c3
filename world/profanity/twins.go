package profanity

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mtibben/confusables"
)

// twins returns the Latin letters that r, which is none of them, can pass for.
// Both cases count, since a tag can change the case.
func twins(r rune) (letters string) {
	if !unicode.In(r, unicode.Letter, unicode.Symbol, unicode.Nl) {
		return "" // so that numbers in other scripts stay numbers
	}
	for _, form := range [...]rune{r, unicode.ToLower(r), unicode.ToUpper(r)} {
		for _, letter := range twinsOfForm(form) {
			if !strings.ContainsRune(letters, letter) {
				letters += string(letter)
			}
		}
	}
	return letters
}

func twinsOfForm(r rune) string {
	// Unicode's table keeps most small capitals and the bracketed and boxed letters apart from the plain ones.
	const smallCapitals = "ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘꞯʀꜱᴛᴜᴠᴡxʏᴢ"
	if before, _, found := strings.Cut(smallCapitals, string(r)); found {
		return string(rune('a' + utf8.RuneCountInString(before)))
	}
	for _, a := range [...]rune{'⒜', '🄐', '🅐', '🅰'} {
		if r >= a && r < a+26 {
			return string('a' + r - a)
		}
	}
	skeleton := strings.Map(func(r rune) rune {
		if unicode.IsMark(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, confusables.Skeleton(string(r)))
	switch {
	case skeleton == "l": // the table takes a capital I for an l, and an m for rn
		return "il"
	case skeleton == "rn":
		return "m"
	case len(skeleton) == 1 && unicode.IsLetter(rune(skeleton[0])):
		return skeleton
	}
	return ""
}
