// Package server holds what only the authority has, around the store: the
// inputs waiting for the tick, timers, work lists, events and hooks. The
// systems give it behaviour.
package server

import (
	"encoding/binary"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/query"
	"github.com/latchkey/latchkey/internal/relay"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/internal/timer"
)

// State is one authoritative world.
type State struct {
	*store.Store
	Query *query.Query
	Relay *relay.Relay

	IDs     IDs
	Guesses Guesses
	Tags    Tags

	Inputs  Inputs             // waiting for Step
	Served  []Request          // of the last tick, with their outcomes
	Events  []components.Event // of the tick being made
	spare   []components.Event // of the last tick, which the host may still be reading
	Backlog Backlog
	By      Author // of the events being emitted

	// Indexes of what the components say. Install and InstallActor rebuild them.
	LeafChecks  timer.Queue
	CloseTimers timer.Queue
	Reviews     []components.ID            // objects whose trigger has a Review
	Unreported  []components.ID            // doors whose solids may differ from what events last said
	Waiters     []components.ID            // doors that may be waiting for an interlock
	Holders     map[components.ID]struct{} // actors who hold a storage
	ByOwner     Owners[components.PlayerID]
	ByGroup     Owners[components.GroupID]
	lastOpened  map[Interlock]components.ID
	tagUses     map[string]int

	Scratch

	Hooks      Hooks
	Game       Game
	Playback   *Playback  // stands in for Game and Hooks.Allow, unless it is nil
	Replayed   bool       // a player owns it, so a game may read it but adds nothing to its manifest
	InHook     bool       // the game's code is running inside ours,
	Permission Permission // and may do this much
	Effects    int        // how many commands it has given
	Poisoned   bool       // it did not return, so a tick is half done for good
	Journal    Journal    // nil unless recording
}

// Author is who brought something about.
type Author struct {
	Actor  components.ID
	Player components.PlayerID
}

// Swing is a door that changed in this tick, and who changed it.
type Swing struct {
	Door components.ID
	By   Author
}

// Scratch is room for the systems, which means nothing between ticks.
type Scratch struct {
	Stretched []components.ID // actors who may have left the storage they hold
	Watched   []components.ID // triggers to review again in the next tick
	Swings    []Swing
	Picked    []components.ID
	Due       []components.ID
	Heard     []components.Event
	Journaled Command
	Nearby    []store.Object
	Solids    []geom.Solid
	Wanted    map[string]struct{}
	Reserved  map[Interlock]struct{}
}

// New returns an empty world with valid rules.
func New(rules store.Rules) *State {
	s := store.New(rules, store.Server)
	return &State{
		Store: s, Query: query.New(s), Relay: relay.New(s), Tags: Tags{}, tagUses: map[string]int{},
		Holders: map[components.ID]struct{}{}, lastOpened: map[Interlock]components.ID{},
		ByOwner: newOwners(s, func(l *components.Lock) components.PlayerID { return l.Owner }),
		ByGroup: newOwners(s, func(l *components.Lock) components.GroupID { return l.Group }),
		Scratch: Scratch{Wanted: map[string]struct{}{}, Reserved: map[Interlock]struct{}{}},
		Game:    Game{Handlers: map[string]Handler{}},
	}
}

// Handle is what a world.World is underneath. The packages beside it convert
// one to the other to reach the state, which games cannot.
type Handle struct{ state *State }

// Wrap returns a handle on a state.
func Wrap(s *State) *Handle { return &Handle{s} }

// State returns what the handle holds.
func (h *Handle) State() *State { return h.state }

// Emit adds an event to the tick being made.
func (s *State) Emit(e components.Event) {
	if e.Tick = s.Now(); e.By == 0 {
		e.By, e.ByPlayer = s.By.Actor, s.By.Player
	}
	s.Events = append(s.Events, e)
	s.TraceEvent(&e)
}

// MakeRoom follows each new actor. It gives the lists that a tick fills room in
// proportion to the actors, so that a tick a little busier than any before it allocates nothing.
func (s *State) MakeRoom() {
	_, actors := s.Counts()
	room := min(actors, keepEvents/2) + 32
	s.Events, s.spare = slices.Grow(s.Events, room), slices.Grow(s.spare, room)
	s.Reviews, s.Unreported, s.Picked = slices.Grow(s.Reviews, room), slices.Grow(s.Unreported, room), slices.Grow(s.Picked, room)
	s.Swings, s.Watched, s.Due = slices.Grow(s.Swings, room), slices.Grow(s.Watched, room), slices.Grow(s.Due, room)
	s.Query.Reserve(room)
	s.LeafChecks.Reserve(room)
	s.CloseTimers.Reserve(room)
}

// AuthorOf returns an actor as the author of events. It need not exist any more.
func (s *State) AuthorOf(id components.ID) Author {
	if a, ok := s.Actor(id); ok {
		return Author{id, a.Access().Player}
	}
	return Author{Actor: id}
}

// TakeInputs ends a tick's use of its inputs, and keeps its requests in Served.
func (s *State) TakeInputs() {
	s.Served, s.Inputs.Requests = s.Inputs.Requests, s.Served
	s.Inputs.Clear()
}

// keepEvents is the most room that a burst of events leaves behind it.
const keepEvents = 1 << 16

// TakeEvents returns the tick's events, which stay intact until it is called again, and keeps them for the game's systems.
func (s *State) TakeEvents() []components.Event {
	events := s.Events
	emptied := func(list []components.Event) []components.Event {
		if cap(list) > keepEvents && len(events) < keepEvents/4 {
			return nil
		}
		return list[:0]
	}
	if len(s.Manifest.Systems) > 0 {
		s.Backlog.Events, s.Heard = append(emptied(s.Backlog.Events), events...), emptied(s.Heard)
	}
	s.Events, s.spare = emptied(s.spare), events
	return events
}

// Hash returns the hash of the whole state. It costs what changed since the last call.
func (s *State) Hash() uint64 {
	var buf [4 * 8]byte
	for i, part := range [...]uint64{uint64(s.Tick), s.Store.Hash(), s.IDs.hash(), s.Guesses.sum} {
		binary.LittleEndian.PutUint64(buf[8*i:], part)
	}
	return xxhash.Sum64(buf[:])
}
