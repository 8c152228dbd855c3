package store

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"unsafe"

	"github.com/cespare/xxhash/v2"
	"github.com/mlange-42/arche/ecs"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/internal/schema"
	"github.com/latchkey/latchkey/internal/timer"
)

// Value is one registered component of one object or actor, outside any store.
type Value struct {
	Name string
	Data []byte // as package schema encodes it
}

// VisitValues lists values by name, and needs no manifest. [Store.CheckValues] checks what it reads.
func VisitValues(c *codec.Coder, values *[]Value) {
	codec.Len(c, "components", values, MaxComponents)
	for i := range *values {
		codec.String(c, "component", &(*values)[i].Name)
		codec.Bytes(c, "value", &(*values)[i].Data, schema.MaxValueBytes)
	}
}

// valueTable holds the registered components. Adding a component to a live arche
// entity is slow and moves it, so each value is an entity of its own: a row, and
// its bytes in the smallest of a few arrays. An owner's rows are chained in order of name.
type valueTable struct {
	world   *ecs.World // made for the first value
	row     ecs.ID
	arrays  [4]ecs.ID
	making  [2]ecs.ID // what NewEntity is given, which would otherwise be allocated
	first   index     // each owner's first row
	columns []columnState
	sum     uint64 // of the values' hashes
	scratch []byte
}

type valueRow struct {
	next   ecs.Entity
	owner  components.ID
	column Column
	length uint16
	array  uint8
}

type columnState struct {
	count  int
	timers timer.Queue
}

func (t *valueTable) start() {
	w := new(ecs.NewWorld(16))
	t.world, t.row = w, ecs.ComponentID[valueRow](w)
	t.arrays = [...]ecs.ID{
		ecs.ComponentID[[8]byte](w), ecs.ComponentID[[32]byte](w), ecs.ComponentID[[128]byte](w), ecs.ComponentID[[schema.MaxValueBytes]byte](w),
	}
}

func (t *valueTable) rowOf(entity ecs.Entity) *valueRow {
	return (*valueRow)(t.world.GetUnchecked(entity, t.row))
}

func (t *valueTable) bytesOf(entity ecs.Entity, row *valueRow) []byte {
	return unsafe.Slice((*byte)(t.world.GetUnchecked(entity, t.arrays[row.array])), row.length)
}

// HasValues reports whether an object or an actor has any registered component.
func (s *Store) HasValues(id components.ID) bool {
	_, ok := s.values.first.get(id)
	return ok
}

// CountValues returns how many objects and actors have a component.
func (s *Store) CountValues(column Column) int {
	if int(column) >= len(s.values.columns) {
		return 0
	}
	return s.values.columns[column].count
}

// Value returns a component's bytes, which are the store's and good until the next change to any value.
func (s *Store) Value(id components.ID, column Column) ([]byte, bool) {
	if s.CountValues(column) == 0 {
		return nil, false
	}
	t := &s.values
	for entity, _ := t.first.get(id); !entity.IsZero(); {
		row := t.rowOf(entity)
		if row.column == column {
			return t.bytesOf(entity, row), true
		}
		entity = row.next
	}
	return nil, false
}

// HasValue reports whether an object or an actor has a component.
func (s *Store) HasValue(id components.ID, column Column) bool {
	_, ok := s.Value(id, column)
	return ok
}

// Values yields an object's or an actor's components in order of name, on the
// terms of Value. Like Value it writes nothing, so several goroutines may read at once.
func (s *Store) Values(id components.ID) func(yield func(Column, []byte) bool) {
	return func(yield func(Column, []byte) bool) {
		t := &s.values
		for entity, _ := t.first.get(id); !entity.IsZero(); {
			row := t.rowOf(entity)
			if !yield(row.column, t.bytesOf(entity, row)) {
				return
			}
			entity = row.next
		}
	}
}

// AppendValues appends an object's or an actor's components in order of name. Their bytes are on the terms of Value.
func (s *Store) AppendValues(dst []Value, id components.ID) []Value {
	for column, data := range s.Values(id) {
		dst = append(dst, Value{s.Manifest.Layout(column).Name, data})
	}
	return dst
}

// AppendOwnersOf appends, in order, the ids of all that have a component. It costs every value that exists.
func (s *Store) AppendOwnersOf(dst []components.ID, column Column) []components.ID {
	if s.CountValues(column) == 0 {
		return dst
	}
	start := len(dst)
	for query := s.values.world.Query(ecs.All()); query.Next(); {
		if row := (*valueRow)(query.Get(s.values.row)); row.column == column {
			dst = append(dst, row.owner)
		}
	}
	slices.Sort(dst[start:])
	return dst
}

// CheckValue returns the column of a value that is sound.
func (s *Store) CheckValue(v Value) (Column, error) {
	column, ok := s.Manifest.Column(v.Name)
	if !ok {
		return 0, fmt.Errorf("the world has no component named %.80q", v.Name)
	}
	if err := s.Manifest.Layout(column).Check(v.Data); err != nil {
		return 0, err
	}
	return column, s.checkBuiltIn(column, v.Data)
}

