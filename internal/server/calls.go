package server

import "github.com/latchkey/latchkey/components"

// Hooks are the host's say in requests. A nil one allows.
type Hooks struct {
	Toggle      func(components.Attempt) bool
	OpenStorage func(components.Attempt) bool
	Write       func(components.Attempt) (string, bool)
	Allow       func(components.Attempt) bool
}

// Verdict is what came of asking one of the hooks but Allow.
type Verdict struct {
	Allow bool
	Text  string // for a write
}

// Game is the code that a game has given to this process. No file holds it.
type Game struct {
	Systems  []System           // in the order added
	Handlers map[string]Handler // by the name of the request
}

// System is one of a game's systems.
type System struct {
	Index  int // in the manifest
	Events EventSet
	Run    func(due []components.ID, events []components.Event)
}

// EventSet has bit n set when it holds the kind of event n.
type EventSet uint64

// Has reports whether the set holds a kind.
func (set EventSet) Has(kind components.EventKind) bool { return set>>kind&1 != 0 }

// Handler decides a game's request that has been admitted.
type Handler func(actor, target components.ID, payload string) components.Reason

// Backlog is what a game's systems have yet to hear of the last tick. It is
// empty unless the manifest has a system. It is saved, but is not in the hash.
type Backlog struct {
	Events []components.Event
	Heard  [components.AfterTriggers + 1]uint32 // by stage: how many of Events came before it
}

// Permission is what the game's code may do to the world while ours waits for it.
type Permission uint8

// The permissions, each of which includes those before it.
const (
	MayRead Permission = iota
	MaySetValues
	MayCommand
)

// Point is a sort of place at which a tick calls the game's code: a
// [components.Stage], or one of the two below. The values are stored in recordings and never change.
type Point uint8

// The points that are no stage.
const (
	PointHook Point = 16 + iota // Hooks.Allow
	PointHandler
)

// Site is where in a tick the game's code was called.
type Site struct {
	Point   Point
	Request uint32 // its index in the tick; zero for a stage
}

// Call is what came of calling the game's code, if that was anything but allowing and doing nothing.
type Call struct {
	Site
	Reason   components.Reason
	Commands []Command
}

// Playback stands in for the game's code during one tick.
type Playback struct {
	Calls    []Call // in the order made; each is taken off as it is played
	HookOnly bool   // systems and handlers run again, and only Hooks.Allow is played back
	Err      error  // the first command that was bad input, which no recording holds
}
