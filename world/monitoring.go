package world

import "log/slog"

// Stats are counts for monitoring.
type Stats struct {
	Objects int
	Actors  int
	Timers  int // pending, including cancelled ones that have yet to run out
	Queued  int // moves, shots and requests waiting for Step
	Clients int
	Regions int // that some client sees
}

// Stats returns the present counts. It costs next to nothing.
func (w *World) Stats() Stats {
	s := w.state()
	stats := Stats{
		Timers: s.LeafChecks.Len() + s.CloseTimers.Len() + s.CountTimers(),
		Queued: s.Inputs.Queued(),
	}
	stats.Objects, stats.Actors = s.Counts()
	stats.Clients, stats.Regions = s.Relay.Counts()
	return stats
}

// UnusedTags returns, in order, the tags that a trigger has listed and no actor
// has carried. Each is likely a typo, which would otherwise only keep a door shut.
func (w *World) UnusedTags() []string { return w.state().Tags.Unused() }

// Trace logs every decision about one object at the Info level, marked
// side=server. A nil logger turns it off, and then it costs nothing. The
// logger runs inside Step and commands, so its handler must not call the world.
func (w *World) Trace(object ID, log *slog.Logger) error { return w.state().SetTrace(object, log) }
