package world

import "github.com/latchkey/latchkey/components"

// Units of [Length] and [Angle].
const (
	Millimeter  = components.Millimeter
	Meter       = components.Meter
	QuarterTurn = components.QuarterTurn
)

// The kinds of object. The first five are doors.
const (
	Door      = components.KindDoor
	Shutter   = components.KindShutter
	Gate      = components.KindGate
	Hatch     = components.KindHatch
	Slider    = components.KindSlider
	Wall      = components.KindWall
	Sign      = components.KindSign
	Note      = components.KindNote
	Storage   = components.KindStorage
	Mannequin = components.KindMannequin
	Switch    = components.KindSwitch
	Fixture   = components.KindFixture
)

// The classes of actor.
const (
	Player  = components.ClassPlayer
	NPC     = components.ClassNPC
	Prop    = components.ClassProp
	Vehicle = components.ClassVehicle
)

// The lock overrides.
const (
	OverrideNone     = components.OverrideNone
	OverrideLocked   = components.OverrideLocked
	OverrideUnlocked = components.OverrideUnlocked
)

// The types of [Request].
const (
	ActionToggle         = components.ActionToggle
	ActionWrite          = components.ActionWrite
	ActionOpenStorage    = components.ActionOpenStorage
	ActionCloseStorage   = components.ActionCloseStorage
	ActionDress          = components.ActionDress
	ActionBuild          = components.ActionBuild
	ActionSetLock        = components.ActionSetLock
	ActionChangeCode     = components.ActionChangeCode
	ActionGrant          = components.ActionGrant
	ActionRevoke         = components.ActionRevoke
	ActionDismantle      = components.ActionDismantle
	ActionEnterCode      = components.ActionEnterCode
	ActionPress          = components.ActionPress
	ActionBuildBlueprint = components.ActionBuildBlueprint
	ActionCustom         = components.ActionCustom
)

// The reasons for a refusal. Each but Allowed is also an error, for errors.Is.
const (
	Allowed             = components.Allowed
	ReasonRateLimited   = components.ReasonRateLimited
	ReasonDead          = components.ReasonDead
	ReasonUnknownTarget = components.ReasonUnknownTarget
	ReasonTooFar        = components.ReasonTooFar
	ReasonWrongKind     = components.ReasonWrongKind
	ReasonAutomatic     = components.ReasonAutomatic
	ReasonNoChange      = components.ReasonNoChange
	ReasonBolted        = components.ReasonBolted
	ReasonCooldown      = components.ReasonCooldown
	ReasonObstructed    = components.ReasonObstructed
	ReasonLocked        = components.ReasonLocked
	ReasonWrongCode     = components.ReasonWrongCode
	ReasonLockedOut     = components.ReasonLockedOut
	ReasonVetoed        = components.ReasonVetoed
	ReasonInUse         = components.ReasonInUse
	ReasonBlocked       = components.ReasonBlocked
	ReasonBlank         = components.ReasonBlank
	ReasonInvalidText   = components.ReasonInvalidText
	ReasonTooLong       = components.ReasonTooLong
	ReasonTooManyLines  = components.ReasonTooManyLines
	ReasonBadMarkup     = components.ReasonBadMarkup
	ReasonUnknownActor  = components.ReasonUnknownActor
	ReasonTimedOut      = components.ReasonTimedOut
	ReasonOutOfSight    = components.ReasonOutOfSight
	ReasonTooBig        = components.ReasonTooBig
	ReasonClaimed       = components.ReasonClaimed
	ReasonNotOwner      = components.ReasonNotOwner
	ReasonInterlocked   = components.ReasonInterlocked
	ReasonListFull      = components.ReasonListFull
)

// The kinds of [Event].
const (
	EventDoorOpened       = components.EventDoorOpened
	EventDoorClosed       = components.EventDoorClosed
	EventBarrierOn        = components.EventBarrierOn
	EventBarrierOff       = components.EventBarrierOff
	EventCollidersOn      = components.EventCollidersOn
	EventCollidersOff     = components.EventCollidersOff
	EventNoise            = components.EventNoise
	EventAlerted          = components.EventAlerted
	EventDenied           = components.EventDenied
	EventFlooding         = components.EventFlooding
	EventSignWritten      = components.EventSignWritten
	EventLocked           = components.EventLocked
	EventUnlocked         = components.EventUnlocked
	EventBolted           = components.EventBolted
	EventUnbolted         = components.EventUnbolted
	EventTransferred      = components.EventTransferred
	EventSpawned          = components.EventSpawned
	EventRemoved          = components.EventRemoved
	EventSwitchShot       = components.EventSwitchShot
	EventShotStopped      = components.EventShotStopped
	EventStorageOpened    = components.EventStorageOpened
	EventStorageClosed    = components.EventStorageClosed
	EventDressed          = components.EventDressed
	EventAppeared         = components.EventAppeared
	EventVanished         = components.EventVanished
	EventAccepted         = components.EventAccepted
	EventGranted          = components.EventGranted
	EventRevoked          = components.EventRevoked
	EventCodeChanged      = components.EventCodeChanged
	EventSwitchPressed    = components.EventSwitchPressed
	EventLockJammed       = components.EventLockJammed
	EventComponentAdded   = components.EventComponentAdded
	EventComponentChanged = components.EventComponentChanged
	EventComponentRemoved = components.EventComponentRemoved
	EventActorAppeared    = components.EventActorAppeared
	EventActorVanished    = components.EventActorVanished
	EventCorrected        = components.EventCorrected
)

// The causes of a change to a door.
const (
	CauseRequest = components.CauseRequest
	CauseHost    = components.CauseHost
	CauseTrigger = components.CauseTrigger
	CauseTimer   = components.CauseTimer
	CauseSwitch  = components.CauseSwitch
	CauseBolt    = components.CauseBolt
	CauseLink    = components.CauseLink
)

// The parts of an object that stop a move or a shot.
const (
	PartWall    = components.PartWall
	PartLeaf    = components.PartLeaf
	PartBarrier = components.PartBarrier
	PartDoorway = components.PartDoorway
	PartSwitch  = components.PartSwitch
)

// Who is sent a component. On an actor, passers and managers both mean its own clients.
const (
	VisibleToNone     = components.VisibleToNone
	VisibleToAll      = components.VisibleToAll
	VisibleToPassers  = components.VisibleToPassers
	VisibleToManagers = components.VisibleToManagers
)

// The stages at which a game's systems can run, in the order of the tick.
const (
	BeforeMoves   = components.BeforeMoves
	AfterMoves    = components.AfterMoves
	AfterRequests = components.AfterRequests
	AfterTriggers = components.AfterTriggers
)
