package replay_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/replay/internal/tape"
	"github.com/latchkey/latchkey/world"
)

// newLargeGame is a game whose keyframes take three ticks.
func newLargeGame(tb testing.TB, seed uint64) *game {
	g := newGame(tb, seed)
	_, err := g.Load(slices.Repeat([]world.Object{{Kind: world.Sign, At: world.Meters(500, 0, 0)}}, 600)...)
	require.NoError(tb, err)
	return g
}

// Verify compares each keyframe with the replay, field by field.
func TestAKeyframeIsOfOneTickWhateverChangesWhileItIsWritten(t *testing.T) {
	g := newLargeGame(t, 1)
	signs := g.AppendObjects(nil)[len(yard()):]
	file := recorded(t, g.World, replay.Options{KeyframeTicks: 4}, func() {
		for range 41 {
			for range 20 {
				i := g.random.IntN(len(signs))
				g.allow(pick(g, g.SetText, g.SetCode)(signs[i], pick(g, "a", "b")))
				if g.oneIn(2) {
					g.allow(g.Remove(signs[i]))
					id, err := g.Spawn(world.Object{ID: pick(g, 0, 1<<30+world.ID(g.random.Uint32N(1<<30))), Kind: world.Sign})
					require.NoError(t, err)
					signs[i] = id
				}
			}
			g.play(1)
		}
	})
	require.NoError(t, verify(t, file))
	assert.Len(t, newPlayer(t, file).Info().Keyframes, 11, "Close finishes the last")
}

// A keyframe walks objects in the order made, so these signs keep the whole game waiting for its turn.
func TestAGameThatChangesAheadOfTheWalkResumesFromEachKeyframe(t *testing.T) {
	for seed := range uint64(2) {
		w, err := world.New(world.Config{TickRate: 10})
		require.NoError(t, err)
		var file bytes.Buffer
		recorder, err := replay.Record(&file, w, replay.Options{KeyframeTicks: 5})
		require.NoError(t, err)
		for id := range world.ID(1000) {
			_, err = w.Spawn(world.Object{ID: 1<<20 + id, Kind: world.Sign, At: world.Meters(500, 0, 0)})
			require.NoError(t, err)
		}
		b := addBase(t, newGameIn(t, w, seed))
		for round := range 10 {
			b.play(6)
			b.give()
			_, err = world.Register[health](w, fmt.Sprint("late", round), world.VisibleToAll)
			require.NoError(t, err)
			// A wall that shares its lock, the first of two linked doors, a switch's target and a vehicle with its riders.
			b.allow(errors.Join(b.Transfer(18, world.PlayerID(round), 0), b.health.Set(18, health{int32(round)})))
			b.allow(b.Remove([]world.ID{16, lab, truck, 18}[round%4]))
			require.NoError(t, recorder.Flush())
			resumed, err := replay.Resume(bytes.NewReader(file.Bytes()))
			require.NoError(t, err)
			require.Equal(t, snapshot(t, w), snapshot(t, resumed), "seed %d, tick %d", seed, w.Tick())
		}
		require.NoError(t, recorder.Close())
		require.NoError(t, verify(t, file.Bytes()))
	}
}

func TestKeyframesGoOnInAStateThatTakesAnothersPlace(t *testing.T) {
	g := newLargeGame(t, 1)
	require.NoError(t, verify(t, recorded(t, g.World, replay.Options{KeyframeTicks: 4}, func() {
		for range 4 {
			g.play(9)
			restored, err := replay.Restore(bytes.NewReader(snapshot(t, g.World)))
			require.NoError(t, err)
			tape.Replace(stateOf(g.World), stateOf(restored))
		}
	})))
}

func TestNoTickWritesMuchOfALargeKeyframe(t *testing.T) {
	c := newCrowd(t, 20_000, 10)
	var file bytes.Buffer
	recorder, err := replay.Record(&file, c.World, replay.Options{KeyframeTicks: 50, FlushTicks: 1})
	require.NoError(t, err)
	whole, most := file.Len(), 0
	for range 99 {
		before := file.Len()
		c.tick()
		most = max(most, file.Len()-before)
	}
	assert.Less(t, most, whole/10)
	assert.Equal(t, []world.Tick{0, 50}, newPlayer(t, file.Bytes()).Info().Keyframes)

	c.tick()
	require.NoError(t, recorder.Flush())
	w, err := replay.Resume(bytes.NewReader(file.Bytes()))
	require.NoError(t, err)
	assert.Equal(t, c.Hash(), w.Hash(), "a keyframe that was never finished is passed over")
}

func TestATickInTheMiddleOfAKeyframeAllocatesNothing(t *testing.T) {
	c := newCrowd(t, 10_000, 25)
	_, err := replay.Record(io.Discard, c.World, replay.Options{KeyframeTicks: 200})
	require.NoError(t, err)
	for range 400 {
		c.tick()
	}
	assert.Zero(t, testing.AllocsPerRun(1, func() {
		for range 15 {
			c.tick()
		}
	}))
}
