package store

import (
	"unsafe"

	"github.com/mlange-42/arche/ecs"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/shape"
)

// Object is a handle, good until the object is deleted. An accessor returns
// nil for a component that the object does not have.
type Object struct {
	store  *Store
	entity ecs.Entity
}

type secrets struct{ key, code string }

// Object finds an object by its id.
func (s *Store) Object(id components.ID) (Object, bool) {
	entity, ok := s.objects.get(id)
	return Object{s, entity}, ok
}

func (o Object) get(column ecs.ID) unsafe.Pointer {
	return o.store.world.GetUnchecked(o.entity, column)
}

// base is what every object has. Components that are read together share a column, and so a cache line.
type base struct {
	components.Identity
	components.Placement
}

type doorRow struct {
	components.Door
	components.Animation
	components.Collider
}

func (o Object) base() *base { return (*base)(o.get(o.store.columns.base)) }

func (o Object) doorRow() *doorRow { return (*doorRow)(o.get(o.store.columns.door)) }

// Identity is present on every object.
func (o Object) Identity() *components.Identity { return &o.base().Identity }

// Placement is present on every object. Only [Store.Carry] changes it.
func (o Object) Placement() *components.Placement { return &o.base().Placement }

// Lock is present on every object.
func (o Object) Lock() *components.Lock { return &o.lockRow().Lock }

// Mount is present on objects that ride a vehicle.
func (o Object) Mount() *components.Mount { return (*components.Mount)(o.get(o.store.columns.mount)) }

// Door is present on doors.
func (o Object) Door() *components.Door { return (*components.Door)(unsafe.Pointer(o.doorRow())) } // the row's first field

// Animation is present on doors.
func (o Object) Animation() *components.Animation {
	if row := o.doorRow(); row != nil {
		return &row.Animation
	}
	return nil
}

// Collider is present on doors.
func (o Object) Collider() *components.Collider {
	if row := o.doorRow(); row != nil {
		return &row.Collider
	}
	return nil
}

// Trigger is present on proximity doors and pressure plates.
func (o Object) Trigger() *components.Trigger {
	return (*components.Trigger)(o.get(o.store.columns.trigger))
}

// Sign is present on signs and notes.
func (o Object) Sign() *components.Sign { return (*components.Sign)(o.get(o.store.columns.sign)) }

// Storage is present on storage.
func (o Object) Storage() *components.Storage {
	return (*components.Storage)(o.get(o.store.columns.storage))
}

// Outfit is present on mannequins.
func (o Object) Outfit() *components.Outfit {
	return (*components.Outfit)(o.get(o.store.columns.outfit))
}

// Switch is present on switches.
func (o Object) Switch() *components.Switch {
	return (*components.Switch)(o.get(o.store.columns.panel))
}

// ID returns the object's id.
func (o Object) ID() components.ID { return o.Identity().ID }

// Kind returns what the object is.
func (o Object) Kind() components.Kind { return o.Identity().Kind }

// Shape returns the object's geometry.
func (o Object) Shape() shape.Shape {
	base, door := o.base(), o.Door()
	return shape.Shape{Placement: base.Placement, Kind: base.Kind, Double: door != nil && door.Double}
}

// HasBarrier reports whether a door's barrier is solid now.
func (o Object) HasBarrier() bool { return o.Sealed() && o.Mount() == nil }

// Secrets returns the key and the code of the object's lock.
func (o Object) Secrets() (key, code string) {
	both := o.store.secrets.get(o.Lock().Secrets)
	return both.key, both.code
}

// SetSecrets replaces the key and the code.
func (o Object) SetSecrets(key, code string) {
	o.store.secrets.set(&o.Lock().Secrets, secrets{key, code}, key == "" && code == "")
}

// Text returns the text of a sign or a note.
func (o Object) Text() string { return o.store.texts.get(o.Sign().Text) }

// SetText replaces the text of a sign or a note.
func (o Object) SetText(text string) { o.store.texts.set(&o.Sign().Text, text, text == "") }

// Tags returns the tags of a door's trigger. The store owns the slice.
func (o Object) Tags() []string { return o.store.names.get(o.Trigger().Tags) }

// Targets returns a switch's doors, some of which may be gone. The store owns the slice.
func (o Object) Targets() []components.ID { return o.store.targets.get(o.Switch().Targets) }
