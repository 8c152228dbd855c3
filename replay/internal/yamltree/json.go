package yamltree

import (
	"bytes"
	"encoding/json"
	"strconv"
)

// jsonParser reads text that is known to be valid JSON.
type jsonParser struct {
	decoder *json.Decoder
	text    []byte
	offset  int64 // the end of the last token
	line    int   // at offset
}

func parseJSON(text []byte) (*Node, error) {
	p := jsonParser{decoder: json.NewDecoder(bytes.NewReader(text)), text: text, line: 1}
	p.decoder.UseNumber()
	return p.value(0)
}

func (p *jsonParser) token() (json.Token, error) {
	token, err := p.decoder.Token()
	end := p.decoder.InputOffset()
	source := p.text[p.offset:end]
	p.line += bytes.Count(source, []byte("\n"))
	p.offset = end
	if err != nil {
		return nil, errorAt(p.line, "invalid JSON: %v", err)
	}
	if s, ok := token.(string); ok && invented(s, source) {
		return nil, errorAt(p.line, `half of a \u surrogate pair is missing`)
	}
	return token, nil
}

// invented reports whether decoding put in a U+FFFD that the source lacks.
func invented(decoded string, source []byte) bool {
	replacement := []byte("\uFFFD")
	n := bytes.Count([]byte(decoded), replacement)
	return n > 0 && n > bytes.Count(source, replacement)+bytes.Count(bytes.ToLower(source), []byte(`\ufffd`))
}

func (p *jsonParser) value(depth int) (*Node, error) {
	token, err := p.token()
	if err != nil {
		return nil, err
	}
	if depth > MaxDepth {
		return nil, tooDeep(p.line)
	}
	n := &Node{Line: p.line}
	switch token := token.(type) {
	case string:
		n.Kind, n.Text = String, token
	case json.Number:
		n.Text = token.String()
	case bool:
		n.Text = strconv.FormatBool(token)
	case json.Delim:
		if token == '[' {
			return n, p.list(n, depth)
		}
		return n, p.mapping(n, depth)
	}
	return n, nil
}

func (p *jsonParser) list(n *Node, depth int) error {
	n.Kind = List
	for p.decoder.More() {
		item, err := p.value(depth + 1)
		if err != nil {
			return err
		}
		n.Items = append(n.Items, item)
	}
	_, err := p.token()
	return err
}

func (p *jsonParser) mapping(n *Node, depth int) error {
	n.Kind = Map
	for keys := (keySet{}); p.decoder.More(); {
		key, err := p.value(depth + 1)
		if err != nil {
			return err
		}
		if err := keys.add(key.Text, key.Line); err != nil {
			return err
		}
		value, err := p.value(depth + 1)
		if err != nil {
			return err
		}
		n.Entries = append(n.Entries, Entry{key.Text, key.Line, value})
	}
	_, err := p.token()
	return err
}
