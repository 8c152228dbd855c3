package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/latchkey/latchkey/internal/markup"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/world"
)

// maxUnread bounds the names of unread fields that are kept for one object.
const maxUnread = 32

// Role is what a field says about its object.
type Role uint8

// The roles of fields.
const (
	RoleType Role = iota
	RoleLocked
	RoleKey
	RoleText
	RoleTargets
	RoleOpen
	roles
)

func (r Role) String() string {
	return [roles]string{"type", "locked", "key", "text", "targets", "open"}[r]
}

// Fields holds what an object's fields say.
type Fields struct {
	values [roles][]string // nil is no field
	flag   world.Kind      // from a field such as door = true
	denied uint32          // a bit for each kind with a field such as solid = false
	unread []string        // the names of the others
}

// Caption returns fields that hold only a text.
func Caption(text string) Fields { return Fields{values: [roles][]string{RoleText: {text}}} }

// Over returns the fields, with those of base where it has none.
func (f Fields) Over(base Fields) Fields {
	for role := range f.values {
		if f.values[role] == nil {
			f.values[role] = base.values[role]
		}
	}
	f.raise(f.Allow(base.flag))
	f.denied |= base.denied &^ (1 << f.flag)
	f.unread = slices.Clip(f.unread)
	for _, name := range base.unread {
		f.leave(name)
	}
	return f
}

// Allow returns a kind that a thing would inherit, or zero if a field of its own says that it is no such thing.
func (f Fields) Allow(kind world.Kind) world.Kind {
	if f.denied&(1<<kind) != 0 {
		return 0
	}
	return kind
}

// Type returns what the fields give as the object's type.
func (f Fields) Type() string { return f.first(RoleType) }

func (f Fields) first(role Role) string {
	if len(f.values[role]) == 0 {
		return ""
	}
	return f.values[role][0]
}

// raise lets any other kind replace a wall, since a door is solid too.
func (f *Fields) raise(flag world.Kind) {
	if flag != 0 && (f.flag == 0 || f.flag == world.Wall) {
		f.flag = flag
	}
}

func (f *Fields) leave(name string) {
	name = name[:min(len(name), maxCompared)]
	if len(f.unread) < maxUnread && !slices.Contains(f.unread, name) {
		f.unread = append(f.unread, name)
	}
}

// SetField stores a field under each role that its name has, and otherwise as
// a flag or as unread. An empty value still hides an inherited one.
func (l *Legend) SetField(fields *Fields, name string, values []string) {
	values = slices.DeleteFunc(values, func(v string) bool { return v == "" })
	if l.SetRoles(fields, name, values) || len(values) == 0 || l.Ignores(name) {
		return
	}
	word := strings.TrimPrefix(Stem(name), "is")
	if oneOf(word, "collide", "collidable") {
		word = "collider"
	}
	kind := l.kindOfWord(word)
	value, known := truth(values[0], "true", "false")
	if kind != world.Wall { // door = 1 may be a door's number
		known = oneOf(Fold(values[0]), "true", "false")
	}
	switch {
	case kind == 0 || l.Ignores(word) || !known:
		fields.leave(name)
	case value:
		fields.raise(kind)
	default:
		fields.denied |= 1 << kind
	}
}

// SetRoles is [Legend.SetField] for the roles alone. It reports whether one took the field.
func (l *Legend) SetRoles(fields *Fields, name string, values []string) (taken bool) {
	stem := Stem(name)
	for role := range roles {
		if !slices.Contains(l.Fields[role], stem) {
			continue
		}
		given := append([]string{}, values...)
		if role == RoleKey {
			given = slices.DeleteFunc(given, func(key string) bool { return oneOf(foldValue(key), "", "none", "null", "nil", "0", "false") })
		}
		if held := &fields.values[role]; len(*held) == 0 {
			*held, taken = given, true
		} else if role == RoleTargets || len(given) == 0 {
			*held, taken = append(*held, given...), true
		}
	}
	return taken
}

// Implied returns the fields that a name such as "LockedDoor" or "door_open" stands for.
func (l *Legend) Implied(name string) (fields Fields) {
	kind := l.kindImplied(name)
	if kind == 0 || l.KindNamed(name) != 0 {
		return fields
	}
	all := words(name)
	if kind.Usable() && mentions(all, "locked") {
		fields.values[RoleLocked] = []string{"true"}
	}
	if kind.IsDoor() && mentions(all, "open") {
		fields.values[RoleOpen] = []string{"true"}
	}
	return fields
}

