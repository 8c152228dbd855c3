package inspect

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/replay/internal/tape"
)

// Given is what went into a tick.
type Given struct {
	Manifest *store.Manifest // has the layouts of all its values
	Commands []server.Command
	Inputs   server.Inputs
	Verdicts []server.Verdict
	Calls    []server.Call
}

// item is an event or an input, and whom it concerns.
type item struct {
	subject components.ID
	visit   visitor
}

// Events yields the first event that differs. Between runs with different ids
// the order is left aside, since events come in order of id.
func (p *Pairing) Events(a, b []components.Event) iter.Seq[Difference] {
	return func(yield func(Difference) bool) {
		if sideA, sideB := p.sides(); !p.SameIDs() || !slices.Equal(a, b) {
			p.firstOf("event", sideA.events(a), sideB.events(b), yield)
		}
	}
}

func (t translation) events(events []components.Event) (items []item) {
	events = slices.Clone(events)
	for i := range events {
		t.ids(&events[i].Target, &events[i].Actor, &events[i].By)
	}
	if !t.SameIDs() {
		slices.SortStableFunc(events, func(a, b components.Event) int {
			return cmp.Or(cmp.Compare(a.Target, b.Target), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Actor, b.Actor))
		})
	}
	for _, e := range events {
		items = append(items, item{cmp.Or(e.Target, e.Actor), func(c *codec.Coder) { tape.Latest.Event(c, &e) }})
	}
	return items
}

// Inputs yields the first input that differs.
func (p *Pairing) Inputs(a, b Given) iter.Seq[Difference] {
	return func(yield func(Difference) bool) {
		sideA, sideB := p.sides()
		p.firstOf("input", sideA.inputs(a), sideB.inputs(b), yield)
	}
}

func (t translation) inputs(given Given) (items []item) {
	for _, command := range given.Commands {
		items = t.appendCommand(items, given.Manifest, command)
	}
	for _, m := range given.Inputs.Moves {
		t.ids(&m.Actor)
		items = append(items, item{m.Actor, func(c *codec.Coder) { tape.VisitMove(c, &m) }})
	}
	for _, shot := range given.Inputs.Shots {
		t.ids(&shot.By)
		items = append(items, item{0, func(c *codec.Coder) { tape.Latest.Shot(c, &shot) }})
	}
	for _, r := range given.Inputs.Requests {
		items = append(items, t.request(given.Manifest, r))
	}
	for _, v := range given.Verdicts {
		items = append(items, item{0, func(c *codec.Coder) { tape.VisitVerdict(c, &v) }})
	}
	for _, call := range given.Calls {
		for _, command := range call.Commands {
			items = t.appendCommand(items, given.Manifest, command)
		}
		items = append(items, item{0, func(c *codec.Coder) { describeCall(c, given.Manifest, call) }})
	}
	return items
}

func describeCall(c *codec.Coder, m *store.Manifest, call server.Call) {
	who := "the systems at " + components.Stage(call.Point).String()
	switch call.Point {
	case server.PointHook:
		who = fmt.Sprint("the hook, for request ", call.Request+1)
	case server.PointHandler:
		who = fmt.Sprint("the handler of request ", call.Request+1)
	}
	codec.String(c, "call of", &who)
	codec.String(c, "answer", new(cmp.Or(m.ReasonName(call.Reason), call.Reason.String())))
}

// bare is the version whose records have no components, which are listed by their layouts instead.
const bare tape.Version = 1

func (t translation) request(m *store.Manifest, r server.Request) item {
	if t.ids(&r.Actor, &r.Target); r.Blueprint != nil {
		r.Blueprint = new(t.object(*r.Blueprint))
	}
	payload := r.Payload
	r.Payload = ""
	return item{cmp.Or(r.Target, r.Actor), func(c *codec.Coder) {
		if bare.Request(c, &r); r.Blueprint != nil {
			t.values(c, m, r.Blueprint.With)
		} else if index, ok := m.RequestIndex(&r.Request); ok && r.Action == components.ActionCustom {
			t.value(c, m.Requests[index].Layout, []byte(payload))
		}
	}}
}

func (t translation) appendCommand(items []item, m *store.Manifest, command server.Command) []item {
	for _, r := range command.Objects {
		r = t.object(r)
		items = append(items, item{r.ID, func(c *codec.Coder) {
			codec.Uint(c, "op", &command.Op)
			r.Visit(c)
			t.values(c, m, r.With)
		}})
	}
	var with []store.Value
	switch t.ids(&command.Target); command.Op {
	case server.OpLoad, server.OpSpawn:
		return items
	case server.OpAddActor:
		command.Actor = new(t.actor(*command.Actor))
		command.Target, with = command.Actor.ID, command.Actor.With
	case server.OpSet:
		with, command.Value.Data = []store.Value{command.Value}, nil
	}
	return append(items, item{command.Target, func(c *codec.Coder) {
		command.Visit(c)
		t.values(c, m, with)
	}})
}

func (p *Pairing) firstOf(what string, a, b []item, yield func(Difference) bool) {
	at := func(items []item, i int) item {
		if i < len(items) {
			return items[i]
		}
		return item{}
	}
	for i := range max(len(a), len(b)) {
		if inA, inB := at(a, i), at(b, i); !p.equal(inA.visit, inB.visit) {
			d := Difference{"the world", what, p.summary(inA), p.summary(inB)}
			if id := cmp.Or(inA.subject, inB.subject); id != 0 {
				d.Subject = Label(p.names, id)
			}
			yield(d)
			return
		}
	}
}

// summary gives an item's fields, less the blank ones.
func (p *Pairing) summary(it item) string {
	if it.visit == nil {
		return None
	}
	blanks := []string{"", None, `""`, "[]", "0", "#0", "allowed", components.Length(0).String()}
	return "{" + Join(slices.DeleteFunc(Fields(p.names, it.visit), func(f codec.Field) bool {
		return slices.Contains(blanks, f.Value) || f.Name == "at" && f.Value == components.Vec{}.String()
	})) + "}"
}
