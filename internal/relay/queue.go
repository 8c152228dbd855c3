package relay

// headroom is what small lists start with, so that a steady tick seldom grows one.
const headroom = 32

// keepCapacity is the most elements that an emptied buffer keeps room for, so
// that a burst does not cost memory for good.
const keepCapacity = 4096

// emptied returns s with no elements, and with its memory unless that is large.
func emptied[T any](s []T) []T {
	if cap(s) > keepCapacity {
		return nil
	}
	return s[:0]
}

// queue is first in, first out. It allocates only to grow.
type queue[T any] struct {
	items []T
	head  int
}

func (q *queue[T]) len() int { return len(q.items) - q.head }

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
