package replay_test

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/world"
)

func TestARecordingMayStartAtAnyMoment(t *testing.T) {
	for seed := range uint64(10) {
		g := newGame(t, seed)
		g.play(10 * int(seed))
		g.give()
		g.keep(g.Build(people, world.Object{Kind: world.Sign}))
		file := recorded(t, g.World, replay.Options{KeyframeTicks: 25}, func() { g.play(60) })
		require.NoError(t, verify(t, file))
		assert.EqualValues(t, 10*seed, newPlayer(t, file).Info().First)
	}
}

func TestMovesOfAnyLengthAndOrderAreRecordedExactly(t *testing.T) {
	w, _, player := house()
	far := world.Vec{X: world.MaxCoordinate, Y: -world.MaxCoordinate, Z: world.MaxCoordinate}
	actors := []world.ID{math.MaxUint32, player + 1<<14} // the second shares the player's slot
	for _, id := range actors {
		_, err := w.AddActor(world.Actor{ID: id})
		require.NoError(t, err)
	}
	require.NoError(t, verify(t, recorded(t, w, replay.Options{KeyframeTicks: 2}, func() {
		for range 5 {
			for range 1500 { // more than one entry holds
				for _, id := range append(actors, player) {
					far = world.Vec{}.Sub(far)
					require.NoError(t, w.Place(id, far))
				}
			}
			w.Step()
		}
	})))
}

func TestRecordingDoesNotDisturbAWorld(t *testing.T) {
	g, watched := newGame(t, 1), newGame(t, 1)
	g.play(100)
	recorded(t, watched.World, replay.Options{KeyframeTicks: 7}, func() { watched.play(100) })
	assert.Equal(t, g.Hash(), watched.Hash())
}

func TestBadInputAndDryRunsLeaveNoTraceInARecording(t *testing.T) {
	g := newGame(t, 1)
	require.NoError(t, verify(t, recorded(t, g.World, replay.Options{}, func() {
		_, err := g.Spawn(world.Object{Kind: world.Door, Link: 999})
		require.Error(t, err)
		for range 50 {
			g.Can(people, world.Request{Action: world.ActionWrite, Target: 19, Text: "hm"})
			g.play(1)
		}
	})))
}

func TestRestoringWhileRecordingLeavesTheRecordingWithTheOldWorld(t *testing.T) {
	g := newGame(t, 1)
	file := recorded(t, g.World, replay.Options{}, func() {
		g.play(10)
		other, err := replay.Restore(bytes.NewReader(snapshot(t, g.World)))
		require.NoError(t, err)
		other.Step()
		g.play(10)
	})
	require.NoError(t, verify(t, file))
	assert.EqualValues(t, 20, newPlayer(t, file).Info().Last)
}

func TestAWorldHasOneRecorderAtATime(t *testing.T) {
	w, door, _ := house()
	first, err := replay.Record(io.Discard, w, replay.Options{})
	require.NoError(t, err)
	_, err = replay.Record(io.Discard, w, replay.Options{})
	require.ErrorContains(t, err, "being recorded already")
	require.NoError(t, first.Close())

	require.NoError(t, verify(t, recorded(t, w, replay.Options{}, func() {
		require.NoError(t, first.Close())
		require.ErrorContains(t, first.Flush(), "closed")
		require.ErrorContains(t, first.Name(door, "late"), "closed")
		w.Step()
	})))
}

func TestNamesMayComeLate(t *testing.T) {
	w, door, player := house()
	var file bytes.Buffer
	recorder, err := replay.Record(&file, w, replay.Options{Title: "home", Names: map[world.ID]string{door: "front", player: "?"}})
	require.NoError(t, err)
	w.Step()
	require.NoError(t, recorder.Name(player, "ann"))
	require.ErrorContains(t, recorder.Name(0, "nobody"), "id 0")
	require.ErrorContains(t, recorder.Name(door, strings.Repeat("a", 1<<20+1)), "the limit is 1048576")
	require.NoError(t, recorder.Close())
	assert.Equal(t, replay.Info{Title: "home", Names: map[world.ID]string{door: "front", player: "ann"}, Last: 1, Keyframes: []world.Tick{0}},
		newPlayer(t, file.Bytes()).Info())
}

