package yamltree

import (
	"slices"
	"strconv"
	"strings"

	"github.com/latchkey/latchkey/replay/internal/quote"
)

// AppendYAML writes a map with one key a line, and one item a line for a list
// of maps. Plain scalars must be JSON literals and Strings valid UTF-8.
func AppendYAML(dst []byte, root *Node) []byte {
	if len(root.Entries) == 0 {
		return append(dst, "{}\n"...)
	}
	for _, e := range root.Entries {
		dst = append(appendYAMLString(dst, e.Key), ':')
		if !isTable(e.Value) {
			dst = appendFlow(append(dst, ' '), e.Value, appendYAMLString)
		} else {
			for _, item := range e.Value.Items {
				dst = appendFlow(append(dst, "\n  - "...), item, appendYAMLString)
			}
		}
		dst = append(dst, '\n')
	}
	return dst
}

// AppendJSON writes what [AppendYAML] does, in the same layout, as JSON.
func AppendJSON(dst []byte, root *Node) []byte {
	dst = append(dst, '{')
	for i, e := range root.Entries {
		dst = append(quote.AppendJSON(separate(dst, i, "\n  "), e.Key), ": "...)
		if !isTable(e.Value) {
			dst = appendFlow(dst, e.Value, quote.AppendJSON)
			continue
		}
		dst = append(dst, '[')
		for j, item := range e.Value.Items {
			dst = appendFlow(separate(dst, j, "\n    "), item, quote.AppendJSON)
		}
		dst = append(dst, "\n  ]"...)
	}
	return append(dst, "\n}\n"...)
}

// Flow returns the node as YAML on one line.
func Flow(n *Node) string { return string(appendFlow(nil, n, appendYAMLString)) }

func isTable(n *Node) bool { return len(n.Items) > 0 && n.Items[0].Kind == Map }

func separate(dst []byte, index int, space string) []byte {
	if index > 0 {
		dst = append(dst, ',')
	}
	return append(dst, space...)
}

func appendFlow(dst []byte, n *Node, appendString func([]byte, string) []byte) []byte {
	switch n.Kind {
	case String:
		return appendString(dst, n.Text)
	case List:
		dst = append(dst, '[')
		for i, item := range n.Items {
			if i > 0 {
				dst = append(dst, ", "...)
			}
			dst = appendFlow(dst, item, appendString)
		}
		return append(dst, ']')
	case Map:
		dst = append(dst, '{')
		for i, e := range n.Entries {
			if i > 0 {
				dst = append(dst, ", "...)
			}
			dst = appendFlow(append(appendString(dst, e.Key), ": "...), e.Value, appendString)
		}
		return append(dst, '}')
	}
	return append(dst, n.Text...)
}

// appendYAMLString leaves the quotes off only where every YAML reader sees a string.
func appendYAMLString(dst []byte, s string) []byte {
	letter := func(r rune) bool { return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' }
	special := func(r rune) bool { return !letter(r) && !strings.ContainsRune("0123456789_-. ", r) }
	keywords := []string{"true", "false", "yes", "no", "on", "off", "null"}
	if s == "" || !letter(rune(s[0])) || s[len(s)-1] == ' ' || strings.ContainsFunc(s, special) ||
		slices.Contains(keywords, strings.ToLower(s)) {
		return strconv.AppendQuoteToGraphic(dst, s) // YAML has all of Go's escapes
	}
	return append(dst, s...)
}
