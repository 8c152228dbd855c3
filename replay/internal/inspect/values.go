package inspect

import (
	"slices"
	"strings"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/internal/schema"
	"github.com/latchkey/latchkey/internal/store"
)

// values lists registered components. Their layouts are in the manifest, so it needs no code of the game's.
func (t translation) values(c *codec.Coder, m *store.Manifest, values []store.Value) {
	for _, v := range values {
		if column, ok := m.Column(v.Name); ok {
			t.value(c, m.Layout(column), v.Data)
		}
	}
}

func (t translation) value(c *codec.Coder, layout *schema.Layout, data []byte) {
	if t.isB && !t.SameIDs() {
		data = t.valueFromB(layout, data)
	}
	switch {
	case !c.Describing():
		codec.String(c, "component", &layout.Name)
		visitByName(c, layout, data)
	case len(layout.Fields) == 0:
		codec.Bool(c, "has "+layout.Name, new(true)) // its bare name could be that of one of our fields
	default:
		fields := layout.Describe(data)
		for i, elements := range layout.Decode(data) {
			if f := layout.Fields[i]; f.Type == schema.ID {
				fields[i].Value = t.labels(elements, f.Count > 0)
			}
		}
		c.Add(fields...)
	}
}

// visitByName lists a value alike in layouts that order its fields differently, or have others that are zero.
func visitByName(c *codec.Coder, layout *schema.Layout, data []byte) {
	var fields []string
	for i, elements := range layout.Decode(data) {
		var field codec.Coder
		for j, d := range elements {
			if d != (schema.Datum{}) {
				codec.String(&field, "field", &layout.Fields[i].Name)
				codec.Int(&field, "element", &j)
				codec.String(&field, "value", new(layout.Fields[i].Type.Format(d)))
			}
		}
		if len(field.Buf) > 0 {
			fields = append(fields, string(field.Buf))
		}
	}
	slices.Sort(fields)
	codec.Strings(c, "fields", &fields, schema.MaxFields)
}

// sameBytes reports whether two manifests give the same meaning to the same bytes.
func sameBytes(a, b *store.Manifest) bool {
	alike := func(f, g schema.Field) bool {
		return f.Name == g.Name && f.Type == g.Type && (f.Count > 0) == (g.Count > 0)
	}
	for _, d := range a.Components {
		if column, ok := b.Column(d.Layout.Name); ok {
			inA, inB := d.Layout.Fields, b.Layout(column).Fields
			if shared := min(len(inA), len(inB)); !slices.EqualFunc(inA[:shared], inB[:shared], alike) {
				return false
			}
		}
	}
	return true
}

func (t translation) valueFromB(layout *schema.Layout, data []byte) []byte {
	fields := layout.Decode(data)
	for i, elements := range fields {
		for j := 0; j < len(elements) && layout.Fields[i].Type == schema.ID; j++ {
			elements[j].Number = uint64(t.fromB(components.ID(elements[j].Number)))
		}
	}
	data, _ = layout.Encode(fields) // one id for another is never out of range
	return data
}

func (t translation) labels(ids []schema.Datum, isArray bool) string {
	labels := make([]string, len(ids))
	for i, id := range ids {
		labels[i] = Label(t.names, components.ID(id.Number))
	}
	if isArray {
		return "[" + strings.Join(labels, ", ") + "]"
	}
	return labels[0]
}
