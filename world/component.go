package world

import (
	"cmp"
	"fmt"

	"github.com/latchkey/latchkey/internal/schema"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/systems"
)

// Component reads and writes one of a game's own components in one world. Make one with [Register].
type Component[T any] struct {
	world *World
	typed store.Typed[T]
}

// Register adds a component to a world. From then on its values are state like
// the library's own: hashed, saved, recorded and sent to the clients that may see them.
//
// T is a struct of bools, sized integers, this package's units and ids, strings,
// and arrays and structs of those, at most 1,000 bytes when encoded. A string
// needs a bound in bytes, as in `latchkey:"max=32"`. A field is known by its name
// in snake case, or by the name in its tag, as in `latchkey:"hp"`.
//
// Call it again for a restored world, which has the values already. A field
// that T has gained is zero, one that it has lost is kept, and arrays and
// strings may have grown. Any other change to a field is an error that names it.
func Register[T any](w *World, name string, visibility Visibility) (*Component[T], error) {
	s := w.state()
	binding, err := declare[T](s, name, store.Declaration{Sort: store.SortComponent, Visibility: visibility})
	if err != nil {
		return nil, fmt.Errorf("component %.80q: %w", name, err)
	}
	column, _ := s.Manifest.Column(name)
	return &Component[T]{w, store.NewTyped(s.Store, column, binding)}, nil
}

// declare gives a declaration the layout of T, and adds it to the manifest.
func declare[T any](s *server.State, name string, d store.Declaration) (*schema.Binding[T], error) {
	binding, err := schema.Bind[T](name)
	if err = cmp.Or(schema.CheckName(name), err); err != nil {
		return nil, err
	}
	d.Layout = binding.Layout
	if old := s.Manifest.Declared(&d); old != nil {
		if err := cmp.Or(binding.Fits(old.Layout), d.Layout.CheckHolds(old.Layout)); err != nil {
			return nil, err
		}
	}
	return binding, systems.Declare(s, d)
}

func (c *Component[T]) declaration() store.Declaration {
	return c.world.state().Manifest.Components[c.typed.Column]
}

// Get returns a copy of the component of an object or an actor, and whether it
// has one. It allocates only for a string that it has not returned lately.
func (c *Component[T]) Get(id ID) (T, bool) { return c.typed.Get(id) }

// Set is the command that gives an object or an actor the component, in place of any that it has.
func (c *Component[T]) Set(id ID, value T) error {
	data, err := c.typed.Encode(id, &value)
	if err != nil {
		return err
	}
	return c.world.command(server.Command{Op: server.OpSet, Target: id, Value: store.Value{Name: c.declaration().Layout.Name, Data: data}})
}

// Remove is the command that takes the component off an object or an actor, if it is there.
func (c *Component[T]) Remove(id ID) error {
	return c.world.command(server.Command{Op: server.OpUnset, Target: id, Value: store.Value{Name: c.declaration().Layout.Name}})
}

// AppendIDs appends to dst, in order, the id of all that have the component.
// It costs every component that exists, so keep it out of the tick.
func (c *Component[T]) AppendIDs(dst []ID) []ID {
	return c.world.state().AppendOwnersOf(dst, c.typed.Column)
}

// Value returns the component for the With of a definition. A string that is
// too long is refused by the call that receives the result.
func (c *Component[T]) Value(value T) Value {
	data, err := c.typed.Encode(0, &value)
	return Value(store.NewPortable(c.declaration(), data, err))
}
