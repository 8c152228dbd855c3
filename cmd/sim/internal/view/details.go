package view

import (
	"slices"
	"strings"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/replay/tooling"
	"github.com/latchkey/latchkey/world"
)

// Detail is a stored field that nothing is drawn from, such as a timer. That of a component with no fields has no name.
type Detail struct {
	Component string `json:"component"`
	Name      string `json:"name"`
	Value     string `json:"value"`
}

// DetailsOf returns those of an object or an actor, and none for any other id.
func DetailsOf(w *world.World, id world.ID, names tooling.Names) (details []Detail) {
	var fields []codec.Field
	if o, ok := tooling.StateOf(w).Object(id); ok {
		record := o.Record()
		fields = tooling.Fields(names, record.Visit)
		if record.Automatic {
			details = append(details, Detail{"Trigger", "classes", spellClasses(record.Trigger.Classes)})
		}
	} else if a, ok := tooling.StateOf(w).Actor(id); ok {
		fields = tooling.Fields(names, new(a.Record()).Visit)
		fields = slices.DeleteFunc(fields, func(f codec.Field) bool { return f.Name == "tags" }) // its own, not a trigger's
	}
	for _, f := range fields {
		if component := componentOf(f.Name); component != "" {
			details = append(details, Detail{component, f.Name, f.Value})
		}
	}
	return appendRegistered(details, w, id)
}

// appendRegistered appends the components of the registry, a game's or ours, as their layouts describe them.
func appendRegistered(details []Detail, w *world.World, id world.ID) []Detail {
	s := tooling.StateOf(w)
	for column, value := range s.Values(id) {
		layout := s.Manifest.Layout(column)
		for _, f := range layout.Describe(value) {
			name := strings.TrimPrefix(strings.TrimPrefix(f.Name, layout.Name), ".")
			details = append(details, Detail{layout.Name, name, f.Value})
		}
	}
	return details
}

func spellClasses(set components.ClassSet) string {
	var names []string
	for class := world.Player; class <= world.Vehicle; class++ {
		if set.Has(class) {
			names = append(names, class.String())
		}
	}
	return strings.Join(names, ", ")
}

// componentOf returns nothing for the fields that the page has already, and for a code.
func componentOf(field string) string {
	switch field {
	case "cooldown_ends":
		return "Door"
	case "swing", "swing_ends":
		return "Animation"
	case "tags", "auto_close", "close_delay", "max_open", "closes_at":
		return "Trigger"
	case "opens", "live_while_open", "retrigger", "retrigger_ends", "targets":
		return "Switch"
	case "rate_limit_ends", "rate_limit_drops":
		return "RateLimit"
	}
	return ""
}
