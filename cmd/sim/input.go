package main

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/latchkey/latchkey/replay/tooling"
	"github.com/latchkey/latchkey/world/level"
)

//go:embed playground.yaml
var builtInMap []byte

var errNoRecording = errors.New("not a recording")

// openRecording returns errNoRecording for any file that does not start like
// one, and leaves it to [loadWorld] to say what else is wrong.
func openRecording(path string) (*os.File, error) {
	// A pipe cannot be sought in, and a look at it would use up its start.
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, errNoRecording
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	if !tooling.IsRecording(file) {
		_ = file.Close()
		return nil, errNoRecording
	}
	return file, nil
}

// notRecording refuses a recording where a file of another sort is wanted.
func notRecording(path, wanted string) error {
	if file, err := openRecording(path); err == nil {
		_ = file.Close()
		return fmt.Errorf("%s is a recording, not %s; give it to sim replay or sim serve", path, wanted)
	}
	return nil
}

// explain replaces the error for a bad scenario if the file is really a recording or a level.
func explain(path string, err error) error {
	if _, bad := errors.AsType[*tooling.ScenarioError](err); !bad {
		return err
	}
	if info, statErr := os.Stat(path); statErr != nil || !info.Mode().IsRegular() {
		return err // a pipe cannot be read again
	}
	if err := notRecording(path, "a scenario"); err != nil {
		return err
	}
	if _, levelErr := level.ReadFile(path, level.Mapping{}); levelErr == nil {
		return fmt.Errorf("%s is a level, not a scenario; give it to sim import or sim serve, or name it under a scenario's level", path)
	}
	return err
}

// namesLevel and namesScenario go by a file's extension.
func namesLevel(path string) bool {
	return hasExtension(path, ".ldtk", ".ldtkl", ".tmx", ".tmj", ".world", ".dat")
}

func namesScenario(path string) bool { return hasExtension(path, ".yaml", ".yml") }

func hasExtension(path string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
}

// loadWorld reads a scenario or a level. Where the name does not say which it is, the content does.
func loadWorld(path, mapFlag string) (*tooling.Scenario, error) {
	switch {
	case path == "" && mapFlag != "":
		return nil, errors.New("--map needs a level file")
	case path == "":
		return tooling.Parse("built-in map", builtInMap)
	}
	mapping, err := readMapping(mapFlag)
	if err = cmp.Or(err, notRecording(path, "a scenario or a level")); err != nil {
		return nil, err
	}
	switch {
	case mapFlag != "" || namesLevel(path):
		return tooling.Import(path, mapping)
	case namesScenario(path):
		return tooling.Load(path)
	}
	s, scenarioErr := tooling.Load(path)
	if _, unreadable := errors.AsType[syscall.Errno](scenarioErr); scenarioErr == nil || unreadable {
		return s, scenarioErr
	}
	s, levelErr := tooling.Import(path, mapping)
	if levelErr != nil {
		return nil, fmt.Errorf("%s is no recording; as a scenario: %w; as a level: %w", path, scenarioErr, levelErr)
	}
	return s, nil
}
