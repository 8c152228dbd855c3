// Package spelling finds the word that someone meant.
package spelling

import (
	"iter"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// maxCompared bounds the work for one pair of words, in bytes.
const maxCompared = 96

// Nearest returns the choice that is fewest edits from word, ignoring letter
// case, or "" if there are no choices. The order of the choices does not matter.
func Nearest(word string, choices iter.Seq[string]) string {
	typed, best, least := folded(word), "", 0
	for choice := range choices {
		if score := halfEdits(typed, folded(choice)); best == "" || score < least || score == least && choice < best {
			best, least = choice, score
		}
	}
	return best
}

func folded(word string) string { return strings.ToLower(word[:min(len(word), maxCompared)]) }

// halfEdits counts two swapped letters as one edit, and adds half for the first letter, which people seldom get wrong.
func halfEdits(a, b string) int {
	sorted := func(s string) []byte { return slices.Sorted(slices.Values([]byte(s))) }
	score := 2 * levenshtein.ComputeDistance(a, b)
	if score == 4 && slices.Equal(sorted(a), sorted(b)) {
		score = 2
	}
	if a != "" && b != "" && a[0] != b[0] {
		score++
	}
	return score
}
