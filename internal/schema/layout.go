// Package schema describes plain structs, so that a value can be hashed, saved,
// sent and shown by code that does not know its Go type.
//
// A value is its fields in the order of their [Layout]: a number as a varint,
// zigzagged if it is signed; text as a length and bytes; an array as a count and
// that many elements. Zeros at the end of an array or of the value are left out,
// and whatever is missing reads as zero. So a layout can gain fields, and its
// arrays and text can gain room, without any change to the bytes or their hash.
package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/latchkey/latchkey/internal/codec"
)

// Limits of a layout.
const (
	MaxNameBytes  = 64
	MaxFields     = 64
	MaxValueBytes = 1000 // of the longest value that the layout allows
)

// Type is the type of a field, or of its elements. The values are stored and sent, and never change.
type Type uint8

// The types.
const (
	Bool Type = iota + 1
	Int8
	Int16
	Int32
	Int64
	Uint8
	Uint16
	Uint32
	Uint64
	Length
	Angle
	Tick
	ID
	Player
	Group
	Text
)

type traits struct {
	name   string
	bits   int
	signed bool
}

func (t Type) traits() traits {
	switch t {
	case Bool:
		return traits{"bool", 1, false}
	case Int8:
		return traits{"int8", 8, true}
	case Int16:
		return traits{"int16", 16, true}
	case Int32:
		return traits{"int32", 32, true}
	case Int64:
		return traits{"int64", 64, true}
	case Uint8:
		return traits{"uint8", 8, false}
	case Uint16:
		return traits{"uint16", 16, false}
	case Uint32:
		return traits{"uint32", 32, false}
	case Uint64:
		return traits{"uint64", 64, false}
	case Length:
		return traits{"length", 32, true}
	case Angle:
		return traits{"angle", 32, true}
	case Tick:
		return traits{"tick", 64, true}
	case ID:
		return traits{"id", 32, false}
	case Player:
		return traits{"player", 64, false}
	case Group:
		return traits{"group", 64, false}
	case Text:
		return traits{name: "text"}
	}
	return traits{}
}

// String returns the type's name in messages.
func (t Type) String() string { return cmp.Or(t.traits().name, fmt.Sprint("#", uint8(t))) }

// Signed reports whether numbers of the type can be negative.
func (t Type) Signed() bool { return t.traits().signed }

// Field is a number, a flag, a text, or an array of one of those.
type Field struct {
	Name     string // the parts of a nested struct are joined by dots
	Type     Type
	Count    uint32 // the length of an array; zero for a single value
	MaxBytes uint32 // of a text
}

func (f Field) spelt() string {
	if f.Count > 0 {
		return "an array of " + f.Type.String()
	}
	return f.Type.String()
}

func (f Field) sameType(other Field) bool {
	return f.Type == other.Type && (f.Count > 0) == (other.Count > 0)
}

// origin returns the name of the Go field that f comes from, with a dot after each part, and how many rows deep it is.
func (f Field) origin() (path string, depth int) {
	for part := range strings.SplitSeq(f.Name, ".") {
		if path != "" && strings.Trim(part, "0123456789") == "" {
			depth++
		} else {
			path += part + "."
		}
	}
	return path, depth
}

// reshapes reports whether two names are of one Go field, which has become a struct or a nested array, or ceased to be.
func (f Field) reshapes(other Field) bool {
	a, depthA := f.origin()
	b, depthB := other.origin()
	return (a != b || depthA != depthB) && (strings.HasPrefix(a, b) || strings.HasPrefix(b, a))
}

// mostBytes bounds the field's encoding.
func (f Field) mostBytes() uint64 {
	const prefix = 2
	each := uint64(f.Type.traits().bits+6) / 7
	if f.Type == Text {
		each = prefix + uint64(min(f.MaxBytes, MaxValueBytes))
	}
	if f.Count == 0 {
		return each
	}
	return prefix + uint64(f.Count)*each
}

// Layout is the fields of a component or of a request's payload. One in use is never changed.
type Layout struct {
	Name   string
	Fields []Field
}

// Visit lists the layout for files and packets. Validate what it reads.
func (l *Layout) Visit(c *codec.Coder) {
	codec.String(c, "name", &l.Name)
	codec.Len(c, "fields", &l.Fields, MaxFields)
	for i := range l.Fields {
		f := &l.Fields[i]
		codec.String(c, "field", &f.Name)
		codec.Uint(c, "type", &f.Type)
		codec.Uint(c, "count", &f.Count)
		codec.Uint(c, "max_bytes", &f.MaxBytes)
	}
}

