package source

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// jsonWalker builds the tree of a text that package json has found valid. That
// package's own tokens would take most of the time of reading a level.
type jsonWalker struct {
	*document
	at      int
	pending []Node // the children so far of every open list and object
}

func parseJSON(doc *document, text []byte) Node {
	if json.Valid(text) {
		return (&jsonWalker{document: doc}).value("", 1)
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	err := decoder.Decode(new(json.RawMessage))
	switch syntax, wrong := errors.AsType[*json.SyntaxError](err); {
	case errors.Is(err, io.ErrUnexpectedEOF):
		doc.fail(len(text)-1, errors.New("truncated: the file ends in the middle of its JSON"))
	case wrong && strings.Contains(err.Error(), "max depth"):
		doc.admit(int(syntax.Offset)-1, MaxDepth+1)
	case wrong:
		doc.fail(int(syntax.Offset)-1, fmt.Errorf("bad JSON: %w", err))
	default:
		rest := bytes.TrimLeft(text[decoder.InputOffset():], space)
		doc.fail(len(text)-len(rest), fmt.Errorf("bad JSON: %.24q follows the top-level value", rest))
	}
	return Node{}
}

// peek passes over white space and separators, and returns the byte after them.
func (w *jsonWalker) peek() byte {
	for isGap(w.text[w.at]) {
		w.at++
	}
	return w.text[w.at]
}

func isGap(c byte) bool { return c <= ' ' || c == ',' || c == ':' }

// token returns a bracket, a string in its quotes, or any other scalar.
func (w *jsonWalker) token() string {
	first, start := w.peek(), w.at
	switch w.at++; first {
	case '{', '}', '[', ']':
	case '"':
		for ; w.text[w.at] != '"'; w.at++ {
			if w.text[w.at] == '\\' {
				w.at++
			}
		}
		w.at++
	default:
		for !isGap(w.text[w.at]) && w.text[w.at] != '}' && w.text[w.at] != ']' {
			w.at++
		}
	}
	return w.text[start:w.at]
}

func (w *jsonWalker) value(name string, depth int) Node {
	token := w.token()
	n := Node{doc: w.document, name: name, offset: int32(w.at - len(token))}
	switch {
	case isArtwork(name):
		w.skip(token)
	case !w.admit(int(n.offset), depth) || token == "null":
	case token == "{":
		n.form, n.children = Object, w.children('}', depth)
	case token == "[":
		if n.text = w.numbers(); n.text != "" { // a node for each cell of a grid would cost too much
			n.form = Numbers
		} else {
			n.form, n.children = List, w.children(']', depth)
		}
	case token[0] == '"':
		n.form, n.text = Scalar, unquote(token)
	default:
		n.form, n.text = Scalar, whole(token)
	}
	return n
}

func (w *jsonWalker) children(closing byte, depth int) []Node {
	first := len(w.pending)
	for w.files.err == nil && w.peek() != closing {
		name := ""
		if closing == '}' {
			name = unquote(w.token())
		}
		if child := w.value(name, depth+1); child.form != Absent || closing == ']' {
			w.pending = append(w.pending, child)
		}
	}
	children := slices.Clone(w.pending[first:])
	w.at, w.pending = w.at+1, w.pending[:first]
	return children
}

// isArtwork picks out the members that make up most of an LDtk file and that nothing here reads.
func isArtwork(name string) bool {
	return name == "autoLayerTiles" || name == "autoRuleGroups" || name == "realEditorValues" || name == "autoTiles"
}

// skip passes over the rest of the value that a token began.
func (w *jsonWalker) skip(token string) {
	for open := 0; ; token = w.token() {
		switch token {
		case "{", "[":
			open++
		case "}", "]":
			open--
		}
		if open == 0 {
			return
		}
	}
}

// numbers takes the rest of a list, if it holds some numbers and nothing else.
func (w *jsonWalker) numbers() string {
	rest := w.text[w.at:]
	after := strings.TrimLeft(rest, "0123456789,.+-eE"+space)
	items := strings.TrimSpace(rest[:len(rest)-len(after)])
	if items == "" || after[0] != ']' {
		return ""
	}
	w.at += len(rest) - len(after) + 1
	return items
}

func unquote(quoted string) string {
	if !strings.Contains(quoted, `\`) {
		return quoted[1 : len(quoted)-1]
	}
	var text string
	_ = json.Unmarshal([]byte(quoted), &text) // it is valid
	return text
}
