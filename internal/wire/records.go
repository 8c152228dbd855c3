package wire

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/store"
)

// Welcome gives a replica the server's clock and rules.
type Welcome struct {
	Tick     components.Tick
	Rules    store.Rules // only those that a replica needs travel
	Reliable bool
}

// Motion is the part of a door's state that changes often.
type Motion struct {
	Remaining components.Ticks // of the swing
	Open      bool
	Bolted    bool
	Held      bool // the swing is over, but someone keeps the leaves' colliders off
}

func (m Motion) flags() byte {
	return flagIf(m.Open, flagOpen) | flagIf(m.Bolted, flagBolted) | flagIf(m.Held, flagHeld)
}

func motionOf(flags byte) Motion {
	return Motion{Open: flags&flagOpen != 0, Bolted: flags&flagBolted != 0, Held: flags&flagHeld != 0}
}

// Owners is who an object belongs to.
type Owners struct {
	Owner components.PlayerID
	Group components.GroupID
}

// Object is all that a client may know of one object. Fields that its Kind
// does not use are zero.
type Object struct {
	ID      components.ID
	Kind    components.Kind
	Type    uint32
	At      components.Vec // relative to Vehicle, if there is one
	Yaw     components.Angle
	Size    components.Vec
	Vehicle components.ID
	Home    Area // its regions; empty means the one that holds At

	Owners
	Key    string
	Locked bool
	Coded  bool

	Motion
	Swing       components.Ticks
	Link        components.ID
	Double      bool
	Automatic   bool
	TriggerSize components.Vec

	Text   string
	Outfit components.Outfit
}

// Regions returns the regions from which the object is seen.
func (o *Object) Regions(regionSize components.Length) Area {
	if o.Home.Empty() {
		return CellAt(o.At, regionSize).Area()
	}
	return o.Home
}

// Door is a decoded toggle or door record.
type Door struct {
	ID     components.ID
	motion Motion
	age    components.Ticks
	toggle bool // the record left the length of the swing to the client
}

// Motion returns the door's motion, given how long its whole swing takes.
func (d Door) Motion(swing components.Ticks) Motion {
	m := d.motion
	if d.toggle {
		m.Remaining = swing
	}
	m.Remaining = max(0, m.Remaining-d.age)
	return m
}

// Page says that its packet describes every object of a region whose id is
// from First to Last.
type Page struct {
	Cell        Cell
	First, Last components.ID
}

// Outcome answers a client's request.
type Outcome struct {
	Number uint64
	Reason components.Reason
}
