package server

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/store"
)

// IDs remembers which ids have been used, so that none is used twice. It takes
// room only for ids that the host chose out of sequence and that are now gone.
type IDs struct {
	Through components.ID // this id and all below it are used, and the next is not

	retired map[components.ID]struct{} // above Through, used, and not in the store
	sum     uint64                     // of the mixed retired ids
}

func (ids *IDs) hash() uint64 { return ids.sum + uint64(ids.Through) }

// Retired returns the used ids above Through that name nothing, in order.
func (ids *IDs) Retired() []components.ID { return slices.Sorted(maps.Keys(ids.retired)) }

// Retire notes that an id is used though the store does not hold it.
func (ids *IDs) Retire(id components.ID) {
	if _, known := ids.retired[id]; known || id <= ids.Through {
		return
	}
	if ids.retired == nil {
		ids.retired = map[components.ID]struct{}{}
	}
	ids.retired[id] = struct{}{}
	ids.sum += store.Mix(uint64(id))
}

// Reinstate undoes Retire, for a reserved id that has entered the store.
func (ids *IDs) Reinstate(id components.ID) {
	if _, known := ids.retired[id]; known {
		delete(ids.retired, id)
		ids.sum -= store.Mix(uint64(id))
	}
}

// IDUsed reports whether an id names, or ever named, anything.
func (s *State) IDUsed(id components.ID) bool {
	_, retired := s.IDs.retired[id]
	return id <= s.IDs.Through || retired || s.Has(id)
}

// FreshID returns the first unused id above another. It reserves nothing.
func (s *State) FreshID(above components.ID) (components.ID, error) {
	for id := max(above, s.IDs.Through); id < math.MaxUint32; {
		if id++; !s.IDUsed(id) {
			return id, nil
		}
	}
	return 0, errors.New("every id has been used")
}

// ChooseID checks the id that the host chose, or finds one if it chose zero. It reserves nothing.
func (s *State) ChooseID(id components.ID) (components.ID, error) {
	if id == 0 {
		return s.FreshID(0)
	}
	if s.IDUsed(id) {
		return 0, fmt.Errorf("id %d has been used already, and ids are never reused", id)
	}
	return id, nil
}

// SettleIDs restores the invariant of Through after ids have been used.
func (s *State) SettleIDs() {
	for s.IDs.Through < math.MaxUint32 && s.IDUsed(s.IDs.Through+1) {
		s.IDs.Through++
		s.IDs.Reinstate(s.IDs.Through)
	}
}
