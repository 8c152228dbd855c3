// Package inspect puts a world's state into words, and finds where two states
// or two ticks differ. All the text that it returns is safe for a terminal.
package inspect

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/replay/internal/journal"
	"github.com/latchkey/latchkey/replay/internal/quote"
)

// None stands for a value that one side does not have.
const None = "none"

// Label returns the name of an id.
func Label(names journal.Names, id components.ID) string {
	if id == 0 {
		return None
	}
	return quote.Terminal(names.Of(id))
}

// Fields returns what visit lists, with names for ids and one field for each list.
func Fields(names journal.Names, visit func(*codec.Coder)) []codec.Field {
	var fields []codec.Field
	values := map[string][]string{}
	for _, f := range codec.Describe(visit) {
		if values[f.Name] == nil {
			fields = append(fields, codec.Field{Name: f.Name})
		}
		values[f.Name] = append(values[f.Name], f.Value)
	}
	for i, f := range fields {
		fields[i].Value = quote.Terminal(spell(names, f.Name, values[f.Name]))
	}
	return fields
}

func spell(names journal.Names, field string, values []string) string {
	counted := slices.Contains([]string{"keys", "tags", "targets", "wrong_codes"}, field)
	if counted {
		values = values[1:]
	}
	for i, value := range values {
		n, _ := strconv.ParseInt(value, 10, 64)
		switch field {
		case "id", "mount", "link", "holder", "holding", "target", "targets", "actor", "by":
			values[i] = Label(names, components.ID(n))
		case "yaw":
			values[i] = strconv.FormatFloat(components.Angle(n).Degrees(), 'f', -1, 32) + "°"
		}
	}
	if len(values) == 1 && !counted {
		return values[0]
	}
	return "[" + strings.Join(values, ", ") + "]"
}

// Join puts fields on one line.
func Join(fields []codec.Field) string {
	parts := make([]string, len(fields))
	for i, f := range fields {
		parts[i] = f.Name + " " + f.Value
	}
	return strings.Join(parts, ", ")
}

// Difference is one field on which two sides disagree.
type Difference struct{ Subject, Field, A, B string }

// Sentence gives the difference in words, calling the two sides as given.
func (d Difference) Sentence(a, b string) string {
	return fmt.Sprintf("%s: %s is %s in %s and %s in %s", d.Subject, d.Field, d.A, a, d.B, b)
}

// Entity gives every field of an object or an actor that exists, on one line.
func Entity(s *server.State, names journal.Names, id components.ID) string {
	side, _ := (&Pairing{names: names}).sides()
	line := Label(names, id) + ": " + Join(Fields(names, side.entity(s, id))[1:])
	if o, ok := s.Query.Object(id, s.Events...); ok && o.Kind.IsDoor() {
		line += fmt.Sprintf(", barrier %t, progress %.3g", o.Barrier, o.Progress)
	}
	return line
}
