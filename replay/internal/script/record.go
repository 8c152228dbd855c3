package script

import (
	"reflect"
	"slices"
	"strings"

	"github.com/latchkey/latchkey/replay/internal/yamltree"
)

// field is one key of a map that describes a T.
type field[T any] struct {
	name     string
	required bool
	read     func(*reader, *node, *T)
	write    func(*writer, *T) *node // nil leaves the key out
	schema   schema
}

// key binds a key to a part of a T. A zero value is not written.
func key[T, V any](name, doc string, c codec[V], part func(*T) *V) field[T] {
	f := required(name, doc, c, part)
	f.required = false
	f.write = func(w *writer, t *T) *node {
		if reflect.ValueOf(part(t)).Elem().IsZero() {
			return nil
		}
		return c.write(w, *part(t))
	}
	return f
}

// required is [key] for one that a file must give.
func required[T, V any](name, doc string, c codec[V], part func(*T) *V) field[T] {
	return field[T]{
		name:     name,
		required: true,
		read:     func(r *reader, n *node, t *T) { *part(t) = c.read(r, n) },
		write:    func(w *writer, t *T) *node { return c.write(w, *part(t)) },
		schema:   c.schema.described(doc),
	}
}

// record is a map with known keys, which are read in the order of its fields.
type record[T any] struct {
	what    string // for messages, such as "a door"
	fields  []field[T]
	foreign []string // the keys of its siblings in a union
}

func (rec record[T]) keys() []string {
	keys := make([]string, len(rec.fields))
	for i, f := range rec.fields {
		keys[i] = f.name
	}
	return keys
}

// admit checks the keys of a map, and none of its values.
func (rec record[T]) admit(r *reader, n *node) {
	if n.Kind != yamltree.Map && !n.IsNull() {
		r.failAt(n.Line, "%s must be a map of keys and values, not %s", rec.what, describe(n))
	}
	for _, e := range n.Entries {
		switch {
		case r.err != nil:
			return
		case slices.ContainsFunc(rec.fields, func(f field[T]) bool { return f.name == e.Key }):
		case slices.Contains(rec.foreign, e.Key):
			r.failAt(e.Line, "%s does not take %q; its keys are %s", rec.what, e.Key, strings.Join(rec.keys(), ", "))
		default:
			r.unknown(e.Line, "key", e.Key, slices.Values(rec.keys()))
		}
	}
}

func (rec record[T]) readInto(r *reader, n *node, t *T) {
	outer := r.key
	rec.admit(r, n)
	for i := 0; i < len(rec.fields) && r.err == nil; i++ {
		f := &rec.fields[i]
		if value := n.Get(f.name); value != nil {
			r.key = f.name
			f.read(r, value, t)
		} else if f.required {
			r.failAt(n.Line, "%s needs the key %q", rec.what, f.name)
		}
	}
	r.key = outer
}

func (rec record[T]) write(w *writer, t T) *node {
	n := &node{Kind: yamltree.Map}
	for _, f := range rec.fields {
		if value := f.write(w, &t); value != nil {
			n.Set(f.name, value)
		}
	}
	return n
}

func (rec record[T]) schema() schema {
	s := schema{Type: []string{"object"}, Properties: map[string]schema{}, Others: never()}
	for _, f := range rec.fields {
		s.Properties[f.name] = f.schema
		if f.required {
			s.Required = append(s.Required, f.name)
		}
	}
	return s
}

func (rec record[T]) codec() codec[T] {
	return codec[T]{
		read: func(r *reader, n *node) (t T) {
			rec.readInto(r, n, &t)
			return t
		},
		write:  rec.write,
		schema: rec.schema(),
	}
}

// union is a map whose keys depend on the value of one of them, its tag.
type union[T any, V comparable] struct {
	every    record[T] // each key of any variant, once
	tag      field[T]
	variant  func(*T) V
	variants map[V]record[T]
}

// newUnion takes the variants in the order in which the tag lists its words.
func newUnion[T any, V comparable](what string, tag field[T], variant func(*T) V, describe func(V) record[T]) union[T, V] {
	u := union[T, V]{every: record[T]{what: what}, tag: tag, variant: variant, variants: map[V]record[T]{}}
	for _, word := range tag.schema.Enum {
		v := u.named(word)
		u.variants[v] = describe(v)
		for _, f := range u.variants[v].fields {
			if !slices.Contains(u.every.keys(), f.name) {
				u.every.fields = append(u.every.fields, f)
			}
		}
	}
	for v, rec := range u.variants {
		rec.foreign = u.every.keys()
		u.variants[v] = rec
	}
	return u
}

func (u union[T, V]) named(word string) V {
	var t T
	u.tag.read(&reader{}, quoted(word), &t)
	return u.variant(&t)
}

// readTag finds out which variant a map is.
func (u union[T, V]) readTag(r *reader, n *node, t *T) {
	if value := n.Get(u.tag.name); value != nil {
		r.key = u.tag.name
		u.tag.read(r, value, t)
		return
	}
	u.every.admit(r, n) // the tag's own key may be the misspelt one
	if u.tag.required {
		r.failAt(n.Line, "%s needs the key %q", u.every.what, u.tag.name)
	}
}

func (u union[T, V]) readInto(r *reader, n *node, t *T) {
	if u.readTag(r, n, t); r.err == nil {
		u.variants[u.variant(t)].readInto(r, n, t)
	}
}

func (u union[T, V]) write(w *writer, t T) *node { return u.variants[u.variant(&t)].write(w, t) }

// schema describes every key once, then says which of them each variant takes.
func (u union[T, V]) schema() schema {
	s := u.every.schema()
	s.Required = nil
	if u.tag.required {
		s.Required = []string{u.tag.name}
	}
	for i, word := range u.tag.schema.Enum {
		rec := u.variants[u.named(word)]
		when := schema{Properties: map[string]schema{u.tag.name: {Const: word}}}
		if isDefault := i == 0 && !u.tag.required; !isDefault {
			when.Required = []string{u.tag.name}
		}
		then := schema{PropertyNames: &schema{Enum: rec.keys()}, Required: rec.schema().Required}
		s.AllOf = append(s.AllOf, schema{If: &when, Then: &then})
	}
	return s
}
