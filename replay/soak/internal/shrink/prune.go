package shrink

import (
	"slices"

	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/world"
)

// definitions returns the objects that a scenario loads, spawns, builds and lists.
func definitions(s *script.Scenario) (all []*world.Object) {
	for i := range s.Objects {
		all = append(all, &s.Objects[i].Object)
	}
	for i := range s.Steps {
		if o := &s.Steps[i].Object.Object; o.ID != 0 {
			all = append(all, o)
		}
	}
	for i := range s.Blueprints {
		all = append(all, &s.Blueprints[i].Object.Object)
	}
	return all
}

// prune takes out whatever refers to something that has been cut.
func prune(s *script.Scenario) {
	defined := map[world.ID]bool{0: true}
	for _, a := range s.Actors {
		defined[a.ID] = true
	}
	s.Objects = slices.DeleteFunc(s.Objects, func(o script.Object) bool { return !defined[o.Mount] })
	s.Steps = slices.DeleteFunc(s.Steps, func(step script.Step) bool {
		listed := slices.ContainsFunc(s.Blueprints, func(b script.Blueprint) bool { return b.Name == step.Blueprint })
		return step.Do == script.BuildBlueprint && !listed || !defined[step.Actor] || !defined[step.Object.Mount] || step.Do == script.Probe
	})
	for _, o := range definitions(s) {
		defined[o.ID] = true
	}
	heirs := map[world.ID]world.ID{} // of the first doors that are gone
	for _, o := range definitions(s) {
		o.Targets = slices.DeleteFunc(slices.Clone(o.Targets), func(id world.ID) bool { return !defined[id] })
		if first := o.Link; !defined[first] {
			if o.Link = heirs[first]; o.Link == 0 {
				heirs[first] = o.ID
			}
		}
	}
	s.Steps = slices.DeleteFunc(s.Steps, func(step script.Step) bool { return !defined[step.Target] })
	pruneValues(s)
	pruneClients(s)
}

func pruneValues(s *script.Scenario) {
	cut := func(name string) bool {
		return !slices.ContainsFunc(s.Components, func(c script.Component) bool { return c.Name == name })
	}
	keep := func(with *[]world.Value) {
		*with = slices.DeleteFunc(slices.Clone(*with), func(v world.Value) bool { return cut(v.Name()) })
	}
	for _, o := range definitions(s) {
		keep(&o.With)
	}
	for i := range s.Actors {
		keep(&s.Actors[i].With)
	}
	for i := range s.Steps {
		keep(&s.Steps[i].With)
	}
	s.Steps = slices.DeleteFunc(s.Steps, func(step script.Step) bool {
		return step.Do == script.Set && len(step.With) == 0 || step.Do == script.Unset && cut(step.Component)
	})
}

func pruneClients(s *script.Scenario) {
	joined, kept := map[world.ID]bool{}, s.Steps[:0]
	for _, step := range s.Steps {
		if !joined[step.Actor] && (step.Do == script.Leave || step.Do == script.SetNetwork) {
			continue
		}
		if step.Do == script.Join || step.Do == script.Leave {
			joined[step.Actor] = step.Do == script.Join
		}
		step.Remote = step.Remote && joined[step.Actor]
		kept = append(kept, step)
	}
	s.Steps = kept
}
