package profanity

import "strings"

// slurs returns slurs on race, religion, sexuality, gender and disability. They are chosen from
// github.com/surge-ai/profanity (© 2021 Surge AI) and github.com/dsojevic/profanity-list (© 2021 David
// Sojevic), both under the MIT licence. Words whose usual sense is innocent, such as "spook", are left out.
func slurs() []string {
	return phrases(`
		abeed, anal assassin, anal astronaut, arse bandit, ass bandit, batty boi, batty boy, bean flicker, bean queen, beaner,
		blacky, bone smuggler, booty buffer, brown piper, buddha head, bufter, bufty, bull dyke, bum bandit, bum boy, bum chum,
		bum driller, bum pilot, bum pirate, bum rider, bum robber, bum rustler, butt boy, butt pirate, butt rider, butt robber,
		camel jockey, camel jockies, carpet muncher, chi chi man, china virus, chinaman, chinamen, chinese virus, ching chong,
		chink, chinky, cock jockey, cockpipe cosmonaut, coonie, cotton picker, cunt boy, curry muncher, dago, darkass,
		darkey, darkie, darkshit, darktard, darky, dick girl, donut muncher, donut puncher, doon coon, dothead, dune coon, eyetie,
		fag bomb, faget, fagg, faggo, fagot, fagshit, fudge packer, gayass, gayshit, gaysian, gaytard, gaywad, gin jockey, golliwog, gollywog,
		gook, gookie, gooky, groid, heeb, higga, higger, hymie, injun, jap, jew boy, jigaboo, jigga, jiggaboo, jiggabu, jiggerboo,
		jiggyboo, jigro, jungle bunny, kike, kitty puncher, kneegrow, ku kluxer, kyke, lady boi, lady boy, lesbo, lezzie,
		limp wristed, mongoloid, muff diver, negga, neggar, negroes, negroid, neo nazi, niccer, nicka, nickker, nig,
		nig nog, niga, nigah, nigasses, nigers, nigerz, nigg, niggass, niggazes, niggazzes, niggir, niggress, nigguh, niglet, nignig, nigra,
		nigre, niguh, nikka, nikker, nucka, oklahomo, oven dodger, paki, peter puffer, petrol sniffer, phag, phaggot, phagot, pikey,
		pillow biter, pole smoker, porch monkey, pussy puncher, queerass, rag head, ragtard, retardo, rice monkey, rice queen,
		sand nigger, sausage jockey, she male, sheep shagger, slant eye, slantard, slantfreak, spear chucker, spic, spick, spicshit, spig, spik,
		spix, swamp guinea, taco head, tar baby, tard, timber nigger, towel head, trannie, tranny, wagon burner, wet back, whigger, white power,
		wigga, wigger, wog, wop, wophead, zipper head`)
}

// phrases splits a list at its commas.
func phrases(list string) []string { return strings.Split(list, ",") }

// asNoun returns a noun and its plurals, spaced as it is and run together. A
// verb's endings would make other words of it, such as "spiced" and "japing".
func asNoun(noun string) (forms []string) {
	for _, form := range []string{noun, strings.ReplaceAll(noun, " ", "")} {
		forms = append(forms, form, form+"s", form+"z")
		if trunk, ok := strings.CutSuffix(form, "y"); ok {
			forms = append(forms, trunk+"ies")
		} else if strings.HasSuffix(form, "o") || strings.HasSuffix(form, "s") {
			forms = append(forms, form+"es")
		}
	}
	return forms
}
