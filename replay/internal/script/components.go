package script

import (
	"cmp"
	"encoding/binary"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/latchkey/latchkey/components"
	layouts "github.com/latchkey/latchkey/internal/schema"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/replay/internal/journal"
	"github.com/latchkey/latchkey/replay/internal/yamltree"
	"github.com/latchkey/latchkey/world"
)

// Component is one that the scenario registers, as a game would.
type Component struct {
	Name    string
	Fields  []ComponentField // the loader puts them in order of name
	Visible components.Visibility
	Line    int
}

// ComponentField is a field whose Type is Int64, Bool or Text.
type ComponentField struct {
	Name string
	Type layouts.Type
}

// layout describes the component's values. Its texts share the room that the other fields leave.
func (c *Component) layout() *layouts.Layout {
	const lengthBytes = 2
	l := &layouts.Layout{Name: c.Name}
	room, texts := layouts.MaxValueBytes, 0
	for _, f := range c.Fields {
		l.Fields = append(l.Fields, layouts.Field{Name: f.Name, Type: f.Type})
		if f.Type == layouts.Text {
			texts++
		} else {
			room -= binary.MaxVarintLen64
		}
	}
	for i := range l.Fields {
		if l.Fields[i].Type == layouts.Text {
			l.Fields[i].MaxBytes = uint32(max(1, room/texts-lengthBytes))
		}
	}
	return l
}

// Declaration is what a world is told of the component.
func (c *Component) Declaration() store.Declaration {
	return store.Declaration{Sort: store.SortComponent, Layout: c.layout(), Visibility: c.Visible}
}

// Value returns a value of the component, given the first of its fields. An error in it comes out when it is used.
func (c *Component) Value(fields ...layouts.Datum) world.Value {
	v, _ := valueOf(c.Declaration(), fields)
	return v
}

func valueOf(d store.Declaration, fields []layouts.Datum) (world.Value, error) {
	data, err := d.Layout.Encode(slices.Collect(slices.Chunk(fields, 1)))
	return world.Value(store.NewPortable(d, data, err)), err
}

func componentsKey() field[Scenario] {
	fieldType := oneOf("type", func(t layouts.Type) string {
		return map[layouts.Type]string{layouts.Int64: "int", layouts.Bool: "bool", layouts.Text: "text"}[t]
	}, layouts.Int64, layouts.Bool, layouts.Text)
	fields := namedList(convert(fieldType,
		func(t layouts.Type) ComponentField { return ComponentField{Type: t} }, func(f ComponentField) layouts.Type { return f.Type }),
		func(f *ComponentField) *string { return &f.Name })
	visible := required("visible", "Which clients are sent it; by default all.", enumeration("visibility", components.VisibleToNone),
		func(c *Component) *components.Visibility { return &c.Visible })
	visible.required = false
	keys := record[Component]{what: "a component", fields: []field[Component]{
		key("fields", "The type of each field.", fields, func(c *Component) *[]ComponentField { return &c.Fields }), visible,
	}}
	one := keys.codec()
	one.read = func(r *reader, n *node) Component {
		c := Component{Visible: components.VisibleToAll, Line: n.Line}
		keys.readInto(r, n, &c)
		// A map has no order, so that of its keys must not reach the hash.
		slices.SortFunc(c.Fields, func(a, b ComponentField) int { return cmp.Compare(a.Name, b.Name) })
		return c
	}
	f := key("components", "A game's own components, by name.", namedList(one, func(c *Component) *string { return &c.Name }),
		func(s *Scenario) *[]Component { return &s.Components })
	read := f.read
	f.read = func(r *reader, n *node, s *Scenario) {
		read(r, n, s)
		r.components = map[string]store.Declaration{}
		for _, c := range s.Components {
			r.components[c.Name] = c.Declaration()
			if err := r.components[c.Name].Layout.Validate(); err != nil {
				r.failAt(c.Line, "%w", err)
			}
			if store.IsOurs(c.Name + ".") {
				r.failAt(c.Line, "a component cannot be named %s, since its fields would pass for the library's components", c.Name)
			}
		}
	}
	return f
}

// namedList is a map whose keys are names that the file gives, and whose order is kept.
func namedList[V any](c codec[V], name func(*V) *string) codec[[]V] {
	return codec[[]V]{
		read: func(r *reader, n *node) (list []V) {
			for _, e := range r.entries(n) {
				if err := layouts.CheckName(e.Key); err != nil {
					r.failAt(e.Line, "%w", err)
				}
				list = append(list, c.read(r, e.Value))
				*name(&list[len(list)-1]) = e.Key
			}
			return list
		},
		write: func(w *writer, list []V) *node {
			n := &node{Kind: yamltree.Map}
			for _, v := range list {
				n.Set(*name(&v), c.write(w, v))
			}
			return n
		},
		schema: schema{Type: []string{"object", "null"}, Others: &c.schema},
	}
}

func (r *reader) component(line int, name string) store.Declaration {
	if d, ok := r.components[name]; ok {
		return d
	}
	r.unknown(line, "component", name, maps.Keys(r.components))
	return store.Declaration{Layout: &layouts.Layout{}}
}

