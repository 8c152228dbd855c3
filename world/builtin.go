package world

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/store"
)

// resolveBuiltIn gives a record the components of ours that its definition asks for.
func (o *Object) resolveBuiltIn(s *store.Store, r *store.ObjectRecord, c *clock) error {
	b := &s.BuiltIn
	delay := func(name string, d time.Duration) store.Delay { return store.Delay{Ticks: c.ticksOr(name, d, 0)} }
	plate, state := r.Automatic && o.Kind == Switch, store.PlateState{Classes: r.Trigger.Classes}
	if plate && copy(state.Tags[:], r.Tags) < len(r.Tags) {
		return fmt.Errorf("a pressure plate has %d tags; the limit is %d", len(r.Tags), store.MaxPlateTags)
	}
	if plate && slices.Contains(r.Tags, "") {
		return errors.New("a trigger tag is empty")
	}
	err := cmp.Or(
		attach(r, o.Secret, b.Secret, store.Mark{}),
		attach(r, o.RelockAfter != 0, b.RelockAfter, delay("relock after", o.RelockAfter)),
		attach(r, o.CloseAfter != 0, b.CloseAfter, delay("close after", o.CloseAfter)),
		attach(r, o.ClearAfter != 0, b.ClearAfter, delay("clear after", o.ClearAfter)),
		store.CheckName("interlock", o.Interlock),
		attach(r, o.Interlock != "", b.Interlock, store.Interlock{Name: o.Interlock}),
		attach(r, o.Pressable, b.Pressable, store.Mark{}),
		attach(r, plate, b.Plate, store.Plate{Size: r.Trigger.Size}),
		attach(r, plate, b.PlateState, state),
	)
	if plate {
		r.Automatic, r.Trigger, r.Tags = false, components.Trigger{}, nil
	}
	return err
}

func attach[T any](r *store.ObjectRecord, wanted bool, column store.Typed[T], v T) error {
	if !wanted {
		return nil
	}
	value, err := column.Value(v)
	r.With = append(r.With, value)
	return err
}

// readBuiltIn undoes resolveBuiltIn, but for a plate, which the store gives a trigger like a door's.
func (o *Object) readBuiltIn(s *store.Store, c *clock) {
	b := &s.BuiltIn
	delay := func(column store.Typed[store.Delay]) time.Duration {
		if d, ok := column.Get(o.ID); ok {
			return c.spelt(d.Ticks)
		}
		return 0
	}
	interlock, _ := b.Interlock.Get(o.ID)
	o.Secret, o.Pressable, o.Interlock = s.HasValue(o.ID, b.Secret.Column), s.HasValue(o.ID, b.Pressable.Column), interlock.Name
	o.RelockAfter, o.CloseAfter, o.ClearAfter = delay(b.RelockAfter), delay(b.CloseAfter), delay(b.ClearAfter)
}
