package referee

import (
	"strings"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
)

const secretMark = "latchkey.secret"

// values are the components that commands set, by name: a game's own, and the mark of a secret.
type values map[string]string

func settable(name string) bool { return name == secretMark || !strings.HasPrefix(name, "latchkey.") }

func valuesOf(with []store.Value) values {
	all := values{}
	for _, v := range with {
		if settable(v.Name) {
			all[v.Name] = string(v.Data)
		}
	}
	return all
}

func (v values) setValue(c *server.Command) {
	if delete(v, c.Value.Name); c.Op == server.OpSet {
		v[c.Value.Name] = string(c.Value.Data)
	}
}

func (r *Referee) compareValues(id components.ID, want values) {
	count := 0
	for column, got := range r.state.Values(id) {
		if name := r.state.Manifest.Layout(column).Name; settable(name) {
			count++
			if data, ok := want[name]; !ok || data != string(got) {
				r.fail(Authority, id, "has the component %s as %q, and the rules give %q", name, got, want)
			}
		}
	}
	if count < len(want) {
		r.fail(Authority, id, "lacks one of the components %q", want)
	}
}
