package store

import "github.com/latchkey/latchkey/components"

// slab keeps the strings and lists that components may not hold. Which handle
// a value gets depends on history, so handles never reach a hash or a file.
type slab[T any] struct {
	values []T // handle h is values[h-1]
	free   []components.Handle
}

func (s *slab[T]) get(h components.Handle) (value T) {
	if h != 0 {
		value = s.values[h-1]
	}
	return value
}

// at returns the value of a handle that is not zero, until the next set.
func (s *slab[T]) at(h components.Handle) *T { return &s.values[h-1] }

// set puts a value behind *h. An empty value takes no room.
func (s *slab[T]) set(h *components.Handle, value T, empty bool) {
	s.release(h)
	switch last := len(s.free) - 1; {
	case empty:
	case last >= 0:
		*h, s.free = s.free[last], s.free[:last]
		s.values[*h-1] = value
	default:
		s.values = append(s.values, value)
		*h = components.Handle(len(s.values))
	}
}

func (s *slab[T]) release(h *components.Handle) {
	if *h != 0 {
		clear(s.values[*h-1 : *h])
		s.free = append(s.free, *h)
		*h = 0
	}
}
