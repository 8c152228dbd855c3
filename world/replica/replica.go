// Package replica is a client's copy of the part of a world that it can see.
//
// Each tick, give a [Replica] the packets that have arrived, call
// [Replica.Step] for its events, and send what [Replica.AppendPacket] makes. It
// animates doors by itself and answers the same queries as a world. It cannot
// change anything, only ask, with [Replica.Submit] and [Replica.Move]. What it
// predicts in the meantime, the server overrules. docs/clients.md is its manual.
//
// Like a world, it owns no clock, goroutine or socket, and assumes nothing of
// the link but that a packet arrives whole or not at all.
package replica

import (
	"fmt"
	"log/slog"

	"github.com/latchkey/latchkey/components"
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

	connection
	outbox outbox
	steps  step

	holdings holdings
	actors   actors
	vehicles map[world.ID]pose // the latest, from the host or from a packet
	placed   map[world.ID]pose // by the host, which outlasts a vehicle's actor
	traces   map[world.ID]*slog.Logger
	bindings []binding

	// Scratch for the packet being applied.
	update  wire.Update
	arrived []world.ID // the objects and actors that are new in it
	kept    kept

	// Scratch for queries.
	asker components.Body
	ids   []world.ID

	events []world.Event // of the tick being made
	spare  []world.Event // of the last tick, which the host may still be reading
}

// connection is what Reconnect starts afresh.
type connection struct {
	protocol wire.Protocol
	setup    setup
	ack      wire.Ack
	ackDue   bool

	credentials credentials

	newest    world.Tick // the server's, in the newest packet
	clock     clock
	roundTrip roundTrip

	swings   timer.Queue // when leaves may come back on
	toggles  []predictedToggle
	mover    mover
	forecast forecast
}

// New returns a replica that has heard nothing yet.
func New(config Config) (*Replica, error) {
	r := &Replica{
		config: config, holdings: newHoldings(), actors: actors{byID: map[world.ID]*heldActor{}, bySlot: map[wire.Slot]world.ID{}},
		vehicles: map[world.ID]pose{}, placed: map[world.ID]pose{}, traces: map[world.ID]*slog.Logger{},
	}
	r.newStore()
	return r, nil
}

func (r *Replica) newStore() {
	r.store = store.New(provisionalRules(), store.Client)
	r.query = query.New(r.store)
	r.query.Guest = func(o store.Object, _ world.PlayerID) bool { return r.holdings.byID[o.ID()].guest }
}

// Reconnect starts again on a new connection, to the same server or to one that
// has restarted or been restored. The next Step reports every object and actor
// as vanished and every pending request as timed out. Bindings, traces and the
// vehicles given to PlaceVehicle are kept.
func (r *Replica) Reconnect(to world.Connection) error {
	if to.Epoch == r.config.Epoch {
		return fmt.Errorf("epoch %d is that of the old connection, whose packets would pass for new ones", to.Epoch)
	}
	for _, id := range r.store.AppendActorIDs(r.store.AppendObjectIDs(nil)) {
		r.drop(id, false)
	}
	for len(r.outbox.requests) > 0 {
		r.settle(0, world.ReasonTimedOut)
	}
	now, old := r.Tick(), r.store.Rules
	r.newStore() // the next server may have another manifest, and speak another protocol
	r.welcome(&old)
	r.config.Epoch, r.config.Reliable, r.outbox.lastNumber, r.actors.movedAt = to.Epoch, to.Reliable, 0, 0
	r.connection = connection{clock: clock{origin: now - world.Tick(r.steps)}, roundTrip: roundTrip{connectedAt: r.steps}}
	return nil
}

// Step runs one tick, and returns the events of the packets received since the
// last. The replica owns the slice and reuses it after the next Step.
//
// The events are [world.EventAppeared], followed by the object's state as
// immediate events, and [world.EventVanished]; a door opened, closed, bolted or
// unbolted; an object locked, unlocked, transferred, written on or dressed; and
// [world.EventAccepted] or [world.EventDenied] for each request. Protocol 2 adds
// those of components and actors, and [world.EventCorrected].
func (r *Replica) Step() []world.Event {
	r.steps++
	r.expireRequests()
	r.advanceTime()
	r.endSwings()
	events := r.events
	for i := range events {
		events[i].Tick = r.Tick() // not known sooner, since the first packet sets the clock
	}
	r.events, r.spare = r.spare[:0], events
	return events
}

func (r *Replica) emit(e world.Event) {
	e.Tick = r.Tick() + 1
	r.events = append(r.events, e)
	r.store.TraceEvent(&e)
}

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
