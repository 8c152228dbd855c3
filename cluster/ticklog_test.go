package cluster_test

import (
	"bytes"
	"context"
	"log/slog"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/cluster/internal/broker"
	"github.com/latchkey/latchkey/cluster/internal/ticklog"
)

// These test package ticklog from here, which saves linking a NATS server a second time.

func (r *rig) broker() *broker.Broker {
	b, err := broker.Connect(r.nats, slog.New(slog.DiscardHandler))
	require.NoError(r.t, err)
	r.t.Cleanup(b.Close)
	return b
}

func (r *rig) newLog() *ticklog.Log {
	log, err := ticklog.Create(r.t.Context(), r.broker(), "w")
	require.NoError(r.t, err)
	return log
}

func fence(t *testing.T, log *ticklog.Log) *ticklog.Writer {
	w, err := log.Fence(t.Context(), func(error) {})
	require.NoError(t, err)
	return w
}

func records(t *testing.T, log *ticklog.Log, from uint64, w *ticklog.Writer) (list []string, err error) {
	err = log.Read(t.Context(), from, w.Mark().Sequence, func(record []byte) bool {
		if len(record) > 0 {
			list = append(list, string(record))
		}
		return true
	})
	return list, err
}

func TestAFenceShutsTheOldWriterOut(t *testing.T) {
	log := newRig(t).newLog()
	old, large := fence(t, log), bytes.Repeat([]byte("large"), 250_000)
	require.NoError(t, old.Append(t.Context(), ticklog.Record{Data: large}))
	next := fence(t, log)
	require.ErrorIs(t, old.Append(t.Context(), ticklog.Record{Data: []byte("too late")}), ticklog.ErrFenced)
	require.NoError(t, next.Append(t.Context(), ticklog.Record{Data: []byte("next")}))
	list, err := records(t, log, 1, next)
	require.NoError(t, err)
	assert.Equal(t, []string{string(large), "next"}, list)
}

func TestAWriteWhoseAnswerWasLostIsStoredOnce(t *testing.T) {
	log := newRig(t).newLog()
	w := fence(t, log)
	unaware := *w
	for _, attempt := range []*ticklog.Writer{w, &unaware} {
		require.NoError(t, attempt.Append(t.Context(), ticklog.Record{Data: []byte("once")}))
	}
	assert.Equal(t, w.Mark(), unaware.Mark())
	list, err := records(t, log, 1, fence(t, log))
	require.NoError(t, err)
	assert.Equal(t, []string{"once"}, list)
}

func TestHalfARecordIsNoRecord(t *testing.T) {
	r := newRig(t)
	log := r.newLog()
	w := fence(t, log)
	config := r.stream("w").Config
	config.MaxMsgs = 2
	_, err := r.jetStream().UpdateStream(t.Context(), config)
	require.NoError(t, err)
	ctx, die := context.WithCancel(t.Context())
	w.Stalling = func(error) { die() }
	require.Error(t, w.Append(ctx, ticklog.Record{Data: make([]byte, 300<<10), Tick: 9, Whole: true}))

	config.MaxMsgs = -1
	_, err = r.jetStream().UpdateStream(t.Context(), config)
	require.NoError(t, err)
	w = fence(t, log)
	assert.Equal(t, ticklog.Mark{Sequence: 3}, w.Mark())
	list, err := records(t, log, 1, w)
	require.NoError(t, err)
	assert.Empty(t, list)
}

func TestTrimmingKeepsTheLastWholeSnapshotAndTheFence(t *testing.T) {
	log := newRig(t).newLog()
	w := fence(t, log)
	stale := log.After(ticklog.Mark{})
	for _, r := range []ticklog.Record{
		{Data: []byte("old"), Whole: true}, {Data: []byte("start"), Starts: true}, {Data: []byte("middle")},
		{Data: []byte("end"), Completes: true, Starts: true}, {Data: []byte("unfinished")},
	} {
		require.NoError(t, w.Append(t.Context(), r))
	}
	require.NoError(t, log.Trim(t.Context(), time.Now().Add(-time.Hour)))
	_, err := records(t, log, 1, w)
	require.NoError(t, err)

	require.NoError(t, log.Trim(t.Context(), time.Now().Add(time.Hour)))
	list, err := records(t, log, w.Mark().Base, w)
	require.NoError(t, err)
	assert.Equal(t, []string{"start", "middle", "end", "unfinished"}, list)
	_, err = records(t, log, 1, w)
	require.ErrorContains(t, err, "lacks messages 1 to 2")
	require.ErrorIs(t, stale.Append(t.Context(), ticklog.Record{}), ticklog.ErrFenced)
}

func TestASeedIsNotCutShortWhileItsWriterMayBeAlive(t *testing.T) {
	r := newRig(t)
	b, seed := r.broker(), ticklog.Record{Data: []byte("seed"), Whole: true}
	fence(t, r.newLog()) // as a first part does, it leaves a log with no snapshot
	soon, cancel := context.WithTimeout(t.Context(), broker.Attempt/4)
	defer cancel()
	_, err := ticklog.Seed(soon, b, "w", seed)
	require.Error(t, err)
	assert.EqualValues(t, 1, r.stream("w").State.Msgs)
	assert.True(t, must(ticklog.Seed(t.Context(), b, "w", seed)))
	assert.False(t, must(ticklog.Seed(t.Context(), b, "w", seed)))
}
