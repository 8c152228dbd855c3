package tiled

import (
	"cmp"

	"github.com/latchkey/latchkey/world/level/internal/plan"
	"github.com/latchkey/latchkey/world/level/internal/source"
)

func (r *reader) readFields(properties *source.Node) plan.Fields {
	var fields plan.Fields
	for property := range properties.All() {
		name := property.Get("name").Text()
		if properties.Form() == source.Object { // JSON before Tiled 1.2 maps names to values
			name = property.Name()
		}
		r.SetField(&fields, name, func() []string { return values(property) })
	}
	return fields
}

// values flattens a property, or an item of one that is a list.
func values(n *source.Node) []string {
	value := n.Get("value")
	switch kind := n.Get("type").Text(); {
	case n.Form() == source.Scalar:
		return []string{n.Text()}
	case kind == "object" && value.Text() == "0": // a reference to nothing
		return nil
	case value.Form() == source.Numbers:
		return value.Split()
	case kind == "list" || value.Form() == source.List:
		var all []string
		for item := range each(n, "value", "item") {
			all = append(all, values(item)...)
		}
		return all
	case kind == "class": // its members mean nothing here, so it stands for its own name
		return []string{n.Get("propertytype").Text()}
	}
	return []string{cmp.Or(value, n).Text()} // XML holds a text of several lines as content
}
