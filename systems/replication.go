package systems

import (
	"bytes"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/relay"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/internal/wire"
)

// replicate tells clients the tick's net changes, and stores the outcomes of their requests.
func replicate(s *server.State) {
	r := s.Relay
	if r.TracksActors() {
		for i := range s.Inputs.Moves {
			r.ActorMoved(s.Inputs.Moves[i].Actor)
		}
	}
	publishChanges(s)
	r.Answer(func(place int) components.Reason { return s.Inputs.Requests[place].Outcome })
	r.EndTick()
}

// publishChanges diffs each object touched since it last ran against what the
// relay saw before the first touch. A change that cancels out is no news.
func publishChanges(s *server.State) {
	r := s.Relay
	r.OrderChanges()
	for i := range len(r.Changes()) {
		diff(s, &r.Changes()[i])
	}
	r.OrderChanges() // the first doors of links have joined them
	for i := range r.Changes() {
		if change := &r.Changes()[i]; change.News != relay.NoNews {
			if o, ok := s.Object(change.ID); ok && o.Group()[0] == o {
				r.Publish(o, change.News)
			}
		}
	}
	r.Flushed()
}

// diff finds one object's news. Linked doors always travel together, so the first of them takes the news of all.
func diff(s *server.State, change *relay.Change) {
	o, exists := s.Object(change.ID)
	switch known := !change.Before.Home.Empty(); {
	case !exists && known:
		s.Relay.Withdraw(change, true)
		return
	case !exists:
		return
	case known:
		change.News = max(change.News, compare(s, o, change))
	default:
		change.News = relay.NewRecord
	}
	if first, news := o.Group()[0], change.News; first != o {
		change, _ = s.Relay.ChangeTo(first.ID())
		change.News = max(change.News, news)
	}
}

// compare returns the news of an object's record, and publishes that of its components and of its hidden parts.
func compare(s *server.State, o store.Object, change *relay.Change) relay.News {
	r, before := s.Relay, &change.Before
	var after relay.Visible
	r.Look(&after, o)
	if before.Home != after.Home {
		r.Withdraw(change, false)
	}
	transferred := before.Owner != after.Owner || before.Group != after.Group
	if before.Home != after.Home || before.Record != after.Record || transferred && !s.Rules.HideOwners {
		return relay.NewRecord // which each client is sent with all that it may know
	}

	public, private, parts := diffValues(before.Values, after.Values)
	if public != (wire.Span{}) {
		r.PublishValues(o, public)
	}
	if transferred {
		parts |= relay.AccessOwners
	}
	if parts != 0 {
		r.PublishPrivate(o, parts, private)
	}

	// A swing that has only gone on is no news: clients run it themselves.
	before.Motion.Remaining = max(0, before.Motion.Remaining-components.Ticks(s.Tick-change.Tick))
	if before.Motion != after.Motion {
		return relay.NewMotion
	}
	return relay.NoNews
}

// diffValues returns the spans of the components that were added, changed or taken
// off: of those that all may see, and of the rest, with the access that these need.
func diffValues(before, after []relay.Value) (public, private wire.Span, parts relay.Access) {
	for len(before)+len(after) > 0 {
		var changed relay.Value
		switch {
		case len(after) == 0 || len(before) > 0 && before[0].Component < after[0].Component:
			changed, before = before[0], before[1:]
		case len(before) == 0 || after[0].Component < before[0].Component:
			changed, after = after[0], after[1:]
		default:
			same := bytes.Equal(before[0].Bytes, after[0].Bytes)
			if changed, before, after = after[0], before[1:], after[1:]; same {
				continue
			}
		}
		if parts |= changed.Needs; changed.Needs == 0 {
			public = public.With(changed.Component)
		} else {
			private = private.With(changed.Component)
		}
	}
	return public, private, parts
}

// AppendPacket appends a client's next packet, which shows the commands given since Step too.
func AppendPacket(s *server.State, task *relay.Task, dst []byte, client uint32, maxBytes int) ([]byte, error) {
	if s.Relay.Touched() {
		catchUp(s)
	}
	return task.AppendPacket(dst, client, maxBytes)
}

// catchUp is run by the first task that gets there, and the others wait for it.
func catchUp(s *server.State) {
	s.Relay.Lock()
	defer s.Relay.Unlock()
	if s.Relay.Touched() {
		publishChanges(s)
	}
}

// Receive takes a client's packet. Its new requests join the host's own in the
// queue, so from here on nothing can tell them apart, a recording included.
func Receive(s *server.State, task *relay.Task, client uint32, packet []byte) error {
	if s.Relay.Touched() {
		catchUp(s)
	}
	return task.Receive(client, packet, requestQueue{s})
}

type requestQueue struct{ s *server.State }

func (q requestQueue) Full() bool { return len(q.s.Inputs.Requests) >= server.MaxQueued }

func (q requestQueue) Add(actor components.ID, request components.Request) (int, error) {
	err := QueueRequest(q.s, &server.Request{Actor: actor, Request: request})
	return len(q.s.Inputs.Requests) - 1, err
}

// admitInputs turns clients' inputs into plain moves, which are recorded like the
// host's. They go first, so that where the host moves an actor too it has the last word.
func admitInputs(s *server.State) {
	moves, queued := s.Relay.Admit(requestQueue{s}), len(s.Inputs.Moves)
	if len(moves) == 0 || queued+len(moves) > server.MaxQueued {
		return
	}
	s.Inputs.Moves = slices.Grow(s.Inputs.Moves, len(moves))[:queued+len(moves)]
	copy(s.Inputs.Moves[len(moves):], s.Inputs.Moves[:queued])
	for i, move := range moves {
		s.Inputs.Moves[i] = server.Move{Actor: move.Actor, To: move.To, Yaw: move.Yaw, Motion: server.Sweep}
		if move.Turn {
			s.Inputs.Moves[i].Motion = server.Turn
		}
	}
}
