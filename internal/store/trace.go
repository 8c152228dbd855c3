package store

import (
	"fmt"
	"log/slog"

	"github.com/latchkey/latchkey/components"
)

// SetTrace sends an object's decisions to a logger, or stops doing so if it is nil.
func (s *Store) SetTrace(id components.ID, log *slog.Logger) error {
	if _, ok := s.objects.get(id); !ok {
		return fmt.Errorf("no object has id %d: %w", id, components.ReasonUnknownTarget)
	}
	if delete(s.traces, id); log != nil {
		s.traces[id] = log.With("side", string(s.side), "target", id)
	}
	return nil
}

// Tracer returns the logger of a traced object, and otherwise nil. Callers
// build no arguments until they have one, so that tracing is free when off.
func (s *Store) Tracer(id components.ID) *slog.Logger {
	if len(s.traces) == 0 {
		return nil
	}
	return s.traces[id]
}

// TraceEvent logs an event if its target is traced.
func (s *Store) TraceEvent(e *components.Event) {
	log := s.Tracer(e.Target)
	if log == nil {
		return
	}
	log = log.With("tick", e.Tick)
	if e.Actor != 0 {
		log = log.With("actor", e.Actor)
	}
	if e.Cause != 0 {
		log = log.With("cause", e.Cause.String())
	}
	if e.Reason != components.Allowed {
		log = log.With("reason", e.Reason.String())
	}
	if e.Immediate {
		log = log.With("immediate", true)
	}
	log.Info(e.Kind.String())
}
