package plan

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/latchkey/latchkey/internal/markup"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/world"
)

func (p *Plan) applyFields(e *entry, fields Fields) {
	locked, key := p.isLocked(fields.first(RoleLocked)), strings.TrimSpace(fields.first(RoleKey))
	switch Fold(key) {
	case "false": // a checkbox named "key" names no key
		key = ""
	case "true":
		locked, key = true, ""
	}
	if p.applies(e, "lock", locked || key != "", e.Kind.Usable()) {
		e.Locked, e.Key = true, p.fit("key", key, store.MaxNameBytes)
		p.Count(Skipped("key", "beyond an object's first"), e.Kind.String(), max(0, len(fields[RoleKey])-1))
	}
	if p.applies(e, "text", len(fields[RoleText]) > 0, e.Kind.HasText()) {
		e.Text = p.FitText(joinLines(fields[RoleText], p.textBytes))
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
	return markup.NormalizeLineEnds(strings.TrimSuffix(text, "\n"))
}

func (p *Plan) applies(e *entry, field string, given, possible bool) bool {
	if given && !possible {
		p.Count(Skipped(field, "on a kind that has none"), e.Kind.String(), 1)
	}
	return given && possible
}

// isLocked errs toward locking, since a door left open by mistake goes unnoticed.
func (p *Plan) isLocked(value string) bool {
	switch cmp.Or(Fold(value), "false") {
	case "false", "0", "no", "off", "none", "unlocked":
		return false
	case "true", "1", "yes", "on", "locked":
	default:
		p.Count(Notice{"locked", "object", "whose lock field is neither true nor false"}, value, 1)
	}
	return true
}

// FitText returns as much of a text as a sign holds, and counts it if that is not all.
func (p *Plan) FitText(text string) string { return p.fit("text", text, p.textBytes) }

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
