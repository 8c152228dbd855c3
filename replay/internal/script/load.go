package script

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/latchkey/latchkey/replay/internal/journal"
	"github.com/latchkey/latchkey/replay/internal/yamltree"
	"github.com/latchkey/latchkey/world"
)

// Top-level keys that the loader passes over.
const (
	sparePrefix = "x-"
	schemaKey   = "$schema"
)

// grammar holds the key tables.
type grammar struct {
	word    codec[string]
	tick    codec[world.Tick]
	objects union[Object, world.Kind]
	actors  union[Actor, world.Class]
	steps   union[Step, Verb]
	verbs   map[Verb]verb
	file    record[Scenario]
}

//nolint:gochecknoglobals // The tables never change, and building them costs more than reading most files.
var built struct {
	sync.Once
	*grammar
}

func tables() *grammar {
	built.Do(func() { built.grammar = newGrammar() })
	return built.grammar
}

func newGrammar() *grammar {
	g := &grammar{word: word(), tick: whole[world.Tick](1, MaxTicks), objects: objectKeys(func(field[Object]) bool { return false }), actors: actorKeys()}
	g.steps = g.stepKeys()
	g.file = g.fileKeys()
	return g
}

// fileKeys describes the top level, which is read once its names are declared.
func (g *grammar) fileKeys() record[Scenario] {
	ticks := key("ticks", "The last tick to run; by default 10 s past the last step.", whole[world.Tick](0, MaxTicks),
		func(s *Scenario) *world.Tick { return &s.Ticks })
	ticks.write = func(_ *writer, s *Scenario) *node {
		if s.Ticks == s.defaultTicks() {
			return nil
		}
		return literal(fmt.Sprint(s.Ticks))
	}
	steps := key("steps", "What happens.", listOf(g.step()), func(s *Scenario) *[]Step { return &s.Steps })
	readSteps := steps.read
	steps.read = func(r *reader, n *node, s *Scenario) {
		r.numberSteps()
		readSteps(r, n, s)
	}
	return record[Scenario]{what: "a scenario", fields: []field[Scenario]{
		key("name", "What the scenario shows.", text(), func(s *Scenario) *string { return &s.Name }),
		key("config", "Settings of the world and the run.", config(), func(s *Scenario) *Config { return &s.Config }),
		ticks,
		componentsKey(),
		blueprintsKey(),
		levelKey(),
		spawnPointsKey(),
		key("objects", "What stands in the world at tick 0.", listOf(g.object()), func(s *Scenario) *[]Object { return &s.Objects }),
		key("actors", "Who is in the world at tick 0.", listOf(g.actor()), func(s *Scenario) *[]Actor { return &s.Actors }),
		steps,
		key("expect", "Patterns that must each match an event.", listOf(pattern(false)), func(s *Scenario) *[]Pattern { return &s.Expect }),
		key("never", "Patterns that must match no event.", listOf(pattern(true)), func(s *Scenario) *[]Pattern { return &s.Never }),
	}}
}

// Load reads a scenario file. Every error is an [*Error].
func Load(path string) (*Scenario, error) {
	data, err := readFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, data)
}

// Parse reads a scenario. The path is for messages and for finding its level.
// Every error is an [*Error]. What only the world can refuse is not checked.
func Parse(path string, data []byte) (*Scenario, error) {
	root, err := parseTree(path, data)
	if err != nil {
		return nil, err
	}
	r, g := newReader(path), tables()
	root.Entries = slices.DeleteFunc(root.Entries, func(e yamltree.Entry) bool {
		return strings.HasPrefix(e.Key, sparePrefix) || e.Key == schemaKey
	})
	if g.file.admit(r, root); root.IsNull() {
		r.failAt(root.Line, "the file is empty")
	}
	level := r.readLevel(root.Get("level"))
	if steps := g.declareAll(r, root); steps != nil {
		root.Get("steps").Items = steps
	}
	g.file.readInto(r, root, r.Scenario)
	r.Objects = slices.Concat(level, r.Objects)
	if root.Get("ticks") == nil {
		r.Ticks = r.defaultTicks()
	}
	r.checkSteps()
	r.warnOfLoneLinks()
	if r.err != nil {
		return nil, r.err
	}
	return r.Scenario, nil
}

func newReader(path string) *reader {
	return &reader{
		Scenario: &Scenario{File: path, Names: journal.Names{}},
		declared: map[string]declaration{},
		links:    map[string]*link{},
	}
}

func parseTree(path string, data []byte) (*node, error) {
	if len(data) > MaxFileBytes {
		return nil, tooLarge(path)
	}
	root, err := yamltree.Parse(data)
	if bad, ok := errors.AsType[*yamltree.Error](err); ok {
		return nil, &Error{File: path, Line: bad.Line, Err: errors.New(bad.Cause)}
	}
	return root, err
}

func tooLarge(path string) error {
	return &Error{File: path, Err: fmt.Errorf("the file is too large: the limit is %d MiB", MaxFileBytes>>20)}
}

// readFile stops just past the limit, since a pipe has no size to ask for.
func readFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, fileError(path, err)
	}
	defer f.Close()
	if info, err := f.Stat(); err == nil && info.Size() > MaxFileBytes {
		return nil, tooLarge(path)
	}
	data, err := io.ReadAll(io.LimitReader(f, MaxFileBytes+1))
	if err != nil {
		return nil, fileError(path, err)
	}
	return data, nil
}

func fileError(path string, err error) error {
	if bad, ok := errors.AsType[*fs.PathError](err); ok {
		err = bad.Err
	}
	return &Error{File: path, Err: err}
}
