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

// Object is an object as it travels. Of its record only the fields that
// docs/protocol.md lists are written, and a decoded one has zeros for the rest:
// a mounted object has no place in the world, and a code is [UnknownCode].
type Object struct {
	store.ObjectRecord
	Home      Area             // its regions; empty means the one that holds it
	Remaining components.Ticks // as in Motion
	Held      bool             // as in Motion

	// From protocol 2 on.
	HasValues bool // the client keeps the components that it holds; otherwise it has none
	Guest     bool // the client's player is a guest of the lock
}

// UnknownCode stands for a code, which a client is never told.
const UnknownCode = "?"

// Motion returns a door's motion.
func (o *Object) Motion() Motion {
	return Motion{Remaining: o.Remaining, Open: o.Door.Open, Bolted: o.Door.Bolted, Held: o.Held}
}

// SetMotion replaces a door's motion.
func (o *Object) SetMotion(m Motion) {
	o.Remaining, o.Door.Open, o.Door.Bolted, o.Held = m.Remaining, m.Open, m.Bolted, m.Held
}

// pose returns the place and the yaw that travel.
func (o *Object) pose() (*components.Vec, *components.Angle) {
	if o.Mount.Vehicle != 0 {
		return &o.Mount.At, &o.Mount.Yaw
	}
	return &o.Placement.At, &o.Placement.Yaw
}

// Regions returns the regions from which the object is seen.
func (o *Object) Regions(regionSize components.Length) Area {
	if o.Home.Empty() {
		return CellAt(o.Placement.At, regionSize).Area()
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
