package components

// Identity says which object an entity is. It never changes.
type Identity struct {
	ID   ID
	Type uint32 // the host's number for the model to draw
	Kind Kind
}

// Placement is an object's box in the world. For a mounted object, At and Yaw
// follow from its [Mount] and its vehicle.
type Placement struct {
	At   Vec // the centre of the bottom face
	Yaw  Angle
	Size Vec // width, height and thickness
}

// Mount fixes an object to a vehicle, in the vehicle's own frame.
type Mount struct {
	Vehicle ID
	At      Vec
	Yaw     Angle
}

// Sign holds the text of a sign or a note.
type Sign struct{ Text Handle }

// Storage is a container that one actor at a time may hold open.
type Storage struct{ Holder ID }

// Outfit is what a mannequin wears and how it stands.
type Outfit struct {
	Items [7]uint32 // the host's item ids
	Pose  uint8
}

// Switch is a panel that reacts to shots.
type Switch struct {
	ReadyAt       Tick // a hit before this tick stops the shot and does no more
	Retrigger     Ticks
	Targets       Handle
	Armed         bool
	Opens         bool
	LiveWhileOpen bool
}
