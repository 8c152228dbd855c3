package world

import (
	"math"
	"time"
)

// A zero duration in a definition means the default, so these two say what zero cannot.
const (
	// Instant is a duration of no ticks.
	Instant time.Duration = math.MinInt64
	// Never turns off [Trigger.MaxOpen].
	Never time.Duration = math.MaxInt64
)

// Object defines a door, a wall, a sign or anything else that stands in the
// world. Only Kind is required, and a wall's Size. Setting a field that the
// kind does not have is an error. The world copies what it keeps.
type Object struct {
	ID    ID // zero lets the world choose
	Kind  Kind
	Type  uint32 // the host's number for the model to draw; replicated
	At    Vec    // the centre of the bottom face
	Yaw   Angle
	Size  Vec // width, height and thickness; all zero is the kind's default
	Mount ID  // a vehicle, to which At and Yaw are then relative

	Locked   bool
	Override LockOverride // as if Lock or Unlock had been called
	Owner    PlayerID
	Group    GroupID
	Key      string // actors who hold this key pass the lock
	Code     string // requests that carry this code pass the lock

	RelockAfter time.Duration // it locks itself this long after it is unlocked; zero is never
	Secret      bool          // under Rules.SecretRange, only clients that see it are sent it
	With        []Value       // the game's own components

	// For doors.
	Open      bool
	Bolted    bool
	Double    bool          // a shutter always is
	Swing     time.Duration // zero is the default; see Instant
	Link      ID            // a door to change, lock and bolt with
	Trigger   *Trigger      // nil is none, but for a slider the default one; it makes a switch a pressure plate
	NoTrigger bool          // a slider that players toggle

	CloseAfter time.Duration // with no trigger, it closes this long after it opens; zero is never
	ClearAfter time.Duration // its barrier stays up this long into an opening
	Interlock  string        // of the doors with one interlock and one owner, at most one is open or swinging

	// For signs and notes. It is stored as given, and only its length is checked.
	Text string

	// For mannequins.
	Outfit Outfit

	// For switches.
	Targets       []ID          // the doors that it opens
	Disarmed      bool          // shots pass through it
	SignalOnly    bool          // a hit is reported and opens nothing
	LiveWhileOpen bool          // it still takes hits when all its targets are open
	Retrigger     time.Duration // the least time between hits; zero is the default; see Instant
	Pressable     bool          // players can press it
}

// Trigger defines the box that opens a proximity door, or presses a plate, which
// has no timers and at most 7 tags. The zero value gives the defaults.
type Trigger struct {
	Size       Vec           // all zero is the default
	Classes    []Class       // who counts; empty is players and npcs
	Tags       []string      // if there are any, an actor must carry one
	StayOpen   bool          // turns both timers off
	CloseDelay time.Duration // after the last occupant leaves; zero is the default; see Instant
	MaxOpen    time.Duration // when opened with nobody there; zero is the default; see Never
}

// Actor defines a player, an npc, a prop or a vehicle. The zero value is a
// player at the origin. The world copies what it keeps.
type Actor struct {
	ID     ID // zero lets the world choose
	Class  Class
	At     Vec // at its feet
	Yaw    Angle
	Radius Length // not for vehicles; zero is the default
	Height Length // not for vehicles; zero is the default
	Size   Vec    // for vehicles; all zero is the default

	Player PlayerID
	Group  GroupID
	Admin  bool
	Keys   []string
	Tags   []string

	With []Value // the game's own components
}
