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

// front returns the n oldest items. They are valid until the next push or drop.
func (q *queue[T]) front(n int) []T { return q.items[q.head : q.head+n] }

// drop removes the n oldest items.
func (q *queue[T]) drop(n int) {
	q.head += n
	switch left := q.len(); {
	case left == 0:
		q.items, q.head = emptied(q.items), 0
	case q.head >= left:
		copy(q.items, q.items[q.head:])
		q.items, q.head = q.items[:left], 0
	}
}
