package inspect

import (
	"bytes"
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/replay/internal/journal"
	"github.com/latchkey/latchkey/replay/internal/quote"
)

// visitor lists a value's fields. A nil one is a value that is absent.
type visitor = func(*codec.Coder)

// FirstDifference compares everything that a snapshot would hold of two states with the same ids.
func FirstDifference(a, b *server.State, names journal.Names) (Difference, bool) {
	p := &Pairing{names: names}
	for _, differences := range []iter.Seq[Difference]{
		p.Rules(a, b), p.fields("the manifest", manifestOf(a), manifestOf(b)), p.States(a, b),
		p.fields("the world", unhashed(a), unhashed(b)),
		p.Inputs(Given{Manifest: &a.Manifest, Inputs: a.Inputs}, Given{Manifest: &b.Manifest, Inputs: b.Inputs}),
		p.Events(a.Events, b.Events), p.Events(a.Backlog.Events, b.Backlog.Events),
	} {
		for d := range differences {
			return d, true
		}
	}
	return Difference{}, false
}

func manifestOf(s *server.State) visitor {
	return func(c *codec.Coder) {
		for i, d := range s.Declarations() {
			codec.String(c, fmt.Sprint("declaration ", i+1), new(Join(codec.Describe(d.Visit))))
		}
		for _, b := range s.Manifest.Blueprints {
			codec.String(c, "the blueprint "+b.Name, new(Join(codec.Describe(b.Visit))))
		}
	}
}

func unhashed(s *server.State) visitor {
	return func(c *codec.Coder) {
		for _, tag := range slices.Sorted(maps.Keys(s.Tags)) {
			codec.Bool(c, "carrying of the tag "+quote.Text(tag), new(s.Tags[tag]))
		}
		codec.Uint(c, "the count of commands since the last tick", &s.Inputs.Commands)
		codec.String(c, "how much of the backlog has been heard", new(fmt.Sprint(s.Backlog.Heard)))
	}
}

// TheRules is the subject of a difference in a rule.
const TheRules = "the rules"

// Rules yields the rules that differ.
func (p *Pairing) Rules(a, b *server.State) iter.Seq[Difference] {
	all := func(r *store.Rules) visitor {
		return func(c *codec.Coder) {
			r.Visit(c)
			r.VisitAdded(c)
		}
	}
	return p.fields(TheRules, all(&a.Rules), all(&b.Rules))
}

// HashAlike reports whether the states are equal just when their hashes are.
func (p *Pairing) HashAlike(a, b *server.State) bool {
	return p.SameIDs() && sameBytes(&a.Manifest, &b.Manifest)
}

// States yields the differences in all that the hash covers: objects first, then
// actors, then the rest. It costs what exists, unless the hashes settle the matter.
func (p *Pairing) States(a, b *server.State) iter.Seq[Difference] {
	return func(yield func(Difference) bool) {
		if p.HashAlike(a, b) && a.Hash() == b.Hash() {
			return
		}
		if p.entities(a.AppendObjectIDs(nil), b.AppendObjectIDs(nil), a, b, yield) &&
			p.entities(a.AppendActorIDs(nil), b.AppendActorIDs(nil), a, b, yield) {
			sideA, sideB := p.sides()
			p.fields("the world", sideA.rest(a), sideB.rest(b))(yield)
		}
	}
}

func (p *Pairing) entities(inA, inB []components.ID, a, b *server.State, yield func(Difference) bool) bool {
	for _, id := range inB {
		if id = p.fromB(id); !a.Has(id) {
			inA = append(inA, id)
		}
	}
	sideA, sideB := p.sides()
	for _, id := range inA {
		visitA, visitB := sideA.entity(a, id), sideB.entity(b, p.inB(id))
		if p.equal(visitA, visitB) {
			continue
		}
		for d := range p.fields(Label(p.names, id), visitA, visitB) {
			if !yield(d) {
				return false
			}
		}
	}
	return true
}

func (t translation) entity(s *server.State, id components.ID) visitor {
	var base visitor
	if o, ok := s.Object(id); ok {
		base = new(t.object(o.Record())).Visit
	} else if a, ok := s.Actor(id); ok {
		base = new(t.actor(a.Record())).Visit
	} else {
		return nil
	}
	return func(c *codec.Coder) {
		base(c)
		t.values(c, &s.Manifest, s.AppendValues(nil, id))
	}
}

// rest lists what the hash covers besides objects and actors.
func (t translation) rest(s *server.State) visitor {
	return func(c *codec.Coder) {
		codec.Int(c, "tick", &s.Tick)
		records := s.Guesses.Records()
		guesses := make(map[string]string, len(records))
		for _, r := range records {
			t.ids(&r.Actor)
			who := fmt.Sprint("player ", r.Player)
			if r.Player == 0 {
				who = Label(t.names, r.Actor)
			}
			guesses["the record of wrong codes of "+who] = Join(Fields(t.names, r.Visit)[2:])
		}
		for _, name := range slices.Sorted(maps.Keys(guesses)) {
			codec.String(c, name, new(guesses[name]))
		}
		if t.SameIDs() {
			codec.Uint(c, "ids_used_through", &s.IDs.Through)
			retired, share := s.IDs.RetiredRanges()
			codec.String(c, "retired_ids", new(fmt.Sprint(retired)))
			codec.Word(c, "retired_share", &share)
		}
	}
}

func (p *Pairing) equal(a, b visitor) bool {
	if a == nil || b == nil {
		return a == nil && b == nil
	}
	p.a.Buf, p.b.Buf = p.a.Buf[:0], p.b.Buf[:0]
	a(&p.a)
	b(&p.b)
	return bytes.Equal(p.a.Buf, p.b.Buf)
}

// fields yields the fields that differ between two values, or that only one of them has.
func (p *Pairing) fields(subject string, a, b visitor) iter.Seq[Difference] {
	return func(yield func(Difference) bool) {
		if a == nil || b == nil {
			yield(Difference{subject, "exists", fmt.Sprint(a != nil), fmt.Sprint(b != nil)})
			return
		}
		var order []string
		values := map[string][2]string{}
		for side, visit := range [...]visitor{a, b} {
			for _, f := range Fields(p.names, visit) {
				pair, known := values[f.Name]
				if !known {
					order = append(order, f.Name)
				}
				pair[side] = f.Value
				values[f.Name] = pair
			}
		}
		for _, name := range order {
			if v := values[name]; v[0] != v[1] && !yield(Difference{subject, name, cmp.Or(v[0], None), cmp.Or(v[1], None)}) {
				return
			}
		}
	}
}
