package world

import "github.com/latchkey/latchkey/components"

// Ids and units, documented in package components.
type (
	ID       = components.ID
	PlayerID = components.PlayerID
	GroupID  = components.GroupID
	Length   = components.Length
	Vec      = components.Vec
	Angle    = components.Angle
	Tick     = components.Tick
)

// Values that calls take and return, documented in package components.
type (
	Kind         = components.Kind
	Class        = components.Class
	LockOverride = components.LockOverride
	Outfit       = components.Outfit
	Credentials  = components.Credentials
	Request      = components.Request
	RequestID    = components.RequestID
	Action       = components.Action
	Attempt      = components.Attempt
	Reason       = components.Reason
	Event        = components.Event
	EventKind    = components.EventKind
	Cause        = components.Cause
	ObjectState  = components.ObjectState
	ActorState   = components.ActorState
	Solid        = components.Solid
	Part         = components.Part
	Hit          = components.Hit
)

// Meters returns the point or size given in metres, rounded to the millimetre.
// NaN and values out of range are refused by the call that receives the result.
func Meters(x, y, z float64) Vec {
	return Vec{X: components.LengthOf(x), Y: components.LengthOf(y), Z: components.LengthOf(z)}
}

// Degrees returns the yaw given in degrees. NaN and the infinities are refused
// by the call that receives the result.
func Degrees(degrees float64) Angle { return components.AngleOf(degrees) }
