package store

import "github.com/latchkey/latchkey/components"

// Expect notes that an object, if it exists, is about to be used.
func (s *Store) Expect(id components.ID) {
	if entity, ok := s.objects.get(id); ok {
		s.expected = append(s.expected, entity)
	}
}

// Prefetch reads each expected object's columns. In a large world every one is
// a cache miss, and misses taken together overlap where one at a time they add up.
func (s *Store) Prefetch() {
	doors := s.expected[:0]
	for _, entity := range s.expected {
		if (Object{s, entity}).Door() != nil {
			doors = append(doors, entity)
		}
	}
	for _, entity := range doors {
		o := Object{s, entity}
		s.fetched += uint64(o.ID()) + uint64(o.Placement().Yaw) + uint64(o.Lock().Owner) +
			uint64(o.Door().ReadyAt) + uint64(o.Animation().Swing) + s.ledger(entity).share
	}
	s.expected = s.expected[:0]
}
