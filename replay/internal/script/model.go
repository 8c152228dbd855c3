// Package script is the typed model of a scenario, with its file format. One
// set of key tables drives the loader, the writer and the JSON Schema.
package script

import (
	"fmt"
	"time"

	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/replay/internal/journal"
	"github.com/latchkey/latchkey/replay/internal/quote"
	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/level"
)

// Limits on a scenario.
const (
	MaxFileBytes = 128 << 20
	MaxTicks     = 100_000_000
	MaxNameBytes = 1024
	MaxDelay     = time.Hour // of a link's latency, and of its jitter
)

// Defaults.
const (
	DefaultSpeed = 4 * world.Meter // a second

	tailSeconds = 10 // that a run goes on after its last step
)

// Scenario is a world, what happens to it and what must come of that. Every
// object and actor has its ID set. The loader numbers them from 1: the level,
// the objects, the actors, then whatever steps spawn and build (but see [FirstStepID]).
type Scenario struct {
	File        string   // for messages
	LevelFiles  []string // every file that was read for its level
	Name        string
	Config      Config
	Components  []Component
	Blueprints  []Blueprint
	Ticks       world.Tick   // the last tick of the run
	Objects     []Object     // those of the level first
	SpawnPoints []world.Vec  // where players arrive: its own, or else its level's
	Rooms       []level.Room // the named parts of its level
	Actors      []Actor
	Steps       []Step // by tick, then in file order
	Expect      []Pattern
	Never       []Pattern
	Names       journal.Names
	Warnings    []string // safe for a terminal

	imported *source // what [Import] read
}

// Config is the world's configuration, less its hooks, and the seed of the links.
type Config struct {
	world.Config
	Seed uint64
	Line int
}

// Rate returns the ticks in a second.
func (c Config) Rate() int {
	if c.TickRate == 0 {
		return store.DefaultTickRate
	}
	return c.TickRate
}

// Object is a definition and the line that gave it.
type Object struct {
	world.Object
	Line int
}

// Actor is a definition and the line that gave it.
type Actor struct {
	world.Actor
	Line int
}

// Step is one thing done in a tick. Fields that its Do does not take are zero.
type Step struct {
	Line   int
	Tick   world.Tick
	Do     Verb
	Say    string // a remark for the timeline
	Actor  world.ID
	Target world.ID // of a build from a blueprint, its vehicle
	Client world.ID // whose replica a probe asks; zero is the server

	Open   bool
	Text   string
	Key    string
	Code   string
	Outfit world.Outfit
	Object Object // of a build from a blueprint, only the ID that names it, if any
	Remote bool   // a request or a walk goes by way of its actor's client
	Veto   bool
	Action world.Action // the only one that a veto is about

	Locked    bool
	NewCode   string
	Player    world.PlayerID
	Secret    bool
	Blueprint string
	With      []world.Value
	Component string
	Rules     *world.Rules // all of them, as they are to be

	From  world.Vec
	To    world.Vec    // also where a blueprint is built
	Speed world.Length // a second; zero is DefaultSpeed

	Filter     bool
	Connection Connection
	Network    Network

	// Nil leaves a value as it is.
	Rewrite *string
	Yaw     *world.Angle
	Owner   *world.PlayerID
	Group   *world.GroupID
	Admin   *bool
	Keys    *[]string
	Tags    *[]string
}

// Connection is what a client and the server agree on when it joins.
type Connection struct {
	Protocol   int // zero is 2
	Reliable   bool
	Actors     *bool        // whether it is sent actors; nil is only if the scenario has components
	Predict    bool         // its toggles; a client always predicts its walks
	SpeedLimit world.Length // a second; a client that predicts or may move is always sent actors
}

// Network describes both directions of a client's link. The zero value is perfect.
type Network struct {
	Loss      Chance
	Duplicate Chance
	Latency   time.Duration
	Jitter    time.Duration // the most that is added to Latency
	MaxBytes  int           // of a packet; zero is the library's default
	Interval  time.Duration // between packets; zero sends in each tick all that there is
}

// Chance is a probability in billionths.
type Chance uint32

// Certain is a [Chance] of 1.
const Certain Chance = 1_000_000_000

// Verb says what a [Step] does.
type Verb string

// The verbs, spelt as in a file. Each has a row in verbs.go.
const (
	Toggle         Verb = "toggle"
	Write          Verb = "write"
	OpenStorage    Verb = "open_storage"
	CloseStorage   Verb = "close_storage"
	Dress          Verb = "dress"
	Build          Verb = "build"
	SetLock        Verb = "set_lock"
	ChangeCode     Verb = "change_code"
	Grant          Verb = "grant"
	Revoke         Verb = "revoke"
	Dismantle      Verb = "dismantle"
	EnterCode      Verb = "enter_code"
	Press          Verb = "press"
	BuildBlueprint Verb = "build_blueprint"
	Open           Verb = "open"
	Close          Verb = "close"
	Lock           Verb = "lock"
	Unlock         Verb = "unlock"
	Bolt           Verb = "bolt"
	Unbolt         Verb = "unbolt"
	Arm            Verb = "arm"
	Disarm         Verb = "disarm"
	Remove         Verb = "remove"
	Transfer       Verb = "transfer"
	SetText        Verb = "set_text"
	SetKey         Verb = "set_key"
	SetCode        Verb = "set_code"
	SetSecret      Verb = "set_secret"
	AddGuest       Verb = "add_guest"
	RemoveGuest    Verb = "remove_guest"
	ResetCode      Verb = "reset_code"
	Actuate        Verb = "actuate"
	Release        Verb = "release"
	Set            Verb = "set"
	Unset          Verb = "unset"
	SetRules       Verb = "set_rules"
	Spawn          Verb = "spawn"
	Place          Verb = "place"
	Move           Verb = "move"
	Walk           Verb = "walk"
	Kill           Verb = "kill"
	Revive         Verb = "revive"
	Update         Verb = "update"
	Shoot          Verb = "shoot"
	Join           Verb = "join"
	SetNetwork     Verb = "network"
	Leave          Verb = "leave"
	Probe          Verb = "probe"
	Hook           Verb = "hook"
	Veto           Verb = "veto"
	Allow          Verb = "allow"
	Restore        Verb = "restore"
)

// defaultTicks returns the length of a run whose file does not give one.
func (s *Scenario) defaultTicks() world.Tick {
	last := world.Tick(0)
	if len(s.Steps) > 0 {
		last = s.Steps[len(s.Steps)-1].Tick
	}
	return last + world.Tick(tailSeconds*s.Config.Rate())
}

// Error is bad input and its place.
type Error struct {
	File string
	Line int // zero if the cause is the file as a whole
	Err  error
}

// Error returns "file:line: cause", safe for a terminal.
func (e *Error) Error() string { return located(e.File, e.Line, e.Err.Error()) }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

func located(file string, line int, message string) string {
	if line == 0 {
		return quote.Terminal(file + ": " + message)
	}
	return quote.Terminal(fmt.Sprintf("%s:%d: %s", file, line, message))
}
