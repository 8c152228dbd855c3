package world

import "github.com/latchkey/latchkey/components"

// The plain data of package components, which documents each field, so that a game needs one import.
type (
	// ID names an object or an actor. Ids are never reused, and zero names nothing.
	ID = components.ID
	// PlayerID is the host's lasting name for a person. Zero is nobody.
	PlayerID = components.PlayerID
	// GroupID is the host's name for a clan or a team. Zero is no group.
	GroupID = components.GroupID
	// Length is a distance or a coordinate in millimetres.
	Length = components.Length
	// Vec is a point or a size: X and Z are the ground, and Y is up.
	Vec = components.Vec
	// Angle is a yaw in 65,536ths of a turn.
	Angle = components.Angle
	// Tick is a moment of the simulation. Tick 0 is the loaded state.
	Tick = components.Tick
	// Kind says what an object is.
	Kind = components.Kind
	// Class says what an actor is.
	Class = components.Class
	// LockOverride locks or unlocks one object, whatever its definition says.
	LockOverride = components.LockOverride
	// Outfit is what a mannequin wears and how it stands.
	Outfit = components.Outfit
	// Credentials are what locks and triggers ask of an actor.
	Credentials = components.Credentials
	// Request is something that a player asks for.
	Request = components.Request
	// RequestID is a replica's number for one of its requests.
	RequestID = components.RequestID
	// Action is the type of a request.
	Action = components.Action
	// Attempt is a request that is put to a hook.
	Attempt = components.Attempt
	// Reason says why a request or a command was refused.
	Reason = components.Reason
	// Event is something that happened in a tick.
	Event = components.Event
	// EventKind says what an event reports.
	EventKind = components.EventKind
	// Cause says why a door changed.
	Cause = components.Cause
	// ObjectState is a copy of one object's state.
	ObjectState = components.ObjectState
	// ActorState is a copy of one actor's state.
	ActorState = components.ActorState
	// Mount is where an object stands on a vehicle, in [ObjectState].
	Mount = components.Mount
	// Body is an actor's shape and place, in [ActorState].
	Body = components.Body
	// Solid is an upright box that stops moves and shots.
	Solid = components.Solid
	// Part says which piece of an object a solid or a hit is.
	Part = components.Part
	// Hit is the first thing in the way of a segment or a move.
	Hit = components.Hit
	// Visibility says which clients are sent a component.
	Visibility = components.Visibility
	// Stage is a place in the tick for a game's systems.
	Stage = components.Stage
)

// Meters returns the point or size given in metres, rounded to the millimetre.
// NaN and values out of range are refused by the call that receives the result.
func Meters(x, y, z float64) Vec {
	return Vec{X: components.LengthOf(x), Y: components.LengthOf(y), Z: components.LengthOf(z)}
}

// Degrees returns the yaw given in degrees. NaN and the infinities are refused
// by the call that receives the result.
func Degrees(degrees float64) Angle { return components.AngleOf(degrees) }
