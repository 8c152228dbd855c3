package systems

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
)

// expandBarriers reports the barriers that went up or down in this tick. A
// barrier is solid from the moment that its door closes, so there is nothing
// here for a fast player to outrun.
func expandBarriers(s *server.State) {
	s.Unreported = inOrder(s.Unreported)
	for _, id := range s.Unreported {
		o, ok := s.Object(id)
		if !ok || o.Collider().ReportedBarrier == o.HasBarrier() {
			continue
		}
		o.TouchHidden()
		o.Collider().ReportedBarrier = o.HasBarrier()
		kind := components.EventBarrierOff
		if o.HasBarrier() {
			kind = components.EventBarrierOn
		}
		s.Emit(components.Event{Kind: kind, Target: id})
	}
}
