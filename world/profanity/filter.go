// Package profanity masks swear words in sign text, for the clients that want it.
//
// Give a [Filter] to a replica. Packages world and replica do not import this
// one, so a game without the filter does not link its word lists.
package profanity

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Options adds to the built-in English lists. An entry is a word or a phrase in
// any language, and stands for every case, spelling and usual ending of itself.
type Options struct {
	// Words are masked, even if the built-in lists call them innocent.
	Words []string
	// Exceptions are never masked, even if they are among the Words.
	Exceptions []string
}

// Filter masks listed words. It is safe for concurrent use. A nil or zero Filter masks nothing.
type Filter struct {
	words     trie // match as whole words
	fragments trie // condemn any word that holds them
}

// New returns a filter of the built-in lists and the options, whose slices it
// does not keep. It fails on an entry that could never match.
func New(options Options) (*Filter, error) {
	f := new(Filter)
	for _, fragment := range fragments() {
		f.fragments.add(fragment, listed)
	}
	// A later list overrules an earlier one.
	for _, list := range []struct {
		name    string
		entries []string
		forms   func(string) []string
		verdict verdict
	}{
		{"built-in words", listedWords(), withEndings, listed},
		{"built-in slurs", slurs(), asNoun, listed},
		{"built-in exceptions", innocentWords(), withPlural, innocent},
		{"Words", options.Words, withEndings, listed},
		{"Exceptions", options.Exceptions, withEndings, innocent},
	} {
		for i, entry := range list.entries {
			word, err := normalize(entry)
			if err != nil {
				return nil, fmt.Errorf("profanity: %s[%d] %q: %w", list.name, i, entry, err)
			}
			for _, form := range list.forms(word) {
				f.words.add(form, list.verdict)
			}
		}
	}
	return f, nil
}

// normalize spells an entry as Mask would read it.
func normalize(entry string) (string, error) {
	if !utf8.ValidString(entry) {
		return "", errors.New("not valid UTF-8")
	}
	var folded strings.Builder
	for _, g := range appendGlyphs(nil, entry, 0) {
		folded.WriteRune(g.folded)
	}
	word := strings.Join(strings.Fields(folded.String()), " ")
	switch {
	case word == "":
		return "", errors.New("holds no word")
	case strings.ContainsFunc(word, unicode.IsControl):
		return "", errors.New("holds a control character")
	}
	return word, nil
}

// Mask returns raw sign text with a '*' for each character of a listed word,
// escaped or not. Every other byte stays, tags inside a word included. Any string is accepted.
func (f *Filter) Mask(text string) string {
	if f == nil {
		return text
	}
	found := f.appendListed(nil, readShown(text))
	if strings.ContainsAny(text, `<\`) { // renderers differ on these, and a word is masked if either reading shows it
		found = f.appendListed(found, readWritten(text))
	}
	if len(found) == 0 {
		return text
	}
	slices.SortStableFunc(found, func(a, b extent) int { return a.start - b.start })
	var masked strings.Builder
	done := 0
	for _, source := range found {
		if source.start >= done {
			masked.WriteString(text[done:source.start])
			masked.WriteByte('*')
			done = source.end
		}
	}
	masked.WriteString(text[done:])
	return masked.String()
}

// appendListed appends the source of each character of each listed word.
func (f *Filter) appendListed(found []extent, text glyphs) []extent {
	for start := 0; start < len(text); {
		end, verdict := f.judge(text, start)
		for _, g := range text[start:end] {
			if verdict == listed && g.folded != ' ' {
				found = append(found, g.source)
			}
		}
		start = end
	}
	return found
}

// judge returns the verdict on the word, phrase or lone character at start, and where that ends.
func (f *Filter) judge(text glyphs, start int) (end int, v verdict) {
	if text.startsWord(start) {
		if m := f.words.longest(text, start, true); m.verdict != unknown {
			return m.end, m.verdict
		}
	}
	end = max(start+1, text.wordEnd(start))
	for i := start; i < end; i++ {
		if m := f.fragments.longest(text, i, false); m.verdict == listed {
			return text.wordEnd(m.end), listed
		}
	}
	return end, unknown
}
