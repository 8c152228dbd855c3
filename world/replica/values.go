package replica

import (
	"bytes"
	"slices"

	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/internal/wire"
	"github.com/latchkey/latchkey/world"
)

// kept is a copy of the components of an object whose record is being replaced.
type kept struct {
	values []store.Value
	bytes  []byte
}

// keepValues returns a copy of an object's components, until its next call.
func (r *Replica) keepValues(id world.ID) []store.Value {
	k := &r.kept
	k.values, k.bytes = r.store.AppendValues(k.values[:0], id), k.bytes[:0]
	for i, v := range k.values {
		k.bytes = append(k.bytes, v.Data...)
		k.values[i].Data = k.bytes[len(k.bytes)-len(v.Data):]
	}
	return k.values
}

// clearValuesUnless counts a record that says there are no components as one more record of values, an empty one.
func (r *Replica) clearValuesUnless(hasValues bool, id world.ID) {
	if !hasValues && r.store.HasValues(id) {
		r.update.Values = append(r.update.Values, wire.Values{ID: id, Span: wire.AllComponents()})
	}
}

// setValues applies records that takeSetup has checked. One for an id that is not here will come again with it.
func (r *Replica) setValues(records []wire.Values) {
	for _, record := range records {
		if !r.store.Has(record.ID) {
			continue
		}
		r.kept.values = r.store.AppendValues(r.kept.values[:0], record.ID)
		for _, old := range r.kept.values {
			column, _ := r.store.Manifest.Column(old.Name)
			number := wire.Component(slices.Index(r.setup.columns, column) + 1)
			if record.Has(number) && !slices.ContainsFunc(record.List, func(v wire.Value) bool { return v.Component == number }) {
				r.removeValue(record.ID, column)
			}
		}
		for _, v := range record.List {
			r.setValue(record.ID, r.setup.columns[v.Component-1], v.Bytes)
		}
	}
}

func (r *Replica) setValue(id world.ID, column store.Column, data []byte) {
	if old, had := r.store.Value(id, column); !had || !bytes.Equal(old, data) {
		r.store.SetValue(id, column, data)
		r.reportValue(either(had, world.EventComponentChanged, world.EventComponentAdded), id, column)
	}
}

func (r *Replica) removeValue(id world.ID, column store.Column) {
	r.store.RemoveValue(id, column)
	r.reportValue(world.EventComponentRemoved, id, column)
}

func (r *Replica) reportValue(kind world.EventKind, id world.ID, column store.Column) {
	r.emit(world.Event{Kind: kind, Target: id, Text: r.store.Manifest.Layout(column).Name, Immediate: slices.Contains(r.arrived, id)})
}
