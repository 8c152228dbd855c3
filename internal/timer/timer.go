// Package timer wakes objects at a tick. A pending timer costs nothing until it is due.
package timer

import (
	"cmp"
	"slices"

	"github.com/latchkey/latchkey/components"
)

// Queue is a heap of timers. The zero value is empty.
//
// Timers are not cancelled. The component that wanted one records its tick,
// and whoever is woken checks that it still does. So a queue is only an index,
// and can be rebuilt from the components.
type Queue struct {
	heap    []entry
	pruneAt int // the length at which Prune next looks
}

type entry struct {
	at components.Tick
	id components.ID
}

func (e entry) before(other entry) bool {
	return e.at < other.at || e.at == other.at && e.id < other.id
}

// Len counts the timers, including those that nobody wants any more.
func (q *Queue) Len() int { return len(q.heap) }

// Reserve makes room for so many more timers.
func (q *Queue) Reserve(count int) { q.heap = slices.Grow(q.heap, count) }

// Set wakes id at a tick.
func (q *Queue) Set(at components.Tick, id components.ID) {
	e := entry{at, id}
	i := len(q.heap)
	q.heap = append(q.heap, e)
	for ; i > 0 && e.before(q.heap[(i-1)/2]); i = (i - 1) / 2 {
		q.heap[i] = q.heap[(i-1)/2]
	}
	q.heap[i] = e
}

// Prune drops the timers that are not wanted, once the queue has doubled since
// it last did. Called as timers are set, it bounds the queue at a constant cost for each.
func (q *Queue) Prune(wanted func(components.Tick, components.ID) bool) {
	const least = 1024
	if len(q.heap) < q.pruneAt+least {
		return
	}
	q.heap = slices.DeleteFunc(q.heap, func(e entry) bool { return !wanted(e.at, e.id) })
	slices.SortFunc(q.heap, func(a, b entry) int { return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.id, b.id)) })
	q.heap = slices.Compact(q.heap) // a sorted list is a heap
	q.pruneAt = 2 * len(q.heap)
}

// Due takes the next timer set for now or earlier, in order of tick and then
// id. One that was set several times comes once.
func (q *Queue) Due(now components.Tick) (components.ID, bool) {
	if len(q.heap) == 0 || q.heap[0].at > now {
		return 0, false
	}
	due := q.heap[0]
	for len(q.heap) > 0 && q.heap[0] == due {
		q.dropFirst()
	}
	return due.id, true
}

func (q *Queue) dropFirst() {
	n := len(q.heap) - 1
	last, i := q.heap[n], 0
	for child := 1; child < n; child = 2*i + 1 {
		if child+1 < n && q.heap[child+1].before(q.heap[child]) {
			child++
		}
		if !q.heap[child].before(last) {
			break
		}
		q.heap[i], i = q.heap[child], child
	}
	q.heap[i] = last
	q.heap = q.heap[:n]
}
