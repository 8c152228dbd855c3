package audit

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/replay/internal/play"
	"github.com/latchkey/latchkey/world"
)

// Tally counts what runs have reached, on the server and on replicas together.
type Tally struct {
	Ticks   int64
	Events  [components.EventAccepted + 1]int64
	Reasons [components.ReasonTimedOut + 1]int64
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
