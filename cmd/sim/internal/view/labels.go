package view

import (
	"regexp"

	"github.com/latchkey/latchkey/replay/tooling"
	"github.com/latchkey/latchkey/world"
)

// Labels returns names fit for a prompt. Level editors name objects by number or
// UUID, and those get their kind in front and a UUID only its first part.
func Labels(w *world.World, names tooling.Names) tooling.Names {
	serial := regexp.MustCompile(`^(?:(\d+)|([[:xdigit:]]{8})(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12})$`)
	labels := make(tooling.Names, len(names))
	for id, name := range names {
		labels[id] = name
		if parts := serial.FindStringSubmatch(name); parts != nil {
			if o, ok := w.Object(id); ok {
				labels[id] = o.Kind.String() + " " + parts[1] + parts[2]
			}
		}
	}
	return labels
}
