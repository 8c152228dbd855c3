package schema

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/cespare/xxhash/v2"
)

// Binding moves a Go struct in and out of values. It matches fields by name, so
// the layout that a world holds may have them in another order, or have others.
// It is for one goroutine at a time, and allocates only for text that it has not met lately.
type Binding[T any] struct {
	Layout  *Layout // of T itself
	Strings Strings
	places  []place

	planned *Layout
	plan    []int // for each field of planned, its index in Layout or -1
}

// Bind describes a struct type, or says which of its fields cannot be state.
func Bind[T any](name string) (*Binding[T], error) {
	t := reflect.TypeFor[T]()
	if t.Kind() != reflect.Struct {
		return nil, fmt.Errorf("%v is a %v, not a struct", t, t.Kind())
	}
	f := flattener{layout: Layout{Name: name}}
	if err := f.add(t, leaf{path: t.Name()}); err != nil {
		return nil, err
	}
	return &Binding[T]{Layout: &f.layout, places: f.places}, f.layout.Validate()
}

// Fits returns an error that names a field whose type in T is not its type in l.
// Append and Read pass over such a field.
func (b *Binding[T]) Fits(l *Layout) error { return l.checkTypes(b.Layout) }

func (b *Binding[T]) planFor(l *Layout) []int {
	if b.planned != l {
		b.planned, b.plan = l, b.plan[:0]
		for _, f := range l.Fields {
			i := b.Layout.Find(f.Name)
			if i >= 0 && !f.sameType(b.Layout.Fields[i]) {
				i = -1
			}
			b.plan = append(b.plan, i)
		}
	}
	return b.plan
}

// Append appends v as a value of l. The fields that T lacks are those of old, a value of l or nil.
func (b *Binding[T]) Append(dst []byte, l *Layout, v *T, old []byte) ([]byte, error) {
	out, before := builder{dst, len(dst)}, cursor{rest: old}
	for i, own := range b.planFor(l) {
		f := &l.Fields[i]
		kept := before.skip(f)
		if own < 0 && len(kept) > 0 && kept[0] != 0 {
			out.buf = append(out.buf, kept...)
			out.end = len(out.buf)
			continue
		}
		count, at := 0, place{}
		if own >= 0 {
			count, at = int(max(1, b.Layout.Fields[own].Count)), b.places[own]
		}
		if err := out.field(l, f, count, func(j int) Datum { return load(at.in(unsafe.Pointer(v), j), f.Type) }); err != nil {
			return dst, err
		}
	}
	return out.buf[:out.end], nil
}

// Read returns a checked value of l as a T. Elements that T has no room for are left out.
func (b *Binding[T]) Read(l *Layout, value []byte) (v T) {
	c := cursor{rest: value}
	for i, own := range b.planFor(l) {
		f := &l.Fields[i]
		if own < 0 {
			c.skip(f)
			continue
		}
		room := int(max(1, b.Layout.Fields[own].Count))
		for j := range c.elements(f) {
			var d Datum
			if f.Type == Text {
				d.Text = b.Strings.Of(c.text())
			} else {
				d.Number = c.number(f.Type)
			}
			if j < room {
				save(b.places[own].in(unsafe.Pointer(&v), j), f.Type, d)
			}
		}
	}
	return v
}

func (p place) in(base unsafe.Pointer, element int) unsafe.Pointer {
	return unsafe.Add(base, p.offset+uintptr(element)*p.stride)
}

func load(p unsafe.Pointer, t Type) Datum {
	traits := t.traits()
	var n uint64
	switch traits.bits {
	case 0:
		return Datum{Text: *(*string)(p)}
	case 1, 8:
		n = uint64(*(*uint8)(p))
	case 16:
		n = uint64(*(*uint16)(p))
	case 32:
		n = uint64(*(*uint32)(p))
	default:
		n = *(*uint64)(p)
	}
	if spare := 64 - traits.bits; traits.signed {
		n = uint64(int64(n<<spare) >> spare)
	}
	return Datum{Number: n}
}

func save(p unsafe.Pointer, t Type, d Datum) {
	switch t.traits().bits {
	case 0:
		*(*string)(p) = d.Text
	case 1, 8:
		*(*uint8)(p) = uint8(d.Number)
	case 16:
		*(*uint16)(p) = uint16(d.Number)
	case 32:
		*(*uint32)(p) = uint32(d.Number)
	default:
		*(*uint64)(p) = d.Number
	}
}

// Strings turns bytes into strings, and allocates none for those that it has met lately. The zero value is ready.
type Strings struct{ recent *[512][2]string }

// Of returns the bytes as a string.
func (s *Strings) Of(text []byte) string {
	if len(text) == 0 {
		return ""
	}
	if s.recent == nil {
		s.recent = new([512][2]string)
	}
	pair := &s.recent[xxhash.Sum64(text)%uint64(len(s.recent))]
	if pair[0] != string(text) {
		if pair[0], pair[1] = pair[1], pair[0]; pair[0] != string(text) {
			pair[0] = string(text)
		}
	}
	return pair[0]
}
