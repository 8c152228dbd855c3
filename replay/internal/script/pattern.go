package script

import (
	"cmp"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/latchkey/latchkey/replay/internal/journal"
	"github.com/latchkey/latchkey/replay/internal/yamltree"
	"github.com/latchkey/latchkey/world"
)

// Pattern describes lines of the event stream.
type Pattern struct {
	Line       int
	Conditions []Condition
	Count      *Condition // how many lines must match; nil is at least one
}

// Condition tests one field, for its Value or else for a range.
type Condition struct {
	journal.Field
	Min, Max string // numbers as a line spells them, ends included; empty is no limit
}

func (c Condition) isRange() bool { return c.Min != "" || c.Max != "" }

func (c Condition) accepts(value string) bool {
	if !c.isRange() {
		return value == c.Value
	}
	return (c.Min == "" || compareNumbers(c.Min, value) <= 0) && (c.Max == "" || compareNumbers(value, c.Max) <= 0)
}

func (c Condition) holds(l journal.Line) bool {
	value, ok := l.Get(c.Name)
	return ok && c.accepts(value)
}

// compareNumbers is exact for 64-bit ids, which a float64 would round.
func compareNumbers(a, b string) int {
	wholeA, okA := new(big.Int).SetString(a, 10)
	wholeB, okB := new(big.Int).SetString(b, 10)
	if okA && okB {
		return wholeA.Cmp(wholeB)
	}
	realA, _ := parseReal(a)
	realB, _ := parseReal(b)
	return cmp.Compare(realA, realB)
}

func (c Condition) node() *node {
	switch {
	case c.IsText:
		return quoted(c.Value)
	case !c.isRange():
		return literal(c.Value)
	}
	n := &node{Kind: yamltree.Map}
	if c.Min != "" {
		n.Set("min", literal(c.Min))
	}
	if c.Max != "" {
		n.Set("max", literal(c.Max))
	}
	return n
}

func (p Pattern) condition(name string) (Condition, bool) {
	for _, c := range p.Conditions {
		if c.Name == name {
			return c, true
		}
	}
	return Condition{}, false
}

func (p Pattern) has(name string) bool {
	_, ok := p.condition(name)
	return ok
}

// Matches reports whether a line meets every condition. A client's lines and
// the end line match only a pattern that asks for them.
func (p Pattern) Matches(l journal.Line) bool {
	return p.concerns(l) && !slices.ContainsFunc(p.Conditions, func(c Condition) bool { return !c.holds(l) })
}

func (p Pattern) concerns(l journal.Line) bool {
	if l.Event == journal.EventEnd {
		return p.has("event") || p.has("hash")
	}
	_, onClient := l.Get("client")
	return onClient == p.has("client")
}

func (p Pattern) node() *node {
	n := &node{Kind: yamltree.Map}
	for _, c := range p.Conditions {
		n.Set(c.Name, c.node())
	}
	if p.Count != nil {
		n.Set("count", p.Count.node())
	}
	return n
}

// String returns the pattern as a file would give it.
func (p Pattern) String() string { return yamltree.Flow(p.node()) }

// equals tests a field against a value, in the spelling that lines use.
func equals[V any](c codec[V]) codec[Condition] {
	return codec[Condition]{schema: c.schema, read: func(r *reader, n *node) Condition {
		spelt := c.write(&writer{names: r.Names}, c.read(r, n))
		if !spelt.IsScalar() {
			r.refuse(n, "UTF-8 text")
		}
		return Condition{Field: journal.Field{Value: spelt.Text, IsText: spelt.Kind == yamltree.String}}
	}}
}

// within is [equals] for a number, which may also be given as a range.
func within[V any](c codec[V]) codec[Condition] {
	exact := equals(c)
	bound := convert(exact, func(c Condition) string { return c.Value }, nil)
	bounds := record[Condition]{what: "a range", fields: []field[Condition]{
		key("min", "The least value that matches.", bound, func(c *Condition) *string { return &c.Min }),
		key("max", "The greatest value that matches.", bound, func(c *Condition) *string { return &c.Max }),
	}}.codec()
	bounds.schema.MinProperties = 1
	return codec[Condition]{schema: schema{AnyOf: []schema{exact.schema, bounds.schema}}, read: func(r *reader, n *node) Condition {
		if n.Kind != yamltree.Map {
			return exact.read(r, n)
		}
		c := bounds.read(r, n)
		if !c.isRange() {
			r.failAt(n.Line, "the range for %s needs min, max or both", r.key)
		} else if c.Min != "" && c.Max != "" && compareNumbers(c.Min, c.Max) > 0 {
			r.failAt(n.Line, "the range for %s is empty: min %s is above max %s", r.key, c.Min, c.Max)
		}
		return c
	}}
}

