package plan

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/latchkey/latchkey/world"
)

// Spawn stands among the kinds for a spawn point, which is no object.
const Spawn world.Kind = math.MaxUint8

// Legend is a mapping with its defaults filled in.
type Legend struct {
	CellSize, WallHeight      world.Length
	DoorHeight, DoorThickness world.Length // zero is the kind's default
	CellPixels                int          // zero is the file's grid
	WallValues                []int        // nil leaves it to the values' names

	// Passed through [Fold].
	WallLayers []string
	Kinds      map[string]world.Kind // the mapping's own
	Ignore     []string

	// Passed through [Stem].
	KindStems  map[string]world.Kind
	SpawnNames []string
	Fields     map[Role][]string
}

// WallWords returns the words that mean a wall unless a mapping says otherwise.
func WallWords() []string { return []string{"wall", "collision", "collider", "solid"} }

// Ignores reports whether the mapping leaves out any of the names.
func (l *Legend) Ignores(names ...string) bool {
	return len(l.Ignore) > 0 && slices.ContainsFunc(names, func(name string) bool { return slices.Contains(l.Ignore, Fold(name)) })
}

// IsWallLayer reports whether a layer's name says that it holds walls. What a
// mapping adds to [WallWords] may be a phrase, or only part of a word.
func (l *Legend) IsWallLayer(name string) bool {
	all := words(name)
	return slices.ContainsFunc(l.WallLayers, func(entry string) bool {
		stem := Stem(entry)
		return mentions(all, stem) || !slices.Contains(WallWords(), stem) && strings.Contains(Fold(name), entry)
	})
}

// Layer holds the kinds that a layer has for whatever has none of its own.
type Layer struct {
	Mapped world.Kind // by the mapping
	Named  world.Kind // by its name or a field
	Hollow bool       // a field says that it is not solid
}

// Layer returns the kinds of a layer that lies in outer.
func (l *Legend) Layer(outer Layer, fields Fields, names ...string) Layer {
	inner := Layer{Named: fields.flag}
	for _, name := range names {
		inner.Mapped = cmp.Or(inner.Mapped, l.Kinds[Fold(name)])
		if l.IsWallLayer(name) {
			inner.Named = world.Wall
		} else if kind := cmp.Or(l.spawnNamed(name), l.kindImplied(name)); kind != world.Wall {
			inner.Named = cmp.Or(inner.Named, kind)
		}
	}
	hollow := outer.Hollow && inner.Named != world.Wall || fields.Allow(world.Wall) == 0
	return Layer{cmp.Or(inner.Mapped, outer.Mapped), fields.Allow(cmp.Or(inner.Named, outer.Named)), hollow}
}

// Kind returns what a thing is by its types, fields and name, or else zero. A
// whole name counts first, then the kind that the mapping gives its layer, and
// only then what its words imply.
func (l *Legend) Kind(layer Layer, name string, fields Fields, types ...string) (_ world.Kind, ignored bool) {
	types = append(slices.Clip(types), fields.Type())
	names := append(slices.Clip(types), name)
	if l.Ignores(names...) {
		return 0, true
	}
	if kind := cmp.Or(firstKind(names, l.KindNamed), layer.Mapped, firstKind(types, l.spawnNamed)); kind != 0 {
		return kind, false
	}
	// A door may be named "Start", and a player may be solid.
	if l.spawnNamed(name) != 0 && firstKind(types, l.kindImplied) == 0 && (fields.flag == 0 || fields.flag == world.Wall) {
		return Spawn, false
	}
	if cmp.Or(types...) == "" { // beside a type, a name is only a remark
		types = names
	}
	implied := firstKind(types, l.kindImplied)
	if fields.flag != world.Wall {
		return cmp.Or(fields.flag, implied), false
	}
	// A door is solid too, whether its own name or its layer's says that it is one.
	if named := fields.Allow(layer.Named); named != 0 && named != world.Wall && named != Spawn {
		return implied, false
	}
	return cmp.Or(implied, world.Wall), false
}

// KindOfLayer returns the kind that a layer's name gives to a thing that has
// none. Its label is its type, which may say that it is something else.
func (p *Plan) KindOfLayer(layer Layer, fields Fields, label string) world.Kind {
	switch {
	case fields.Allow(layer.Named) == 0:
		return 0
	case label == "":
	case layer.Named == Spawn || layer.Named == world.Wall && !p.IsWallLayer(label):
		return 0
	case layer.Named != world.Wall:
		p.Count(Notice{"took", "type", "of no known kind for the kind that the layer is named after"}, label, 1)
	}
	return layer.Named
}

// KindOfTileLayer is [Plan.KindOfLayer] for a tile, whose type in a layer of walls says only what it is made of.
func (p *Plan) KindOfTileLayer(layer Layer, fields Fields, label string) world.Kind {
	if layer.Named == world.Wall {
		label = ""
	}
	return p.KindOfLayer(layer, fields, label)
}

func firstKind(names []string, kindOf func(string) world.Kind) world.Kind {
	for _, name := range names {
		if name == "" {
			continue
		}
		if kind := kindOf(name); kind != 0 {
			return kind
		}
	}
	return 0
}

// KindNamed returns the kind that has all of a name, in the mapping or by default.
func (l *Legend) KindNamed(name string) world.Kind {
	return cmp.Or(l.Kinds[Fold(name)], KindNamed(Fold(name)))
}

func (l *Legend) spawnNamed(name string) world.Kind {
	if slices.Contains(l.SpawnNames, Stem(name)) || slices.Contains(l.SpawnNames, strings.Join(subject(name), "")) {
		return Spawn
	}
	return 0
}

// kindImplied returns the kind of a name's subject.
func (l *Legend) kindImplied(name string) world.Kind {
	if kind := l.KindStems[Stem(name)]; kind != 0 {
		return kind
	}
	all := subject(name)
	if len(all) == 0 || l.Ignores(all[len(all)-1]) {
		return 0
	}
	kind := l.kindOfWord(all[len(all)-1])
	if kind == world.Wall && oneOf(all[0], "secret", "fake") { // a way through, which only the game can open
		return 0
	}
	return kind
}

func (l *Legend) kindOfWord(word string) world.Kind {
	if slices.Contains(WallWords(), word) {
		return cmp.Or(l.KindStems[word], world.Wall)
	}
	return cmp.Or(l.KindStems[word], KindNamed(word))
}

// KindNamed returns the kind with exactly this name, or zero. A fixture is not
// among them, since in a level that is the physics engines' word for a shape.
func KindNamed(name string) world.Kind {
	if name == "button" {
		return world.Switch
	}
	for _, kind := range [...]world.Kind{
		world.Door, world.Shutter, world.Gate, world.Hatch, world.Slider, world.Wall,
		world.Sign, world.Note, world.Storage, world.Mannequin, world.Switch,
	} {
		if kind.String() == name {
			return kind
		}
	}
	return 0
}

// NameOf is [world.Kind.String] that knows [Spawn] too.
func NameOf(kind world.Kind) string {
	if kind == Spawn {
		return "spawn point"
	}
	return kind.String()
}
