package source

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

// jsonWalker builds the tree of a text that encoding/json has found valid. That
// package gives no positions, and would make a value of every cell of a grid.
type jsonWalker struct {
	*document
	at int
}

func parseJSON(doc *document, text []byte) Node {
	if json.Valid(text) {
		return (&jsonWalker{document: doc}).value("", 1)
	}
	err := json.Unmarshal(text, new(struct{}))
	offset := 0
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = int(syntax.Offset) - 1
	}
	switch {
	case strings.Contains(err.Error(), "max depth"):
		doc.admit(offset, MaxDepth+1)
	case endsEarly(doc.text):
		doc.fail(offset, errors.New("truncated: the file ends in the middle of its JSON"))
	default:
		doc.fail(offset, fmt.Errorf("bad JSON: %w", err))
	}
	return Node{}
}

// endsEarly tells a text that is cut short from one that is wrong, as only a Decoder does.
func endsEarly(text string) bool {
	return errors.Is(json.NewDecoder(strings.NewReader(text)).Decode(new(struct{})), io.ErrUnexpectedEOF)
}

// next skips white space and separators, and returns the byte after them.
func (w *jsonWalker) next() byte {
	for strings.IndexByte(space+",:", w.text[w.at]) >= 0 {
		w.at++
	}
	return w.text[w.at]
}

func (w *jsonWalker) value(name string, depth int) Node {
	first := w.next()
	n := Node{doc: w.document, name: name, offset: int32(w.at), form: Scalar}
	if !w.admit(w.at, depth) {
		return n
	}
	switch first {
	case '{':
		w.object(&n, depth)
	case '[':
		w.list(&n, depth)
	case '"':
		n.text = unquote(w.quoted())
	default:
		if n.text = w.literal(); n.text == "null" {
			n.form, n.text = Absent, ""
		}
	}
	return n
}

func (w *jsonWalker) object(n *Node, depth int) {
	n.form = Object
	for w.at++; w.files.err == nil && w.next() != '}'; {
		name := unquote(w.quoted())
		if isArtwork(name) {
			w.skip()
		} else if child := w.value(name, depth+1); child.form != Absent {
			n.children = append(n.children, child)
		}
	}
	w.at++
}

// isArtwork picks out the members that make up most of an LDtk file and that nothing here reads.
func isArtwork(name string) bool {
	return name == "autoLayerTiles" || name == "autoRuleGroups" || name == "realEditorValues" || name == "autoTiles"
}

func (w *jsonWalker) list(n *Node, depth int) {
	w.at++
	rest := w.text[w.at:]
	after := strings.TrimLeft(rest, "0123456789,.+-eE"+space)
	if numbers := strings.TrimSpace(rest[:len(rest)-len(after)]); after[0] == ']' && numbers != "" {
		n.form, n.text = Numbers, numbers
		w.at += len(rest) - len(after) + 1
		return
	}
	n.form = List
	for w.files.err == nil && w.next() != ']' {
		n.children = append(n.children, w.value("", depth+1))
	}
	w.at++
}

func (w *jsonWalker) skip() {
	for open := 0; ; {
		switch w.next() {
		case '{', '[':
			open++
			w.at++
		case '}', ']':
			open--
			w.at++
		case '"':
			w.quoted()
		default:
			w.literal()
		}
		if open == 0 {
			return
		}
	}
}

func (w *jsonWalker) literal() string {
	start := w.at
	for strings.IndexByte(",]}"+space, w.text[w.at]) < 0 {
		w.at++
	}
	return w.text[start:w.at]
}

func (w *jsonWalker) quoted() string {
	start := w.at
	for w.at++; w.text[w.at] != '"'; w.at++ {
		if w.text[w.at] == '\\' {
			w.at++
		}
	}
	w.at++
	return w.text[start:w.at]
}

func unquote(quoted string) string {
	if strings.Contains(quoted, `\`) {
		var text string
		if json.Unmarshal([]byte(quoted), &text) == nil {
			return text
		}
	}
	return quoted[1 : len(quoted)-1]
}