// countUnread tells of the fields that nothing used, on n things of a kind.
func (p *Plan) countUnread(kind world.Kind, fields Fields, n int) {
	notice := Notice{"ignored", "field", "that nothing uses"}
	for _, name := range fields.unread {
		p.Count(notice, name, n)
	}
	for role := range roles {
		value := fields.first(role)
		used := kind != world.Wall && kind != Spawn
		if role == RoleType && value != "" {
			named, _ := p.Kind(Layer{}, "", Fields{}, value)
			used = named == kind
		}
		if value != "" && !used {
			p.Count(notice, role.String(), n)
		}
	}
}

// CountUninherited tells of the fields on a layer that would count only on an object.
func (p *Plan) CountUninherited(layer Fields) {
	for role := range roles {
		if role != RoleType && layer.first(role) != "" {
			p.Count(Notice{"ignored", "field", "on a layer, which does not pass it on"}, role.String(), 1)
		}
	}
}

func (p *Plan) applyFields(e *entry, f Fields) {
	// What is unclear is locked and shut, since a door left open by mistake goes unnoticed.
	locked, known := truth(f.first(RoleLocked), "locked", "unlocked")
	if !known {
		locked = true
		p.Count(Notice{"locked", "object", "whose lock field is neither true nor false"}, f.first(RoleLocked), 1)
	}
	open, known := truth(f.first(RoleOpen), "open", "closed")
	if !known {
		p.Count(Notice{"closed", "object", "whose open field is neither true nor false"}, f.first(RoleOpen), 1)
	}
	e.Open = p.applies(e, "open state", open, e.Kind.IsDoor())
	fields, key := f.values, strings.TrimSpace(f.first(RoleKey))
	if Fold(key) == "true" { // a checkbox named "key" names no key
		locked, key = true, ""
	}
	if p.applies(e, "lock", locked || key != "", e.Kind.Usable()) {
		e.Locked, e.Key = true, p.fit("key", key, store.MaxNameBytes)
		p.Count(Skipped("key", "beyond an object's first"), e.Kind.String(), max(0, len(fields[RoleKey])-1))
	}
	if p.applies(e, "text", len(fields[RoleText]) > 0, e.Kind.HasText()) {
		e.Text = p.FitText(joinLines(fields[RoleText], p.rules.TextBytes))
	}
	if p.applies(e, "target list", len(fields[RoleTargets]) > 0, e.Kind == world.Switch) {
		e.targets = fields[RoleTargets]
	}
}

// joinLines makes one text of a list, and stops once it has more than fits.
func joinLines(lines []string, limit int) string {
	text := ""
	for i := 0; i < len(lines) && len(text) <= 2*limit; i++ {
		text += lines[i][:min(len(lines[i]), 2*limit+2)] + "\n"
	}
	return strings.TrimSuffix(text, "\n")
}

func (p *Plan) applies(e *entry, field string, given, possible bool) bool {
	if given && !possible {
		p.Count(Skipped(field, "on a kind that has none"), e.Kind.String(), 1)
	}
	return given && possible
}

// truth reads a field as true or false, for each of which it may have a word of its own.
func truth(text, yes, no string) (value, known bool) {
	text = cmp.Or(foldValue(text), "false")
	value = oneOf(text, "true", "1", "yes", "on", yes)
	return value, value || oneOf(text, "false", "0", "no", "off", "none", "null", no)
}

// foldValue is [Fold] that takes the 0.0 of a float for 0.
func foldValue(text string) string {
	text = Fold(text)
	if whole, fraction, _ := strings.Cut(text, "."); whole != "" && strings.Trim(fraction, "0") == "" {
		return whole
	}
	return text
}

// FitText returns as much of a text as a sign holds, and counts it if that is
// not all. Every line break becomes LF, the U+000B that Unturned types included.
func (p *Plan) FitText(text string) string {
	return p.fit("text", strings.ReplaceAll(markup.NormalizeLineEnds(text), "\v", "\n"), p.rules.TextBytes)
}

func (p *Plan) fit(noun, text string, limit int) string {
	if len(text) > limit {
		p.Count(Notice{"cut", noun, fmt.Sprintf("to %d bytes", limit)}, text, 1)
		for limit > 0 && !utf8.RuneStart(text[limit]) {
			limit--
		}
		text = text[:limit]
	}
	return strings.Clone(text) // or it would keep the whole file alive
}
