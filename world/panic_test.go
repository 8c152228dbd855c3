package world_test

import (
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/world"
)

func withBuggyHook(t *testing.T) *scene {
	t.Helper()
	hooks := world.Hooks{Toggle: func(world.Attempt) bool { panic("a bug of the host's") }}
	return newSceneWith(t, world.Config{Hooks: hooks}, world.Object{ID: front, Kind: world.Door}).add(world.Actor{ID: alice, At: outside()})
}

func TestAWorldGoesNoFurtherOnceAHookHasPanickedInStep(t *testing.T) {
	s := withBuggyHook(t)
	client, err := s.Connect(alice, world.Connection{})
	s.ok(err, s.Toggle(alice, front, true))
	require.PanicsWithValue(t, "a bug of the host's", func() { s.Step() })

	s.SetHooks(world.Hooks{})
	for _, err := range []error{
		s.Open(front), s.Move(alice, inside()), s.Shoot(inside(), outside()), s.Toggle(alice, front, true),
		errorOf(s.Spawn(world.Object{Kind: world.Door})), errorOf(s.Connect(alice, world.Connection{})),
		s.Receive(client, nil), errorOf(s.AppendPacket(nil, client, 0)), s.Disconnect(client),
		replay.Snapshot(io.Discard, s.World), errorOf(replay.Record(io.Discard, s.World, replay.Options{})),
	} {
		require.ErrorContains(t, err, "a hook panicked and left a tick half done")
	}
	assert.Empty(t, s.Step())
	assert.Zero(t, s.Tick())
	assert.False(t, s.object(front).Open, "queries still answer")
}

func TestAHookThatPanicsInCanDoesNoHarm(t *testing.T) {
	s := withBuggyHook(t)
	require.Panics(t, func() { _ = s.Can(alice, opening(front)) })
	s.SetHooks(world.Hooks{})
	s.answers(world.Allowed, alice, opening(front))
}
