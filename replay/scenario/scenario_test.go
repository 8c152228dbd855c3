package scenario_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/replay/scenario"
)

func Example() {
	s, err := scenario.Parse("lock.yaml", []byte(`
objects: [{id: front, kind: door, locked: true, owner: 1}]
actors: [{id: stranger, player: 2, at: [0, 0, -3]}]
steps: [{tick: 1, do: toggle, actor: stranger, target: front, open: true}]
never: [{event: door_opened}]`))
	if err != nil {
		log.Fatal(err)
	}
	result, err := s.Run(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Lines[0])
	fmt.Println(len(result.Failures), "failures")
	// Output:
	// stranger is refused at front: locked
	// 0 failures
}

func TestEveryExampleScenarioPassesTheSameWayTwice(t *testing.T) {
	paths, err := filepath.Glob("../../examples/scenarios/*/*.yaml")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			s, err := scenario.Load(path)
			require.NoError(t, err)
			first, err := s.Run(t.Context())
			require.NoError(t, err)
			assert.Empty(t, first.Failures, s.Name())
			assert.Empty(t, first.Warnings)
			second, err := s.Run(t.Context())
			require.NoError(t, err)
			assert.Equal(t, first, second)
		})
	}
}

func TestAResultHasItsFailuresAndEndsWithItsHash(t *testing.T) {
	s, err := scenario.Parse("s.yaml", []byte("ticks: 7\nexpect: [{event: noise}]"))
	require.NoError(t, err)
	result, err := s.Run(t.Context())
	require.NoError(t, err)
	assert.Equal(t, []string{"s.yaml:2: expected {event: noise}, but no event matches"}, result.Failures)

	end, hash := result.Lines[0], fmt.Sprintf("%016x", result.Hash)
	field, _ := end.Field("hash")
	assert.Equal(t, "7 end "+hash, fmt.Sprint(end.Tick(), " ", end.Event(), " ", field))
	data, err := json.Marshal(end)
	require.NoError(t, err)
	assert.JSONEq(t, `{"tick": 7, "event": "end", "hash": "`+hash+`"}`, string(data))
}

func TestARunEndsWithItsContext(t *testing.T) {
	s, err := scenario.Parse("s.yaml", []byte("ticks: 100000000"))
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = s.Run(ctx)
	assert.ErrorIs(t, err, context.Canceled)
}
