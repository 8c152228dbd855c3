package source

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

type jsonWalker struct {
	*document
	decoder *json.Decoder
}

// skipped takes any value, and keeps none of it.
type skipped struct{}

func (*skipped) UnmarshalJSON([]byte) error { return nil }

func parseJSON(doc *document) Node {
	w := jsonWalker{doc, json.NewDecoder(strings.NewReader(doc.text))}
	w.decoder.UseNumber()
	root := w.value("", 1)
	if rest := strings.TrimLeft(doc.text[w.decoder.InputOffset():], space); rest != "" {
		doc.fail(len(doc.text)-len(rest), fmt.Errorf("bad JSON: %.24q follows the top-level value", rest))
	}
	return root
}

func (w jsonWalker) value(name string, depth int) Node {
	rest := strings.TrimLeft(w.text[w.decoder.InputOffset():], space+",:")
	n := Node{doc: w.document, name: name, offset: int32(len(w.text) - len(rest))}
	if isArtwork(name) {
		w.check(w.decoder.Decode(&skipped{}))
		return n
	}
	if !w.admit(int(n.offset), depth) {
		return n
	}
	if n.text = numbersAt(rest); n.text != "" { // a node for each cell of a grid would cost too much
		n.form = Numbers
		w.check(w.decoder.Decode(&skipped{}))
		return n
	}
	switch token := w.token().(type) {
	case nil:
	case json.Delim:
		if n.form = List; token == '{' {
			n.form = Object
		}
		w.children(&n, depth)
	case string:
		n.form, n.text = Scalar, token
	default:
		n.form, n.text = Scalar, whole(w.text[n.offset:w.decoder.InputOffset()])
	}
	return n
}

func (w jsonWalker) children(n *Node, depth int) {
	for w.files.err == nil && w.decoder.More() {
		name := ""
		if n.form == Object {
			name, _ = w.token().(string)
		}
		if child := w.value(name, depth+1); child.form != Absent || n.form == List {
			n.children = append(n.children, child)
		}
	}
	w.token()
}

// isArtwork picks out the members that make up most of an LDtk file and that nothing here reads.
func isArtwork(name string) bool {
	return name == "autoLayerTiles" || name == "autoRuleGroups" || name == "realEditorValues" || name == "autoTiles"
}

// numbersAt returns what lies between the brackets, if a text starts with a list of numbers alone.
func numbersAt(text string) string {
	items, isList := strings.CutPrefix(text, "[")
	if !isList {
		return ""
	}
	if after := strings.TrimLeft(items, "0123456789,.+-eE"+space); strings.HasPrefix(after, "]") {
		return strings.TrimSpace(items[:len(items)-len(after)])
	}
	return ""
}

func (w jsonWalker) token() json.Token {
	token, err := w.decoder.Token()
	w.check(err)
	return token
}

func (w jsonWalker) check(err error) {
	switch {
	case err == nil || w.files.err != nil:
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		w.fail(len(w.text)-1, errors.New("truncated: the file ends in the middle of its JSON"))
	default:
		// A Decoder's offsets leave out what it gave as tokens, so Unmarshal has to find the place.
		offset := w.decoder.InputOffset()
		if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(w.text), &skipped{})); ok {
			offset, err = syntax.Offset-1, syntax
		}
		w.fail(int(offset), fmt.Errorf("bad JSON: %w", err))
	}
}
