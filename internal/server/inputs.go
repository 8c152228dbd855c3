package server

import (
	"strconv"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/store"
)

// Limits on what waits for one tick.
const (
	MaxQueued    = 1 << 20  // each of moves, shots and requests
	MaxTextBytes = 64 << 10 // of text or a code, before any check or trimming
)

// Motion is the type of a [Move]. The values are stored in recordings and never change.
type Motion uint8

// The ways to move an actor.
const (
	Sweep Motion = iota // toward To, stopped by solids
	Place               // to To, through anything
	Turn                // to Yaw
)

// String returns the motion's name.
func (m Motion) String() string {
	if m > Turn {
		return "#" + strconv.Itoa(int(m))
	}
	return [...]string{Sweep: "move", Place: "place", Turn: "turn"}[m]
}

// Move changes an actor's pose.
type Move struct {
	Actor  components.ID
	To     components.Vec
	Yaw    components.Angle
	Motion Motion
}

// Shot is a segment.
type Shot struct {
	From, To components.Vec
	By       components.ID // the shooter, if the host says
}

// Request is a player's request in the queue.
type Request struct {
	components.Request
	Actor     components.ID
	Blueprint *store.ObjectRecord // for a build; its id, which is also Target, is reserved

	Outcome components.Reason // set when it is served
	Unread  bool              // then too: it was dropped before anything but its actor and action was looked at
}

// Inputs wait for Step, each list in the order submitted.
type Inputs struct {
	Moves    []Move
	Shots    []Shot
	Requests []Request

	Commands uint64 // how many have been applied ahead of these, which places a snapshot within a recording

	openings map[components.ID][]int // where each actor's requests to open storage are, among the first so many:
	indexed  int
}

// CancelOpenings turns an actor's requests to open storage into requests to close it.
func (in *Inputs) CancelOpenings(actor components.ID) {
	if in.openings == nil {
		in.openings = map[components.ID][]int{}
	}
	for ; in.indexed < len(in.Requests); in.indexed++ {
		if r := &in.Requests[in.indexed]; r.Action == components.ActionOpenStorage {
			in.openings[r.Actor] = append(in.openings[r.Actor], in.indexed)
		}
	}
	for _, i := range in.openings[actor] {
		in.Requests[i].Action = components.ActionCloseStorage
	}
	delete(in.openings, actor)
}

// Queued counts the moves, shots and requests.
func (in *Inputs) Queued() int { return len(in.Moves) + len(in.Shots) + len(in.Requests) }

// Clear empties the lists and keeps their room.
func (in *Inputs) Clear() {
	clear(in.Requests)
	in.Commands, in.openings, in.indexed = 0, nil, 0
	in.Moves, in.Shots, in.Requests = in.Moves[:0], in.Shots[:0], in.Requests[:0]
}