func test(name, doc string, c codec[Condition]) field[Pattern] {
	return field[Pattern]{name: name, schema: c.schema.described(doc), read: func(r *reader, n *node, p *Pattern) {
		condition := c.read(r, n)
		if condition.Name = name; name == "count" {
			p.Count = &condition
		} else {
			p.Conditions = append(p.Conditions, condition)
		}
	}}
}

func eventName() codec[string] {
	names := []string{journal.EventState, journal.EventEnd}
	for _, kind := range named(world.EventDoorOpened) {
		names = append(names, kind.String())
	}
	return oneOf("event", func(s string) string { return s }, names...)
}

func hash() codec[string] {
	return checked(convert(text(), strings.ToLower, strings.ToLower), "16 hex digits", func(s string) bool {
		_, err := strconv.ParseUint(s, 16, 64)
		return err == nil && len(s) == 16
	})
}

func patternKeys() []field[Pattern] {
	flag, count, length := equals(boolean()), within(whole[uint64](0, math.MaxUint64)), within(number("a number", -1e9, 1e9))
	count.schema, length.schema = count.schema.shared("wholeOrRange"), length.schema.shared("numberOrRange")
	return []field[Pattern]{
		test("tick", "When it happened.", count),
		test("client", "Whose replica reported it; by default the server.", equals(clientName())),
		test("event", "What happened.", equals(eventName())),
		test("target", "What it happened to.", equals(anyName())),
		test("actor", "Who did it or heard it.", equals(actorName())),
		test("cause", "Why a door changed.", equals(enumeration("cause", world.CauseRequest))),
		test("reason", "Why it was denied.", equals(enumeration("reason", world.ReasonRateLimited))),
		test("by", "Who brought it about, however indirectly.", equals(actorName())),
		test("player", "The guest's player id.", count),
		test("component", "The component that a client gained, lost or saw change.", equals(anyComponentName())),
		test("destroyed", "Whether what vanished has left the world, not just the view.", flag),
		test("predicted", "Whether the server has yet to confirm it.", flag),
		test("immediate", "Whether the object has just come into the client's view.", flag),
		test("radius", "How far a noise carries, in metres.", length),
		test("text", "A sign's text as stored.", equals(text())),
		test("display", "A sign's text as the client shows it.", equals(text())),
		test("known", "False for what is gone or unseen.", flag),
		test("locked", "Whether the object is locked.", flag),
		test("owner", "The object's owner.", count),
		test("group", "The object's group.", count),
		test("open", "Whether the door is open or opening.", flag),
		test("bolted", "Whether the door is bolted.", flag),
		test("barrier", "Whether the door's barrier is solid.", flag),
		test("colliders", "Whether the door's leaves are solid.", flag),
		test("progress", "The door's swing, from 0 shut to 1 open.", length),
		test("occupants", "How many actors hold the door's trigger.", count),
		test("x", "Where the actor is, in metres.", length),
		test("y", "Where the actor is, in metres.", length),
		test("z", "Where the actor is, in metres.", length),
		test("alive", "Whether the actor is alive.", flag),
		test("hash", "The state hash at the end.", equals(hash())),
		test("count", "How many events must match; by default at least one.", count),
	}
}

func pattern(forbids bool) codec[Pattern] {
	keys := record[Pattern]{what: "a pattern", fields: patternKeys()}
	c := codec[Pattern]{write: func(_ *writer, p Pattern) *node { return p.node() }, schema: keys.schema()}
	c.schema.MinProperties = 1
	c.schema.Patterns = map[string]schema{`\.`: {Description: "NAME.FIELD: a field of a component, in a state line."}}
	if c.schema = c.schema.shared("pattern"); forbids {
		c.schema.Not = &schema{Required: []string{"count"}}
	}
	specimens := slices.Concat(journal.Specimens(false), journal.Specimens(true))
	c.read = func(r *reader, n *node) Pattern {
		p := Pattern{Line: n.Line}
		own := keys
		for _, e := range n.Entries {
			if isComponentField(e.Key) && r.err == nil {
				own.fields = append(slices.Clip(own.fields), r.componentTest(e))
			}
		}
		switch own.readInto(r, n, &p); {
		case len(p.Conditions) == 0:
			r.failAt(n.Line, "a pattern needs a field to match, such as event")
		case forbids && p.Count != nil:
			r.failAt(n.Line, `a never pattern does not take "count"`)
		case !slices.ContainsFunc(specimens, p.fits):
			r.warn(n.Line, "%v can match nothing: no event has all these fields", p)
		}
		return p
	}
	return c
}

// fits reports whether the pattern would match the line if its values were right.
func (p Pattern) fits(l journal.Line) bool {
	return p.concerns(l) && !slices.ContainsFunc(p.Conditions, func(c Condition) bool {
		if isComponentField(c.Name) {
			return l.Event != journal.EventState
		}
		value, ok := l.Get(c.Name)
		return !ok || c.Name == "event" && value != c.Value
	})
}

func isComponentField(key string) bool { return strings.Contains(key, ".") }
