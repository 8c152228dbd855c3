package schema

import (
	"cmp"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"unicode"

	"github.com/latchkey/latchkey/components"
)

// place is where a field's elements are in a Go struct.
type place struct{ offset, stride uintptr }

// flattener turns a struct into a flat list of fields.
type flattener struct {
	layout Layout
	places []place
}

// leaf is a field on its way down through structs and arrays.
type leaf struct {
	Field
	place
	path  string // in Go's spelling, for messages
	inRow bool   // of an array, whose own fields have been added already
}

func (l leaf) child(name, path string, offset uintptr) leaf {
	l.Name, l.path, l.offset = strings.TrimPrefix(l.Name+"."+name, "."), l.path+path, l.offset+offset
	return l
}

func (f *flattener) add(t reflect.Type, l leaf) error {
	if len(f.places) > MaxFields {
		return nil // Validate says so, without our walking the rest
	}
	switch t.Kind() {
	case reflect.Struct:
		return f.addStruct(t, l)
	case reflect.Array:
		return f.addArray(t, l)
	}
	switch l.Type = typeOf(t); {
	case l.inRow && l.Count == 0:
		return nil
	case t.Kind() == reflect.Int || t.Kind() == reflect.Uint:
		return fmt.Errorf("%s is of type %v, whose size differs between CPUs; use %v32 or %v64", l.path, t, t.Kind(), t.Kind())
	case l.Type == 0:
		return fmt.Errorf("%s is of type %v, and a %v cannot be saved or hashed exactly; use bools, sized integers, strings and arrays", l.path, t, t.Kind())
	case l.Type == Text && l.MaxBytes == 0:
		return fmt.Errorf("%s is a string with no limit on its length; give it a tag such as `latchkey:\"max=32\"`", l.path)
	}
	f.layout.Fields, f.places = append(f.layout.Fields, l.Field), append(f.places, l.place)
	return nil
}

func (f *flattener) addStruct(t reflect.Type, l leaf) error {
	for field := range t.Fields() {
		if field.Name == "_" {
			continue
		}
		name, most, err := parseTag(field)
		if err != nil {
			return fmt.Errorf("%s.%s: %w", l.path, field.Name, err)
		}
		child := l.child(name, "."+field.Name, field.Offset)
		child.MaxBytes = most
		if err := f.add(field.Type, child); err != nil {
			return err
		}
	}
	return nil
}

// addArray adds an array for each field of its elements. An array within them is a field
// for each row instead, so that either length can grow and no field's name depends on its siblings.
func (f *flattener) addArray(t reflect.Type, l leaf) error {
	if t.Len() == 0 || t.Len() > MaxValueBytes {
		return fmt.Errorf("%s has %d elements; it must have from 1 to %d", l.path, t.Len(), MaxValueBytes)
	}
	if l.Count > 0 {
		return nil // the outer array's rows add it
	}
	whole := l
	whole.Count, whole.stride = uint32(t.Len()), t.Elem().Size()
	err := f.add(t.Elem(), whole)
	l.inRow = true
	for i := 0; i < t.Len() && err == nil && holdsArray(t.Elem()); i++ {
		err = f.add(t.Elem(), l.child(strconv.Itoa(i), "[]", uintptr(i)*whole.stride))
	}
	return err
}

func holdsArray(t reflect.Type) bool {
	if t.Kind() == reflect.Struct {
		for field := range t.Fields() {
			if holdsArray(field.Type) {
				return true
			}
		}
	}
	return t.Kind() == reflect.Array
}

// parseTag reads `latchkey:"name,max=32"`, in which either part may be left out.
func parseTag(field reflect.StructField) (name string, maxBytes uint32, err error) {
	for part := range strings.FieldsFuncSeq(field.Tag.Get("latchkey"), func(r rune) bool { return r == ',' || r == ' ' }) {
		limit, isLimit := strings.CutPrefix(part, "max=")
		if !isLimit {
			if name != "" {
				return "", 0, fmt.Errorf("the tag gives two names, %q and %q", name, part)
			}
			if name = part; name == "-" || CheckName(name) != nil {
				return "", 0, fmt.Errorf("the tag %q is neither a name nor max=N", part)
			}
			continue
		}
		n, err := strconv.ParseUint(limit, 10, 32)
		if maxBytes = uint32(n); err != nil {
			return "", 0, fmt.Errorf("the tag %q must give a number of bytes", part)
		}
	}
	return cmp.Or(name, snakeCase(field.Name)), maxBytes, nil
}

// snakeCase turns MaxHP into max_hp, and HPLeft into hp_left.
func snakeCase(name string) string {
	var out strings.Builder
	runes := []rune(name)
	for i, r := range runes {
		startsWord := i > 0 && unicode.IsUpper(r) && runes[i-1] != '_' &&
			(!unicode.IsUpper(runes[i-1]) || i+1 < len(runes) && unicode.IsLower(runes[i+1]) && string(runes[i+1:]) != "s")
		if startsWord {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToLower(r))
	}
	return out.String()
}

func typeOf(t reflect.Type) Type {
	switch t {
	case reflect.TypeFor[components.Length]():
		return Length
	case reflect.TypeFor[components.Angle]():
		return Angle
	case reflect.TypeFor[components.Tick]():
		return Tick
	case reflect.TypeFor[components.ID]():
		return ID
	case reflect.TypeFor[components.PlayerID]():
		return Player
	case reflect.TypeFor[components.GroupID]():
		return Group
	}
	switch kind := t.Kind(); {
	case kind == reflect.Bool:
		return Bool
	case kind >= reflect.Int8 && kind <= reflect.Int64:
		return Int8 + Type(kind-reflect.Int8)
	case kind >= reflect.Uint8 && kind <= reflect.Uint64:
		return Uint8 + Type(kind-reflect.Uint8)
	case kind == reflect.String:
		return Text
	}
	return 0
}
