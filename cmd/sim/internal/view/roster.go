package view

import (
	"maps"
	"slices"

	"github.com/latchkey/latchkey/world"
)

// Roster remembers what a page has been told, so that it is sent only changes. The zero value is empty.
type Roster[V comparable] struct{ told map[world.ID]V }

// Update takes the ids that exist now, in order. It returns the values that are
// new or have changed since the last call, and the ids that have gone.
func (r *Roster[V]) Update(ids []world.ID, valueOf func(world.ID) V) (changed []V, gone []world.ID) {
	if r.told == nil {
		r.told = make(map[world.ID]V, len(ids))
	}
	for _, id := range ids {
		value := valueOf(id)
		if old, known := r.told[id]; !known || old != value {
			r.told[id] = value
			changed = append(changed, value)
		}
	}
	if len(r.told) == len(ids) {
		return changed, nil
	}
	for id := range r.told {
		if _, exists := slices.BinarySearch(ids, id); !exists {
			delete(r.told, id)
			gone = append(gone, id)
		}
	}
	return changed, gone
}

// All returns every value as of the last Update, in no particular order.
func (r *Roster[V]) All() []V { return slices.Collect(maps.Values(r.told)) }
