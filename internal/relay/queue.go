package relay

import "slices"

// queue is first in, first out. It allocates only to grow.
type queue[T any] struct {
	items []T
	head  int
}

func (q *queue[T]) len() int { return len(q.items) - q.head }

func (q *queue[T]) reserve(n int) { q.items = slices.Grow(q.items, n) }

func (q *queue[T]) push(item T) { q.items = append(q.items, item) }

// all returns the items, oldest first. They are valid until the next push or drop.
func (q *queue[T]) all() []T { return q.items[q.head:] }

func (q *queue[T]) clear() { q.items, q.head = emptied(q.items), 0 }

// drop removes the n oldest items.
func (q *queue[T]) drop(n int) {
	q.head += n
	switch left := q.len(); {
	case left == 0:
		q.clear()
	case q.head >= left:
		copy(q.items, q.items[q.head:])
		q.items, q.head = q.items[:left], 0
	}
}

// swapOut removes an element of a list whose order does not matter, and returns
// the one that has taken its place, if any has.
func swapOut[T any](list *[]T, i int) *T {
	s, last := *list, len(*list)-1
	s[i] = s[last]
	clear(s[last:])
	if *list = s[:last]; i == last {
		return nil
	}
	return &s[i]
}

// pushFront puts back the item that was dropped last.
func (q *queue[T]) pushFront(item T) {
	if q.head == 0 {
		q.items = slices.Insert(q.items, 0, item)
		return
	}
	q.head--
	q.items[q.head] = item
}
