package viewer

import (
	"sort"

	"github.com/latchkey/latchkey/cmd/sim/internal/view"
	"github.com/latchkey/latchkey/replay/tooling"
	"github.com/latchkey/latchkey/world"
)

const (
	maxEvents = 1_000_000
	maxMarks  = 1000 // about one for each pixel of the scrubber
	logLength = 60
)

// index is a recording's events, in order.
type index []world.Event

// mark stands on the scrubber for the events in one stretch of it.
type mark struct {
	Tick  world.Tick `json:"tick"`
	Event string     `json:"event"`
}

func (x *index) add(events []world.Event) {
	*x = append(*x, events[:min(len(events), maxEvents-len(*x))]...)
}

// upTo returns how many events there are up to and including a tick.
func (x index) upTo(tick world.Tick) int {
	return sort.Search(len(x), func(i int) bool { return x[i].Tick > tick })
}

func (x index) latest(tick world.Tick, names tooling.Names) (events []view.Event) {
	end := x.upTo(tick)
	for _, e := range x[max(0, end-logLength):end] {
		events = append(events, view.EventOf(e, names))
	}
	return events
}

// around returns the nearest other ticks that have an event, or else the ends.
func (x index) around(tick, first, last world.Tick) (previous, next world.Tick) {
	previous, next = first, last
	if i := x.upTo(tick - 1); i > 0 {
		previous = x[i-1].Tick
	}
	if i := x.upTo(tick); i < len(x) {
		next = x[i].Tick
	}
	return previous, next
}

// marks gives each stretch its first event, since a cause comes before its consequences.
func (x index) marks(first, last world.Tick) (marks []mark) {
	stretch := (last-first)/maxMarks + 1
	for _, e := range x {
		if len(marks) == 0 || (e.Tick-first)/stretch != (marks[len(marks)-1].Tick-first)/stretch {
			marks = append(marks, mark{e.Tick, e.Kind.String()})
		}
	}
	return marks
}
