// Package relay is the server's side of replication: what each client sees, has
// been sent and is owed. docs/protocol.md describes the packets.
//
// Every record sent is true when it is sent, and a client applies packets only
// in order, so nothing ever steps back. What is left is to see that everything
// is said in the end, and there are three ways that something gets said:
//
//   - A change goes into its region's journal, encoded once for all watchers.
//   - Pages walk a region in order of id, when it comes into view or its
//     journal has run away from a client.
//   - Whatever a lost packet spoke of is looked up again.
//
// Nothing here is part of the world's state, and nothing here changes it.
package relay

import (
	"fmt"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/internal/wire"
)

// Relay serves the clients of one store.
type Relay struct {
	store    *store.Store
	leastCap int
	probeGap components.Tick
	clients  roster

	regions       map[wire.Cell]*region
	spareRegions  pool[region]
	spareMembers  [][]member
	spareJournals pool[journal]
	carriers      map[components.ID]wire.Cell // the region of each vehicle that has riders

	diff    diff
	flushes uint64
	entered []entered

	// Scratch.
	packer  packer
	reply   wire.Reply
	objects []store.Object
	actors  []store.Actor
	found   []*region
	nearest []neighbour
}

// Client is one connection. What an idle tick reads comes first.
type Client struct {
	id       uint32
	actor    components.ID
	epoch    uint32
	reliable bool
	awake    bool      // it may have something to be told
	viewDue  bool      // the view needs a packet even if nothing else does
	calm     geom.Rect // the view holds while the actor is in here
	flights  flights

	view      wire.Area
	viewSince uint64  // the first packet that has the present view
	watches   []watch // of the view's regions, nearest first

	owed      queue[note]
	owedPages []wire.Page
	inbox     inbox
}

// watch is a client's place in a region's journal.
type watch struct {
	region *region
	read   uint64 // the number of the next entry
}

// New returns a relay, and makes it the observer of a store that has no objects yet.
func New(s *store.Store) *Relay {
	r := &Relay{
		store:    s,
		leastCap: wire.MinUpdate(&s.Rules),
		clients:  newRoster(),
		regions:  map[wire.Cell]*region{},
		carriers: map[components.ID]wire.Cell{},
		diff:     diff{index: map[components.ID]int{}},
	}
	r.probeGap = r.milliseconds(60)
	s.Observer = r
	return r
}

func (r *Relay) milliseconds(n int) components.Tick {
	return components.Tick((n*r.store.Rules.TickRate + 999) / 1000)
}

// Connect adds a client that sees from an actor and makes its requests, and returns its id.
func (r *Relay) Connect(actor components.ID, epoch uint32, reliable bool) (uint32, error) {
	if _, ok := r.store.Actor(actor); !ok {
		return 0, fmt.Errorf("id %d: %w", actor, components.ReasonUnknownActor)
	}
	widest := 2*r.store.Rules.ViewRegions + 2 // with the regions that linger
	client := &Client{
		actor: actor, epoch: epoch, reliable: reliable, awake: true, viewDue: true, calm: nowhere(), viewSince: 1,
		watches:   make([]watch, 0, widest*widest),
		owedPages: make([]wire.Page, 0, widest*widest),
		flights:   flights{oldest: 1, roundTrip: r.milliseconds(200)},
	}
	client.flights.notes.reserve(2 * headroom)
	client.flights.pages.reserve(headroom)
	r.diff.reserve(4 * headroom)
	err := r.clients.add(client)
	return client.id, err
}

// Disconnect drops a client. Its requests that have entered the coming tick still apply.
func (r *Relay) Disconnect(id uint32) error {
	client, err := r.clients.find(id)
	if err == nil {
		r.setView(client, wire.Area{})
		r.clients.remove(client)
	}
	return err
}

// Counts returns how many clients there are, and how many regions they watch.
func (r *Relay) Counts() (clients, regions int) { return r.clients.count, len(r.regions) }
