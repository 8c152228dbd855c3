package view

import (
	"maps"
	"slices"

	"github.com/latchkey/latchkey/world"
)

// Roster remembers what a page has been told, so that it is sent only changes. The zero value is empty.
type Roster[V comparable] struct{ told map[world.ID]V }

// Update looks some ids up. It returns the values that are new or have changed, and the ids that have gone.
func (r *Roster[V]) Update(ids []world.ID, lookUp func(world.ID) (V, bool)) (changed []V, gone []world.ID) {
	if r.told == nil {
		r.told = make(map[world.ID]V, len(ids))
	}
	for _, id := range ids {
		value, exists := lookUp(id)
		switch old, known := r.told[id]; {
		case exists && (!known || old != value):
			r.told[id] = value
			changed = append(changed, value)
		case known && !exists:
			delete(r.told, id)
			gone = append(gone, id)
		}
	}
	return changed, gone
}

// IDs returns the ids that the page knows, in no particular order.
func (r *Roster[V]) IDs() []world.ID { return slices.Collect(maps.Keys(r.told)) }
