package tooling

import (
	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/world/level"
)

// The model of a scenario.
type (
	Scenario      = script.Scenario
	ScenarioError = script.Error
	Object        = script.Object
	Actor         = script.Actor
	Step          = script.Step
	Network       = script.Network
	Chance        = script.Chance
)

// Values of the model.
const (
	Certain = script.Certain
	Restore = script.Restore
)

// Load reads a scenario file.
func Load(path string) (*Scenario, error) { return script.Load(path) }

// Parse reads a scenario from memory.
func Parse(path string, data []byte) (*Scenario, error) { return script.Parse(path, data) }

// Import reads a level file as a scenario.
func Import(path string, mapping level.Mapping) (*Scenario, error) {
	return script.Import(path, mapping)
}

// LoadMapping reads a mapping file.
func LoadMapping(path string) (level.Mapping, error) { return script.LoadMapping(path) }

// ParseMapping reads a mapping from memory.
func ParseMapping(name string, data []byte) (level.Mapping, error) {
	return script.ParseMapping(name, data)
}

// Schema returns the JSON Schema of scenario files.
func Schema() ([]byte, error) { return script.Schema() }
