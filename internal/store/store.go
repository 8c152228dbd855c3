// Package store keeps objects and actors as arche entities, with the indexes
// that find them by id and by place, and a hash that follows their changes.
// The server and each replica have a Store of their own.
//
// A component pointer is good until the next insertion or deletion. Call Touch
// before getting one to write through.
package store

import (
	"log/slog"

	"github.com/mlange-42/arche/ecs"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/grid"
)

// Side says whose store it is.
type Side string

// The two sides. Only the server keeps a hash.
const (
	Server Side = "server"
	Client Side = "client"
)

// Observer hears of changes that clients can see. It must not change the store.
type Observer interface {
	// Added follows an insertion.
	Added(Object)
	// Changing comes before a change, and may come several times in a tick.
	Changing(Object)
	// Moved follows a move of the vehicle that the object rides.
	Moved(Object)
	// Removing comes before a deletion.
	Removing(Object)

	// The same for actors, whose moves are not reported.
	ActorAdded(Actor)
	ActorChanging(Actor)
	ActorRemoving(Actor)
}

// Store holds the state of one world or one replica.
type Store struct {
	Rules    Rules           // once there are objects, they change only within Refile
	Tick     components.Tick // the last one completed
	Observer Observer        // may be nil
	Watcher  Watcher         // may be nil
	Past     Watcher         // keeps what was solid, for casts into the past, and so also hears of riders' moves; may be nil
	Manifest Manifest
	BuiltIn  BuiltIn

	side    Side
	world   ecs.World
	columns columns
	values  valueTable

	objects    index
	actors     index
	npcs       int
	recent     []recentActor // a power of two, and no shorter than actors
	books      [layouts]*book
	filling    bool // within Fill
	objectGrid grid.Grid
	longGrid   grid.Grid // the whole of each object that is in objectGrid in pieces
	actorGrid  grid.Grid
	links      map[components.ID][]Object // by first door: it, then the rest by id
	riders     map[components.ID][]Object // by vehicle, in order of id

	patchesKnown   bool // some actor has kept its neighbours
	patchesChanged bool // since the last call of Hash
	touchedDoors   []touchedDoor
	covers         int // how many objects can trim barriers
	trims          trims

	// Scratch.
	found    []components.ID
	gathered []Object
	movers   []Actor
	pieces   []geom.AABB
	boxes    []geom.Box
	solids   []geom.Solid
	near     Near

	wallLocks wallLocks
	texts     slab[string]
	secrets   slab[secrets]
	names     slab[[]string]
	targets   slab[[]components.ID]

	sum      uint64          // of the hashes of all that is not in unhashed
	unhashed []components.ID // touched since the last call of Hash; may have been deleted since
	hasher   codec.Coder

	traces map[components.ID]*slog.Logger
}

// columns are arche's ids for the component types. An entity's set of
// components is fixed when it is made, because changing it is slow.
type columns struct {
	base, mount, lock, sharedLock, door, trigger      ecs.ID
	sign, storage, outfit, panel, onPage, page        ecs.ID
	body, access, rateLimit, patch, neighbours, share ecs.ID
}

// New returns an empty store.
func New(rules Rules, side Side) *Store {
	s := &Store{
		Rules:  rules,
		side:   side,
		world:  ecs.NewWorld(16),
		recent: make([]recentActor, 1),
		links:  map[components.ID][]Object{},
		riders: map[components.ID][]Object{},
		traces: map[components.ID]*slog.Logger{},
	}
	w := &s.world
	s.columns = columns{
		base:       ecs.ComponentID[base](w),
		mount:      ecs.ComponentID[components.Mount](w),
		lock:       ecs.ComponentID[lockRow](w),
		sharedLock: ecs.ComponentID[wallLock](w),
		door:       ecs.ComponentID[doorRow](w),
		trigger:    ecs.ComponentID[components.Trigger](w),
		sign:       ecs.ComponentID[components.Sign](w),
		storage:    ecs.ComponentID[components.Storage](w),
		outfit:     ecs.ComponentID[components.Outfit](w),
		panel:      ecs.ComponentID[components.Switch](w),
		body:       ecs.ComponentID[components.Body](w),
		access:     ecs.ComponentID[components.Access](w),
		rateLimit:  ecs.ComponentID[components.RateLimit](w),
		patch:      ecs.ComponentID[patch](w),
		neighbours: ecs.ComponentID[neighbours](w),
		share:      ecs.ComponentID[share](w),
		onPage:     ecs.ComponentID[onPage](w),
		page:       ecs.ComponentID[page](w),
	}
	s.wallLocks.common = map[components.Lock]components.Handle{}
	s.declareBuiltIn()
	return s
}

// Now returns the tick being made: the one in which a command given now takes effect.
func (s *Store) Now() components.Tick { return s.Tick + 1 }

// Has reports whether an object or an actor has this id.
func (s *Store) Has(id components.ID) bool {
	_, isObject := s.objects.get(id)
	_, isActor := s.actors.get(id)
	return isObject || isActor
}

// Counts returns how many objects and actors there are.
func (s *Store) Counts() (objects, actors int) { return s.objects.count, s.actors.count }

// AppendObjectIDs appends the id of every object, in order.
func (s *Store) AppendObjectIDs(dst []components.ID) []components.ID {
	return s.objects.appendIDs(dst)
}

// AppendActorIDs appends the id of every actor, in order.
func (s *Store) AppendActorIDs(dst []components.ID) []components.ID { return s.actors.appendIDs(dst) }
