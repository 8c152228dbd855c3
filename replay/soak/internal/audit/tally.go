package audit

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/replay/internal/play"
	"github.com/latchkey/latchkey/world"
)

// Tally counts what runs have reached, on the server and on replicas together.
type Tally struct {
	Ticks     int64
	Undecided int64 // runs that the referee could not follow to the end
	Events    [components.EventCorrected + 1]int64
	Reasons   [components.ReasonListFull + 1]int64
}

// Merge adds another tally to this one.
func (t *Tally) Merge(other *Tally) {
	t.Ticks, t.Undecided = t.Ticks+other.Ticks, t.Undecided+other.Undecided
	for kind, count := range other.Events {
		t.Events[kind] += count
	}
	for reason, count := range other.Reasons {
		t.Reasons[reason] += count
	}
}

func (t *Tally) add(f play.Frame, clients []*play.Client) {
	t.Ticks++
	t.count(f.Events)
	for _, c := range clients {
		t.count(c.Events)
	}
}

func (t *Tally) count(events []world.Event) {
	for _, e := range events {
		if t.Events[e.Kind]++; e.Kind == world.EventDenied {
			t.Reasons[e.Reason]++
		}
	}
}
