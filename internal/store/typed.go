package store

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/schema"
)

// Typed reads and writes one column of one store as a Go struct.
type Typed[T any] struct {
	Column
	store   *Store
	binding *schema.Binding[T]
}

// NewTyped returns the accessor of a column.
func NewTyped[T any](s *Store, column Column, binding *schema.Binding[T]) Typed[T] {
	return Typed[T]{column, s, binding}
}

// Get returns the component of an object or an actor, and whether it has one.
func (t Typed[T]) Get(id components.ID) (v T, ok bool) {
	data, ok := t.store.Value(id, t.Column)
	if ok {
		v = t.Read(data)
	}
	return v, ok
}

// Read decodes checked bytes.
func (t Typed[T]) Read(data []byte) T { return t.binding.Read(t.store.Manifest.Layout(t.Column), data) }

// Encode returns v with the fields that T lacks as they are on id, until the next call on the store.
func (t Typed[T]) Encode(id components.ID, v *T) (data []byte, err error) {
	s := t.store
	old, _ := s.Value(id, t.Column)
	s.values.scratch, err = t.binding.Append(s.values.scratch[:0], s.Manifest.Layout(t.Column), v, old)
	return s.values.scratch, err
}

// Set gives an object or an actor that exists a component whose text is known to fit.
func (t Typed[T]) Set(id components.ID, v T) {
	if data, err := t.Encode(id, &v); err == nil {
		t.store.SetValue(id, t.Column, data)
	}
}

// Value returns v for a record.
func (t Typed[T]) Value(v T) (Value, error) {
	layout := t.store.Manifest.Layout(t.Column)
	data, err := t.binding.Append(nil, layout, &v, nil)
	return Value{layout.Name, data}, err
}

// In finds the component among the checked values of a record.
func (t Typed[T]) In(values []Value) (v T, ok bool) {
	for _, value := range values {
		if value.Name == t.binding.Layout.Name {
			return t.Read(value.Data), true
		}
	}
	return v, false
}
