package script

import (
	"github.com/latchkey/latchkey/replay/internal/journal"
	"github.com/latchkey/latchkey/replay/internal/yamltree"
	"github.com/latchkey/latchkey/world"
)

// writer is what a value needs, besides itself, to be written.
type writer struct {
	names journal.Names
	links map[world.ID]world.ID // from each linked door toward the first of its set

	rules        *world.Rules // in force after what has been written
	justHardened bool         // the map being written has the key hardened
}

// YAML returns the scenario as a file that runs the same, with its level as
// objects. If its ids are not numbered as the loader does, the hash differs.
func (s *Scenario) YAML() []byte { return yamltree.AppendYAML(nil, s.tree()) }

// JSON is [Scenario.YAML] in JSON.
func (s *Scenario) JSON() []byte { return yamltree.AppendJSON(nil, s.tree()) }

func (s *Scenario) tree() *node {
	w := &writer{names: s.Names, links: map[world.ID]world.ID{}, rules: world.DefaultRules()}
	for _, o := range s.Objects {
		w.noteLink(o)
	}
	for _, step := range s.Steps {
		w.noteLink(step.Object)
	}
	return tables().file.write(w, *s)
}

// noteLink merges the door's set with its partner's.
func (w *writer) noteLink(o Object) {
	if o.Link == 0 {
		return
	}
	for _, id := range []world.ID{o.ID, o.Link} {
		if _, seen := w.links[id]; !seen {
			w.links[id] = id
		}
	}
	a, b := w.firstOfSet(o.ID), w.firstOfSet(o.Link)
	w.links[max(a, b)] = min(a, b)
}

// firstOfSet returns zero for a door that is linked to none.
func (w *writer) firstOfSet(id world.ID) world.ID {
	for w.links[id] != id {
		id = w.links[id]
	}
	return id
}
