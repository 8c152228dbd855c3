package script

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/latchkey/latchkey/world"
)

// declaration is what is known of a name before its definition is read, so
// that a file can refer to what comes later in it.
type declaration struct {
	id    world.ID
	line  int
	kind  world.Kind // zero for an actor
	class world.Class
	joins bool
}

func (d declaration) isActor() bool   { return d.kind == 0 }
func (d declaration) isVehicle() bool { return d.class == world.Vehicle }
func (d declaration) isDoor() bool    { return d.kind.IsDoor() }
func (d declaration) isClient() bool  { return d.joins }

func (r *reader) nextID() world.ID {
	r.lastID++
	return r.lastID
}

// numberSteps goes on to the ids of what steps make.
func (r *reader) numberSteps() {
	if len(r.blueprints) > 0 {
		r.lastID = FirstStepID - 1
	}
}

func (r *reader) declare(name string, d declaration) {
	if first, taken := r.declared[name]; taken {
		r.failAt(max(d.line, first.line), "duplicate id %s; the first is on line %d", excerpt(name), min(d.line, first.line))
	}
	d.id = r.nextID()
	r.declared[name] = d
	r.Names[d.id] = name
}

// declareAll numbers everything in the order in which it will be read, and
// returns the steps in the order in which they run.
func (g *grammar) declareAll(r *reader, root *node) []*node {
	resume := r.lastID
	g.declareBlueprints(r, root.Get("blueprints"))
	for _, n := range items(r, root, "objects") {
		g.declareObject(r, n)
	}
	for _, n := range items(r, root, "actors") {
		var a Actor
		g.actors.readTag(r, n, &a)
		g.declareEntry(r, n, declaration{class: a.Class})
	}
	steps := g.inTickOrder(r, items(r, root, "steps"))
	joiners := map[string]bool{}
	r.numberSteps()
	for _, n := range steps {
		var s Step
		g.steps.readTag(r, n, &s)
		if object := n.Get("object"); object != nil && (s.Do == Spawn || s.Do == Build) {
			g.declareObject(r, object)
		}
		if blueprint := n.Get("blueprint"); blueprint != nil && s.Do == BuildBlueprint && n.Get("id") != nil {
			g.declareEntry(r, n, declaration{kind: r.blueprints[blueprintName().read(r, blueprint)]})
		}
		if actor := n.Get("actor"); actor != nil && s.Do == Join {
			joiners[actor.Text] = true
		}
	}
	for name := range joiners {
		if d, ok := r.declared[name]; ok {
			d.joins = true
			r.declared[name] = d
		}
	}
	r.lastID = resume
	return steps
}

func items(r *reader, root *node, key string) []*node {
	list := root.Get(key)
	if list == nil {
		return nil
	}
	r.key = key
	return listOf(codec[*node]{read: func(_ *reader, n *node) *node { return n }}).read(r, list)
}

func (g *grammar) declareObject(r *reader, n *node) {
	var o Object
	g.objects.readTag(r, n, &o)
	g.declareEntry(r, n, declaration{kind: o.Kind})
}

func (g *grammar) declareEntry(r *reader, n *node, d declaration) {
	if r.err != nil {
		return
	}
	// Only a wall may go without an id. Any other entry is refused when it is read.
	if id := n.Get("id"); id == nil {
		d.line = n.Line
		r.declare(fmt.Sprintf("wall#%d", r.lastID+1), d)
	} else {
		r.key, d.line = "id", id.Line
		r.declare(g.word.read(r, id), d)
	}
}

func (g *grammar) inTickOrder(r *reader, steps []*node) []*node {
	ticks := make(map[*node]world.Tick, len(steps))
	r.key = "tick"
	for _, n := range steps {
		if tick := n.Get("tick"); tick != nil {
			ticks[n] = g.tick.read(r, tick)
		}
	}
	slices.SortStableFunc(steps, func(a, b *node) int { return cmp.Compare(ticks[a], ticks[b]) })
	return steps
}

// reference reads the name of something that fits, which want describes.
func reference(what, want string, fits func(declaration) bool) codec[world.ID] {
	name := word()
	return codec[world.ID]{
		read: func(r *reader, n *node) world.ID {
			d, known := r.declared[name.read(r, n)]
			if known && !fits(d) {
				r.refuse(n, want)
			} else if !known {
				r.unknown(n.Line, what, n.Text, func(yield func(string) bool) {
					for name, d := range r.declared {
						if fits(d) && !yield(name) {
							return
						}
					}
				})
			}
			return d.id
		},
		write:  func(w *writer, id world.ID) *node { return quoted(w.names.Of(id)) },
		schema: name.schema,
	}
}

func anyName() codec[world.ID] {
	return reference("id", "an id", func(declaration) bool { return true })
}

func actorName() codec[world.ID] { return reference("actor", "an actor", declaration.isActor) }

func vehicleName() codec[world.ID] { return reference("vehicle", "a vehicle", declaration.isVehicle) }

func clientName() codec[world.ID] {
	return reference("client", "an actor that has a join step", declaration.isClient)
}

// ownName is the id key of a definition. Its value was read as a declaration.
func ownName[T any](id func(*T) *world.ID) field[T] {
	c := anyName()
	f := required("id", "A name, unique in the file.", c, id)
	f.read = func(*reader, *node, *T) {}
	return f
}
