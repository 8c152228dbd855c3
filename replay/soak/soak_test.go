package soak_test

import (
	"context"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/replay/soak"
	"github.com/latchkey/latchkey/world"
)

func Example() {
	var s soak.Soak
	for seed := range uint64(3) {
		if failure, _ := s.Seed(context.Background(), seed); failure != nil {
			fmt.Printf("seed %d: %v\n%s", seed, failure, failure.Scenario)
		}
	}
	fmt.Println("doors opened:", s.Events()[world.EventDoorOpened] > 0)
	// Output: doors opened: true
}

func TestFiftySeedsAreCleanAndReachEveryEventAndDenial(t *testing.T) {
	var s soak.Soak
	for seed := uint64(1); seed <= 50; seed++ {
		failure, err := s.Seed(t.Context(), seed)
		require.NoError(t, err)
		require.Nil(t, failure, "seed %d: %v", seed, failure)
	}
	assert.Contains(t, s.Events(), world.EventAccepted)
	for kind, count := range s.Events() {
		assert.Positive(t, count, "%v", kind)
	}
	assert.Contains(t, s.Denials(), world.ReasonTimedOut)
	for reason, count := range s.Denials() {
		assert.Positive(t, count, "%v", reason)
	}
}

func TestEveryExampleKeepsTheInvariants(t *testing.T) {
	paths, err := filepath.Glob("../../examples/scenarios/*/*.yaml")
	require.NoError(t, err)
	require.Contains(t, paths, filepath.FromSlash("../../examples/scenarios/soak/next-trigger-closes.yaml"))
	for _, path := range paths {
		failure, err := new(soak.Soak).File(t.Context(), path)
		require.NoError(t, err)
		assert.Nil(t, failure, "%s: %v", path, failure)
	}
}

func TestAnEndedContextIsNoFailure(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	failure, err := new(soak.Soak).Seed(ctx, 1)
	require.ErrorIs(t, err, context.Canceled)
	assert.Nil(t, failure)
}

func TestAFailureIsSafeForATerminal(t *testing.T) {
	failure := &soak.Failure{Invariant: "panic", Tick: 7, Detail: "\x1b[2J\n\tstack"}
	assert.Equal(t, "the invariant \"panic\" broke at tick 7: \\x1b[2J\n    stack", failure.String())
}
