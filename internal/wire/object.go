package wire

import (
	"math"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/store"
)

// The fields that an object record leaves out when they equal the carried ones.
// The seven that differ most often fit the mask's first byte.
const (
	fieldY = 1 << iota
	fieldYaw
	fieldOwners
	fieldType
	fieldSize
	fieldLink
	fieldKey
	fieldSwing
	fieldTrigger
	fieldVehicle
	fieldHome
	allFields = 1<<iota - 1
)

// The bits of the mask that protocol 2 adds. They are flags, and nothing is carried.
const (
	maskHasValues = (allFields + 1) << iota
	maskGuest
)

// kindMask is the bits of an object record's first byte that hold its kind.
const kindMask = 0x0F

type owners struct {
	owner components.PlayerID
	group components.GroupID
}

// maxOwners keeps a reference to earlier owners to one byte.
const maxOwners = 127

// carried is what the object records of one packet hand on to the next.
type carried struct {
	id          components.ID
	at          components.Vec
	yaw         components.Angle
	owners      owners
	link        components.ID
	key         string
	swing       components.Ticks
	triggerSize components.Vec
	vehicle     components.ID
	home        Area
	types       [kindMask + 1]uint32
	sizes       [kindMask + 1]components.Vec
	seenOwners  []owners
}

func (k *carried) reset() { *k = carried{seenOwners: k.seenOwners[:0]} }

func (k *carried) remember(pair owners) {
	if len(k.seenOwners) < maxOwners {
		k.seenOwners = append(k.seenOwners, pair)
	}
}

// carry stores a value, and returns its field if it is new.
func carry[T comparable](slot *T, value T, field uint32) uint32 {
	if *slot == value {
		return 0
	}
	*slot = value
	return field
}

// take carries o's fields and returns those that have to be written.
func (k *carried) take(o *Object) uint32 {
	at, yaw := o.pose()
	fields := carry(&k.at.Y, at.Y, fieldY) |
		carry(&k.yaw, *yaw, fieldYaw) |
		carry(&k.owners, owners{o.Lock.Owner, o.Lock.Group}, fieldOwners) |
		carry(&k.types[o.Kind], o.Type, fieldType) |
		carry(&k.sizes[o.Kind], o.Placement.Size, fieldSize) |
		carry(&k.link, o.Door.Link, fieldLink) |
		carry(&k.key, o.Key, fieldKey) |
		carry(&k.vehicle, o.Mount.Vehicle, fieldVehicle) |
		carry(&k.home, o.Home, fieldHome)
	if o.Kind.IsDoor() {
		fields |= carry(&k.swing, o.Animation.Swing, fieldSwing)
	}
	if o.Automatic && o.Kind.IsDoor() { // a pressure plate's trigger is among its components
		fields |= carry(&k.triggerSize, o.Trigger.Size, fieldTrigger)
	}
	return fields
}

func (o *Object) flags() byte {
	return o.Motion().flags() | flagIf(o.Door.Double, flagDouble) | flagIf(o.Lock.Engaged(), flagLocked) |
		flagIf(o.Code != "", flagCoded) | flagIf(o.Automatic && o.Kind.IsDoor(), flagAutomatic) | flagIf(o.Remaining > 0, flagSwinging)
}

// appendObject writes an object record after its tag.
func (k *carried) appendObject(b []byte, o *Object) []byte {
	fields := k.take(o)
	b = append(b, o.flags())
	b = appendUint(b, fields|uint32(flagIf(o.HasValues, 1))*maskHasValues|uint32(flagIf(o.Guest, 1))*maskGuest)
	at, _ := o.pose()
	b = appendFrom(b, k.id, o.ID)
	b = appendFrom(b, k.at.X, at.X)
	b = appendFrom(b, k.at.Z, at.Z)
	k.id, k.at = o.ID, *at
	b = k.appendFields(b, o.Kind, fields)
	switch {
	case o.Remaining > 0:
		b = appendUint(b, o.Remaining)
	case o.Kind.HasText():
		b = appendString(b, o.Text)
	case o.Kind == components.KindMannequin:
		b = appendOutfit(b, &o.Outfit)
	}
	return b
}

func (k *carried) appendFields(b []byte, kind components.Kind, fields uint32) []byte {
	for ; fields != 0; fields &= fields - 1 {
		switch fields & -fields {
		case fieldY:
			b = appendFrom(b, 0, k.at.Y)
		case fieldYaw:
			b = appendYaw(b, k.yaw)
		case fieldOwners:
			b = k.appendOwners(b)
		case fieldType:
			b = appendUint(b, k.types[kind])
		case fieldSize:
			b = appendSize(b, k.sizes[kind])
		case fieldLink:
			b = appendUint(b, k.link)
		case fieldKey:
			b = appendString(b, k.key)
		case fieldSwing:
			b = appendUint(b, k.swing)
		case fieldTrigger:
			b = appendSize(b, k.triggerSize)
		case fieldVehicle:
			b = appendUint(b, k.vehicle)
		case fieldHome:
			b = appendArea(b, k.home)
		}
	}
	return b
}