func TestTheRecorderFlushesItselfThroughABuffer(t *testing.T) {
	g := newGame(t, 1)
	var file bytes.Buffer
	_, err := replay.Record(bufio.NewWriterSize(&file, 1<<20), g.World, replay.Options{})
	require.NoError(t, err)
	g.play(2*g.TickRate() + 5)
	assert.EqualError(t, verify(t, file.Bytes()), "the file is cut short after tick 20")
}

var errFull = errors.New("the disk is full")

// smallDisk takes so many bytes and no more.
type smallDisk struct {
	bytes.Buffer
	room int
}

func (d *smallDisk) Write(data []byte) (int, error) {
	n, _ := d.Buffer.Write(data[:min(len(data), d.room-d.Len())])
	if n < len(data) {
		return n, errFull
	}
	return n, nil
}

func TestAFailingWriterIsReportedAndTheGameGoesOn(t *testing.T) {
	g, unrecorded := newGame(t, 1), newGame(t, 1)
	require.ErrorIs(t, replay.Snapshot(&smallDisk{room: 100}, g.World), errFull)
	_, err := replay.Record(&smallDisk{room: 100}, g.World, replay.Options{})
	require.ErrorIs(t, err, errFull)

	disk := &smallDisk{room: 4000}
	recorder, err := replay.Record(disk, g.World, replay.Options{})
	require.NoError(t, err)
	g.play(200)
	unrecorded.play(200)
	assert.Equal(t, unrecorded.Hash(), g.Hash())
	for _, err := range []error{recorder.Err(), recorder.Flush(), recorder.Close()} {
		require.ErrorIs(t, err, errFull)
	}
	require.ErrorIs(t, verify(t, disk.Bytes()), replay.ErrCutShort)
	assert.Positive(t, newPlayer(t, disk.Bytes()).Info().Last)
	assert.NoError(t, verify(t, recorded(t, g.World, replay.Options{}, func() { g.play(5) })), "a new recorder can take over")
}

func TestAHookCannotSaveHalfATick(t *testing.T) {
	w, door, player := house()
	var file bytes.Buffer
	recorder, err := replay.Record(&file, w, replay.Options{})
	require.NoError(t, err)
	var refusals []error
	w.SetHooks(world.Hooks{Toggle: func(world.Attempt) bool {
		_, err := replay.Record(io.Discard, w, replay.Options{})
		refusals = append(refusals, err, replay.Snapshot(io.Discard, w), recorder.Flush(), recorder.Close())
		return true
	}})
	require.NoError(t, w.Toggle(player, door, true))
	w.Step()
	require.Len(t, refusals, 4)
	for _, err := range refusals {
		require.ErrorContains(t, err, "hook")
	}
	require.NoError(t, recorder.Close())
	assert.NoError(t, verify(t, file.Bytes()))
}

func TestAPanicInAHookKeepsTheTicksBeforeIt(t *testing.T) {
	for _, stepAgain := range []bool{false, true} {
		w, door, player := house()
		var file bytes.Buffer
		recorder, err := replay.Record(&file, w, replay.Options{})
		require.NoError(t, err)
		w.Step()
		w.SetHooks(world.Hooks{Toggle: func(world.Attempt) bool { panic("a bug of the host's") }})
		require.NoError(t, w.Toggle(player, door, true))
		require.Panics(t, func() { w.Step() })
		if w.SetHooks(world.Hooks{}); stepAgain {
			w.Step()
		}
		require.ErrorContains(t, recorder.Close(), "stops at tick 1")
		assert.EqualError(t, verify(t, file.Bytes()), "the file is cut short after tick 1")
	}
}

func TestASteadyRecordedTickAllocatesNothing(t *testing.T) {
	c := newCrowd(t, 400, 200)
	_, err := replay.Record(io.Discard, c.World, replay.Options{KeyframeTicks: -1})
	require.NoError(t, err)
	ticks := func() {
		for range 200 {
			c.tick()
		}
	}
	ticks()
	assert.Zero(t, testing.AllocsPerRun(1, ticks))
}
