package systems

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
)

// batch is a set of new objects, which may refer to each other and to the world.
type batch struct {
	s       *server.State
	records []store.ObjectRecord
	chosen  map[components.ID]int // the index of each record whose id the host chose
	joining map[components.ID]int // how many records link to each first door
	seats   map[seat]bool
}

// seat is a place in an interlock that only one door of a batch can have.
type seat struct {
	server.Interlock
	first components.ID // of linked doors; zero for the door that is open
}

// checkBatch checks a batch against the world without changing the world. It fills
// in each record's id and place, and points each link at its first door.
func checkBatch(s *server.State, records []store.ObjectRecord) error {
	b := batch{s, records, map[components.ID]int{}, map[components.ID]int{}, map[seat]bool{}}
	for _, pass := range [...]func(int) error{b.checkAlone, b.checkTargets, b.checkLink, b.checkInterlock} {
		for i := range records {
			if err := pass(i); err != nil {
				return &server.BatchError{Index: i, Err: err}
			}
		}
	}
	for first := range b.joining {
		if i, isNew := b.chosen[first]; isNew {
			records[i].Door.Link = first
		}
	}
	return b.issueIDs()
}

func (b *batch) checkAlone(i int) error {
	r := &b.records[i]
	if err := cmp.Or(r.Validate(&b.s.Rules), b.s.CheckValues(r.With), CheckMount(b.s, r)); err != nil {
		return err
	}
	if r.Door.Link == r.ID || !r.Kind.IsDoor() {
		r.Door.Link = 0
	}
	if r.ID == 0 {
		return nil
	}
	if _, twice := b.chosen[r.ID]; twice {
		return fmt.Errorf("id %d is given twice", r.ID)
	}
	b.chosen[r.ID] = i
	_, err := b.s.ChooseID(r.ID)
	return err
}

// CheckMount gives a mounted record its place in the world, or says that its mount is no vehicle.
func CheckMount(s *server.State, r *store.ObjectRecord) error {
	if r.Mount.Vehicle != 0 && !s.PlaceOnMount(r) {
		return fmt.Errorf("mount %d is not a vehicle in the world", r.Mount.Vehicle)
	}
	return nil
}

// door finds a door in the batch or in the world.
func (b *batch) door(role string, id components.ID) (store.ObjectRecord, error) {
	var found store.ObjectRecord
	if i, ok := b.chosen[id]; ok {
		found = b.records[i]
	} else if o, ok := b.s.Object(id); ok {
		found = o.Record()
	} else {
		return found, fmt.Errorf("%s %d names no object", role, id)
	}
	if !found.Kind.IsDoor() {
		return found, fmt.Errorf("%s %d is a %v, not a door", role, id, found.Kind)
	}
	return found, nil
}

func (b *batch) checkTargets(i int) error {
	for _, id := range b.records[i].Targets {
		if _, err := b.door("target", id); err != nil {
			return err
		}
	}
	return nil
}

func (b *batch) checkLink(i int) error {
	r, rules := &b.records[i], &b.s.Rules
	if r.Door.Link == 0 {
		return nil
	}
	first, err := b.firstOf(r.Door.Link)
	if err != nil {
		return err
	}
	r.Door.Link = first.ID
	b.joining[first.ID]++
	switch {
	case max(1, len(b.s.Linked(first.ID)))+b.joining[first.ID] > rules.MaxLinked:
		return fmt.Errorf("at most %d doors can be linked", rules.MaxLinked)
	case r.Mount.Vehicle != first.Mount.Vehicle:
		return errors.New("linked doors must be on the same mount")
	case geom.CompareDistance(definedAt(r), definedAt(&first), rules.LinkRange) > 0:
		return fmt.Errorf("linked doors must be within %v of the first", rules.LinkRange)
	case r.Door.Open != first.Door.Open || r.Door.Bolted != first.Door.Bolted:
		return errors.New("linked doors must be in the same state, and these differ in open or bolted")
	case r.Lock.Engaged() != first.Lock.Engaged() || r.Lock.Owner != first.Lock.Owner || r.Lock.Group != first.Lock.Group ||
		r.Key != first.Key || r.Code != first.Code:
		return errors.New("linked doors must have the same lock, and these differ in locked, owner, group, key or code")
	}
	return nil
}

func (b *batch) checkInterlock(i int) error {
	r := &b.records[i]
	interlock, ok := interlockOf(b.s, r)
	if !ok {
		return nil
	}
	open, first := seat{interlock, 0}, cmp.Or(r.Door.Link, r.ID)
	if r.Door.Open && (b.seats[open] || arrivesSecond(b.s, r)) {
		return fmt.Errorf("it is open, and another door of the interlock %q is open or swinging: %w", interlock.Name, components.ReasonInterlocked)
	}
	b.seats[open] = b.seats[open] || r.Door.Open
	if first == 0 {
		return nil
	}
	shares := func(partner store.Object) bool {
		other, _ := b.s.InterlockOf(partner)
		return other == interlock
	}
	if o, exists := b.s.Object(first); b.seats[seat{interlock, first}] || exists && slices.ContainsFunc(o.Group(), shares) {
		return fmt.Errorf("linked doors open together, so only one of them can have the interlock %q; it holds them all", interlock.Name)
	}
	b.seats[seat{interlock, first}] = true
	return nil
}

// firstOf follows links to the door at their end.
func (b *batch) firstOf(id components.ID) (store.ObjectRecord, error) {
	for range store.MaxLinked + 1 {
		door, err := b.door("link", id)
		if err != nil || door.Door.Link == 0 || door.Door.Link == id {
			return door, err
		}
		id = door.Door.Link
	}
	return store.ObjectRecord{}, errors.New("the links form a loop or too long a chain; link each door to the first, and the first to nothing")
}

// definedAt is the position in the definition, which no turn of a vehicle has rounded.
func definedAt(r *store.ObjectRecord) components.Vec {
	if r.Mount.Vehicle != 0 {
		return r.Mount.At
	}
	return r.Placement.At
}

func (b *batch) issueIDs() (err error) {
	var last components.ID
	for i := range b.records {
		for r := &b.records[i]; r.ID == 0; {
			if last, err = b.s.FreshID(last); err != nil {
				return &server.BatchError{Index: i, Err: err}
			}
			if _, taken := b.chosen[last]; !taken {
				r.ID = last
			}
		}
	}
	return nil
}
