package world

import "time"

// Config sets up a world. The zero value gives the defaults.
type Config struct {
	TickRate      int    // ticks a second, up to 1,000; zero is 50
	Singleplayer  bool   // players pass every lock and no rate limit applies
	LenientMarkup bool   // sign text may leave tags open, misnest them and give bad parameters
	Rules         *Rules // nil is DefaultRules; New copies it
	Hooks         Hooks
}

// Hooks give the host a say in requests. All but Allow have the last word, on
// those that have passed every rule. A nil hook allows.
//
// Hooks run inside Step and Can, on the caller's goroutine. They may query the
// world, but calls that would change it return an error. Their verdicts are
// recorded, so they need not be deterministic.
//
// A hook's panic passes up through Step and leaves that tick half done. From
// then on Step does nothing, and every input, packet and snapshot is refused
// with an error that says so. To survive a bug in a hook, recover inside it.
type Hooks struct {
	// Toggle is asked once for each linked door.
	Toggle func(Attempt) (allow bool)
	// OpenStorage is asked before an actor becomes a storage's holder.
	OpenStorage func(Attempt) (allow bool)
	// Write returns the text to store, which is checked again.
	Write func(Attempt) (text string, allow bool)
	// Allow is asked once of every request, a game's own too, before its lock and
	// code are looked at. Of a build it is asked last, so it can charge for one: it
	// alone may set and remove components, unless DryRun is set. [World.After] and
	// [World.SetSecret] count as that. Attempt.Text is empty.
	Allow func(Attempt) (allow bool)
}

// Rules are the numbers of the simulation. Start from [DefaultRules] and change
// what you need: here zero means zero. Durations are rounded up to whole ticks.
type Rules struct {
	// The sizes of what is defined without one.
	DoorSize    Vec
	ShutterSize Vec
	GateSize    Vec
	HatchSize   Vec
	SliderSize  Vec
	FixtureSize Vec // signs, notes, storage, mannequins and switches
	TriggerSize Vec
	VehicleSize Vec
	ActorRadius Length
	ActorHeight Length

	// Requests.
	Reach           Length        // the farthest that an actor can be from what it uses
	RequestInterval time.Duration // between an actor's toggles, and likewise its writes and dresses
	StorageInterval time.Duration // between an actor's openings of storage
	BuildInterval   time.Duration // between an actor's builds
	FloodDrops      int           // which rate-limited request in a row emits EventFlooding
	CodeTries       int           // how many wrong codes within CodeWindow start a lock-out
	CodeWindow      time.Duration
	LockOut         time.Duration

	// Signs.
	TextBytes  int
	LineBreaks int
	OpenTags   int // how many markup tags may be open at once

	// Doors.
	Cooldown         time.Duration // toggles are refused this long after a change, inclusive
	Swing            time.Duration
	LeafRecheck      time.Duration // between looks for room, while someone stands in a leaf
	BarrierMargin    Length        // how far a barrier reaches past each edge of its doorway
	BarrierThickness Length
	NoiseRadius      Length
	CloseDelay       time.Duration // the default of Trigger.CloseDelay
	MaxOpen          time.Duration // the default of Trigger.MaxOpen; zero is never
	Retrigger        time.Duration // the default of Object.Retrigger
	LinkedDoors      int           // the most in one group
	LinkRange        Length        // the farthest that a linked door can be from the first

	// Building.
	BuildReach  Length // a builder must be nearer than this
	BuildMargin Length // the room that players and vehicles must leave around a new doorway
	GateRadius  Length // a new gate needs a clear sphere of this radius,
	GateBehind  Length // this far behind
	GateBelow   Length // and this far below the centre of its top face

	// Replication.
	RegionSize      Length
	ViewRegions     int           // how many regions a client sees on each side of its own
	ViewMargin      Length        // how far past a border a client goes before it stops seeing the regions behind
	RequestsPerTick int           // how many of one client's requests enter a tick
	RequestTimeout  time.Duration // how long a replica resends a request

	// Corrections, which DefaultRules turns on. They are off in a world restored
	// from a file that is older than they are, so that it replays as it did.
	SealJoints   bool // a gap that rounding to millimetres could have made stops shots
	FlushBuilds  bool // an overlap that rounding could have made blocks no build
	TrimBarriers bool // a barrier's margin does not come out on the far side of a thin wall or floor
	VerticalTab  bool // U+000B in sign text is a line break

	// Policies, which HardenedRules turns on. Zero turns each off.
	Sight          bool          // requests, builds and triggers need a line of sight
	BuildScale     int           // how many times its kind's default a side of a build may be
	ClaimRange     Length        // how near a locked door strangers cannot build; they cannot on a vehicle either
	BuildsNeedRoom bool          // no build may overlap another object
	MountGap       Length        // the farthest from its vehicle's hull that a build can be mounted
	StorageRecheck time.Duration // between checks that a holder may still use its storage; it also lets go on disconnecting
	LockTries      int           // how many wrong codes one lock takes within LockWindow, from everyone; at most 128
	LockWindow     time.Duration
	GuestsByCode   bool   // a right code in any request that needs it makes its player a guest
	HideOwners     bool   // owner and group reach only the clients of an object's managers
	SecretRange    Length // storage, notes, mannequins and Secret objects reach only clients that see them within this
	TimersWait     bool   // a trigger's timer never closes a door on someone
	VehiclesStop   bool   // a vehicle stops before what is mounted on it would enter a player
	StrictText     bool   // sign text that shows nothing, or deceives, or overflows is refused
}

