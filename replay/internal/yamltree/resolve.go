package yamltree

import (
	"encoding/base64"
	"strings"

	"go.yaml.in/yaml/v4"
)

// bytesPerValue is the length of text that counts as one more value, so that
// aliases cannot multiply a long string for free.
const bytesPerValue = 16

// resolver turns the library's nodes into ours. The library expands aliases and
// merges only while it decodes into Go values, which have no lines.
type resolver struct {
	anchors map[*yaml.Node]resolved // finished ones only, so a cycle is not found here
	values  int                     // so far, with aliases expanded
	aliased int                     // those of them that aliases added
	paired  bool                    // joinSurrogates changed the source
	isJSON  bool
}

type resolved struct {
	node   *Node
	values int
}

func (r *resolver) resolve(from *yaml.Node) (*Node, error) {
	if from.Kind == yaml.AliasNode {
		return r.alias(from)
	}
	before := r.values
	r.values += 1 + len(from.Value)/bytesPerValue
	n := &Node{Line: from.Line}
	var err error
	switch from.Kind {
	case yaml.SequenceNode:
		err = r.list(n, from)
	case yaml.MappingNode:
		err = r.mapping(n, from)
	default:
		err = r.scalar(n, from)
	}
	if err == nil {
		err = applyTag(n, from)
	}
	if from.Anchor != "" {
		r.anchors[from] = resolved{n, r.values - before}
	}
	return n, err
}

func (r *resolver) alias(from *yaml.Node) (*Node, error) {
	target, done := r.anchors[from.Alias]
	if !done {
		return nil, errorAt(from.Line, "the alias *%.60s is inside its own anchor", from.Value)
	}
	r.values += target.values
	if r.aliased += target.values; r.aliased > MaxAliased {
		return nil, errorAt(from.Line, "aliases expand to more than %d values", MaxAliased)
	}
	here := *target.node
	here.Line = from.Line
	return &here, nil
}

func (r *resolver) scalar(n *Node, from *yaml.Node) error {
	n.Text = from.Value
	if from.Style&(yaml.DoubleQuotedStyle|yaml.SingleQuotedStyle|yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		n.Kind = String
	} else if r.isJSON && n.Text == "null" {
		n.Text = ""
	}
	if r.paired && from.Style&yaml.DoubleQuotedStyle == 0 && strings.Contains(n.Text, `\U00`) {
		return errorAt(n.Line, `a \u escape needs double quotes`)
	}
	return nil
}

func applyTag(n *Node, from *yaml.Node) error {
	if from.Style&yaml.TaggedStyle == 0 {
		return nil
	}
	switch from.ShortTag() {
	case "!!str", "!!int", "!!float", "!!bool", "!!seq", "!!map", "!!merge":
	case "!!null":
		n.Text = ""
	case "!!binary":
		data, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(n.Text), ""))
		if err != nil {
			return errorAt(n.Line, "the !!binary value is not base64")
		}
		n.Text = string(data)
	default:
		return errorAt(n.Line, "unknown tag %.60q; text that starts with ! needs quotes", from.Tag)
	}
	return nil
}

func (r *resolver) list(n *Node, from *yaml.Node) (err error) {
	n.Kind, n.Items = List, make([]*Node, len(from.Content))
	for i, item := range from.Content {
		if n.Items[i], err = r.resolve(item); err != nil {
			return err
		}
		from.Content[i] = nil // so that a large file is not held twice
	}
	return nil
}

func (r *resolver) mapping(n *Node, from *yaml.Node) error {
	n.Kind, n.Entries = Map, make([]Entry, 0, len(from.Content)/2)
	keys := map[string]int{} // the line of each
	var merged []*Node
	for i := 0; i+1 < len(from.Content); i += 2 {
		key, err := r.resolve(from.Content[i])
		if err != nil {
			return err
		}
		if !key.IsScalar() {
			return errorAt(key.Line, "a key must be a word, not a list or a map")
		}
		value, err := r.resolve(from.Content[i+1])
		if err != nil {
			return err
		}
		if first, seen := keys[key.Text]; seen {
			return errorAt(key.Line, "duplicate key %.60q; the first is on line %d", key.Text, first)
		}
		keys[key.Text] = key.Line
		switch {
		case key.Kind != Plain || key.Text != "<<":
			n.Entries = append(n.Entries, Entry{key.Text, key.Line, value})
		case value.Kind == List:
			merged = value.Items
		default:
			merged = []*Node{value}
		}
	}
	return merge(n, keys, merged)
}

// merge adds the keys that n lacks. Of several sources, the earlier wins.
func merge(n *Node, keys map[string]int, sources []*Node) error {
	for _, source := range sources {
		if source.Kind != Map {
			return errorAt(source.Line, "<< merges a map or a list of maps")
		}
		for _, e := range source.Entries {
			if _, own := keys[e.Key]; !own {
				keys[e.Key] = e.Line
				n.Entries = append(n.Entries, e)
			}
		}
	}
	return nil
}
