// Package codec lets one list of a value's fields write it, read it and
// describe it, so that the hash, snapshots and diffs cannot disagree about
// what the state is.
//
// Unsigned numbers are LEB128 varints and signed ones are zigzag varints. A
// string or a list is its length and then its contents. Nothing depends on
// Go's memory layout.
package codec

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math/bits"
	"strconv"

	"github.com/latchkey/latchkey/components"
)

type mode uint8

const (
	writing mode = iota
	reading
	describing
)

// Coder visits fields. The zero value appends them to Buf.
type Coder struct {
	Buf    []byte // what has been written, or what is left to read
	mode   mode
	err    error
	fields []Field
}

// Field is one named value, as text.
type Field struct{ Name, Value string }

// Reader returns a Coder that fills fields from data. After the first fault it
// fills nothing more, so callers check Err once, at the end.
func Reader(data []byte) *Coder { return &Coder{Buf: data, mode: reading} }

// Describe lists the fields that code visits.
func Describe(code func(*Coder)) []Field {
	c := Coder{mode: describing}
	code(&c)
	return c.fields
}

// Reading reports whether the Coder fills fields.
func (c *Coder) Reading() bool { return c.mode == reading }

// Describing reports whether the Coder lists fields as text.
func (c *Coder) Describing() bool { return c.mode == describing }

// Add lists fields that are already text, while describing.
func (c *Coder) Add(fields ...Field) { c.fields = append(c.fields, fields...) }

// Err returns the first fault in what was read.
func (c *Coder) Err() error { return c.err }

// Check makes an error, unless it is nil, a fault in what was read.
func (c *Coder) Check(err error) {
	if err != nil {
		c.err, c.Buf = cmp.Or(c.err, err), nil
	}
}

func (c *Coder) fail(name, fault string) { c.Check(fmt.Errorf("field %s %s", name, fault)) }

func (c *Coder) describe(name, value string) { c.fields = append(c.fields, Field{name, value}) }

// small takes the next number if it is one byte long, as most are. It is inlined, and read is not.
func (c *Coder) small() (n uint64, ok bool) {
	if len(c.Buf) == 0 || c.Buf[0] >= 0x80 {
		return 0, false
	}
	n, c.Buf = uint64(c.Buf[0]), c.Buf[1:]
	return n, true
}

// read takes the next number. It must be in its shortest form, so that a value has only one encoding.
func (c *Coder) read(name string) uint64 {
	n, size := uvarint(c.Buf)
	if size <= 0 || size > 1 && c.Buf[size-1] == 0 {
		c.fail(name, "is cut short or malformed")
		return 0
	}
	c.Buf = c.Buf[size:]
	return n
}

// Uint visits an unsigned number.
func Uint[T ~uint8 | ~uint32 | ~uint64](c *Coder, name string, v *T) {
	switch c.mode {
	case writing:
		c.Buf = appendUint(c.Buf, uint64(*v))
	case reading:
		n, ok := c.small()
		if !ok {
			n = c.read(name)
		}
		if *v = T(n); uint64(*v) != n {
			c.fail(name, "is out of range")
		}
	case describing:
		c.describe(name, fmt.Sprint(*v))
	}
}

// Int visits a signed number.
func Int[T ~int | ~int32 | ~int64](c *Coder, name string, v *T) {
	switch c.mode {
	case writing:
		c.Buf = appendInt(c.Buf, int64(*v))
	case reading:
		zigzag, ok := c.small()
		if !ok {
			zigzag = c.read(name)
		}
		n := int64(zigzag>>1) ^ -int64(zigzag&1)
		if *v = T(n); int64(*v) != n {
			c.fail(name, "is out of range")
		}
	case describing:
		c.describe(name, fmt.Sprint(*v))
	}
}

// Word visits a hash, which a varint would only lengthen, as eight bytes with the lowest first.
func Word(c *Coder, name string, v *uint64) {
	switch {
	case c.mode == writing:
		c.Buf = binary.LittleEndian.AppendUint64(c.Buf, *v)
	case c.mode == describing:
		c.describe(name, fmt.Sprintf("%016x", *v))
	case len(c.Buf) < 8:
		c.fail(name, "is cut short")
	default:
		*v, c.Buf = binary.LittleEndian.Uint64(c.Buf), c.Buf[8:]
	}
}

