package profanity

import "strings"

// verdict is what the lists say of a word. Of two readings of one word, the greater wins.
type verdict uint8

const (
	unknown verdict = iota
	listed
	innocent
)

// trie holds normalised words. Node 0 is the root.
type trie struct {
	edges    map[edge]int32
	verdicts []verdict // by node
}

type edge struct {
	from   int32
	letter rune
}

func (t *trie) add(word string, v verdict) {
	if t.edges == nil {
		t.edges, t.verdicts = map[edge]int32{}, []verdict{unknown}
	}
	var node int32
	for _, letter := range word {
		next, ok := t.edges[edge{node, letter}]
		if !ok {
			next = int32(len(t.verdicts))
			t.edges[edge{node, letter}] = next
			t.verdicts = append(t.verdicts, unknown)
		}
		node = next
	}
	t.verdicts[node] = v
}

type match struct {
	end     int
	verdict verdict
}

// longest returns the longest entry that text can be read as from start. If
// whole is set, the entry must end where a word does.
func (t *trie) longest(text glyphs, start int, whole bool) match {
	s := search{trie: t, text: text, start: start, whole: whole}
	s.read(0, start, false)
	return s.best
}

// search tries every reading of a text. The trie bounds its depth and its breadth.
type search struct {
	*trie
	text  glyphs
	start int
	whole bool
	best  match
}

// read follows each letter that the glyph at i can stand for. A reading is
// respelled once it has taken a digit, a sign or a twin for a letter.
func (s *search) read(node int32, i int, respelled bool) {
	if i == len(s.text) {
		return
	}
	r := s.text[i].folded
	s.follow(edge{node, r}, i, respelled)
	for _, letter := range s.text[i].twins {
		s.follow(edge{node, letter}, i, true)
	}
	if i > s.start || !isPunctuation(r) {
		for _, letter := range lookalikes(r) {
			s.follow(edge{node, letter}, i, true)
		}
	}
}

// follow spends the glyph at i on an edge, with and without its repeats.
func (s *search) follow(e edge, i int, respelled bool) {
	node, ok := s.edges[e]
	if !ok {
		return
	}
	g := s.text[i]
	v := s.verdicts[node]
	if e.letter != g.folded && isPunctuation(g.folded) {
		v = unknown
	}
	s.offer(match{i + 1, v}, respelled)
	s.read(node, i+1, respelled)
	if g.runEnd > i+1 {
		s.offer(match{g.runEnd, v}, respelled)
		s.read(node, g.runEnd, respelled)
	}
}

func (s *search) offer(m match, respelled bool) {
	if m.verdict == unknown || s.whole && !s.text.endsWord(m.end) || respelled && s.text[s.start:m.end].isNumber() {
		return
	}
	if m.end > s.best.end || m.end == s.best.end && m.verdict > s.best.verdict {
		s.best = m
	}
}

// lookalikes returns the letters that a digit or sign is written for.
func lookalikes(r rune) string {
	switch r {
	case '0':
		return "o"
	case '1', '!', '|':
		return "il"
	case '3':
		return "e"
	case '4', '@':
		return "a"
	case '5', '$':
		return "s"
	case '6', '9':
		return "g"
	case '7':
		return "tl"
	case '8':
		return "b"
	case '+':
		return "t"
	case '#':
		return "h"
	case '<', '(':
		return "c"
	}
	return ""
}

// isPunctuation reports whether r stands for a letter only inside a word: "(rap)" is not rude.
func isPunctuation(r rune) bool { return strings.ContainsRune("!|<(", r) }
