package script

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/replay/internal/quote"
	"github.com/latchkey/latchkey/replay/internal/spelling"
	"github.com/latchkey/latchkey/replay/internal/yamltree"
	"github.com/latchkey/latchkey/world"
)

type node = yamltree.Node

// reader is the state of one load. It keeps the first error, after which
// reads give values that nobody uses.
type reader struct {
	*Scenario
	err        error
	key        string // whose value is being read
	declared   map[string]declaration
	links      map[string]*link
	components map[string]store.Declaration
	blueprints map[string]world.Kind
	rules      *world.Rules // in force after what has been read; nil is the defaults
	lastID     world.ID
	arrivals   int // actors that have been put on a spawn point
}

func (r *reader) failAt(line int, format string, args ...any) {
	if r.err == nil {
		r.err = &Error{File: r.File, Line: line, Err: fmt.Errorf(format, args...)}
	}
}

// refuse says what the present key's value should have been.
func (r *reader) refuse(n *node, want string) {
	r.failAt(n.Line, "%s must be %s, not %s", r.key, want, describe(n))
}

// entries returns those of a map whose keys are the user's own.
func (r *reader) entries(n *node) []yamltree.Entry {
	if n.Kind != yamltree.Map && !n.IsNull() {
		r.refuse(n, "a map")
	}
	return n.Entries
}

// unknown refuses a word that is none of the valid ones, and offers the nearest.
func (r *reader) unknown(line int, what, word string, valid iter.Seq[string]) {
	if r.err != nil {
		return
	}
	nearest := spelling.Nearest(word, valid)
	if nearest == "" {
		r.failAt(line, "unknown %s %s; the file has none", what, excerpt(word))
		return
	}
	r.failAt(line, "unknown %s %s; did you mean %s?", what, excerpt(word), excerpt(nearest))
}

func (r *reader) warn(line int, format string, args ...any) {
	r.Warnings = append(r.Warnings, located(r.File, line, fmt.Sprintf(format, args...)))
}

func describe(n *node) string {
	switch {
	case n.Kind == yamltree.List:
		return fmt.Sprintf("a list of %d", len(n.Items))
	case n.Kind == yamltree.Map:
		return "a map"
	case n.Text == "":
		return "empty"
	}
	return excerpt(n.Text)
}

func excerpt(text string) string {
	const most = 80
	if len(text) > most {
		text = strings.ToValidUTF8(text[:most], "") + "…"
	}
	return quote.Text(text)
}

// codec reads, writes and describes one type of value.
type codec[V any] struct {
	read   func(*reader, *node) V
	write  func(*writer, V) *node
	schema schema
}

// convert gives a codec another type.
func convert[A, B any](c codec[A], to func(A) B, from func(B) A) codec[B] {
	return codec[B]{
		read:   func(r *reader, n *node) B { return to(c.read(r, n)) },
		write:  func(w *writer, v B) *node { return c.write(w, from(v)) },
		schema: c.schema,
	}
}

// checked also refuses the values that ok does not accept.
func checked[V any](c codec[V], want string, ok func(V) bool) codec[V] {
	read := c.read
	c.read = func(r *reader, n *node) V {
		v := read(r, n)
		if !ok(v) {
			r.refuse(n, want)
		}
		return v
	}
	return c
}

// optional tells a value that was given from one that was not.
func optional[V any](c codec[V]) codec[*V] {
	return convert(c, func(v V) *V { return &v }, func(v *V) V { return *v })
}

// listOf never reads nil, since an empty list can differ from a missing one.
func listOf[V any](c codec[V]) codec[[]V] {
	return codec[[]V]{
		read: func(r *reader, n *node) []V {
			if n.Kind != yamltree.List && !n.IsNull() {
				r.refuse(n, "a list, such as [a, b]")
			}
			values := make([]V, 0, len(n.Items))
			for _, item := range n.Items {
				if r.err == nil {
					values = append(values, c.read(r, item))
				}
			}
			return values
		},
		write: func(w *writer, values []V) *node {
			n := &node{Kind: yamltree.List}
			for _, v := range values {
				n.Items = append(n.Items, c.write(w, v))
			}
			return n
		},
		schema: schema{Type: []string{"array", "null"}, Items: &c.schema},
	}
}

// tupleOf always reads exactly size values.
func tupleOf[V any](c codec[V], size int, want string) codec[[]V] {
	list := listOf(c)
	tuple := list
	tuple.schema = schema{Type: []string{"array"}, Items: &c.schema, MinItems: size, MaxItems: size}
	tuple.read = func(r *reader, n *node) []V {
		if len(n.Items) != size {
			r.refuse(n, want)
		}
		if values := list.read(r, n); r.err == nil {
			return values
		}
		return make([]V, size)
	}
	return tuple
}

// oneOf reads a word in any letter case.
func oneOf[V comparable](what string, spell func(V) string, values ...V) codec[V] {
	words := make([]string, len(values))
	for i, v := range values {
		words[i] = spell(v)
	}
	return codec[V]{
		read: func(r *reader, n *node) V {
			i := slices.Index(words, strings.ToLower(strings.TrimSpace(n.Text)))
			if n.Text == "" {
				r.refuse(n, "one of "+strings.Join(words, ", "))
			} else if i < 0 {
				r.unknown(n.Line, what, n.Text, slices.Values(words))
			}
			return values[max(i, 0)]
		},
		write:  func(_ *writer, v V) *node { return quoted(spell(v)) },
		schema: schema{Enum: words},
	}
}

type enum interface {
	~uint8
	String() string
}

// enumeration reads any value from the first on that has a name.
func enumeration[V enum](what string, first V) codec[V] {
	return oneOf(what, V.String, named(first)...)
}

// named lists an enumeration from first to its end, so that a new value needs no edit here.
func named[V enum](first V) (values []V) {
	for v := first; !strings.HasPrefix(v.String(), "#"); v++ {
		values = append(values, v)
	}
	return values
}

func quoted(text string) *node { return &node{Kind: yamltree.String, Text: text} }

func literal(text string) *node { return &node{Kind: yamltree.Plain, Text: text} }