// Bool visits a flag, as one byte.
func Bool(c *Coder, name string, v *bool) {
	switch c.mode {
	case writing:
		var b byte
		if *v {
			b = 1
		}
		c.Buf = append(c.Buf, b)
	case reading:
		n, ok := c.small()
		if !ok {
			n = c.read(name)
		}
		if *v = n == 1; n > 1 {
			c.fail(name, "is neither true nor false")
		}
	case describing:
		c.describe(name, strconv.FormatBool(*v))
	}
}

// String visits a string of any bytes.
func String(c *Coder, name string, v *string) {
	switch c.mode {
	case writing:
		c.Buf = append(appendUint(c.Buf, uint64(len(*v))), *v...)
	case reading:
		if len(c.Buf) > 0 && c.Buf[0] == 0 { // as most are
			*v, c.Buf = "", c.Buf[1:]
			return
		}
		n := c.readLength(name, len(c.Buf))
		*v, c.Buf = string(c.Buf[:n]), c.Buf[n:]
	case describing:
		c.describe(name, strconv.Quote(*v))
	}
}

// Bytes visits at most so many bytes. Those that it reads are a copy.
func Bytes(c *Coder, name string, v *[]byte, most int) {
	switch c.mode {
	case writing:
		c.Buf = append(appendUint(c.Buf, uint64(len(*v))), *v...)
	case reading:
		n := c.readLength(name, most)
		*v, c.Buf = append([]byte(nil), c.Buf[:n]...), c.Buf[n:]
	case describing:
		c.describe(name, fmt.Sprintf("%x", *v))
	}
}

// Vec visits X, Y and Z.
func Vec(c *Coder, name string, v *components.Vec) {
	switch {
	case c.mode == writing:
		c.Buf = appendInt(appendInt(appendInt(c.Buf, int64(v.X)), int64(v.Y)), int64(v.Z))
	case c.mode == describing:
		c.describe(name, v.String())
	case !c.readVec(v):
		Int(c, name, &v.X)
		Int(c, name, &v.Y)
		Int(c, name, &v.Z)
	}
}

// readVec is the quick way to read most of a world's bytes. It leaves what is malformed, or near the end, to Int.
func (c *Coder) readVec(v *components.Vec) bool {
	rest, sound := c.Buf, len(c.Buf) >= 3*8
	part := func() components.Length {
		word := binary.LittleEndian.Uint64(rest)
		size := bits.TrailingZeros64(^word&continued|1<<63)/8 + 1
		word &= 1<<(8*size&63) - 1
		rest, sound = rest[size:], sound && size <= 4 && (size == 1 || word>>(8*(size-1)&63) != 0)
		zigzag := uint32(word&0x7F | word>>1&0x3F80 | word>>2&0x1FC000 | word>>3&0xFE00000)
		return components.Length(zigzag>>1) ^ -components.Length(zigzag&1)
	}
	if !sound {
		return false
	}
	if x, y, z := part(), part(), part(); sound {
		v.X, v.Y, v.Z, c.Buf = x, y, z, rest
	}
	return sound
}

// Len visits the length of a list, whose elements the caller visits next. When
// reading it makes the list, unless that is longer than most or than the bytes left.
func Len[T any](c *Coder, name string, list *[]T, most int) {
	if c.mode != reading {
		n := uint64(len(*list))
		Uint(c, name, &n)
		return
	}
	*list = nil
	if n := c.readLength(name, most); n > 0 {
		*list = make([]T, n)
	}
}

// Strings visits a list of at most so many strings.
func Strings(c *Coder, name string, list *[]string, most int) {
	Len(c, name, list, most)
	for i := range *list {
		String(c, name, &(*list)[i])
	}
}

func (c *Coder) readLength(name string, most int) int {
	n, ok := c.small()
	if !ok {
		n = c.read(name)
	}
	if n > uint64(min(most, len(c.Buf))) {
		c.fail(name, fmt.Sprintf("claims a length of %d, which is too long", n))
		return 0
	}
	return int(n)
}
