package script

import (
	"maps"
	"slices"

	"github.com/latchkey/latchkey/world"
)

// FirstStepID is the id of the first object that a step makes, in a scenario with
// blueprints. The world gives the lowest free id to what is built from one, so
// those that the scenario chooses must keep out of its way.
const FirstStepID world.ID = 1 << 30

// Blueprint is an object, with no id and no place, that an actor may ask to build.
type Blueprint struct {
	Name string
	Object
}

func blueprintsKey() field[Scenario] {
	ofOneObject := []string{"id", "at", "yaw", "mount", "owner", "group", "link", "targets"}
	keys := objectKeys(func(f field[Object]) bool { return slices.Contains(ofOneObject, f.name) })
	for kind, variant := range keys.variants {
		variant.what, variant.foreign = "the blueprint of "+variant.what, slices.Concat(variant.foreign, ofOneObject)
		keys.variants[kind] = variant
	}
	one := codec[Blueprint]{
		read: func(r *reader, n *node) Blueprint {
			b := Blueprint{Object: Object{Line: n.Line}}
			keys.readInto(r, n, &b.Object)
			return b
		},
		write:  func(w *writer, b Blueprint) *node { return keys.write(w, b.Object) },
		schema: keys.schema(),
	}
	return key("blueprints", "What actors may build with build_blueprint, by name.", namedList(one, func(b *Blueprint) *string { return &b.Name }),
		func(s *Scenario) *[]Blueprint { return &s.Blueprints })
}

// declareBlueprints notes the kind of each, for the names of what is built from it.
func (g *grammar) declareBlueprints(r *reader, n *node) {
	r.blueprints = map[string]world.Kind{}
	if n == nil {
		return
	}
	r.key = "blueprints"
	for _, e := range r.entries(n) {
		var o Object
		g.objects.readTag(r, e.Value, &o)
		r.blueprints[e.Key] = o.Kind
	}
}

func blueprintName() codec[string] {
	c := word()
	c.read = func(r *reader, n *node) string {
		name := word().read(r, n)
		if _, known := r.blueprints[name]; !known {
			r.unknown(n.Line, "blueprint", name, maps.Keys(r.blueprints))
		}
		return name
	}
	return c
}

// builtIDKey names what is built from a blueprint. Its id stands for the one that the world will choose.
func builtIDKey() field[Step] {
	f := key("id", "A name for what is built, unique in the file.", anyName(), func(s *Step) *world.ID { return &s.Object.ID })
	f.read = func(r *reader, _ *node, s *Step) { s.Object.ID = r.nextID() }
	return f
}
