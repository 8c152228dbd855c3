package components

// ID names an object or an actor. The two share one space, in which an id is
// never used twice. Zero names nothing.
type ID uint32

// PlayerID is the host's lasting name for a person, such as a Steam id. Zero is nobody.
type PlayerID uint64

// GroupID is the host's name for a clan or a team. Zero is no group.
type GroupID uint64

// Handle stands in a component for a string or a list that the store keeps.
// Zero is the empty one.
type Handle uint32

// Kind says what an object is.
type Kind uint8

// The kinds of object. The first five are doors.
const (
	KindDoor Kind = iota + 1
	KindShutter
	KindGate
	KindHatch
	KindSlider
	KindWall
	KindSign
	KindNote
	KindStorage
	KindMannequin
	KindSwitch
	KindFixture // has no behaviour of its own, and is there to carry a game's components
	kindsEnd
)

// Valid reports whether k is one of the kinds.
func (k Kind) Valid() bool { return k >= KindDoor && k < kindsEnd }

// IsDoor reports whether objects of this kind open and close.
func (k Kind) IsDoor() bool { return k >= KindDoor && k <= KindSlider }

// HasText reports whether objects of this kind can be written on.
func (k Kind) HasText() bool { return k == KindSign || k == KindNote }

// Usable reports whether objects of this kind have a lock for players to pass: all but walls and switches.
func (k Kind) Usable() bool { return k.Valid() && k != KindWall && k != KindSwitch }

// String returns the kind's name in scenario files.
func (k Kind) String() string {
	return name(k, []string{
		KindDoor: "door", KindShutter: "shutter", KindGate: "gate", KindHatch: "hatch",
		KindSlider: "slider", KindWall: "wall", KindSign: "sign", KindNote: "note",
		KindStorage: "storage", KindMannequin: "mannequin", KindSwitch: "switch", KindFixture: "fixture",
	})
}

// Class says what an actor is.
type Class uint8

// The classes of actor. A vehicle is a box; the others are upright cylinders.
const (
	ClassPlayer Class = iota
	ClassNPC
	ClassProp
	ClassVehicle
)

// String returns the class's name in scenario files.
func (c Class) String() string {
	return name(c, []string{ClassPlayer: "player", ClassNPC: "npc", ClassProp: "prop", ClassVehicle: "vehicle"})
}

// ClassSet has bit n set when it holds Class n.
type ClassSet uint8

// Has reports whether the set holds c.
func (s ClassSet) Has(c Class) bool { return s>>c&1 != 0 }
