package world

import (
	"errors"
	"fmt"

	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/systems"
)

// LoadError says which object [World.Load] refused, and why.
type LoadError struct {
	Index int // among the objects given
	Err   error
}

// Error names the object by its index.
func (e *LoadError) Error() string { return fmt.Sprintf("object at index %d: %v", e.Index, e.Err) }

// Unwrap returns the cause.
func (e *LoadError) Unwrap() error { return e.Err }

// Load adds a level, or part of one, and returns the objects' ids in order. It
// emits no events, and adds all of the objects or, with a [LoadError], none.
// Links and targets may name any object of the same call whose ID is set.
func (w *World) Load(objects ...Object) ([]ID, error) { return w.add(server.OpLoad, objects) }

// Spawn adds one object during play and emits [EventSpawned]. A door starts at
// rest, with its colliders on and no cooldown.
func (w *World) Spawn(object Object) (ID, error) {
	ids, err := w.add(server.OpSpawn, []Object{object})
	if refused, ok := errors.AsType[*LoadError](err); ok {
		err = refused.Err
	}
	if err != nil {
		return 0, err
	}
	return ids[0], nil
}

// resolve turns a definition into a record, and registers those of its components that are new to the world.
func (w *World) resolve(o *Object) (r store.ObjectRecord, err error) {
	if r, err = o.resolve(w.state().Store); err == nil {
		r.With, err = w.appendValues(r.With, o.With, o.Kind.Usable())
	}
	return r, err
}

func (w *World) add(op server.Op, objects []Object) (ids []ID, err error) {
	records := make([]store.ObjectRecord, len(objects))
	for i := range objects {
		if records[i], err = w.resolve(&objects[i]); err != nil {
			return nil, &LoadError{i, err}
		}
	}
	if err = systems.Apply(w.state(), &server.Command{Op: op, Objects: records}); err != nil {
		if refused, ok := errors.AsType[*server.BatchError](err); ok {
			err = &LoadError{refused.Index, refused.Err}
		}
		return nil, err
	}
	ids = make([]ID, len(records))
	for i := range records {
		ids[i] = records[i].ID
	}
	return ids, nil
}

// AddActor adds a living actor. It emits no event, since actors are the host's.
func (w *World) AddActor(actor Actor) (ID, error) {
	record, err := actor.resolve(&w.state().Rules)
	if err == nil {
		record.With, err = w.appendValues(nil, actor.With, false)
	}
	if err == nil {
		err = systems.Apply(w.state(), &server.Command{Op: server.OpAddActor, Actor: record})
	}
	if err != nil {
		return 0, err
	}
	return record.ID, nil
}

// Remove takes an object or an actor out of the world and emits [EventRemoved].
// A vehicle takes what is mounted on it. The id is never used again.
func (w *World) Remove(id ID) error {
	return w.command(server.Command{Op: server.OpRemove, Target: id})
}