// CheckValues returns an error unless the values of one object or actor are sound.
func (s *Store) CheckValues(values []Value) error {
	var seen [MaxComponents / 64]uint64
	for _, v := range values {
		column, err := s.CheckValue(v)
		if err != nil {
			return err
		}
		if seen[column/64]>>(column%64)&1 != 0 {
			return fmt.Errorf("the component %s is given twice", v.Name)
		}
		seen[column/64] |= 1 << (column % 64)
	}
	return nil
}

// SetValue gives an object or an actor that exists a component, as a copy of checked bytes. It needs no Touch.
func (s *Store) SetValue(id components.ID, column Column, data []byte) {
	if old, had := s.Value(id, column); !had || !bytes.Equal(old, data) {
		s.touchForValue(id, column)
		s.putValue(id, column, data)
	}
}

// RemoveValue takes a component off, if it is there. It needs no Touch.
func (s *Store) RemoveValue(id components.ID, column Column) {
	if s.HasValue(id, column) {
		s.touchForValue(id, column)
		s.dropValue(id, column)
	}
}

// CopyValue makes one component of an object what it is on another, or absent.
func (s *Store) CopyValue(to, from components.ID, column Column) {
	if data, ok := s.Value(from, column); ok {
		s.values.scratch = append(s.values.scratch[:0], data...)
		s.SetValue(to, column, s.values.scratch)
	} else {
		s.RemoveValue(to, column)
	}
}

func (s *Store) touchForValue(id components.ID, column Column) {
	if o, ok := s.Object(id); !ok {
		a, _ := s.Actor(id)
		a.Touch()
	} else if s.Manifest.Components[column].Visibility == components.VisibleToNone {
		o.TouchHidden()
	} else {
		o.Touch()
	}
}

// seek finds the row at or after a column's place in an owner's chain, and the row before that.
func (s *Store) seek(id components.ID, column Column) (before, at ecs.Entity) {
	t, name := &s.values, s.Manifest.Layout(column).Name
	for at, _ = t.first.get(id); !at.IsZero() && s.Manifest.Layout(t.rowOf(at).column).Name < name; {
		before, at = at, t.rowOf(at).next
	}
	return before, at
}

// link makes a row follow another, or start its owner's chain.
func (t *valueTable) link(id components.ID, before, entity ecs.Entity) {
	if !before.IsZero() {
		t.rowOf(before).next = entity
		return
	}
	if _, had := t.first.get(id); had {
		t.first.remove(id)
	}
	if !entity.IsZero() {
		t.first.put(id, entity)
	}
}

func (s *Store) putValue(id components.ID, column Column, data []byte) {
	t := &s.values
	if t.world == nil {
		t.start()
	}
	for int(column) >= len(t.columns) {
		t.columns = append(t.columns, columnState{})
	}
	array := uint8(slices.IndexFunc([]int{8, 32, 128, schema.MaxValueBytes}, func(size int) bool { return len(data) <= size }))
	before, entity := s.seek(id, column)
	if !entity.IsZero() && t.rowOf(entity).column == column && t.rowOf(entity).array < array {
		s.dropValue(id, column)
		before, entity = s.seek(id, column)
	}
	if next := entity; next.IsZero() || t.rowOf(next).column != column {
		t.making = [...]ecs.ID{t.row, t.arrays[array]}
		entity = t.world.NewEntity(t.making[:]...)
		*t.rowOf(entity) = valueRow{next: next, owner: id, column: column, array: array}
		t.link(id, before, entity)
		t.columns[column].count++
	} else {
		t.sum -= s.hashRow(entity)
	}
	row := t.rowOf(entity)
	row.length = uint16(len(data))
	copy(t.bytesOf(entity, row), data)
	if t.sum += s.hashRow(entity); s.side == Server {
		s.indexTimer(id, column, data)
	}
}

func (s *Store) dropValue(id components.ID, column Column) {
	t := &s.values
	before, entity := s.seek(id, column)
	if entity.IsZero() || t.rowOf(entity).column != column {
		return
	}
	t.sum -= s.hashRow(entity)
	t.link(id, before, t.rowOf(entity).next)
	t.columns[column].count--
	t.world.RemoveEntity(entity)
}

// putValues gives a new object or actor its checked values.
func (s *Store) putValues(id components.ID, values []Value) {
	for _, v := range values {
		column, _ := s.Manifest.Column(v.Name)
		s.putValue(id, column, v.Data)
	}
}

func (s *Store) dropValues(id components.ID) {
	for entity, ok := s.values.first.get(id); ok; entity, ok = s.values.first.get(id) {
		s.dropValue(id, s.values.rowOf(entity).column)
	}
}

// hashRow is a value's share of the server's hash. A world with no values hashes as format 1 did.
func (s *Store) hashRow(entity ecs.Entity) uint64 {
	if s.side != Server {
		return 0
	}
	row := s.values.rowOf(entity)
	name := s.Manifest.Layout(row.column).Name
	buf := append(binary.AppendUvarint(s.hasher.Buf[:0], uint64(len(name))), name...)
	s.hasher.Buf = append(binary.AppendUvarint(buf, uint64(row.owner)), s.values.bytesOf(entity, row)...)
	return xxhash.Sum64(s.hasher.Buf)
}

// hashValues works the values' part of the hash out from nothing.
func (s *Store) hashValues() (sum uint64) {
	t := &s.values
	if t.world == nil {
		return 0
	}
	for query := t.world.Query(ecs.All()); query.Next(); {
		sum += s.hashRow(query.Entity())
	}
	return sum
}
