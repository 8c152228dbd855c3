package store

import "github.com/latchkey/latchkey/components"

// Expect notes that an object, if it exists, is about to be used.
func (s *Store) Expect(id components.ID) {
	if o, ok := s.Object(id); ok {
		s.expected = append(s.expected, o)
	}
}

// Prefetch reads each expected object's columns. In a large world every one is
// a cache miss, and misses taken together overlap where one at a time they add up.
func (s *Store) Prefetch() {
	doors := s.expected[:0]
	for _, o := range s.expected {
		if o.doorRow() != nil {
			doors = append(doors, o)
		}
	}
	for _, o := range doors {
		s.fetched += uint64(o.ID()) + uint64(o.lockRow().share) + uint64(o.Door().ReadyAt)
	}
	s.expected = s.expected[:0]
}
