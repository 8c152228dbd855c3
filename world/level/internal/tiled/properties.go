package tiled

import (
	"cmp"

	"github.com/latchkey/latchkey/world/level/internal/plan"
	"github.com/latchkey/latchkey/world/level/internal/source"
)

// readFields reads properties, and beneath them the members of those that are classes.
func (r *reader) readFields(properties *source.Node) plan.Fields {
	var fields, members, classes plan.Fields
	for property := range properties.All() {
		name := property.Get("name").Text()
		switch {
		case properties.Form() == source.Object: // a class in JSON, or any properties before Tiled 1.2
			if name = property.Name(); property.Form() == source.Object {
				members = members.Over(r.readFields(property))
				continue
			}
		case property.Get("type").Text() == "class":
			members = members.Over(r.readFields(property.Get("properties", "value")))
			r.SetRoles(&classes, name, values(property))
			continue
		}
		r.SetField(&fields, name, values(property))
	}
	return fields.Over(members).Over(classes)
}

// values flattens a property, or an item of one that is a list.
func values(n *source.Node) []string {
	value := n.Get("value")
	if n.Form() == source.Numbers || n.Form() == source.List { // a member of a class is its bare value
		value = n
	}
	switch kind := n.Get("type").Text(); {
	case n.Form() == source.Scalar:
		return []string{n.Text()}
	case kind == "object" && value.Text() == "0": // a reference to nothing
		return nil
	case value.Form() == source.Numbers:
		return value.Split()
	case kind == "list" || value.Form() == source.List:
		var all []string
		items := value.Items()
		if n.Form() == source.Element {
			items = n.Named("item")
		}
		for item := range items {
			all = append(all, values(item)...)
		}
		return all
	case kind == "class": // unless a member says more, it stands for its own name
		return []string{n.Get("propertytype").Text()}
	}
	return []string{cmp.Or(value, n).Text()} // XML holds a text of several lines as content
}
