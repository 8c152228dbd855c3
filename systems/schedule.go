// Package systems is the behaviour of the simulation: one file for each
// system, and one schedule that runs them.
//
// It is here to be read. Its functions take internal types, so games reach
// them through package world.
package systems

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
)

// Step runs one tick and returns its events. The host's commands, which are
// the first stage, have been applied already by [Apply].
func Step(s *server.State) []components.Event {
	if s.Journal != nil {
		s.Journal.Begin(&s.Inputs)
	}

	moveActors(s)       // movement.go
	fireShots(s)        // shots.go
	serveRequests(s)    // requests.go, and toggle validation in toggle.go
	runTriggers(s)      // triggers.go
	expandBarriers(s)   // barriers.go
	restoreColliders(s) // colliders.go
	s.Tick++
	replicate(s) // replication.go
	s.Hash()

	s.Inputs.Clear()
	events := s.TakeEvents()
	if s.Journal != nil {
		s.Journal.End(events)
	}
	return events
}
