package components

import "fmt"

// Event is something that happened in a tick, on the server or on a replica.
// Fields that its Kind does not use are zero.
type Event struct {
	Tick      Tick
	Text      string    // EventSignWritten: the text as stored; EventDenied: the name of a game's own Reason
	Target    ID        // the object; an actor if that is removed or a command on it denied; zero for EventFlooding
	Actor     ID        // on the server: who made the request, or is alerted, or held the storage
	At        Vec       // EventNoise: its source; EventShotStopped: the point of impact
	Radius    Length    // EventNoise
	Request   RequestID // on a replica, EventAccepted and EventDenied: which request
	Kind      EventKind
	Cause     Cause  // on the server, EventDoorOpened and EventDoorClosed
	Reason    Reason // EventDenied
	Immediate bool   // on a replica: the object, or its owner, has only come into view or left it, so snap and play no sound
	Predicted bool   // on a replica: the server has yet to confirm it
	Destroyed bool   // on a replica: what vanished has left the world, not just the view

	// On the server: who brought it about, however indirectly. Both are zero if the host or a timer did.
	By       ID
	ByPlayer PlayerID

	Player PlayerID // EventGranted and EventRevoked: the guest
}

// String gives the fields that are set, for logs and tests, such as
// "tick 3 denied target=1 actor=2 reason=locked". Text is quoted. The wording may change.
func (e Event) String() string {
	line := fmt.Appendf(nil, "tick %d %v", e.Tick, e.Kind)
	line = appendField(line, " target=%d", e.Target)
	line = appendField(line, " actor=%d", e.Actor)
	line = appendField(line, " cause=%v", e.Cause)
	line = appendField(line, " reason=%v", e.Reason)
	line = appendField(line, " player=%d", e.Player)
	if e.By != e.Actor {
		line = appendField(line, " by=%d", e.By)
	}
	line = appendField(line, " request=%d", e.Request)
	line = appendField(line, " at=%v", e.At)
	line = appendField(line, " radius=%v", e.Radius)
	line = appendField(line, " text=%q", e.Text)
	line = appendField(line, " predicted=%t", e.Predicted)
	line = appendField(line, " destroyed=%t", e.Destroyed)
	return string(appendField(line, " immediate=%t", e.Immediate))
}

func appendField[T comparable](line []byte, format string, value T) []byte {
	var unset T
	if value == unset {
		return line
	}
	return fmt.Appendf(line, format, value)
}

// RequestID is a replica's number for one of its requests. Zero is none.
type RequestID uint32

// EventKind says what an [Event] reports.
type EventKind uint8

// The kinds of event. The values are stored in snapshots and never change.
const (
	EventDoorOpened EventKind = iota + 1
	EventDoorClosed
	EventBarrierOn
	EventBarrierOff
	EventCollidersOn
	EventCollidersOff
	EventNoise
	EventAlerted
	EventDenied
	EventFlooding
	EventSignWritten
	EventLocked
	EventUnlocked
	EventBolted
	EventUnbolted
	EventTransferred
	EventSpawned
	EventRemoved
	EventSwitchShot
	EventShotStopped
	EventStorageOpened
	EventStorageClosed
	EventDressed
	EventAppeared // on a replica only
	EventVanished // on a replica only
	EventAccepted // on a replica only: the server granted one of its requests
	EventGranted
	EventRevoked
	EventCodeChanged
	EventSwitchPressed
	EventLockJammed     // a lock has had all the wrong codes that it takes for now
	EventComponentAdded // on a replica only, like those below; Text is the component's name
	EventComponentChanged
	EventComponentRemoved
	EventActorAppeared
	EventActorVanished
	EventCorrected // of a predicted move; At is the predicted place less the corrected one
)

// OnServer reports whether a world emits events of this kind.
func (k EventKind) OnServer() bool {
	return k >= EventDoorOpened && k <= EventDressed || k >= EventGranted && k <= EventLockJammed
}

// String returns the kind's name in the event stream.
func (k EventKind) String() string {
	return name(k, []string{
		EventDoorOpened: "door_opened", EventDoorClosed: "door_closed",
		EventBarrierOn: "barrier_on", EventBarrierOff: "barrier_off",
		EventCollidersOn: "colliders_on", EventCollidersOff: "colliders_off",
		EventNoise: "noise", EventAlerted: "alerted", EventDenied: "denied", EventFlooding: "flooding",
		EventSignWritten: "sign_written", EventLocked: "locked", EventUnlocked: "unlocked",
		EventBolted: "bolted", EventUnbolted: "unbolted", EventTransferred: "transferred",
		EventSpawned: "spawned", EventRemoved: "removed",
		EventSwitchShot: "switch_shot", EventShotStopped: "shot_stopped",
		EventStorageOpened: "storage_opened", EventStorageClosed: "storage_closed", EventDressed: "dressed",
		EventAppeared: "appeared", EventVanished: "vanished", EventAccepted: "accepted",
		EventGranted: "granted", EventRevoked: "revoked", EventCodeChanged: "code_changed",
		EventSwitchPressed: "switch_pressed", EventLockJammed: "lock_jammed",
		EventComponentAdded: "component_added", EventComponentChanged: "component_changed", EventComponentRemoved: "component_removed",
		EventActorAppeared: "actor_appeared", EventActorVanished: "actor_vanished", EventCorrected: "corrected",
	})
}

// Cause says why a door changed.
type Cause uint8

// The causes of a change.
const (
	CauseRequest Cause = iota + 1
	CauseHost
	CauseTrigger
	CauseTimer
	CauseSwitch
	CauseBolt
	CauseLink // a door linked to this one changed
)

// String returns the cause's name in the event stream.
func (c Cause) String() string {
	return name(c, []string{
		CauseRequest: "request", CauseHost: "host", CauseTrigger: "trigger", CauseTimer: "timer",
		CauseSwitch: "switch", CauseBolt: "bolt", CauseLink: "link",
	})
}
