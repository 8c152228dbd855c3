package plan

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// maxCompared is how much of a name counts, or one huge name on a template
// would cost its length for each object.
const maxCompared = 256

// Fold returns the form in which names are compared when all of one must match.
func Fold(name string) string { return strings.ToLower(strings.TrimSpace(normal(name))) }

// normal does away with the keyboard that typed a name: its wide letters, no-break spaces and loose accents.
func normal(name string) string { return norm.NFKC.String(name[:min(len(name), maxCompared)]) }

// Stem is [Fold] for names that people spell in several ways: "Locked with",
// "locked_with" and "lockedWith" have one stem, and so have "key" and "Keys".
func Stem(name string) string {
	name = Fold(name)
	joined := strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || unicode.IsSpace(r) {
			return -1
		}
		return r
	}, name)
	if joined == "" {
		return name
	}
	return singular(joined)
}

func singular(word string) string {
	switch {
	case len(word) < 4 || strings.HasSuffix(word, "ss") || word == "opens": // a door that opens is not an open one
		return word
	case strings.HasSuffix(word, "ches") || strings.HasSuffix(word, "shes") || strings.HasSuffix(word, "xes") || strings.HasSuffix(word, "sses"):
		return strings.TrimSuffix(word, "es")
	}
	return strings.TrimSuffix(word, "s")
}

// words returns a name's words in lower case and in the singular. A word ends
// at whatever is no letter, and where "ironDoor" or "NPCDoor" starts another.
func words(name string) []string {
	var all []string
	for run := range strings.FieldsFuncSeq(normal(name), func(r rune) bool { return !unicode.IsLetter(r) }) {
		letters, start := []rune(run), 0
		for i := 1; i <= len(letters); i++ {
			if i == len(letters) || startsWord(letters, i) {
				all, start = append(all, singular(strings.ToLower(string(letters[start:i])))), i
			}
		}
	}
	return all
}

func startsWord(letters []rune, i int) bool {
	lowerFollows := i+1 < len(letters) && unicode.IsLower(letters[i+1]) && string(letters[i+1:]) != "s"
	return unicode.IsUpper(letters[i]) && (unicode.IsLower(letters[i-1]) || lowerFollows)
}

// mentions reports whether a name has a word, and does not deny it as "NoCollision" does.
func mentions(name []string, word string) bool {
	i := slices.IndexFunc(name, func(run string) bool { return runsTogether(run, word) })
	return i >= 0 && !slices.ContainsFunc(name[:i], isDenial) && !slices.Contains(name[i:], "free")
}

// runsTogether reports whether run is a word, alone or as in "collisionlayer" and "outerwall".
func runsTogether(run, word string) bool {
	adds := func(part string) bool {
		return part == "" || len(part) > 1 && isQualifier(part) || oneOf(part, "map", "grid", "mask", "box", "shape", "inner", "outer", "invisible")
	}
	before, after, found := strings.Cut(run, word)
	return found && adds(before) && (adds(after) || adds(strings.TrimPrefix(after, "s")))
}

func isDenial(word string) bool { return oneOf(word, "no", "non", "not", "without") }

// subject returns a name's words up to the one that says what it is: the "iron
// door" of "IronDoor_left_2", and the "key" of "Key to the door".
func subject(name string) []string {
	all := words(name)
	if slices.ContainsFunc(all, isDenial) {
		return nil
	}
	if i := slices.IndexFunc(all, isPreposition); i >= 0 {
		all = all[:i]
	}
	for len(all) > 0 && isQualifier(all[len(all)-1]) {
		all = all[:len(all)-1]
	}
	return all
}

// IsPassable reports whether a name is that of something to walk on or through.
func IsPassable(name string) bool {
	all := subject(name)
	return len(all) > 0 && oneOf(all[len(all)-1], "water", "lava", "ladder", "stair", "spike", "floor", "air", "empty", "walkable", "background")
}

func isPreposition(word string) bool {
	return oneOf(word, "to", "for", "of", "from", "with", "at", "by", "in", "on", "near", "behind", "above", "below", "over", "under")
}

func isQualifier(word string) bool {
	return len(word) == 1 || oneOf(word,
		"left", "right", "top", "bottom", "up", "down", "north", "south", "east", "west", "horizontal", "vertical", "corner",
		"open", "closed", "locked", "unlocked", "red", "green", "blue", "yellow", "layer", "tile", "object", "entity")
}

func oneOf(word string, list ...string) bool { return slices.Contains(list, word) }
