package viewer

import (
	"slices"
	"sort"
	"strings"

	"github.com/latchkey/latchkey/cmd/sim/internal/view"
	"github.com/latchkey/latchkey/replay/tooling"
	"github.com/latchkey/latchkey/world"
)

const (
	maxEvents = 1_000_000
	maxMarks  = 1000 // about one for each pixel of the scrubber
	logLength = 60
)

// index is some of a recording's events, in order.
type index []*world.Event

// mark stands on the scrubber for the refusals in one stretch of it, or for the other events.
type mark struct {
	Tick  world.Tick `json:"tick"`
	Event string     `json:"event"`
}

func (x *index) add(events []world.Event) {
	kept := slices.Clone(events[:min(len(events), maxEvents-len(*x))])
	for i := range kept {
		*x = append(*x, &kept[i])
	}
}

// upTo returns how many events there are up to and including a tick.
func (x index) upTo(tick world.Tick) int {
	return sort.Search(len(x), func(i int) bool { return x[i].Tick > tick })
}

// log returns the latest events up to a tick, and so many of those to come.
func (x index) log(tick world.Tick, coming int, names tooling.Names) (events []view.Event) {
	now := x.upTo(tick)
	for _, e := range x[max(0, now-logLength):min(now+coming, len(x))] {
		events = append(events, view.EventOf(*e, names))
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

// marks gives each stretch its first refusal and its first other event, since a cause comes before its consequences.
func (x index) marks(first, last world.Tick) (marks []mark) {
	length := (last-first)/maxMarks + 1
	var unmarkedEvents, unmarkedRefusals world.Tick // the first stretch that has no such mark
	for _, e := range x {
		unmarked := &unmarkedEvents
		if e.Kind == world.EventDenied {
			unmarked = &unmarkedRefusals
		}
		if stretch := (e.Tick - first) / length; stretch >= *unmarked {
			marks, *unmarked = append(marks, mark{e.Tick, e.Kind.String()}), stretch+1
		}
	}
	return marks
}

// kinds counts the events of each kind.
func (x index) kinds() map[string]int {
	counts := map[string]int{}
	for _, e := range x {
		counts[e.Kind.String()]++
	}
	return counts
}

// filter chooses events. An empty field chooses all.
type filter struct {
	Kind   string `json:"kind"`
	Object string `json:"object"`
	Actor  string `json:"actor"`
}

func (x index) where(f filter, names tooling.Names) (chosen index) {
	if f == (filter{}) {
		return x
	}
	isObject, isActor := called(f.Object, names), called(f.Actor, names)
	for _, e := range x {
		if (f.Kind == "" || f.Kind == e.Kind.String()) && isObject(e.Target) && (isActor(e.Actor) || isActor(e.By)) {
			chosen = append(chosen, e)
		}
	}
	return chosen
}

// called returns a test for what a user typed: a whole name if it is one, or else any part of a name. Case is ignored.
func called(typed string, names tooling.Names) func(world.ID) bool {
	typed = strings.ToLower(strings.TrimSpace(typed))
	if typed == "" {
		return func(world.ID) bool { return true }
	}
	isWhole := strings.HasPrefix(typed, "#") // as what has no name is shown
	for _, name := range names {
		isWhole = isWhole || strings.EqualFold(name, typed)
	}
	verdicts := map[world.ID]bool{0: false}
	return func(id world.ID) bool {
		verdict, known := verdicts[id]
		if !known {
			name := strings.ToLower(names.Of(id))
			verdict = name == typed || !isWhole && strings.Contains(name, typed)
			verdicts[id] = verdict
		}
		return verdict
	}
}
