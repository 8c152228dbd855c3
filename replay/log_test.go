package replay_test

import (
	"bytes"
	"io"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/replay/internal/blocks"
	"github.com/latchkey/latchkey/world"
)

// logbook keeps a log's entries.
type logbook []replay.LogEntry

func (l *logbook) add(e replay.LogEntry) error {
	e.Data = bytes.Clone(e.Data)
	*l = append(*l, e)
	return nil
}

func (l *logbook) between(first, end int) *bytes.Reader {
	var log []byte
	for _, e := range (*l)[first:end] {
		log = append(log, e.Data...)
	}
	return bytes.NewReader(log)
}

func (l *logbook) whole() *bytes.Reader { return l.between(0, len(*l)) }

func TestATrimmedLogResumesAfterAnyEntry(t *testing.T) {
	g := newLargeGame(t, 1)
	var log logbook
	var states [][]byte
	recorder, err := replay.RecordLog(g.World, replay.Options{KeyframeTicks: 5, Title: "eu-3"}, log.add)
	require.NoError(t, err)
	for range 6 {
		for _, act := range []func(){g.give, func() { g.Step() }, func() { g.play(1) }} {
			states = append(states, snapshot(t, g.World))
			act()
			require.NoError(t, recorder.Flush())
		}
	}
	states = append(states, snapshot(t, g.World))
	require.NoError(t, recorder.Close())
	require.Len(t, log, len(states))

	var started, needed int
	for i, e := range log {
		if e.StartsKeyframe {
			started = i
		}
		if e.EndsKeyframe {
			needed = started
		}
		w, _, err := replay.ResumeLog(log.between(needed, i+1))
		require.NoError(t, err, "entry %d", i)
		require.Equal(t, e.Tick, w.Tick())
		require.Equal(t, states[i], snapshot(t, w), "entry %d", i)
		_, _, err = replay.ResumeLog(log.between(needed+1, i+1))
		require.ErrorIs(t, err, replay.ErrCutShort, "entry %d", i)
	}
	p, err := replay.NewLogPlayer(log.between(1, len(log)))
	require.NoError(t, err)
	assert.Equal(t, replay.Info{Title: "eu-3", Names: map[world.ID]string{}, First: 5, Last: 12, Keyframes: []world.Tick{5, 10}}, p.Info())
}

func TestALogPlaysAcrossItsWriters(t *testing.T) {
	g := newLargeGame(t, 2)
	var log logbook
	// They stop at a keyframe's start, in its middle and at once, with and without inputs.
	for i, ticks := range []int{4, 4, 5, 5, 0, 0, 9} {
		recorder, err := replay.RecordLog(g.World, replay.Options{KeyframeTicks: 4}, log.add)
		require.NoError(t, err)
		if g.play(ticks); i%2 == 1 {
			g.give()
			require.NoError(t, recorder.Flush())
		}
		want := g.Hash()
		g.World, _, err = replay.ResumeLog(log.whole())
		require.NoError(t, err)
		require.Equal(t, want, g.Hash())
	}
	p, err := replay.NewLogPlayer(log.whole())
	require.NoError(t, err)
	for err == nil {
		err = p.Step()
	}
	require.ErrorIs(t, err, io.EOF)
	assert.Equal(t, g.Hash(), p.World().Hash())
	for tick := p.Info().Last; tick >= 0; tick-- {
		require.NoError(t, p.Seek(tick))
	}
}

func TestALogNeedsAFunctionToAddWith(t *testing.T) {
	w, _, _ := house()
	_, err := replay.RecordLog(w, replay.Options{}, nil)
	require.ErrorContains(t, err, "is nil")
}

func TestALogThatCannotBeAddedToStopsItsRecorder(t *testing.T) {
	w, _, _ := house()
	recorder, err := replay.RecordLog(w, replay.Options{}, func(e replay.LogEntry) error {
		if e.Tick > 0 {
			return errFull
		}
		return nil
	})
	require.NoError(t, err)
	w.Step()
	assert.ErrorIs(t, recorder.Err(), errFull)
}

func TestALogWithAGapOrOfANewerVersionIsRefused(t *testing.T) {
	g := newGame(t, 1)
	var log logbook
	_, err := replay.RecordLog(g.World, replay.Options{}, log.add)
	require.NoError(t, err)
	g.play(5)
	gapped := slices.Delete(slices.Clone(log), 5-1, 5)
	_, _, err = replay.ResumeLog(gapped.whole())
	require.Error(t, err)

	all := split(t, snapshot(t, g.World))[:stateBlocks]
	all[0].body[3]++ // after the section's type and length
	_, _, err = replay.ResumeLog(bytes.NewReader(seal(blocks.Log, all...)))
	assert.ErrorIs(t, err, replay.ErrVersion)
}

func TestAnyStretchExportsAsARecording(t *testing.T) {
	p := newPlayer(t, goldenRecording)
	for _, stretch := range [][2]world.Tick{{250, 350}, {0, 3}, {1000, 1000}} {
		var file bytes.Buffer
		require.NoError(t, p.Export(&file, stretch[0], stretch[1]))
		require.NoError(t, verify(t, file.Bytes()))
		info := newPlayer(t, file.Bytes()).Info()
		assert.Equal(t, stretch[0], info.First)
		assert.Equal(t, stretch[1], info.Last)
		assert.Equal(t, p.Info().Names, info.Names)
		found, _, err := diff(t, goldenRecording, file.Bytes())
		require.NoError(t, err)
		for _, d := range found.Differences {
			assert.Equal(t, "the recording", d.Subject, "%v", d)
		}
	}
	require.ErrorContains(t, p.Export(io.Discard, 5, 4), "is after the last")
	require.ErrorContains(t, p.Export(io.Discard, 5, 1001), "no tick 1001")
	require.ErrorIs(t, p.Export(&smallDisk{room: 3000}, 0, 100), errFull)
}
