package components

// Visibility says which clients are sent a component. The values are stored and sent, and never change.
type Visibility uint8

// The visibilities. On an actor, VisibleToPassers and VisibleToManagers both mean its own clients.
const (
	VisibleToNone     Visibility = iota
	VisibleToAll                 // every client that sees the object or the actor
	VisibleToPassers             // those whose actor passes the object's lock
	VisibleToManagers            // those whose actor is the owner, in the group or an admin
)

// String returns the visibility's name in scenario files.
func (v Visibility) String() string {
	return name(v, []string{VisibleToNone: "none", VisibleToAll: "all", VisibleToPassers: "passers", VisibleToManagers: "managers"})
}

// Stage is a place in the tick for a game's systems. The values are stored, and never change.
type Stage uint8

// The stages, in the order of the tick.
const (
	BeforeMoves   Stage = iota + 1 // after the host's commands
	AfterMoves                     // before shots
	AfterRequests                  // before triggers and doors' timers
	AfterTriggers                  // before barriers and colliders are reported
)

// String returns the stage's name.
func (s Stage) String() string {
	return name(s, []string{BeforeMoves: "before_moves", AfterMoves: "after_moves", AfterRequests: "after_requests", AfterTriggers: "after_triggers"})
}