// fieldOf returns the index of a field, or -1 after an error.
func (r *reader) fieldOf(l *layouts.Layout, line int, name string) int {
	i := l.Find(name)
	if i < 0 {
		r.unknown(line, "field of "+l.Name, name, func(yield func(string) bool) {
			_ = slices.ContainsFunc(l.Fields, func(f layouts.Field) bool { return !yield(f.Name) })
		})
	}
	return i
}

func componentName() codec[string] {
	c := word()
	c.read = func(r *reader, n *node) string { return r.component(n.Line, word().read(r, n)).Layout.Name }
	return c
}

// anyComponentName also takes those of the library's that a client can have, such as latchkey.guests.
func anyComponentName() codec[string] {
	var ours []string
	for _, d := range store.New(store.Rules{}, store.Client).Manifest.Components {
		if d.Visibility != components.VisibleToNone {
			ours = append(ours, d.Layout.Name)
		}
	}
	c := word()
	c.read = func(r *reader, n *node) string {
		if !store.IsOurs(n.Text) {
			return componentName().read(r, n)
		}
		if !slices.Contains(ours, n.Text) {
			r.unknown(n.Line, "component", n.Text, slices.Values(ours))
		}
		return n.Text
	}
	return c
}

func datum(t layouts.Type) codec[layouts.Datum] {
	switch t {
	case layouts.Bool:
		return convert(boolean(), func(on bool) layouts.Datum {
			if on {
				return layouts.Datum{Number: 1}
			}
			return layouts.Datum{}
		}, func(d layouts.Datum) bool { return d.Number != 0 })
	case layouts.Text:
		return convert(text(), func(s string) layouts.Datum { return layouts.Datum{Text: s} }, func(d layouts.Datum) string { return d.Text })
	}
	return signed()
}

// signed reads any int64 exactly.
func signed() codec[layouts.Datum] {
	return codec[layouts.Datum]{
		read: func(r *reader, n *node) layouts.Datum {
			digits, negative := strings.CutPrefix(strings.TrimSpace(n.Text), "-")
			v, ok := parseWhole(digits)
			if negative {
				v = -v
			}
			if !ok || v != 0 && int64(v) < 0 != negative {
				r.refuse(n, "a whole number that fits in 64 bits")
			}
			return layouts.Datum{Number: v}
		},
		write: func(_ *writer, d layouts.Datum) *node { return literal(strconv.FormatInt(int64(d.Number), 10)) },
	}
}

// values is the with key: components by name, each a map of its fields.
func values() codec[[]world.Value] {
	fields := schema{Type: []string{"object", "null"}, Others: new(text().schema)}
	return codec[[]world.Value]{
		read: func(r *reader, n *node) (with []world.Value) {
			for _, e := range r.entries(n) {
				with = append(with, r.readValue(r.component(e.Line, e.Key), e.Value))
			}
			slices.SortFunc(with, func(a, b world.Value) int { return cmp.Compare(a.Name(), b.Name()) })
			return with
		},
		write: func(w *writer, with []world.Value) *node {
			n := &node{Kind: yamltree.Map}
			for _, v := range with {
				n.Set(v.Name(), w.writeValue(v))
			}
			return n
		},
		schema: schema{Type: []string{"object", "null"}, Others: &fields}.shared("with"),
	}
}

func withKey[T any](with func(*T) *[]world.Value) field[T] {
	return key("with", "Its components, each a map of fields; one left out is zero.", values(), with)
}

func (r *reader) readValue(d store.Declaration, n *node) world.Value {
	l := d.Layout
	r.key = l.Name
	fields := make([]layouts.Datum, len(l.Fields))
	for _, e := range r.entries(n) {
		if i := r.fieldOf(l, e.Line, e.Key); i >= 0 {
			r.key = l.Name + "." + e.Key
			fields[i] = datum(l.Fields[i].Type).read(r, e.Value)
		}
	}
	v, err := valueOf(d, fields)
	if err != nil {
		r.failAt(n.Line, "%w", err)
	}
	return v
}

func (w *writer) writeValue(v world.Value) *node {
	n := &node{Kind: yamltree.Map}
	d, data, _ := store.Portable(v).Parts()
	for i, elements := range d.Layout.Decode(data) {
		if f := d.Layout.Fields[i]; len(elements) > 0 && elements[0] != (layouts.Datum{}) {
			n.Set(f.Name, datum(f.Type).write(w, elements[0]))
		}
	}
	return n
}

// componentTest is the key NAME.FIELD of a pattern.
func (r *reader) componentTest(e yamltree.Entry) field[Pattern] {
	name, fieldName, _ := strings.Cut(e.Key, ".")
	l, c := r.component(e.Line, name).Layout, equals(boolean())
	if len(l.Fields) > 0 || fieldName != journal.Present {
		if i := r.fieldOf(l, e.Line, fieldName); i >= 0 && l.Fields[i].Type == layouts.Int64 {
			c = within(signed())
		} else if i >= 0 {
			c = equals(datum(l.Fields[i].Type))
		}
	}
	return test(e.Key, "", c)
}
