package schema

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/codec"
)

// cursor reads a value. Past its end it reads zeros.
type cursor struct {
	rest []byte
	bad  bool // it met a malformed number or a text that is cut short
}

func (c *cursor) varint() uint64 {
	if len(c.rest) == 0 {
		return 0
	}
	n, size := binary.Uvarint(c.rest)
	if size <= 0 {
		*c = cursor{bad: true}
		return 0
	}
	c.rest = c.rest[size:]
	return n
}

// number returns a signed one in two's complement.
func (c *cursor) number(t Type) uint64 {
	n := c.varint()
	if t.Signed() {
		return n>>1 ^ -(n & 1)
	}
	return n
}

func (c *cursor) text() []byte {
	n := c.varint()
	if n > uint64(len(c.rest)) {
		*c = cursor{bad: true}
		return nil
	}
	text := c.rest[:n]
	c.rest = c.rest[n:]
	return text
}

// elements returns how many of a field's elements follow.
func (c *cursor) elements(f *Field) int {
	if f.Count == 0 {
		return 1
	}
	return int(min(c.varint(), MaxValueBytes+1))
}

// skip passes over a field and returns its bytes.
func (c *cursor) skip(f *Field) []byte {
	start := c.rest
	for range c.elements(f) {
		if f.Type == Text {
			c.text()
		} else {
			c.varint()
		}
	}
	return start[:len(start)-len(c.rest)]
}

// Datum is one element of a field: a text, or else a number, in two's complement if it is signed.
type Datum struct {
	Number uint64
	Text   string
}

// builder appends a value, field by field.
type builder struct {
	buf []byte
	end int // of the last field that is not zero
}

// field appends one with so many elements, which it asks for by their index.
func (b *builder) field(l *Layout, f *Field, count int, element func(int) Datum) error {
	for count > 0 && element(count-1) == (Datum{}) {
		count--
	}
	if count > int(max(1, f.Count)) {
		return fmt.Errorf("%s.%s has %d elements; the limit is %d", l.Name, f.Name, count, max(1, f.Count))
	}
	if f.Count > 0 || count == 0 {
		b.buf = binary.AppendUvarint(b.buf, uint64(count))
	}
	for i := range count {
		if err := b.element(f, element(i)); err != nil {
			return fmt.Errorf("%s.%s %w", l.Name, f.Name, err)
		}
		b.end = len(b.buf)
	}
	return nil
}

func (b *builder) element(f *Field, d Datum) error {
	traits, n := f.Type.traits(), d.Number
	if traits.signed {
		n = n<<1 ^ -(n >> 63)
	}
	switch {
	case len(d.Text) > int(f.MaxBytes):
		return fmt.Errorf("is %d bytes long; the limit is %d", len(d.Text), f.MaxBytes)
	case f.Type == Text:
		b.buf = append(binary.AppendUvarint(b.buf, uint64(len(d.Text))), d.Text...)
	case n>>traits.bits != 0:
		return fmt.Errorf("is out of the range of %v", f.Type)
	default:
		b.buf = binary.AppendUvarint(b.buf, n)
	}
	return nil
}

// Encode returns the value that has these elements in each field. What is left out is zero.
func (l *Layout) Encode(fields [][]Datum) ([]byte, error) {
	var b builder
	for i, elements := range fields[:min(len(fields), len(l.Fields))] {
		if err := b.field(l, &l.Fields[i], len(elements), func(j int) Datum { return elements[j] }); err != nil {
			return nil, err
		}
	}
	return b.buf[:b.end], nil
}

// Decode returns the elements of each field of a value: one for a single value,
// and those of an array up to the last that is not zero.
func (l *Layout) Decode(value []byte) [][]Datum {
	c, fields := cursor{rest: value}, make([][]Datum, len(l.Fields))
	for i := range l.Fields {
		f := &l.Fields[i]
		fields[i] = make([]Datum, min(c.elements(f), int(max(1, f.Count))))
		for j := range fields[i] {
			if f.Type == Text {
				fields[i][j].Text = string(c.text())
			} else {
				fields[i][j].Number = c.number(f.Type)
			}
		}
	}
	return fields
}

