package shrink

import (
	"reflect"
	"slices"

	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/world"
)

// field is a value in a scenario, and the default that it may go back to.
type field struct{ value, standard reflect.Value }

// simplify tries each field at its default. It finds them by reflection, so a new key needs no edit here.
func (sh *shrinker) simplify() {
	for i, all := 0, fields(sh.best); i < len(all); i++ {
		if f := all[i]; reflect.DeepEqual(f.value.Interface(), f.standard.Interface()) {
			continue
		}
		kept := sh.try(func(s *script.Scenario) {
			unshare(s)
			f := fields(s)[i]
			f.value.Set(f.standard)
		})
		if kept {
			all = fields(sh.best) // it may be shorter now
		}
	}
}

// unshare copies what a scenario's entries point to and fields goes into.
func unshare(s *script.Scenario) {
	if s.Config.Rules != nil {
		s.Config.Rules = new(*s.Config.Rules)
	}
	for i := range s.Steps {
		if rules := &s.Steps[i].Rules; *rules != nil {
			*rules = new(**rules)
		}
	}
	for _, o := range definitions(s) {
		if o.Trigger != nil {
			o.Trigger = new(*o.Trigger)
		}
	}
}

func fields(s *script.Scenario) (all []field) {
	all = appendFields(all, &s.Config, script.Config{})
	if s.Config.Rules != nil {
		all = appendFields(all, s.Config.Rules, *world.DefaultRules())
	}
	for _, o := range definitions(s) {
		if all = appendFields(all, o, world.Object{}); o.Trigger != nil {
			all = appendFields(all, o.Trigger, world.Trigger{})
		}
	}
	for i := range s.Actors {
		all = appendFields(all, &s.Actors[i].Actor, world.Actor{})
	}
	for i := range s.Steps {
		all = appendFields(appendFields(all, &s.Steps[i], script.Step{}), &s.Steps[i].Network, script.Network{})
		if all = appendFields(all, &s.Steps[i].Connection, script.Connection{}); s.Steps[i].Rules != nil {
			all = appendFields(all, s.Steps[i].Rules, *world.DefaultRules())
		}
	}
	return all
}

func appendFields[T any](dst []field, of *T, standard T) []field {
	essential := []string{"Line", "ID", "Kind", "Tick", "Do", "Actor", "Target", "Object", "Hooks", "Blueprint", "Component"}
	value, defaults := reflect.ValueOf(of).Elem(), reflect.ValueOf(standard)
	for _, f := range reflect.VisibleFields(value.Type()) {
		if !f.Anonymous && !slices.Contains(essential, f.Name) {
			dst = append(dst, field{value.FieldByIndex(f.Index), defaults.FieldByIndex(f.Index)})
		}
	}
	return dst
}
