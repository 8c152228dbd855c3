// Package yamltree reads YAML and JSON into a plain tree, and writes it back.
// A scalar keeps its source spelling, so its reader decides what 0451 means.
package yamltree

import (
	"fmt"

	"github.com/latchkey/latchkey/internal/textfile"
)

// Limits on what [Parse] accepts.
const (
	MaxDepth = 64
	// MaxValues bounds the memory of a parse, at some 200 bytes a value.
	MaxValues = 8_000_000
	// MaxAliased is how many values aliases may add to a file's own.
	MaxAliased = 10_000_000
)

// Kind says what a [Node] is.
type Kind uint8

// The kinds of node.
const (
	Plain  Kind = iota // an unquoted scalar; JSON's null is an empty one
	String             // a quoted or block scalar
	List
	Map
)

// Node is a value in a file. Aliases share nodes, so a parsed tree is read-only.
type Node struct {
	Kind    Kind
	Line    int // from 1
	Text    string
	Items   []*Node
	Entries []Entry // in file order, merged keys last; no key comes twice
}

// Entry is a key of a map and its value.
type Entry struct {
	Key   string
	Line  int
	Value *Node
}

// IsScalar reports whether the node is neither a list nor a map.
func (n *Node) IsScalar() bool { return n.Kind <= String }

// IsNull reports whether the node is one of YAML's spellings of nothing.
func (n *Node) IsNull() bool {
	return n.Kind == Plain && (n.Text == "" || n.Text == "~" || n.Text == "null" || n.Text == "Null" || n.Text == "NULL")
}

// Get returns the value of a key, or nil. It takes time in proportion to the map.
func (n *Node) Get(key string) *Node {
	for _, e := range n.Entries {
		if e.Key == key {
			return e.Value
		}
	}
	return nil
}

// Set adds a key that the map does not have yet.
func (n *Node) Set(key string, value *Node) {
	n.Entries = append(n.Entries, Entry{Key: key, Value: value})
}

// Error says where a file is wrong, and why.
type Error = textfile.Error

func errorAt(line int, format string, args ...any) error {
	return &Error{Line: line, Cause: fmt.Sprintf(format, args...)}
}
