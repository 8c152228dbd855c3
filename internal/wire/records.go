package wire

import (
	c "github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/store"
)

// Welcome gives a replica the server's clock and rules.
type Welcome struct {
	Tick     c.Tick
	Rules    store.Rules // only those that a replica needs travel
	Reliable bool
}

// Motion is the part of a door's state that changes often.
type Motion struct {
	Remaining c.Ticks // of the swing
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
	Owner c.PlayerID
	Group c.GroupID
}

// Object is all that a client may know of one object. Fields that its Kind
// does not use are zero.
type Object struct {
	ID      c.ID
	Kind    c.Kind
	Type    uint32
	At      c.Vec // relative to Vehicle, if there is one
	Yaw     c.Angle
	Size    c.Vec
	Vehicle c.ID
	Home    Area // its regions; empty means the one that holds At

	Owners
	Key    string
	Locked bool
	Coded  bool

	Motion
	Swing       c.Ticks
	Link        c.ID
	Double      bool
	Automatic   bool
	TriggerSize c.Vec

	Text   string
	Outfit c.Outfit
}

// Regions returns the regions from which the object is seen.
func (o *Object) Regions(regionSize c.Length) Area {
	if o.Home.Empty() {
		return CellAt(o.At, regionSize).Area()
	}
	return o.Home
}

// Door is a decoded toggle or door record.
type Door struct {
	ID     c.ID
	motion Motion
	age    c.Ticks
	toggle bool // the record left the length of the swing to the client
}

// Motion returns the door's motion, given how long its whole swing takes.
func (d Door) Motion(swing c.Ticks) Motion {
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
	First, Last c.ID
}

// Outcome answers a client's request.
type Outcome struct {
	Number uint64
	Reason c.Reason
}
