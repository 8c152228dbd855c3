package store

import "github.com/latchkey/latchkey/components"

// Watcher hears of every change to objects, hidden ones too, in time to save
// what they were. It must not change the store.
type Watcher interface {
	// Inserted comes as soon as a new object has its slot, and before it is filled in.
	Inserted(Object, components.ID)
	// Changing comes before a change or a deletion, and may come several times in a tick.
	Changing(Object)
}

// Slot returns a small number that no other object has while this one exists.
// It depends on history, so it must reach no hash and no file.
func (o Object) Slot() uint32 { return o.entity.ID() }