func (k *carried) appendOwners(b []byte) []byte {
	if i := slices.Index(k.seenOwners, k.owners); i >= 0 {
		return append(b, byte(i+1))
	}
	k.remember(k.owners)
	return appendUint(append(b, 0), uint64(k.owners.owner), uint64(k.owners.group))
}

// readObject reads an object record after its tag, into a zero Object.
func (k *carried) readObject(r *reader, o *Object, kind components.Kind) {
	flags, most := r.byte("flags"), uint64(allFields)
	if r.protocol >= Protocol2 {
		most |= maskHasValues | maskGuest
	}
	mask := uint32(r.uint("fields", 0, most))
	k.id = components.ID(r.from(int64(k.id), "id", 1, math.MaxUint32))
	k.at.X = r.coordinate(k.at.X, "x")
	k.at.Z = r.coordinate(k.at.Z, "z")
	k.readFields(r, kind, mask&allFields)

	o.Identity = components.Identity{ID: k.id, Kind: kind, Type: k.types[kind]}
	o.Lock = components.Lock{Owner: k.owners.owner, Group: k.owners.group, Locked: flags&flagLocked != 0}
	o.Placement.Size, o.Mount.Vehicle, o.Home, o.Key = k.sizes[kind], k.vehicle, k.home, k.key
	o.HasValues, o.Guest = mask&maskHasValues != 0, mask&maskGuest != 0
	at, yaw := o.pose()
	*at, *yaw = k.at, k.yaw
	if flags&flagCoded != 0 {
		o.Code = UnknownCode
	}
	switch {
	case kind.IsDoor():
		k.readDoor(r, o, flags)
	case flags&^(flagLocked|flagCoded) != 0 || k.link != 0:
		r.fail("a %v has the state of a door", kind)
	case kind.HasText():
		o.Text = r.string("text", store.MaxSignBytes)
	case kind == components.KindMannequin:
		o.Outfit = r.outfit()
	}
	if o.Placement.Size.X == 0 || o.Automatic && o.Trigger.Size.X == 0 {
		r.fail("a %v has no size", kind)
	}
	if k.vehicle != 0 && o.Home.Empty() {
		r.fail("a mounted %v has no home", kind)
	}
	if k.vehicle != 0 && max(at.X, -at.X, at.Y, -at.Y, at.Z, -at.Z) > maxSize/2 {
		r.fail("a mounted %v is too far from its vehicle", kind)
	}
}

func (k *carried) readDoor(r *reader, o *Object, flags byte) {
	o.SetMotion(motionOf(flags))
	o.Animation.Swing, o.Door.Link, o.Door.Double = k.swing, k.link, flags&flagDouble != 0
	if o.Automatic = flags&flagAutomatic != 0; o.Automatic {
		o.Trigger.Size = k.triggerSize
	}
	if flags&flagSwinging != 0 {
		o.Remaining = r.ticks("remaining")
	}
}

func (k *carried) readFields(r *reader, kind components.Kind, fields uint32) {
	for ; fields != 0; fields &= fields - 1 {
		switch fields & -fields {
		case fieldY:
			k.at.Y = r.coordinate(0, "y")
		case fieldYaw:
			k.yaw = r.yaw()
		case fieldOwners:
			k.readOwners(r)
		case fieldType:
			k.types[kind] = r.uint32("type")
		case fieldSize:
			k.sizes[kind] = r.size("size")
		case fieldLink:
			k.link = components.ID(r.uint32("link"))
		case fieldKey:
			k.key = r.string("key", store.MaxNameBytes)
		case fieldSwing:
			k.swing = r.ticks("swing")
		case fieldTrigger:
			k.triggerSize = r.size("trigger size")
		case fieldVehicle:
			k.vehicle = components.ID(r.uint32("vehicle"))
		case fieldHome:
			k.home = r.area("home")
		}
	}
}

func (k *carried) readOwners(r *reader) {
	if n := r.uint("owners", 0, uint64(len(k.seenOwners))); n > 0 {
		k.owners = k.seenOwners[n-1]
		return
	}
	k.owners = owners{components.PlayerID(r.uint("owner", 0, math.MaxUint64)), components.GroupID(r.uint("group", 0, math.MaxUint64))}
	k.remember(k.owners)
}