// FirstHas reports whether a number is among the elements of a checked value's first field.
func (l *Layout) FirstHas(value []byte, number uint64) bool {
	c, f := cursor{rest: value}, &l.Fields[0]
	for range c.elements(f) {
		if c.number(f.Type) == number {
			return true
		}
	}
	return false
}

// Check returns an error unless the bytes are exactly what encoding some value
// would give. It allocates nothing for those that are.
func (l *Layout) Check(value []byte) error {
	c, zero := cursor{rest: value}, false
	for i := 0; i < len(l.Fields) && len(c.rest) > 0; i++ {
		f := &l.Fields[i]
		var ok bool
		if zero, ok = c.checkField(f); !ok || c.bad {
			return fmt.Errorf("%s.%s is malformed or out of range", l.Name, f.Name)
		}
	}
	if zero || len(c.rest) > 0 {
		return fmt.Errorf("a value of %s has bytes to spare", l.Name)
	}
	return nil
}

func (c *cursor) checkField(f *Field) (zero, ok bool) {
	count := uint64(1)
	if f.Count > 0 {
		if count, ok = c.shortestVarint(); !ok || count == 0 || count > uint64(f.Count) {
			return true, ok && count == 0
		}
	}
	for range count {
		n, ok := c.shortestVarint()
		if f.Type == Text && n <= uint64(min(len(c.rest), int(f.MaxBytes))) {
			c.rest = c.rest[n:]
		} else if n>>f.Type.traits().bits != 0 {
			ok = false
		}
		if zero = n == 0; !ok {
			return false, false
		}
	}
	return zero, !zero || f.Count == 0
}

func (c *cursor) shortestVarint() (n uint64, ok bool) {
	start := c.rest
	n = c.varint()
	size := len(start) - len(c.rest)
	return n, size == 1 || size > 1 && start[size-1] != 0
}

// Convert returns a value of another layout as one of l, which must have room for it.
func (l *Layout) Convert(from *Layout, value []byte) ([]byte, error) {
	if len(from.Fields) <= len(l.Fields) && slices.Equal(from.Fields, l.Fields[:len(from.Fields)]) {
		return bytes.Clone(value), nil
	}
	fields := make([][]Datum, len(l.Fields))
	for i, elements := range from.Decode(value) {
		if j := l.Find(from.Fields[i].Name); j >= 0 {
			fields[j] = elements
		}
	}
	return l.Encode(fields)
}

// Describe returns each field of a value as text, under the name LAYOUT.FIELD.
// A layout with no fields gives its own name and "true".
func (l *Layout) Describe(value []byte) []codec.Field {
	if len(l.Fields) == 0 {
		return []codec.Field{{Name: l.Name, Value: "true"}}
	}
	var described []codec.Field
	for i, elements := range l.Decode(value) {
		f, parts := l.Fields[i], make([]string, len(elements))
		for j, d := range elements {
			parts[j] = f.Type.Format(d)
		}
		text := strings.Join(parts, ", ")
		if f.Count > 0 {
			text = "[" + text + "]"
		}
		described = append(described, codec.Field{Name: l.Name + "." + f.Name, Value: text})
	}
	return described
}

// Format returns an element of this type as text. A text is quoted.
func (t Type) Format(d Datum) string {
	switch {
	case t == Text:
		return strconv.Quote(d.Text)
	case t == Bool:
		return strconv.FormatBool(d.Number != 0)
	case t == Length:
		return components.Length(d.Number).String()
	case t.Signed():
		return strconv.FormatInt(int64(d.Number), 10)
	}
	return strconv.FormatUint(d.Number, 10)
}
