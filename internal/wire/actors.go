package wire

import (
	"encoding/binary"
	"math"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/store"
)

// Slot stands for an actor in poses. It means the actor of the last [Actor] record that named it.
type Slot uint16

// MaxActors is how many actors a client is told of at a time. Slots are below it.
const MaxActors = 1 << 12

// Actor is all that a client may know of an actor.
type Actor struct {
	components.Body
	Slot      Slot
	Player    components.PlayerID
	Foreign   bool // a vehicle whose player or group is set and is not the client's
	HasValues bool // as for an [Object]
}

// The flags of an actor.
const (
	flagDead = 1 << iota
	flagForeign
	flagHasValues
)

// Actor writes all of an actor.
func (w *Writer) Actor(a *Actor) {
	w.open(extensionActor)
	b := append(appendUint(appendUint(w.buf, a.ID), a.Slot), byte(a.Class))
	b = append(b, flagIf(a.Dead, flagDead)|flagIf(a.Foreign, flagForeign)|flagIf(a.HasValues, flagHasValues))
	b = appendYaw(appendPoint(b, a.At), a.Yaw)
	w.buf = appendUint(appendUint(appendSize(b, a.Size), a.Radius), a.Player)
	w.Close()
}

func readActor(r *reader) (a Actor) {
	a.ID, a.Slot = r.id("id"), Slot(r.uint("slot", 0, MaxActors-1))
	a.Class = components.Class(r.byte("class"))
	flags := r.byte("flags")
	a.Dead, a.Foreign, a.HasValues = flags&flagDead != 0, flags&flagForeign != 0, flags&flagHasValues != 0
	a.At, a.Yaw = r.point(), r.yaw()
	a.Size = components.Vec{X: r.length("size", 0, maxSize), Y: r.length("size", 0, maxSize), Z: r.length("size", 0, maxSize)}
	a.Radius, a.Player = r.length("radius", 0, maxSize), components.PlayerID(r.uint("player", 0, math.MaxUint64))
	if err := store.CheckBody(&a.Body); err != nil {
		r.fail("actor %d: %v", a.ID, err)
	}
	return a
}

// Pose is where an actor stands.
type Pose struct {
	Slot  Slot
	At    components.Vec
	Yaw   components.Angle
	Exact bool // otherwise X, Z and Yaw are rounded
}

// A pose that is not exact is rounded to these.
const (
	coarseBits    = 4 // 16 mm
	coarseYawBits = 8
)

// The flags beside a pose's slot.
const (
	poseHasY = 1 << iota
	poseExact
	poseFlagBits = iota
)

func coarse(coordinate components.Length) int32 {
	return int32(coordinate+1<<(coarseBits-1)) >> coarseBits
}

// The most bytes that a record of poses has besides its poses, and what most poses take.
const (
	MaxPosesFrame = 3 + CloseBytes + 15
	UsualPose     = 6
)

// OpenPoses starts a record of poses around a point. [Writer.Pose] adds each, and [Writer.Close] ends it.
func (w *Writer) OpenPoses(origin components.Vec) {
	w.open(extensionPoses)
	w.buf = appendPoint(w.buf, origin)
	w.lastPose = Pose{Slot: math.MaxUint16, At: origin}
}

// Pose adds a pose to the open record, whose slots must rise. One too far from
// the origin to be rounded is written exactly.
func (w *Writer) Pose(p Pose) {
	last := &w.lastPose // its X and Z stay those of the origin
	x, z := coarse(p.At.X)-coarse(last.At.X), coarse(p.At.Z)-coarse(last.At.Z)
	exact := p.Exact || max(x, z) > math.MaxInt16 || min(x, z) < math.MinInt16
	b := appendUint(w.buf, uint32(p.Slot-last.Slot-1)<<poseFlagBits|uint32(flagIf(exact, poseExact)|flagIf(p.At.Y != last.At.Y, poseHasY)))
	if exact {
		b = appendYaw(appendFrom(appendFrom(b, last.At.X, p.At.X), last.At.Z, p.At.Z), p.Yaw)
	} else {
		b = binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16(b, uint16(x)), uint16(z))
		b = append(b, byte((p.Yaw+1<<(coarseYawBits-1))>>coarseYawBits))
	}
	if p.At.Y != last.At.Y {
		b = appendFrom(b, last.At.Y, p.At.Y)
	}
	w.buf, last.Slot, last.At.Y = b, p.Slot, p.At.Y
}

func (u *Update) readPoses(r *reader) {
	origin := r.point()
	rounded := func(from components.Length, field string) components.Length {
		at := components.Length(coarse(from)+int32(int16(r.uint16(field)))) << coarseBits
		return max(-maxCoordinate, min(maxCoordinate, at))
	}
	for next, y := uint64(0), origin.Y; r.more(); next++ {
		head := r.uint("pose", 0, math.MaxUint16)
		if next += head >> poseFlagBits; next >= MaxActors {
			r.fail("slot is %d, over the limit of %d", next, MaxActors-1)
		}
		p := Pose{Slot: Slot(next), Exact: head&poseExact != 0}
		if p.Exact {
			p.At.X, p.At.Z, p.Yaw = r.coordinate(origin.X, "x"), r.coordinate(origin.Z, "z"), r.yaw()
		} else {
			p.At.X, p.At.Z = rounded(origin.X, "x"), rounded(origin.Z, "z")
			p.Yaw = components.Angle(r.byte("yaw")) << coarseYawBits
		}
		if head&poseHasY != 0 {
			y = r.coordinate(y, "y")
		}
		p.At.Y = y
		u.Poses = append(u.Poses, p)
	}
}
