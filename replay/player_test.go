package replay_test

import (
	"bytes"
	"context"
	"io"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/timer"
	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/replay/internal/blocks"
	"github.com/latchkey/latchkey/world"
)

func TestSeekingGivesTheStateAndEventsOfTheLiveGame(t *testing.T) {
	g := newGame(t, 1)
	hashes, events := []uint64{g.Hash()}, [][]world.Event{nil}
	p := newPlayer(t, recorded(t, g.World, replay.Options{KeyframeTicks: 30}, func() {
		for range 100 {
			g.give()
			events = append(events, slices.Clone(g.Step()))
			hashes = append(hashes, g.Hash())
		}
	}))
	assert.Equal(t, []world.Tick{0, 30, 60, 90}, p.Info().Keyframes)
	for _, tick := range []world.Tick{100, 60, 60, 61, 59, 0, 30, 95, 1} {
		require.NoError(t, p.Seek(tick))
		assert.Equal(t, hashes[tick], p.World().Hash(), "tick %d", tick)
		assert.True(t, slices.Equal(events[tick], p.Events()), "tick %d", tick)
	}
	require.EqualError(t, p.Seek(101), "the recording has ticks 0 to 100, and no tick 101")
	require.NoError(t, p.Seek(100))
	require.ErrorIs(t, p.Step(), io.EOF)
	require.NoError(t, p.Seek(99))
	assert.NoError(t, p.Step())
}

func requireMismatch(t *testing.T, err error, tick world.Tick, detail string) {
	t.Helper()
	var mismatch *replay.MismatchError
	require.ErrorAs(t, err, &mismatch)
	assert.Equal(t, tick, mismatch.Tick)
	assert.Contains(t, mismatch.Detail, detail)
}

// visit records 60 ticks of a house, in which a sign is written at tick 5 and a toggle is refused at tick 10.
func visit(t *testing.T) []byte {
	w, door, player := house()
	sign, err := w.Spawn(world.Object{Kind: world.Sign})
	require.NoError(t, err)
	return recorded(t, w, replay.Options{KeyframeTicks: 20, Names: map[world.ID]string{sign: "notice"}}, func() {
		for w.Tick() < 60 {
			switch w.Step(); w.Tick() + 1 {
			case 5:
				require.NoError(t, w.SetText(sign, "Shop"))
			case 10:
				require.NoError(t, w.Submit(player, world.Request{Action: world.ActionToggle, Target: door, Code: "mark"}))
			}
		}
		require.NoError(t, w.SetText(sign, "Last"))
	})
}

func TestVerifyCatchesATamperedInput(t *testing.T) {
	file := visit(t)
	require.NoError(t, verify(t, file))
	forge := func(old, replacement string) []byte {
		return tampered(t, file, blocks.Ticks, []byte(old), []byte(replacement))
	}

	requireMismatch(t, verify(t, forge("Shop", "Stop")), 5, "the hash is")
	requireMismatch(t, verify(t, forge("Last", "Lost")), 61, "the hash is")
	// The toggle is refused for another reason, and the state is as it was.
	requireMismatch(t, verify(t, forge("\x01\x04mark", "\x03\x04mark")), 10, "the events are not")
	requireMismatch(t, verify(t, forge("mark\x00", "mark\x00\x05\x02\x01\x00")), 10, "hook verdicts is 0")
	require.ErrorContains(t, verify(t, forge("\x07\x0e\x03\x04Shop", "\x02\x63\x03")), "tick 5: command 1: there is no command #99")
}

func TestSeekingStartsFromAKeyframe(t *testing.T) {
	p := newPlayer(t, tampered(t, visit(t), blocks.Ticks, []byte("Shop"), []byte("Stop")))
	requireMismatch(t, p.Seek(15), 5, "the hash is")
	requireMismatch(t, p.Step(), 5, "the hash is")
	assert.NoError(t, p.Seek(21))
}

func TestVerifyChecksKeyframes(t *testing.T) {
	w, door, _ := house()
	file := recorded(t, w, replay.Options{KeyframeTicks: 1, Names: map[world.ID]string{door: "front"}}, func() { w.Step() })

	other, _, _ := house()
	require.NoError(t, other.SetKey(door, "iron"))
	other.Step()
	all := split(t, file)
	copy(all[len(all)-1-stateBlocks:], split(t, snapshot(t, other))[:stateBlocks])
	requireMismatch(t, verify(t, seal(blocks.Recording, all...)), 1, `front: key is "" in the replay and "iron" in the keyframe`)
}

func TestVerifyCatchesFaultsOfTheSimulationThatRecorded(t *testing.T) {
	for name, fault := range map[string]struct {
		plant  func(*server.State)
		caught world.Tick
	}{
		"a dropped timer":    {func(s *server.State) { s.LeafChecks = timer.Queue{} }, 3},
		"a barrier left off": {func(s *server.State) { o, _ := s.Object(1); o.Touch(); o.Door().Open = true }, 2},
	} {
		t.Run(name, func(t *testing.T) {
			w, door, _ := house()
			require.NoError(t, w.Open(door))
			w.Step()
			file := recorded(t, w, replay.Options{}, func() {
				require.NoError(t, w.Close(door))
				fault.plant(stateOf(w))
				for range 50 {
					w.Step()
				}
			})
			requireMismatch(t, verify(t, file), fault.caught, "the hash is")
		})
	}
}

func TestABuildCannotTakeAnIDThatWasNotReserved(t *testing.T) {
	w, door, player := house()
	file := recorded(t, w, replay.Options{}, func() {
		require.NoError(t, w.Remove(door))
		_, err := w.Build(player, world.Object{Kind: world.Sign})
		require.NoError(t, err)
		w.Step()
	})
	// The request's target and its blueprint's id, from 3 to the door's.
	file = tampered(t, file, blocks.Ticks, []byte{6, 2, 3, 0, 3}, []byte{6, 2, 1, 0, 1})
	assert.ErrorContains(t, verify(t, file), "id 1 is not reserved for a build")
}

func TestVerifyStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	assert.ErrorIs(t, replay.Verify(ctx, bytes.NewReader(goldenRecording)), context.Canceled)
}
