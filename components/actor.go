package components

// Body is an actor's shape and place.
type Body struct {
	ID     ID
	At     Vec // the centre of the bottom face
	Yaw    Angle
	Size   Vec    // a vehicle's box; for the other classes only Y, the height
	Radius Length // zero for a vehicle
	Class  Class
	Dead   bool
}

// Access is what an actor shows to locks and triggers, and what it holds open.
type Access struct {
	Player  PlayerID
	Group   GroupID
	Keys    Handle
	Tags    Handle
	Holding ID // a storage
	Admin   bool
}

// RateLimit paces an actor's requests. Both arrays are indexed by [Action].
type RateLimit struct {
	ReadyAt [ActionBuild + 1]Tick
	Drops   [ActionBuild + 1]uint8 // in a row; stops counting at 255
}

// Credentials are what locks and triggers ask of an actor. Calls that take
// them copy the slices.
type Credentials struct {
	Player PlayerID
	Group  GroupID
	Admin  bool     // passes every lock, but no bolt
	Keys   []string // each passes the locks that name it
	Tags   []string // each admits the actor to the triggers that list it
}
