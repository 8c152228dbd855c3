package plan

import (
	"slices"
	"strings"

	"github.com/latchkey/latchkey/world"
)

// Legend is a mapping with its defaults filled in and its names passed through [Fold].
type Legend struct {
	CellSize, WallHeight      world.Length
	DoorHeight, DoorThickness world.Length // zero is the kind's default
	CellPixels                int          // zero is the file's grid
	WallLayers                []string
	WallValues                []int
	Kinds                     map[string]world.Kind // the mapping's own
	Ignore                    []string
	Fields                    map[Role][]string
}

// Role is what a field says about its object.
type Role uint8

// The roles of fields.
const (
	RoleType Role = iota
	RoleLocked
	RoleKey
	RoleText
	RoleTargets
	roles
)

// Fields holds the values that an object has for each role. Nil is no field.
type Fields [roles][]string

// Over returns the fields, with those of base where it has none.
func (f Fields) Over(base Fields) Fields {
	for role := range f {
		if f[role] == nil {
			f[role] = base[role]
		}
	}
	return f
}

func (f Fields) first(role Role) string {
	if len(f[role]) == 0 {
		return ""
	}
	return f[role][0]
}

// Fold returns the form in which names are compared. It stops short, or one huge
// name on a template would cost its length for each object.
func Fold(name string) string { return strings.ToLower(strings.TrimSpace(name[:min(len(name), 256)])) }

// SetField stores a field under each role that its name has. An empty value
// still hides an inherited one.
func (l *Legend) SetField(fields *Fields, name string, values func() []string) {
	name = Fold(name)
	for role := range roles {
		if slices.Contains(l.Fields[role], name) && len(fields[role]) == 0 {
			fields[role] = append([]string{}, slices.DeleteFunc(values(), func(v string) bool { return v == "" })...)
		}
	}
}

// Ignores reports whether the mapping leaves out any of the names.
func (l *Legend) Ignores(names ...string) bool {
	return len(l.Ignore) > 0 && slices.ContainsFunc(names, func(name string) bool { return slices.Contains(l.Ignore, Fold(name)) })
}

// IsWallLayer reports whether a layer's name says that it holds walls.
func (l *Legend) IsWallLayer(name string) bool {
	name = Fold(name)
	return slices.ContainsFunc(l.WallLayers, func(word string) bool { return strings.Contains(name, word) })
}

// LayerKind returns the kind that the mapping gives to all that a layer holds, or zero.
func (l *Legend) LayerKind(name string) world.Kind { return l.Kinds[Fold(name)] }

// Kind returns the kind that the first meaningful name gives, otherwise the
// fallback. It is zero if any name is ignored.
func (l *Legend) Kind(fallback world.Kind, names ...string) (_ world.Kind, ignored bool) {
	if l.Ignores(names...) {
		return 0, true
	}
	for _, name := range names {
		if kind := l.kindNamed(Fold(name)); kind != 0 {
			return kind, false
		}
	}
	return fallback, false
}

func (l *Legend) kindNamed(name string) world.Kind {
	if kind, ok := l.Kinds[name]; ok || name == "" {
		return kind
	}
	if name == "button" {
		return world.Switch
	}
	return KindNamed(name)
}

// KindNamed returns the kind with exactly this name, or zero.
func KindNamed(name string) world.Kind {
	for kind := world.Door; kind <= world.Switch; kind++ {
		if kind.String() == name {
			return kind
		}
	}
	return 0
}

// Type returns what the fields give as the object's type.
func (f Fields) Type() string { return f.first(RoleType) }