// DefaultRules returns the rules that a nil Config.Rules stands for.
func DefaultRules() *Rules {
	const ms = time.Millisecond
	return &Rules{
		DoorSize:    Meters(1.2, 2.4, 0.2),
		ShutterSize: Meters(1.2, 1.2, 0.1),
		GateSize:    Meters(4, 3, 0.2),
		HatchSize:   Meters(1.2, 0.2, 1.2),
		SliderSize:  Meters(2, 2.4, 0.2),
		FixtureSize: Meters(0.5, 0.5, 0.5),
		TriggerSize: Meters(2, 2.4, 4),
		VehicleSize: Meters(2, 2, 4),
		ActorRadius: 400 * Millimeter,
		ActorHeight: 2 * Meter,

		Reach:           20 * Meter,
		RequestInterval: 500 * ms,
		StorageInterval: 250 * ms,
		BuildInterval:   100 * ms,
		FloodDrops:      10,
		CodeTries:       5,
		CodeWindow:      30 * time.Second,
		LockOut:         30 * time.Second,

		TextBytes:  230,
		LineBreaks: 8,
		OpenTags:   16,

		Cooldown:         750 * ms,
		Swing:            500 * ms,
		LeafRecheck:      100 * ms,
		BarrierMargin:    125 * Millimeter,
		BarrierThickness: 100 * Millimeter,
		NoiseRadius:      8 * Meter,
		CloseDelay:       750 * ms,
		MaxOpen:          5 * time.Second,
		Retrigger:        250 * ms,
		LinkedDoors:      8,
		LinkRange:        16 * Meter,

		BuildReach:  16 * Meter,
		BuildMargin: 500 * Millimeter,
		GateRadius:  250 * Millimeter,
		GateBehind:  1500 * Millimeter,
		GateBelow:   2 * Meter,

		RegionSize:      128 * Meter,
		ViewRegions:     2,
		ViewMargin:      8 * Meter,
		RequestsPerTick: 8,
		RequestTimeout:  time.Second,

		SealJoints:   true,
		FlushBuilds:  true,
		TrimBarriers: true,
		VerticalTab:  true,
	}
}

// HardenedRules returns the rules for a game whose players cannot be trusted:
// the defaults with a shorter reach and every policy on. docs/security.md says what they stop.
func HardenedRules() *Rules {
	r := DefaultRules()
	r.Reach, r.BuildReach, r.Sight = 5*Meter, 8*Meter, true
	r.BuildScale, r.ClaimRange, r.BuildsNeedRoom, r.MountGap = 2, 3*Meter, true, 250*Millimeter
	r.StorageRecheck = 250 * time.Millisecond
	r.LockTries, r.LockWindow, r.GuestsByCode = 100, time.Hour, true
	r.HideOwners, r.SecretRange = true, 48*Meter
	r.TimersWait, r.VehiclesStop, r.StrictText = true, true, true
	return r
}
