package source

import (
	"fmt"
	"iter"
	"math"
	"strconv"
	"strings"
)

const space = " \t\r\n"

type document struct {
	files *Files
	name  string
	text  string
}

func (d *document) fail(offset int, cause error) {
	if d.files.err == nil {
		d.files.fail(d.name, 1+strings.Count(d.text[:min(offset, len(d.text))], "\n"), cause)
	}
}

// admit counts one more node, and reports whether parsing may go on.
func (d *document) admit(offset, depth int) bool {
	if d.files.nodes++; d.files.nodes > MaxNodes {
		d.fail(offset, fmt.Errorf("too large: a level's files may hold %d elements and values in all", MaxNodes))
	}
	if depth > MaxDepth {
		d.fail(offset, fmt.Errorf("too deep: nested more than %d levels", MaxDepth))
	}
	return d.files.err == nil
}

// Form is how a node was written.
type Form uint8

// The forms of node.
const (
	Absent  Form = iota
	Scalar       // a JSON string, number or boolean, or an XML attribute
	Numbers      // a JSON list of numbers alone, whose text is what lies between the brackets
	List         // any other JSON list
	Object       // a JSON object, less its null members
	Element      // an XML element, whose children are its attributes and then its elements
)

// Node is a value in a file. A nil *Node is an absent value, on which every
// method works and gives a zero result.
type Node struct {
	doc        *document
	name, text string
	children   []Node
	offset     int32
	form       Form
}

// Form returns how the node was written.
func (n *Node) Form() Form {
	if n == nil {
		return Absent
	}
	return n.form
}

// Name returns the node's key, or its element or attribute name.
func (n *Node) Name() string {
	if n == nil {
		return ""
	}
	return n.name
}

// Text returns a scalar's value or an element's character data.
func (n *Node) Text() string {
	if n == nil {
		return ""
	}
	return n.text
}

// Get returns the child with the first of the names that any child has.
func (n *Node) Get(names ...string) *Node {
	for _, name := range names {
		for child := range n.Named(name) {
			return child
		}
	}
	return nil
}

// All yields the children, and stops early after a fault.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for i := 0; !n.Failed() && i < len(n.children); i++ {
			if !yield(&n.children[i]) {
				return
			}
		}
	}
}

// Named yields the children with a name.
func (n *Node) Named(name string) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for child := range n.All() {
			if child.name == name && !yield(child) {
				return
			}
		}
	}
}

// Items yields the members of a list, and fails on anything else but absence.
func (n *Node) Items() iter.Seq[*Node] {
	if n != nil && n.form != List {
		n.Failf("%.40q should be a list of objects", n.name)
	}
	return n.All()
}

// Float returns the node's value as a finite number, quoted or not.
func (n *Node) Float() float64 {
	if n == nil {
		return 0
	}
	return n.ParseFloat(n.text)
}

// ParseFloat returns a part of the node's text as a finite number.
func (n *Node) ParseFloat(text string) float64 {
	value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		n.Failf("%.40q should be a number, not %.40q", n.name, text)
		return 0
	}
	return value
}

// Int returns the node's value as a whole number that 32 bits hold.
func (n *Node) Int() int {
	if n == nil {
		return 0
	}
	return n.ParseInt(n.text)
}

// ParseInt returns a part of the node's text as a whole number that 32 bits hold.
func (n *Node) ParseInt(text string) int {
	if len(text) == 1 && text[0]-'0' < 10 { // most cells of most grids
		return int(text[0] - '0')
	}
	value := n.ParseFloat(text)
	if value != math.Trunc(value) || math.Abs(value) > math.MaxInt32 {
		n.Failf("%.40q should be a whole number within ±%d, not %.40q", n.name, math.MaxInt32, text)
		return 0
	}
	return int(value)
}

// Values yields the items of a JSON list of scalars, or of comma-separated text.
func (n *Node) Values() iter.Seq[string] {
	return func(yield func(string) bool) {
		if n.Form() == List {
			for child := range n.All() {
				if !yield(child.text) {
					return
				}
			}
		}
		for rest := strings.TrimSpace(n.Text()); rest != "" && !n.Failed(); {
			var item string
			item, rest, _ = strings.Cut(rest, ",")
			if !yield(whole(strings.TrimSpace(item))) {
				return
			}
		}
	}
}

// whole respells the 7.0 that some exporters write for an id or a tile.
func whole(number string) string { return strings.TrimSuffix(number, ".0") }

// Need returns the child with a name, and fails if there is none.
func (n *Node) Need(name string) *Node {
	child := n.Get(name)
	if child == nil {
		n.Failf("%q is missing", name)
	}
	return child
}

// Failf records a fault at the node's line, unless there has been one already.
func (n *Node) Failf(format string, args ...any) {
	if !n.Failed() {
		n.doc.fail(int(n.offset), fmt.Errorf(format, args...))
	}
}

// Check records err, if it is not nil, as a fault at the node's line.
func (n *Node) Check(err error) {
	if err != nil {
		n.Failf("%w", err)
	}
}

// Failed reports whether there is nothing to read: the node is absent, or
// there has been a fault.
func (n *Node) Failed() bool { return n == nil || n.doc.files.err != nil }

// Split returns the node's Values, each of which counts against MaxNodes.
func (n *Node) Split() []string {
	var values []string
	for value := range n.Values() {
		n.doc.admit(int(n.offset), 0)
		values = append(values, value)
	}
	return values
}
