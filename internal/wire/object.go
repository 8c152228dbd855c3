package wire

import (
	"encoding/binary"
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

// maxOwners keeps a reference to earlier owners to one byte.
const maxOwners = 127

// carried is what the object records of one packet hand on to the next.
type carried struct {
	id          components.ID
	at          components.Vec
	yaw         components.Angle
	owners      Owners
	link        components.ID
	key         string
	swing       components.Ticks
	triggerSize components.Vec
	vehicle     components.ID
	home        Area
	types       [components.KindSwitch + 1]uint32
	sizes       [components.KindSwitch + 1]components.Vec
	seenOwners  []Owners
}

func (k *carried) reset() { *k = carried{seenOwners: k.seenOwners[:0]} }

func (k *carried) remember(owners Owners) {
	if len(k.seenOwners) < maxOwners {
		k.seenOwners = append(k.seenOwners, owners)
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
	fields := carry(&k.at.Y, o.At.Y, fieldY) |
		carry(&k.yaw, o.Yaw, fieldYaw) |
		carry(&k.owners, o.Owners, fieldOwners) |
		carry(&k.types[o.Kind], o.Type, fieldType) |
		carry(&k.sizes[o.Kind], o.Size, fieldSize) |
		carry(&k.link, o.Link, fieldLink) |
		carry(&k.key, o.Key, fieldKey) |
		carry(&k.vehicle, o.Vehicle, fieldVehicle) |
		carry(&k.home, o.Home, fieldHome)
	if o.Kind.IsDoor() {
		fields |= carry(&k.swing, o.Swing, fieldSwing)
	}
	if o.Automatic {
		fields |= carry(&k.triggerSize, o.TriggerSize, fieldTrigger)
	}
	return fields
}

// appendObject writes an object record after its tag.
func (k *carried) appendObject(b []byte, o *Object) []byte {
	fields := k.take(o)
	b = append(b, o.flags()|flagIf(o.Double, flagDouble)|flagIf(o.Locked, flagLocked)|flagIf(o.Coded, flagCoded)|
		flagIf(o.Automatic, flagAutomatic)|flagIf(o.Remaining > 0, flagSwinging))
	b = appendUint(b, fields)
	b = appendFrom(b, k.id, o.ID)
	b = appendFrom(b, k.at.X, o.At.X)
	b = appendFrom(b, k.at.Z, o.At.Z)
	k.id, k.at = o.ID, o.At
	b = k.appendFields(b, o, fields)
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

func (k *carried) appendFields(b []byte, o *Object, fields uint32) []byte {
	for ; fields != 0; fields &= fields - 1 {
		switch fields & -fields {
		case fieldY:
			b = appendFrom(b, 0, o.At.Y)
		case fieldYaw:
			b = binary.LittleEndian.AppendUint16(b, uint16(o.Yaw))
		case fieldOwners:
			b = k.appendOwners(b, o.Owners)
		case fieldType:
			b = appendUint(b, o.Type)
		case fieldSize:
			b = appendSize(b, o.Size)
		case fieldLink:
			b = appendUint(b, o.Link)
		case fieldKey:
			b = appendString(b, o.Key)
		case fieldSwing:
			b = appendUint(b, o.Swing)
		case fieldTrigger:
			b = appendSize(b, o.TriggerSize)
		case fieldVehicle:
			b = appendUint(b, o.Vehicle)
		case fieldHome:
			b = appendArea(b, o.Home)
		}
	}
	return b
}

func (k *carried) appendOwners(b []byte, owners Owners) []byte {
	if i := slices.Index(k.seenOwners, owners); i >= 0 {
		return append(b, byte(i+1))
	}
	k.remember(owners)
	return appendUint(append(b, 0), uint64(owners.Owner), uint64(owners.Group))
}

// readObject reads an object record after its tag.
func (k *carried) readObject(r *reader, kind components.Kind) Object {
	flags := r.byte("flags")
	fields := uint32(r.uint("fields", 0, allFields))
	k.id = components.ID(r.from(int64(k.id), "id", 1, math.MaxUint32))
	k.at.X = r.coordinate(k.at.X, "x")
	k.at.Z = r.coordinate(k.at.Z, "z")
	k.readFields(r, kind, fields)
	o := Object{
		ID: k.id, Kind: kind, Type: k.types[kind], At: k.at, Yaw: k.yaw, Size: k.sizes[kind],
		Vehicle: k.vehicle, Home: k.home, Owners: k.owners, Key: k.key, Link: k.link,
		Locked: flags&flagLocked != 0, Coded: flags&flagCoded != 0,
	}
	switch {
	case kind.IsDoor():
		k.readDoor(r, &o, flags)
	case flags&^(flagLocked|flagCoded) != 0 || o.Link != 0:
		r.fail("a %v has the state of a door", kind)
	case kind.HasText():
		o.Text = r.string("text", store.MaxSignBytes)
	case kind == components.KindMannequin:
		o.Outfit = r.outfit()
	}
	if o.Size.X == 0 || o.Automatic && o.TriggerSize.X == 0 {
		r.fail("a %v has no size", kind)
	}
	if o.Vehicle != 0 && o.Home.Empty() {
		r.fail("a mounted %v has no home", kind)
	}
	if o.Vehicle != 0 && max(o.At.X, -o.At.X, o.At.Y, -o.At.Y, o.At.Z, -o.At.Z) > maxSize/2 {
		r.fail("a mounted %v is too far from its vehicle", kind)
	}
	return o
}

func (k *carried) readDoor(r *reader, o *Object, flags byte) {
	o.Motion, o.Swing = motionOf(flags), k.swing
	o.Double, o.Automatic = flags&flagDouble != 0, flags&flagAutomatic != 0
	if o.Automatic {
		o.TriggerSize = k.triggerSize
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
			k.yaw = components.Angle(r.byte("yaw")) | components.Angle(r.byte("yaw"))<<8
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
	k.owners = Owners{components.PlayerID(r.uint("owner", 0, math.MaxUint64)), components.GroupID(r.uint("group", 0, math.MaxUint64))}
	k.remember(k.owners)
}
