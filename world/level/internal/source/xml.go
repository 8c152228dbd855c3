package source

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
)

type xmlWalker struct {
	*document
	decoder *xml.Decoder
}

func parseXML(doc *document) Node {
	w := xmlWalker{doc, xml.NewDecoder(strings.NewReader(doc.text))}
	// The text is UTF-8 by now, whatever its declaration says.
	w.decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	var top Node
	w.content(&top, 0)
	switch {
	case len(top.children) == 0:
		doc.fail(len(doc.text), errors.New("truncated: the XML has no element"))
	case len(top.children) > 1:
		top.children[1].Failf("bad XML: a second top-level element")
	default:
		return top.children[0]
	}
	return Node{}
}

// content reads up to the end of an element, or of the file at depth 0.
func (w xmlWalker) content(n *Node, depth int) {
	var text strings.Builder
	for w.files.err == nil {
		offset := int(w.decoder.InputOffset())
		token, err := w.decoder.Token()
		if err != nil {
			w.refuse(err)
			return
		}
		switch token := token.(type) {
		case xml.StartElement:
			n.children = append(n.children, w.element(token, offset, depth+1))
		case xml.CharData:
			text.Write(token)
		case xml.EndElement:
			n.text = text.String()
			return
		}
	}
}

func (w xmlWalker) element(start xml.StartElement, offset, depth int) Node {
	n := Node{doc: w.document, name: start.Name.Local, offset: int32(offset), form: Element}
	w.admit(offset, depth)
	for _, attr := range start.Attr {
		if w.admit(offset, depth) {
			n.children = append(n.children, Node{doc: w.document, name: attr.Name.Local, text: attr.Value, offset: n.offset, form: Scalar})
		}
	}
	w.content(&n, depth)
	return n
}

func (w xmlWalker) refuse(err error) {
	if errors.Is(err, io.EOF) {
		return
	}
	cause := err.Error()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		cause = syntax.Msg
	}
	if strings.HasPrefix(cause, "unexpected EOF") {
		err = errors.New("truncated: the file ends in the middle of its XML")
	} else {
		err = fmt.Errorf("bad XML: %.200s", Printable(cause))
	}
	w.fail(int(w.decoder.InputOffset()), err)
}
