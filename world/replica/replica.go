// Package replica is a client's copy of the part of a world that it can see.
//
// Each tick, give a [Replica] the packets that have arrived, call
// [Replica.Step] for its events, and send what [Replica.AppendPacket] makes. It
// animates doors by itself and answers the same queries as a world. It cannot
// change anything, only ask, with [Replica.Submit].
//
// Like a world, it owns no clock, goroutine or socket, and assumes nothing of
// the link but that a packet arrives whole or not at all.
package replica

import (
	"fmt"
	"log/slog"

	"github.com/latchkey/latchkey/internal/query"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/internal/timer"
	"github.com/latchkey/latchkey/internal/wire"
	"github.com/latchkey/latchkey/world"
)

// Config describes a replica. Everything else comes from the server, so the two cannot disagree.
type Config struct {
	Epoch    uint32 // as in the server's [world.Connection]
	Reliable bool   // as in the server's [world.Connection]
	Filter   Filter // for [Replica.Display] and [Replica.Spans]; nil is off
}

// Filter masks words in sign text. A *profanity.Filter is one. Mask runs on
// the goroutine that calls [Replica.Display] or [Replica.Spans].
type Filter interface {
	Mask(text string) string
}

// Replica is one client's view of a world. Make one with [New]: the methods of
// a nil or zero Replica panic. Until its first packet it holds nothing, assumes
// the default sizes of actors, and gives a request 50 ticks.
//
// A Replica must be used by one goroutine at a time, queries included. It
// copies what it keeps of any argument, and results belong to the caller, but
// for the events of Step.
type Replica struct {
	config Config
	store  *store.Store
	query  *query.Query

	ack    wire.Ack
	ackDue bool
	update wire.Update // the packet being applied
	outbox outbox

	steps     step
	roundTrip roundTrip

	holdings holdings
	swings   timer.Queue // when leaves may come back on
	vehicles map[world.ID]pose
	traces   map[world.ID]*slog.Logger

	events []world.Event // of the tick being made
	spare  []world.Event // of the last tick, which the host may still be reading
}

// New returns a replica that has heard nothing yet.
func New(config Config) (*Replica, error) {
	s := store.New(provisionalRules(), store.Client)
	return &Replica{
		config: config, store: s, query: query.New(s), holdings: newHoldings(),
		vehicles: map[world.ID]pose{}, traces: map[world.ID]*slog.Logger{},
	}, nil
}

// provisionalRules serve until the first packet brings the server's.
func provisionalRules() store.Rules {
	defaults := world.DefaultRules()
	return store.Rules{
		RequestTimeout: 50,
		ActorRadius:    defaults.ActorRadius, ActorHeight: defaults.ActorHeight, VehicleSize: defaults.VehicleSize,
	}
}

// Reconnect starts again on a new connection, to the same server or to one that
// has restarted or been restored. The next Step reports every object as vanished
// and every pending request as timed out. Vehicles and traces are kept.
func (r *Replica) Reconnect(connection world.Connection) error {
	if connection.Epoch == r.config.Epoch {
		return fmt.Errorf("epoch %d is that of the old connection, whose packets would pass for new ones", connection.Epoch)
	}
	for _, id := range r.store.AppendObjectIDs(nil) {
		r.drop(id)
	}
	for len(r.outbox.requests) > 0 {
		r.settle(0, world.ReasonTimedOut)
	}
	r.config.Epoch, r.config.Reliable = connection.Epoch, connection.Reliable
	r.ack, r.ackDue, r.swings, r.outbox.lastNumber = wire.Ack{}, false, timer.Queue{}, 0
	r.roundTrip = roundTrip{}
	return nil
}

// Step runs one tick, and returns the events of the packets received since the
// last. The replica owns the slice and reuses it after the next Step.
//
// The events are [world.EventAppeared], followed by the object's state as
// immediate events, and [world.EventVanished]; a door opened, closed, bolted or
// unbolted; an object locked, unlocked, transferred, written on or dressed; and
// [world.EventAccepted] or [world.EventDenied] for each request.
func (r *Replica) Step() []world.Event {
	r.steps++
	r.expireRequests()
	r.store.Tick++
	now := r.store.Tick
	for id, due := r.swings.Due(now); due; id, due = r.swings.Due(now) {
		if o, ok := r.store.Object(id); ok && o.Door() != nil && o.Animation().EndsAt == now && !r.holdings.byID[id].held {
			o.Collider().Leaves = true
		}
	}
	events := r.events
	for i := range events {
		events[i].Tick = now // not known sooner, since the first packet sets the clock
	}
	r.events, r.spare = r.spare[:0], events
	return events
}

func (r *Replica) emit(e world.Event) {
	e.Tick = r.store.Now()
	r.events = append(r.events, e)
	r.store.TraceEvent(&e)
}

// Tick returns the replica's clock. The first packet sets it to the server's
// tick, which it then trails by the latency.
func (r *Replica) Tick() world.Tick { return r.store.Tick }

// TickRate returns how many ticks make a second on the server, which is how
// often to call Step. It is 0 until the first packet.
func (r *Replica) TickRate() int { return r.store.Rules.TickRate }

// Trace logs the events of one object at the Info level, marked side=client,
// whenever it is in view. A nil logger turns it off, and then it costs nothing.
func (r *Replica) Trace(object world.ID, log *slog.Logger) error {
	if object == 0 {
		return fmt.Errorf("no object has id 0: %w", world.ReasonUnknownTarget)
	}
	if r.traces[object] = log; log == nil {
		delete(r.traces, object)
	}
	if r.store.Has(object) {
		return r.store.SetTrace(object, log)
	}
	return nil
}
