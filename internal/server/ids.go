package server

import (
	"errors"
	"fmt"
	"math"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/store"
)

// IDs remembers which ids have been used, so that none is used twice. It takes
// room only for ids that the host chose out of sequence and that are now gone.
type IDs struct {
	Through components.ID // this id and all below it are used, and the next is not

	retired idSet  // above Through, used, and not in the store
	sum     uint64 // of the mixed retired ids
}

func (ids *IDs) hash() uint64 { return ids.sum + uint64(ids.Through) }

// Retired returns the used ids above Through that name nothing, in order. RetiredRanges is shorter.
func (ids *IDs) Retired() (all []components.ID) {
	for _, r := range ids.retired.ranges() {
		for id := uint64(r.First); id <= uint64(r.Last); id++ {
			all = append(all, components.ID(id))
		}
	}
	return all
}

// RetiredRanges returns the used ids above Through that name nothing, in order,
// and their share of the hash, which would cost every one of them to work out again.
func (ids *IDs) RetiredRanges() (ranges []IDRange, share uint64) {
	return ids.retired.ranges(), ids.sum
}

// RestoreRetired undoes RetiredRanges, in a state that has all its objects and actors and no retired id.
func (s *State) RestoreRetired(ranges []IDRange, share uint64) error {
	last := s.IDs.Through
	for _, r := range ranges {
		if r.First <= last || r.Last < r.First {
			return fmt.Errorf("the retired ids %d to %d must be in order, and above %d", r.First, r.Last, last)
		}
		s.IDs.retired.add(r)
		last = r.Last
	}
	if s.IDs.sum = share; len(ranges) == 0 {
		return nil
	}
	for _, id := range s.AppendActorIDs(s.AppendObjectIDs(nil)) {
		if s.IDs.retired.has(id) {
			return fmt.Errorf("id %d is used twice", id)
		}
	}
	return nil
}

// Retire notes that an id is used though the store does not hold it.
func (ids *IDs) Retire(id components.ID) {
	if id > ids.Through && !ids.retired.has(id) {
		ids.retired.add(IDRange{id, id})
		ids.sum += store.Mix(uint64(id))
	}
}

// Reinstate undoes Retire, for a reserved id that has entered the store.
func (ids *IDs) Reinstate(id components.ID) {
	if ids.retired.remove(id) {
		ids.sum -= store.Mix(uint64(id))
	}
}

// IDUsed reports whether an id names, or ever named, anything.
func (s *State) IDUsed(id components.ID) bool {
	return id <= s.IDs.Through || s.IDs.retired.has(id) || s.Has(id)
}

// FreshID returns the first unused id above another. It reserves nothing.
func (s *State) FreshID(above components.ID) (components.ID, error) {
	for id := max(above, s.IDs.Through); id < math.MaxUint32; {
		if id++; !s.IDUsed(id) {
			return id, nil
		}
		if ranges, i, retired := s.IDs.retired.find(id); retired {
			id = ranges[i].Last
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
