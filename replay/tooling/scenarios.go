package tooling

import (
	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/world/level"
)

type (
	// Scenario is a whole file.
	Scenario = script.Scenario
	// ScenarioError says where a file is wrong.
	ScenarioError = script.Error
	// Object is one of its objects.
	Object = script.Object
	// Actor is one of its actors.
	Actor = script.Actor
	// Step is one of its steps.
	Step = script.Step
	// Network describes a link.
	Network = script.Network
	// Chance is a probability.
	Chance = script.Chance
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