// CheckName returns an error unless a game may give something this name. Names with a dot are ours.
func CheckName(name string) error { return checkName(name, MaxNameBytes, "_-") }

func checkName(name string, most int, marks string) error {
	stray := func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.M, unicode.Nd) && !strings.ContainsRune(marks, r)
	}
	if name == "" || len(name) > most || strings.ContainsFunc(name, stray) {
		return fmt.Errorf("the name %.80q must be 1 to %d bytes of letters, digits and any of %q", name, most, marks)
	}
	return nil
}

// Validate returns an error that names what is wrong with the layout.
func (l *Layout) Validate() error {
	if err := checkName(l.Name, 2*MaxNameBytes, "_-."); err != nil {
		return err
	}
	if len(l.Fields) > MaxFields {
		return fmt.Errorf("%s has %d fields; the limit is %d", l.Name, len(l.Fields), MaxFields)
	}
	var most uint64
	for i, f := range l.Fields {
		switch err := checkName(f.Name, MaxNameBytes, "_-."); {
		case err != nil:
			return fmt.Errorf("a field of %s: %w", l.Name, err)
		case l.Find(f.Name) != i:
			return fmt.Errorf("%s has two fields named %s", l.Name, f.Name)
		case f.Type.traits().name == "":
			return fmt.Errorf("%s.%s is of the unknown type %v", l.Name, f.Name, f.Type)
		case (f.Type == Text) != (f.MaxBytes > 0):
			return fmt.Errorf("%s.%s: text must have a limit on its length, and nothing else may", l.Name, f.Name)
		}
		if most += f.mostBytes(); most > MaxValueBytes {
			return fmt.Errorf("%s could take %d bytes by its field %s; the limit is %d", l.Name, most, f.Name, MaxValueBytes)
		}
	}
	return nil
}

// MostBytes bounds the length of a valid layout's values.
func (l *Layout) MostBytes() (most int) {
	for _, f := range l.Fields {
		most += int(f.mostBytes())
	}
	return most
}

// Find returns the index of a field, or -1.
func (l *Layout) Find(name string) int {
	return slices.IndexFunc(l.Fields, func(f Field) bool { return f.Name == name })
}

// Merge returns the layout that has room for the values of both, in which l's
// values keep their bytes. It is l itself if that has room already.
func (l *Layout) Merge(other *Layout) (*Layout, error) {
	if err := l.checkTypes(other); err != nil {
		return nil, err
	}
	merged := &Layout{l.Name, slices.Clone(l.Fields)}
	for _, f := range other.Fields {
		i := l.Find(f.Name)
		if i < 0 {
			merged.Fields = append(merged.Fields, f)
			continue
		}
		old := &merged.Fields[i]
		old.Count, old.MaxBytes = max(old.Count, f.Count), max(old.MaxBytes, f.MaxBytes)
	}
	if slices.Equal(merged.Fields, l.Fields) {
		return l, nil
	}
	return merged, merged.Validate()
}

// checkTypes returns an error that names a field of l which has another type now.
func (l *Layout) checkTypes(now *Layout) error {
	const advice = "give a field of a new type a new name"
	for _, old := range l.Fields {
		if i := now.Find(old.Name); i >= 0 {
			if f := now.Fields[i]; !old.sameType(f) {
				return fmt.Errorf("%s.%s is %s in the world and %s here; %s", l.Name, old.Name, old.spelt(), f.spelt(), advice)
			}
		} else if i = slices.IndexFunc(now.Fields, func(f Field) bool { return l.Find(f.Name) < 0 && old.reshapes(f) }); i >= 0 {
			return fmt.Errorf("%s.%s in the world is %[1]s.%[3]s here; %s", l.Name, old.Name, now.Fields[i].Name, advice)
		}
	}
	return nil
}

// CheckHolds returns an error that names a field of l which is shorter than it is in another layout.
func (l *Layout) CheckHolds(other *Layout) error {
	for _, f := range l.Fields {
		if i := other.Find(f.Name); i >= 0 && (f.Count < other.Fields[i].Count || f.MaxBytes < other.Fields[i].MaxBytes) {
			return fmt.Errorf("%s.%s is shorter here than in the world; arrays and text may only grow", l.Name, f.Name)
		}
	}
	return nil
}
