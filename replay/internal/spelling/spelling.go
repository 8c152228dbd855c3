// Package spelling finds the word that someone meant.
package spelling

import (
	"iter"
	"strings"
)

// maxCompared bounds the work for one pair of words.
const maxCompared = 48

// Nearest returns the choice that is fewest edits from word, ignoring letter
// case, or "" if there are no choices. The order of the choices does not matter.
func Nearest(word string, choices iter.Seq[string]) string {
	typed, best, least := letters(word), "", 0
	for choice := range choices {
		valid := letters(choice)
		// Half an edit for the first letter, which people seldom get wrong.
		score := 2 * distance(typed, valid)
		if len(typed) > 0 && len(valid) > 0 && typed[0] != valid[0] {
			score++
		}
		if best == "" || score < least || score == least && choice < best {
			best, least = choice, score
		}
	}
	return best
}

func letters(word string) []rune {
	runes := []rune(strings.ToLower(word[:min(len(word), 4*maxCompared)]))
	return runes[:min(len(runes), maxCompared)]
}

// distance counts insertions, deletions, changes and swaps of neighbours.
func distance(a, b []rune) int {
	var rows [3][maxCompared + 1]int
	row, above, twoAbove := &rows[0], &rows[1], &rows[2]
	for j := range len(b) + 1 {
		row[j] = j
	}
	for i := range a {
		row, above, twoAbove = twoAbove, row, above
		row[0] = i + 1
		for j := range b {
			change := above[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, above[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], twoAbove[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
