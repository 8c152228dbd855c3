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

func ExampleSoak_Seeds() {
	var s soak.Soak
	failure, err := s.Seeds(context.Background(), 1, 3, func(seed uint64) { fmt.Println("seed", seed, "is clean") })
	fmt.Println(failure == nil, err, s.Undecided())
	// Output:
	// seed 1 is clean
	// seed 2 is clean
	// seed 3 is clean
	// true <nil> 0
}

func TestFiftySeedsAreCleanAndReachEveryEventAndDenial(t *testing.T) {
	var s soak.Soak
	failure, err := s.Seeds(t.Context(), 1, 50, nil)
	require.NoError(t, err)
	require.Nil(t, failure)
	assert.Contains(t, s.Events(), world.EventCorrected)
	assert.Equal(t, "#", world.EventKind(len(s.Events()) + 1).String()[:1], "a kind of event is not counted")
	assert.Equal(t, "#", world.Reason(len(s.Denials()) + 1).String()[:1], "a reason is not counted")
	for kind, count := range s.Events() {
		assert.Positive(t, count, "%v", kind)
	}
	assert.Contains(t, s.Denials(), world.ReasonListFull)
	for reason, count := range s.Denials() {
		assert.Positive(t, count, "%v", reason)
	}
}

func TestEveryExampleKeepsTheInvariants(t *testing.T) {
	paths, err := filepath.Glob("../../examples/scenarios/*/*.yaml")
	require.NoError(t, err)
	require.Contains(t, paths, filepath.FromSlash("../../examples/scenarios/soak/next-trigger-closes.yaml"))
	for _, path := range paths {
		var s soak.Soak
		failure, err := s.File(t.Context(), path)
		require.NoError(t, err)
		assert.Zero(t, s.Undecided(), path)
		assert.Nil(t, failure, "%s: %v", path, failure)
	}
}

func TestARunEndsWhereAnOpenOrderLeavesAnotherTimer(t *testing.T) {
	var s soak.Soak
	failure, err := s.File(t.Context(), "testdata/plate-between-linked-doors.yaml")
	require.NoError(t, err)
	assert.Nil(t, failure)
	assert.Equal(t, []int64{1, 2}, []int64{s.Undecided(), s.Ticks()})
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
