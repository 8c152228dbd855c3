// Package relay is the server's side of replication: what each client sees, has
// been sent and has yet to be sent. systems/replication.go decides what is news,
// and docs/protocol.md describes the packets.
//
// Every record sent is true when it is sent, and a client applies packets only
// in order, so nothing ever steps back. What is left is to see that everything
// is said in the end, and there are three ways that something gets said:
//
//   - A change that anyone may know goes into its region's journal, encoded once for all watchers.
//   - Pages walk a region in order of id, when it comes into view or its
//     journal has run away from a client.
//   - A client's own queue has notes of what to look up for it: what a lost
//     packet spoke of, and what not everyone may know.
//
// Secrets are in no journal and no page, so they cannot shape a stranger's packets.
//
// Nothing here is part of the world's state, and nothing here changes it.
package relay

import (
	"errors"
	"fmt"
	"sync"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/query"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/internal/wire"
)

// Relay serves the clients of one store.
type Relay struct {
	store    *store.Store
	query    *query.Query
	clients  roster
	users    map[components.ID]*user // by actor
	settings settings

	// actorsVersion counts insertions and deletions of actors, after which pointers to their bodies are stale.
	actorsVersion uint32

	regions  map[wire.Cell]*region
	journals []*journal                  // those in use
	carriers map[components.ID]wire.Cell // the region of each vehicle that has riders
	stray    components.Length           // at least as far as any listed secret can stand outside its home
	spare    spares

	touched touched
	flushes uint64
	actors  actorTable
	movers  []*Client // those with inputs or requests that wait
	moves   []Move
	entered []entered

	// Own is the task of the host's own goroutine.
	Own Task

	// Mutex is held by a task while it changes anything but its own client. That
	// includes asking the store about places, which uses shared scratch.
	sync.Mutex
	objects []store.Object
	nearby  []store.Actor
	nearest []neighbour
	found   []*region
	sought  []components.ID
	encoder wire.Writer
	solids  []geom.Solid
	screens []screen
	arcs    []arc
}

// user is what the clients of one actor share.
type user struct {
	clients []*Client
	speed   Speed
	stride  wire.Stride
	movedAt components.Tick // the last tick for which one of them moved the actor
}

// New returns a relay, and makes it the observer of a store that has no objects yet.
func New(s *store.Store) *Relay {
	r := &Relay{
		store:         s,
		query:         query.New(s),
		clients:       newRoster(),
		users:         map[components.ID]*user{},
		actorsVersion: 1,
		regions:       map[wire.Cell]*region{},
		carriers:      map[components.ID]wire.Cell{},
	}
	r.Own.Relay, r.touched.index, r.flushes = r, map[components.ID]int{}, 1
	r.Reconfigure()
	s.Observer = r
	return r
}

// milliseconds returns the ticks that it takes for so many to pass.
func (r *Relay) milliseconds(n int) components.Tick {
	return components.Tick((n*r.store.Rules.TickRate + 999) / 1000)
}

// Connection describes a client's link. Package world documents each field.
type Connection struct {
	Epoch    uint32
	Reliable bool
	Protocol int
	Actors   bool
}

// Connect adds a client that sees from an actor and makes its requests, and returns its id.
func (r *Relay) Connect(actor components.ID, c Connection) (uint32, error) {
	a, ok := r.store.Actor(actor)
	switch {
	case !ok:
		return 0, fmt.Errorf("id %d: %w", actor, components.ReasonUnknownActor)
	case c.Protocol < 0 || c.Protocol > int(wire.Protocol2):
		return 0, fmt.Errorf("protocol %d is unknown; there are 1 and 2", c.Protocol)
	case c.Actors && c.Protocol < int(wire.Protocol2):
		return 0, errors.New("a client is told of actors only under protocol 2")
	}
	client := r.newClient(a, c)
	if err := r.clients.add(client); err != nil {
		return 0, err
	}
	u := r.userOf(actor)
	client.user, client.placeInUser, u.clients = u, len(u.clients), append(u.clients, client)
	if client.extended() {
		if r.encodeSetup(); c.Actors || u.speed != (Speed{}) {
			r.startActorSync(client, c.Actors)
		}
	}
	client.scheduleCredentials()
	r.touched.reserve(4 * headroom)
	return client.id, nil
}

func (r *Relay) userOf(actor components.ID) *user {
	u := r.users[actor]
	if u == nil {
		u = &user{}
		r.users[actor] = u
	}
	return u
}

// Disconnect drops a client, and returns its actor if no other client has it.
// Its requests that have entered the coming tick still apply.
func (r *Relay) Disconnect(id uint32) (deserted components.ID, err error) {
	header, err := r.clients.find(id)
	if err != nil {
		return 0, err
	}
	client := header.client
	r.setView(client, wire.Area{})
	r.clients.remove(client)
	if client.actorSync != nil {
		r.stopActorSync(client)
	}
	client.inbox.held.clear()

	u := client.user
	if moved := swapOut(&u.clients, client.placeInUser); moved != nil {
		(*moved).placeInUser = client.placeInUser
	}
	if len(u.clients) > 0 {
		return 0, nil
	}
	if u.speed == (Speed{}) {
		delete(r.users, client.actor)
	}
	return client.actor, nil
}

// Counts returns how many clients there are, and how many regions they watch.
func (r *Relay) Counts() (clients, regions int) { return r.clients.count, len(r.regions) }
