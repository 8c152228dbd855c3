package invent

import (
	"strings"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/schema"
	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/world"
)

// declare gives most runs some components, in order of name. One name begins another.
func (a *author) declare() {
	for _, name := range []string{"fuel", "health", "health_bar", "loot"} {
		if a.oneIn(2) {
			continue
		}
		c := script.Component{Name: name, Visible: components.Visibility(a.below(4))}
		for _, field := range []string{"a", "b", "c"}[:a.below(4)] {
			c.Fields = append(c.Fields, script.ComponentField{Name: field, Type: oneOf(a.dice, schema.Int64, schema.Int64, schema.Bool, schema.Text)})
		}
		a.Components = append(a.Components, c)
	}
}

func (a *author) value(c *script.Component) world.Value {
	var data []schema.Datum
	for _, f := range c.Declaration().Layout.Fields {
		switch f.Type {
		case schema.Bool:
			data = append(data, schema.Datum{Number: uint64(a.below(2))})
		case schema.Text:
			data = append(data, schema.Datum{Text: oneOf(a.dice, "", "oak", "Größe", strings.Repeat("x", int(f.MaxBytes)))})
		default:
			data = append(data, schema.Datum{Number: oneOf(a.dice, 0, uint64(a.below(100)), a.source.Uint64())})
		}
	}
	return c.Value(data...)
}

func (a *author) values() (with []world.Value) {
	for i := range a.Components {
		if a.oneIn(4) {
			with = append(with, a.value(&a.Components[i]))
		}
	}
	return with
}

func (a *author) setValue() {
	if len(a.Components) == 0 {
		return
	}
	target := oneOf(a.dice, a.anyObject(nil).ID, a.anyObject(world.Kind.Usable).ID, a.anyActor().ID)
	for i := range world.Tick(a.between(1, 3)) {
		if c := &a.Components[a.below(len(a.Components))]; a.oneIn(3) {
			a.do(i*a.soon(), script.Step{Do: script.Unset, Target: target, Component: c.Name})
		} else {
			a.do(i*a.soon(), script.Step{Do: script.Set, Target: target, With: []world.Value{a.value(c)}})
		}
	}
}
