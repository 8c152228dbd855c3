package wire

import (
	"errors"
	"fmt"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/internal/store"
)

// Setup is a world's rules, and as much of its manifest as a client may know.
type Setup struct {
	Rules      store.Rules
	Components []store.Declaration // a [Component] is a place in this list, from 1
	Requests   []store.Declaration
	Reasons    []string          // from [store.FirstGameReason] on
	Blueprints []store.Blueprint // outlines
}

// EncodeSetup returns the setup of a world.
func EncodeSetup(rules *store.Rules, manifest *store.Manifest) []byte {
	s := Setup{Rules: *rules, Reasons: manifest.Reasons}
	for _, d := range manifest.Components {
		if d.Visibility != components.VisibleToNone {
			s.Components = append(s.Components, d)
		}
	}
	for _, t := range manifest.Requests {
		s.Requests = append(s.Requests, t.Declaration)
	}
	for i := range manifest.Blueprints {
		s.Blueprints = append(s.Blueprints, manifest.Blueprints[i].Outline())
	}
	var c codec.Coder
	s.visit(&c)
	return c.Buf
}

// DecodeSetup checks the rules and the outlines. [store.Manifest.Declare] checks a declaration.
func DecodeSetup(data []byte) (*Setup, error) {
	var s Setup
	c := codec.Reader(data)
	s.visit(c)
	if c.Check(s.Rules.Validate()); c.Err() != nil {
		return nil, fmt.Errorf("%w: the setup: %w", ErrMalformed, c.Err())
	}
	return &s, nil
}

func (s *Setup) visit(c *codec.Coder) {
	section(c, "rules", s.Rules.Visit)
	added := slices.DeleteFunc(s.Rules.Added(), func(rule store.NamedRule) bool { return rule.Value == 0 })
	store.VisitNamedRules(c, &added)
	for _, rule := range added {
		var later *store.UnknownRuleError // a client can do without it
		if err := s.Rules.SetAdded(rule); !errors.As(err, &later) {
			c.Check(err)
		}
	}
	sections(c, "components", &s.Components, store.MaxComponents, declarationOf(store.SortComponent))
	sections(c, "requests", &s.Requests, store.MaxRequests, declarationOf(store.SortRequest))
	codec.Strings(c, "reasons", &s.Reasons, store.MaxReasons)
	sections(c, "blueprints", &s.Blueprints, store.MaxBlueprints, visitOutline)
}

// section visits fields behind their length, so that a later release can add to them.
func section(c *codec.Coder, name string, visit func(*codec.Coder)) {
	var inner codec.Coder
	if !c.Reading() {
		visit(&inner)
	}
	if codec.Bytes(c, name, &inner.Buf, MaxSetup); c.Reading() && c.Err() == nil {
		reader := codec.Reader(inner.Buf)
		visit(reader)
		c.Check(reader.Err())
	}
}

func sections[T any](c *codec.Coder, name string, list *[]T, most int, visit func(*T, *codec.Coder)) {
	codec.Len(c, name, list, most)
	for i := range *list {
		section(c, name, func(c *codec.Coder) { visit(&(*list)[i], c) })
	}
}

func declarationOf(sort store.Sort) func(*store.Declaration, *codec.Coder) {
	return func(d *store.Declaration, c *codec.Coder) {
		d.Visit(c)
		c.Check(store.CheckRange("the sort of declaration", d.Sort, sort, sort))
	}
}

func visitOutline(b *store.Blueprint, c *codec.Coder) {
	o := &b.Object
	codec.String(c, "blueprint", &b.Name)
	codec.Uint(c, "kind", &o.Kind)
	codec.Uint(c, "type", &o.Type)
	codec.Vec(c, "size", &o.Placement.Size)
	codec.Bool(c, "double", &o.Door.Double)
	if size := o.Placement.Size; !o.Kind.Valid() || min(size.X, size.Y, size.Z) < 1 || max(size.X, size.Y, size.Z) > maxSize {
		c.Check(fmt.Errorf("blueprint %.64q is a %v of size %v", b.Name, o.Kind, size))
	}
}

// MaxSetup is the most bytes that an encoded setup may have.
const MaxSetup = 1 << 24

// SetupPart is a piece of an encoded setup. One with no bytes, at the setup's
// end, only says that its packet cannot be read without the setup.
type SetupPart struct {
	Version      uint64 // rises whenever the rules or the manifest change
	Size, Offset int
	Bytes        []byte
}

// MaxSetupFrame is the most bytes that [Writer.SetupPart] writes besides the part's own.
const MaxSetupFrame = 3 + CloseBytes + 8 + 4 + 4

// SetupPart writes a piece of the setup.
func (w *Writer) SetupPart(p SetupPart) {
	w.open(extensionSetup)
	w.buf = append(appendUint(appendUint(w.buf, p.Version), p.Size, p.Offset), p.Bytes...)
	w.Close()
}

func readSetupPart(r *reader) SetupPart {
	p := SetupPart{Version: r.uint("setup version", 1, MaxCounter), Size: int(r.uint("setup size", 1, MaxSetup))}
	p.Offset = int(r.uint("setup offset", 0, uint64(p.Size)))
	if p.Bytes = r.bytes("setup", len(r.packet)-r.offset); p.Offset+len(p.Bytes) > p.Size {
		r.fail("a part of the setup runs past its end")
	}
	return p
}

// Assembler puts a connection's setup together. The zero value has none of it.
type Assembler struct {
	version uint64
	bytes   []byte
}

// Take adds the part that a packet has, which must be newer than any packet
// applied. If bytes before the part are missing then ok is false, and the packet
// must be treated as lost. If the part completes a setup, that is returned.
func (a *Assembler) Take(p SetupPart) (setup []byte, ok bool) {
	if p.Version != a.version {
		if p.Offset > 0 {
			return nil, false
		}
		*a = Assembler{version: p.Version}
	}
	held := len(a.bytes)
	if p.Offset > held {
		return nil, false
	}
	if p.Offset+len(p.Bytes) > held {
		if a.bytes = append(a.bytes, p.Bytes[held-p.Offset:]...); len(a.bytes) == p.Size {
			return a.bytes, true
		}
	}
	return nil, true
}
