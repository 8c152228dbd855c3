package world

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/internal/schema"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/systems"
)

// Value is one component in a definition, from [Component.Value] or
// [World.Definition]. It describes itself, so any world takes it, also one that
// has not registered it, and it survives encoding/json whole. Such a
// world keeps the registration even if it refuses the rest of the definition.
// A string or an array that is longer than the world's own has room for is an error.
type Value store.Portable

func (v Value) parts() (store.Declaration, []byte, error) {
	d, data, err := store.Portable(v).Parts()
	if d.Layout == nil {
		err = errors.New("a component's Value is zero; make one with Component.Value")
	}
	return d, data, err
}

// Name returns the component's name.
func (v Value) Name() string {
	if d, _, _ := v.parts(); d.Layout != nil {
		return d.Layout.Name
	}
	return ""
}

// String gives the fields, for logs and tests. The wording may change.
func (v Value) String() string {
	d, data, err := v.parts()
	if err != nil {
		return err.Error()
	}
	var fields []string
	for _, f := range d.Layout.Describe(data)[:len(d.Layout.Fields)] {
		fields = append(fields, strings.TrimPrefix(f.Name, v.Name()+".")+": "+f.Value)
	}
	return v.Name() + "{" + strings.Join(fields, ", ") + "}"
}

// MarshalText returns the value in a form that every later release reads.
func (v Value) MarshalText() ([]byte, error) {
	d, data, err := v.parts()
	if err != nil {
		return nil, err
	}
	var c codec.Coder
	d.Visit(&c)
	return base64.StdEncoding.AppendEncode(nil, append(c.Buf, data...)), nil
}

// UnmarshalText undoes MarshalText.
func (v *Value) UnmarshalText(text []byte) error {
	raw, err := base64.StdEncoding.AppendDecode(nil, text)
	var d store.Declaration
	c := codec.Reader(raw)
	d.Visit(c)
	if err = cmp.Or(err, c.Err(), store.CheckRange("its sort", d.Sort, store.SortComponent, store.SortComponent), d.Layout.Validate()); err == nil {
		err = d.Layout.Check(c.Buf)
	}
	if err != nil {
		return fmt.Errorf("a component's value is damaged: %w", err)
	}
	*v = Value(store.NewPortable(d, c.Buf, nil))
	return nil
}

// adopt returns the declaration that this world needs in order to hold a value, and the value's bytes under it.
func (w *World) adopt(v Value, hasLock bool) (store.Declaration, []byte, error) {
	s := w.state()
	d, data, err := v.parts()
	if err != nil {
		return d, nil, err
	}
	given := d.Layout
	column, known := s.Manifest.Column(given.Name)
	switch ours := store.IsOurs(given.Name); {
	case ours && (!known || !s.IsPortable(column)):
		return d, nil, fmt.Errorf("%s is the library's own to set", given.Name)
	case ours && !hasLock:
		return d, nil, errors.New("only an object with a lock can have guests")
	case known:
		d = s.Manifest.Components[column]
	}
	if d.Layout != given {
		if d.Layout, err = d.Layout.Merge(noLongerThan(d.Layout, given)); err != nil {
			return d, nil, err
		}
	}
	data, err = d.Layout.Convert(given, data)
	return d, data, err
}

// noLongerThan gives a layout's arrays and strings the lengths that they have in the world's.
// Were a value to lengthen one, the game's own Register would fail after the next restore.
func noLongerThan(held, given *schema.Layout) *schema.Layout {
	cut := &schema.Layout{Name: given.Name, Fields: slices.Clone(given.Fields)}
	for i, f := range cut.Fields {
		if j := held.Find(f.Name); j >= 0 && held.Fields[j].Type == f.Type {
			cut.Fields[i].Count, cut.Fields[i].MaxBytes = min(f.Count, max(1, held.Fields[j].Count)), min(f.MaxBytes, held.Fields[j].MaxBytes)
		}
	}
	return cut
}

// appendValues appends values as this world holds them, having registered what it lacks of each.
func (w *World) appendValues(dst []store.Value, values []Value, hasLock bool) ([]store.Value, error) {
	s := w.state()
	for _, v := range values {
		d, data, err := w.adopt(v, hasLock)
		if err != nil {
			return nil, err
		}
		if held := s.Manifest.Declared(&d); held == nil || *held != d {
			if err := systems.Declare(s, d); err != nil {
				return nil, err
			}
		}
		dst = append(dst, store.Value{Name: d.Layout.Name, Data: data})
	}
	return dst, nil
}

// checkValues returns the error that adding an object with these values would, and registers nothing.
func (w *World) checkValues(values []Value, hasLock bool) error {
	for i, v := range values {
		d, _, err := w.adopt(v, hasLock)
		if err == nil {
			_, _, err = w.state().Manifest.Resolve(d)
		}
		if err != nil {
			return err
		}
		if slices.ContainsFunc(values[:i], func(other Value) bool { return other.Name() == v.Name() }) {
			return fmt.Errorf("the component %s is given twice", v.Name())
		}
	}
	return nil
}

// valuesOf returns the components that go with an object or an actor to another world.
func (w *World) valuesOf(id ID) (values []Value) {
	s := w.state()
	for column, data := range s.Values(id) {
		if s.IsPortable(column) {
			values = append(values, Value(store.NewPortable(s.Manifest.Components[column], data, nil)))
		}
	}
	return values
}
