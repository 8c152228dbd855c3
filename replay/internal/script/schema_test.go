package script_test

import (
	"bytes"
	"encoding/json"
	"os"
	"reflect"
	"regexp"
	"slices"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/replay/internal/yamltree"
	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/level"
)

const schemaPath = "../../../docs/scenario.schema.json"

func TestThePublishedSchemaIsCurrent(t *testing.T) {
	want, err := script.Schema()
	require.NoError(t, err)
	got, err := os.ReadFile(schemaPath)
	require.NoError(t, err)
	assert.True(t, bytes.Equal(want, got), "run: go run ./cmd/sim schema > docs/scenario.schema.json")
}

func validator(t *testing.T) func(root *yamltree.Node) error {
	schema, err := jsonschema.NewCompiler().Compile(schemaPath)
	require.NoError(t, err)
	return func(root *yamltree.Node) error {
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(yamltree.AppendJSON(nil, root)))
		require.NoError(t, err)
		return schema.Validate(value)
	}
}

// tree returns a scenario with every scalar typed as JSON has it.
func tree(t *testing.T, text string) *yamltree.Node {
	root, err := yamltree.Parse(parse(t, text).JSON())
	require.NoError(t, err)
	return root
}

func TestTheSchemaAcceptsTheExamples(t *testing.T) {
	validate := validator(t)
	for _, text := range examples(t) {
		assert.NoError(t, validate(tree(t, text)))
	}
}

// Each entry of the file loses each of its keys, and gains a third of those that its neighbours have.
func TestTheSchemaAndTheLoaderAgreeOnKeys(t *testing.T) {
	validate, root := validator(t), tree(t, everyKey(t))
	agree := func(section string, entry *yamltree.Node) {
		alone := &yamltree.Node{Kind: yamltree.Map}
		alone.Set(section, &yamltree.Node{Kind: yamltree.List, Items: []*yamltree.Node{entry}})
		_, err := script.Parse("s.json", yamltree.AppendJSON(nil, root))
		byLoader := err != nil && keyFault.MatchString(err.Error())
		assert.Equal(t, byLoader, validate(alone) != nil, "%s: %v", yamltree.Flow(entry), err)
	}
	for _, section := range []string{"objects", "actors", "steps"} {
		entries := root.Get(section).Items
		for _, entry := range entries {
			own := entry.Entries
			for _, entry.Entries = range withOneKeyChanged(entry, entries) {
				agree(section, entry)
			}
			entry.Entries = own
		}
	}
}

func withOneKeyChanged(entry *yamltree.Node, neighbours []*yamltree.Node) (changed [][]yamltree.Entry) {
	tried := map[string]bool{}
	for i, e := range entry.Entries {
		if tried[e.Key] = true; e.Key != "id" && e.Key != "class" { // without these, other entries fail first
			changed = append(changed, slices.Delete(slices.Clone(entry.Entries), i, i+1))
		}
	}
	for _, neighbour := range neighbours {
		for _, e := range neighbour.Entries {
			if !tried[e.Key] && len(tried)%3 == entry.Line%3 {
				changed = append(changed, append(slices.Clone(entry.Entries), e))
			}
			tried[e.Key] = true
		}
	}
	return changed
}

var keyFault = regexp.MustCompile(`does not take|needs the key "\w+"$|unknown key`)

func TestTheSchemaAndTheLoaderRefuseTheSameValues(t *testing.T) {
	validate := validator(t)
	for _, text := range []string{
		`{"objcts": []}`,
		`{"config": {"tick_rate": 0}}`,
		`{"config": {"rules": {"reach": -1}}}`,
		`{"level": {}}`,
		`{"level": {"file": "a.ldtk", "wall_values": [0]}}`,
		`{"objects": [{"kind": "door"}]}`,
		`{"objects": [{"id": "a", "kind": "dor"}]}`,
		`{"objects": [{"id": "a", "kind": "door", "size": [0, 1, 1]}]}`,
		`{"objects": [{"id": "a", "kind": "door", "at": [0, 1]}]}`,
		`{"objects": [{"id": "a", "kind": "door", "trigger": {"classes": []}}]}`,
		`{"expect": [{"event": "opened"}]}`,
		`{"expect": [{"x": {}}]}`,
		`{"never": [{"event": "noise", "count": 1}]}`,
	} {
		root, err := yamltree.Parse([]byte(text))
		require.NoError(t, err)
		require.Error(t, validate(root), text)
		_, err = script.Parse("s.json", []byte(text))
		require.Error(t, err, text)
	}
}

func TestEveryRuleAndMappingFieldHasAKey(t *testing.T) {
	type properties struct {
		Properties map[string]properties
		Defs       map[string]properties `json:"$defs"`
	}
	var root properties
	data, err := script.Schema()
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(data, &root))
	assert.Len(t, root.Defs["rules"].Properties, reflect.TypeFor[world.Rules]().NumField())
	assert.Len(t, root.Properties["level"].Properties, 1+reflect.TypeFor[level.Mapping]().NumField(), "with file")
}
