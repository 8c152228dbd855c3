// Package shrink cuts a failing scenario down to one that is short and fails the same way.
package shrink

import (
	"slices"

	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/world"
)

// Test runs a scenario, and reports whether it has the failure and in which tick.
type Test func(*script.Scenario) (at world.Tick, fails bool)

type shrinker struct {
	best *script.Scenario
	test Test
	kept int // how many cuts have held
}

// Scenario returns a scenario from which no one step, object, actor or field can
// be taken without losing the failure. It was read back from its own YAML, so its
// file fails too. If that does not hold even of s, the result is s. It does not change s.
func Scenario(s *script.Scenario, test Test) *script.Scenario {
	sh := &shrinker{best: s, test: test}
	if !sh.try(func(s *script.Scenario) { s.Expect, s.Never = nil, nil }) {
		return s
	}
	for before := -1; before != sh.kept; {
		before = sh.kept
		cut(sh, func(s *script.Scenario) *[]script.Object { return &s.Objects })
		cut(sh, func(s *script.Scenario) *[]script.Actor { return &s.Actors })
		cut(sh, func(s *script.Scenario) *[]script.Step { return &s.Steps })
		cut(sh, func(s *script.Scenario) *[]script.Blueprint { return &s.Blueprints })
		cut(sh, func(s *script.Scenario) *[]script.Component { return &s.Components })
		if before == sh.kept { // the rest cost more tries, so they wait until there is little left
			sh.hasten()
			sh.recentre()
			sh.simplify()
		}
	}
	return sh.best
}

// try keeps an edit if the failure survives it, and ends the run at the failure.
func (sh *shrinker) try(edit func(*script.Scenario)) bool {
	s := *sh.best
	s.Objects, s.Actors, s.Steps = slices.Clone(s.Objects), slices.Clone(s.Actors), slices.Clone(s.Steps)
	s.Blueprints, s.Components = slices.Clone(s.Blueprints), slices.Clone(s.Components)
	edit(&s)
	prune(&s)
	at, fails := sh.test(&s)
	if !fails {
		return false
	}
	s.Ticks, s.Steps = at, slices.DeleteFunc(s.Steps, func(step script.Step) bool { return step.Tick > at })
	prune(&s)
	s.Config.Line = 0 // or a config with nothing left in it would be written
	// A file numbers things afresh, and a failure may depend on ids.
	read, err := script.Parse(s.File, s.YAML())
	if err != nil {
		return false
	}
	if _, fails = sh.test(read); fails {
		sh.best = read
		sh.kept++
	}
	return fails
}

// cut removes ever shorter stretches of a list.
func cut[T any](sh *shrinker, list func(*script.Scenario) *[]T) {
	for length := len(*list(sh.best)); length > 0; length /= 2 {
		for start := 0; start+length <= len(*list(sh.best)); {
			if !sh.try(func(s *script.Scenario) { *list(s) = slices.Delete(*list(s), start, start+length) }) {
				start += length
			}
		}
	}
}

// hasten shortens the wait before each step.
func (sh *shrinker) hasten() {
	for i := 0; i < len(sh.best.Steps); i++ { //nolint:intrange // a cut may shorten the list
		for by := sh.slack(i); by > 0; by = min(by/2, sh.slack(i)) {
			sh.try(func(s *script.Scenario) {
				for j := i; j < len(s.Steps); j++ {
					s.Steps[j].Tick -= by
				}
			})
		}
	}
}

func (sh *shrinker) slack(i int) world.Tick {
	switch steps := sh.best.Steps; {
	case i >= len(steps):
		return 0
	case i == 0:
		return steps[0].Tick - 1
	default:
		return steps[i].Tick - steps[i-1].Tick
	}
}

// recentre moves everything so that the first object that is not mounted stands at the origin.
func (sh *shrinker) recentre() {
	i := slices.IndexFunc(sh.best.Objects, func(o script.Object) bool { return o.Mount == 0 })
	if i < 0 || sh.best.Objects[i].At == (world.Vec{}) {
		return
	}
	centre := sh.best.Objects[i].At
	sh.try(func(s *script.Scenario) {
		for _, at := range points(s) {
			*at = at.Sub(centre)
		}
	})
}

// points returns every position in the world that a scenario gives.
func points(s *script.Scenario) (all []*world.Vec) {
	for _, o := range definitions(s) {
		if o.Mount == 0 && o.ID != 0 {
			all = append(all, &o.At)
		}
	}
	for i := range s.Actors {
		all = append(all, &s.Actors[i].At)
	}
	for i := range s.Steps {
		switch step := &s.Steps[i]; step.Do {
		case script.Shoot:
			all = append(all, &step.From, &step.To)
		case script.Place, script.Move, script.Walk:
			all = append(all, &step.To)
		case script.BuildBlueprint:
			if step.Target == 0 {
				all = append(all, &step.To)
			}
		}
	}
	return all
}
