package components

// ObjectState is a copy of one object's state. Fields that its Kind does not
// use are zero. Codes are never shown.
type ObjectState struct {
	ID    ID
	Kind  Kind
	Type  uint32
	At    Vec // in the world, also when mounted
	Yaw   Angle
	Size  Vec
	Mount Mount // zero unless the object rides a vehicle

	Locked bool // after any override
	Owner  PlayerID
	Group  GroupID
	Key    string
	Coded  bool // the lock takes a code

	Open        bool
	Bolted      bool
	Double      bool
	Barrier     bool    // the barrier is solid
	Colliders   bool    // the leaves are solid
	Progress    float64 // of the swing, from 0 shut to 1 open
	Link        ID      // the first of the doors linked with this one
	Automatic   bool    // the door has a trigger
	TriggerSize Vec
	Occupants   int // always 0 on a replica

	Text   string
	Outfit Outfit
	Holder ID   // of a storage; always 0 on a replica
	Armed  bool // of a switch; always false on a replica

	Pressable bool // of a switch; one with a TriggerSize is a pressure plate
}

// ActorState is a copy of one actor's state, slices included.
type ActorState struct {
	Body
	Credentials
	Holding ID // the storage it has open
}

// Part says which piece of an object a [Solid] or a [Hit] is.
type Part uint8

// The parts. PartDoorway is a closed, mounted door standing in for leaves that
// are off. PartSwitch stops shots only.
const (
	PartWall Part = iota + 1
	PartLeaf
	PartBarrier
	PartDoorway
	PartSwitch
)

// String returns the part's name.
func (p Part) String() string {
	return name(p, []string{
		PartWall: "wall", PartLeaf: "leaf", PartBarrier: "barrier", PartDoorway: "doorway", PartSwitch: "switch",
	})
}

// Solid is an upright box that stops moves and shots, rounded to the millimetre.
type Solid struct {
	Object ID
	Part   Part
	At     Vec // the centre of the bottom face
	Yaw    Angle
	Size   Vec
}

// Hit is the first thing in the way of a segment or a move.
type Hit struct {
	Object ID
	Part   Part
	At     Vec // where the segment ends, or where the mover would stop
}
