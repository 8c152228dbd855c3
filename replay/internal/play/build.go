package play

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"

	"github.com/latchkey/latchkey/replay/internal/inspect"
	"github.com/latchkey/latchkey/replay/internal/quote"
	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/systems"
	"github.com/latchkey/latchkey/world"
)

// Build returns a scenario's world at tick 0. Every error is a [*script.Error].
func Build(s *script.Scenario) (*world.World, error) {
	w, err := world.New(s.Config.Config)
	if err != nil {
		return nil, located(s, s.Config.Line, err)
	}
	if err := declare(w, s); err != nil {
		return nil, err
	}
	// Actors come first, since objects may be mounted on them.
	for _, a := range s.Actors {
		if _, err := w.AddActor(a.Actor); err != nil {
			return nil, refused(s, a.Line, a.ID, err)
		}
	}
	objects := make([]world.Object, len(s.Objects))
	for i, o := range s.Objects {
		objects[i] = o.Object
	}
	if _, err := w.Load(objects...); err != nil {
		if bad, ok := errors.AsType[*world.LoadError](err); ok {
			return nil, refused(s, s.Objects[bad.Index].Line, objects[bad.Index].ID, bad.Err)
		}
		return nil, located(s, 0, err)
	}
	return w, nil
}

// declare gives the world the scenario's components and blueprints.
func declare(w *world.World, s *script.Scenario) error {
	for _, c := range s.Components {
		if err := systems.Declare(inspect.StateOf(w), c.Declaration()); err != nil {
			return located(s, c.Line, err)
		}
	}
	if len(s.Blueprints) == 0 {
		return nil
	}
	blueprints := make([]world.Blueprint, len(s.Blueprints))
	for i, b := range s.Blueprints {
		blueprints[i] = world.Blueprint{Name: b.Name, Object: b.Object.Object}
		if err := w.SetBlueprints(blueprints[i]); err != nil { // alone, so that an error has its line
			return located(s, b.Line, err)
		}
	}
	if err := w.SetBlueprints(blueprints...); err != nil {
		return located(s, s.Blueprints[0].Line, err)
	}
	return nil
}

func refused(s *script.Scenario, line int, id world.ID, err error) error {
	return &script.Error{File: s.File, Line: line, Err: fmt.Errorf("%s: %w", quote.Text(s.Names.Of(id)), namedError{s, err})}
}

func located(s *script.Scenario, line int, err error) error {
	return &script.Error{File: s.File, Line: line, Err: namedError{s, err}}
}

// namedError gives the ids in a world's error the names that the file's author knows.
type namedError struct {
	scenario *script.Scenario
	cause    error
}

func (e namedError) Unwrap() error { return e.cause }

func (e namedError) Error() string {
	mention := regexp.MustCompile(`\b(id|door|link|target|mount) (\d+)\b`)
	return mention.ReplaceAllStringFunc(e.cause.Error(), func(text string) string {
		parts := mention.FindStringSubmatch(text)
		id, _ := strconv.ParseUint(parts[2], 10, 32)
		if name, ok := e.scenario.Names[world.ID(id)]; ok {
			return parts[1] + " " + quote.Text(name)
		}
		return text
	})
}
