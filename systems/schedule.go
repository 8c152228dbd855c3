// Package systems is the behaviour of the simulation: one file for each
// system, and one schedule that runs them.
//
// It is here to be read. Its functions take internal types, so games reach
// them through package world.
package systems

import (
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
)

// Step runs one tick and returns its events. The host's commands, which are
// the first stage, have been applied already by [Apply].
func Step(s *server.State) []components.Event {
	admitInputs(s) // replication.go
	if s.Journal != nil {
		s.Journal.Begin(&s.Inputs)
	}
	runGame(s, components.BeforeMoves) // game.go
	moveActors(s)                      // movement.go
	runGame(s, components.AfterMoves)
	fireShots(s)     // switches.go
	serveRequests(s) // requests.go, and toggle validation in toggle.go
	runGame(s, components.AfterRequests)
	relock(s)         // timers.go
	runTriggers(s)    // triggers.go
	closeTimed(s)     // timers.go
	admitWaiters(s)   // interlocks.go
	recheckHolders(s) // storage.go
	runGame(s, components.AfterTriggers)
	expandBarriers(s)   // barriers.go
	restoreColliders(s) // colliders.go
	s.Tick++
	replicate(s) // replication.go
	s.Hash()
	s.TakeInputs()
	events := s.TakeEvents()
	if s.Journal != nil {
		s.Journal.End(events)
	}
	return events
}

// inOrder sorts a work list and drops its repeats, so that the order of events
// owes nothing to the order in which the list was made or rebuilt.
func inOrder(ids []components.ID) []components.ID {
	slices.Sort(ids)
	return slices.Compact(ids)
}
