package components

// Request is something a player asks for. It names the state it wants, so a
// repeat cannot undo it. Fields that its Action does not use are ignored.
type Request struct {
	Action Action
	Target ID
	Open   bool   // for ActionToggle
	Text   string // for ActionWrite
	Outfit Outfit // for ActionDress
	Code   string // tried only when the actor does not pass the lock; empty is none

	Locked  bool     // for ActionSetLock
	NewCode string   // for ActionChangeCode; empty removes the code
	Player  PlayerID // for ActionGrant and ActionRevoke
	Name    string   // for ActionBuildBlueprint, the blueprint's; for ActionCustom, the request's
	At      Vec      // for ActionBuildBlueprint, whose Target is the vehicle to mount it on, or zero
	Yaw     Angle    // for ActionBuildBlueprint
	Payload string   // for ActionCustom, encoded; the request's type makes it
}

// Action is the type of a request.
type Action uint8

// The types of request. Only the host can submit ActionBuild, and it has a call of its own.
const (
	ActionToggle Action = iota + 1
	ActionWrite
	ActionOpenStorage
	ActionCloseStorage
	ActionDress
	ActionBuild
	ActionSetLock
	ActionChangeCode
	ActionGrant
	ActionRevoke
	ActionDismantle
	ActionEnterCode
	ActionPress
	ActionBuildBlueprint
	ActionCustom // a request of the game's own
)

// String returns the action's name in scenario files.
func (a Action) String() string {
	return name(a, []string{
		ActionToggle: "toggle", ActionWrite: "write", ActionOpenStorage: "open_storage",
		ActionCloseStorage: "close_storage", ActionDress: "dress", ActionBuild: "build",
		ActionSetLock: "set_lock", ActionChangeCode: "change_code", ActionGrant: "grant", ActionRevoke: "revoke",
		ActionDismantle: "dismantle", ActionEnterCode: "enter_code", ActionPress: "press",
		ActionBuildBlueprint: "build_blueprint", ActionCustom: "custom",
	})
}

// Attempt is a request that is put to one of the host's hooks.
type Attempt struct {
	Actor  ID
	Target ID
	Open   bool   // the state that a toggle wants
	Text   string // the text of a write, trimmed and checked
	DryRun bool   // Can is asking: nothing will happen, whatever the verdict

	// For the hook Allow only.
	Action Action
	Name   string // of the blueprint, or of the game's own request
	Kind   Kind   // of what a build would make
	At     Vec    // where in the world a build would stand
}

// Reason says why a request or a command was refused. A refused command
// returns an error that matches its Reason under errors.Is.
type Reason uint8

// The reasons for a refusal. The values travel in packets and never change.
// Those from 128 up are a game's own, and only its world knows their names.
const (
	Allowed Reason = iota // not refused
	ReasonRateLimited
	ReasonDead
	ReasonUnknownTarget
	ReasonTooFar
	ReasonWrongKind
	ReasonAutomatic
	ReasonNoChange
	ReasonBolted
	ReasonCooldown
	ReasonObstructed
	ReasonLocked
	ReasonWrongCode
	ReasonLockedOut
	ReasonVetoed
	ReasonInUse
	ReasonBlocked
	ReasonBlank
	ReasonInvalidText
	ReasonTooLong
	ReasonTooManyLines
	ReasonBadMarkup
	ReasonUnknownActor
	ReasonTimedOut // on a replica: no answer came, so the outcome is unknown
	ReasonOutOfSight
	ReasonTooBig
	ReasonClaimed
	ReasonNotOwner
	ReasonInterlocked
	ReasonListFull
)

// String returns the reason's name in the event stream.
func (r Reason) String() string {
	return name(r, []string{
		Allowed: "allowed", ReasonRateLimited: "rate_limited", ReasonDead: "dead",
		ReasonUnknownTarget: "unknown_target", ReasonTooFar: "too_far", ReasonWrongKind: "wrong_kind",
		ReasonAutomatic: "automatic", ReasonNoChange: "no_change", ReasonBolted: "bolted",
		ReasonCooldown: "cooldown", ReasonObstructed: "obstructed", ReasonLocked: "locked",
		ReasonWrongCode: "wrong_code", ReasonLockedOut: "locked_out", ReasonVetoed: "vetoed",
		ReasonInUse: "in_use", ReasonBlocked: "blocked", ReasonBlank: "blank",
		ReasonInvalidText: "invalid_text", ReasonTooLong: "too_long", ReasonTooManyLines: "too_many_lines",
		ReasonBadMarkup: "bad_markup", ReasonUnknownActor: "unknown_actor", ReasonTimedOut: "timed_out",
		ReasonOutOfSight: "out_of_sight", ReasonTooBig: "too_big", ReasonClaimed: "claimed",
		ReasonNotOwner: "not_owner", ReasonInterlocked: "interlocked", ReasonListFull: "list_full",
	})
}

// Error returns the same name as String.
func (r Reason) Error() string { return r.String() }
