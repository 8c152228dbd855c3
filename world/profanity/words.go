package profanity

import (
	"slices"
	"strings"

	goaway "github.com/TwiN/go-away"
)

// listedWords returns go-away's words, and the longer ones that its substring matching finds by them.
func listedWords() []string {
	words := slices.Concat(goaway.DefaultProfanities, goaway.DefaultFalseNegatives, strings.Fields(`
		anally asshat boobies buttplug clit cumshot cumslut douche fck fuk kunt fellation felch gobshite gyatt incestuous jerkoff
		niggah paedophile pedophilia pissant porno pornstar shite whorehouse whoreson`))
	for _, word := range strings.Fields("arse ass butt cock cunt dick piss shit slut twat wank whore") {
		for _, tail := range strings.Fields(`
			bag brain clown face head hole kisser less lick list load lord monger munch post pot show stain storm suck wad wipe`) {
			words = append(words, word+tail)
		}
	}
	for _, head := range strings.Fields("ape bad bat big bull chicken dip dog dumb fat holy horse jack kick kiss lard rat smart wise") {
		words = append(words, head+"arse", head+"ass", head+"shit")
	}
	return words
}

// fragments returns what no innocent word holds, and go-away's stems.
func fragments() []string {
	return strings.Fields("asshole bitch blowjob cocksuck dildo faggot fuck masturbat pornograph prostitut suckmy" +
		" fcuk fudgepack fukk fvck fxck jigaboo motherfck motherfk mothafck phuck slanteye towelhead")
}

// innocentWords returns go-away's false positives, the ordinary words that look like
// a listed word with an ending, and set phrases.
func innocentWords() []string {
	return slices.Concat(goaway.DefaultFalsePositives, strings.Fields(`
		ballsed booby butted butting butty clitter cocked cocker cockier cockiest cockiness cocking cockish cocky
		craped craping crapy cumin cummer cummin cummings dicker dickier dickiest dicky dyked dyking fagin flanged
		flanger flanging hoed hoeing hoer hoy jerked jerkier jerkiest jerkin jerkiness jerky lesbos muffed muffin muffing
		muffish pricked pricker pricking rapier retarder retarding spunkier spunkiest spunkiness spunky`), phrases(`
		chink in, chink of, chinks in, chinks of, cock-a-doodle-doo, cum laude, maine coon, moby dick, naked eye, pussy cat,
		pussy willow, spic and span, spick and span, van dyke`))
}

func withPlural(word string) []string { return []string{word, word + "s"} }

// withEndings returns a word and its usual English endings. Most are not real words, which does no harm.
func withEndings(word string) []string {
	last := word[len(word)-1]
	if last < 'a' || last > 'z' {
		return []string{word}
	}
	forms := append(withPlural(word), word+"z")
	stems := []string{word}
	trunk := word[:len(word)-1]
	switch {
	case len(word) < 3: // its endings would be other words
		return withPlural(word)
	case last == 'e':
		forms, stems = append(forms, word+"ing"), []string{trunk}
	case last == 'y':
		forms = append(forms, trunk+"ies", trunk+"ied", trunk+"ier", trunk+"iest", trunk+"iness")
	case strings.IndexByte("hosxz", last) >= 0:
		forms = append(forms, word+"es", word+"ez")
	case !isVowel(last) && isVowel(word[len(word)-2]) && !isVowel(word[len(word)-3]):
		stems = append(stems, word+string(last))
	}
	for _, stem := range stems {
		for _, ending := range [...]string{"ed", "er", "ers", "ing", "in", "ish", "y", "ier", "iest", "iness"} {
			forms = append(forms, stem+ending)
		}
	}
	return forms
}

func isVowel(letter byte) bool { return strings.IndexByte("aeiou", letter) >= 0 }
