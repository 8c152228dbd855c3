// Package server holds what only the authority has, around the store: the
// inputs waiting for the tick, timers, work lists, events and hooks. The
// systems give it behaviour.
package server

import (
	"encoding/binary"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/latchkey/latchkey/components"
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

	Inputs Inputs             // waiting for Step
	Events []components.Event // of the tick being made
	spare  []components.Event // of the last tick, which the host may still be reading

	// Indexes of what the components say is pending. Install rebuilds them.
	LeafChecks  timer.Queue
	CloseTimers timer.Queue
	Reviews     []components.ID // doors whose trigger has a Review
	Unreported  []components.ID // doors whose solids may differ from what events last said

	// Scratch, meaningless between systems.
	Stretched     []components.ID // actors who may have left the storage they hold
	NearbyObjects []store.Object
	NearbyActors  []store.Actor
	Journaled     Command
	Picked        []components.ID

	Hooks   Hooks
	InHook  bool    // the host's code is running inside ours
	Torn    bool    // a hook did not return, so a tick is half done for good
	Journal Journal // nil unless recording
}

// New returns an empty world with valid rules.
func New(rules store.Rules) *State {
	s := store.New(rules, store.Server)
	return &State{Store: s, Query: query.New(s), Relay: relay.New(s), Tags: Tags{}}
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
	e.Tick = s.Now()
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
	s.NearbyActors = slices.Grow(s.NearbyActors, room)
	s.LeafChecks.Reserve(room)
	s.CloseTimers.Reserve(room)
}

// keepEvents is the most room that a burst of events leaves behind it.
const keepEvents = 1 << 16

// TakeEvents returns the tick's events, which stay intact until it is called again.
func (s *State) TakeEvents() []components.Event {
	events := s.Events
	if s.Events = s.spare[:0]; cap(s.spare) > keepEvents && len(events) < keepEvents/4 {
		s.Events = nil
	}
	s.spare = events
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

// Install inserts an object as the record has it, and indexes whatever it has pending.
func (s *State) Install(r *store.ObjectRecord) store.Object {
	s.PlaceOnMount(r)
	o := s.Insert(r)
	if !r.Kind.IsDoor() {
		return o
	}
	if !r.Collider.Leaves {
		s.LeafChecks.Set(s.NextLeafCheck(r.Animation, s.Now()), r.ID)
	}
	if r.Collider.ReportedLeaves != r.Collider.Leaves || r.Collider.ReportedBarrier != o.HasBarrier() {
		s.Unreported = append(s.Unreported, r.ID)
	}
	if r.Automatic {
		s.Tags.Want(r.Tags)
		if r.Trigger.CloseAt != 0 {
			s.CloseTimers.Set(r.Trigger.CloseAt, r.ID)
		}
		if r.Trigger.Review != components.ReviewNone {
			s.Reviews = append(s.Reviews, r.ID)
		}
	}
	return o
}

// PlaceOnMount gives a record its place in the world, and reports whether its mount is a vehicle that exists.
func (s *State) PlaceOnMount(r *store.ObjectRecord) bool {
	vehicle, ok := s.Actor(r.Mount.Vehicle)
	if !ok || vehicle.Body().Class != components.ClassVehicle {
		return false
	}
	r.Placement.At, r.Placement.Yaw = store.Mounted(r.Mount, vehicle.Body().At, vehicle.Body().Yaw)
	return true
}

// NextLeafCheck returns the first tick, from the given one on, at which leaves
// that are off look for room: the end of the swing, and at intervals after it.
func (s *State) NextLeafCheck(a components.Animation, from components.Tick) components.Tick {
	interval := components.Tick(s.Rules.LeafRecheck)
	return a.EndsAt + (max(0, from-a.EndsAt)+interval-1)/interval*interval
}
