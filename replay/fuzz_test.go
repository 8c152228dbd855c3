package replay_test

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/replay/internal/blocks"
	"github.com/latchkey/latchkey/replay/internal/tape"
	"github.com/latchkey/latchkey/world"
)

// The first two targets mutate the bodies of blocks and seal them afresh, and go on
// past a wrong hash, so that their inputs reach the systems.

func FuzzSnapshot(f *testing.F) {
	for _, ticks := range []int{0, 30, 90} {
		g := newBase(f, 2)
		g.play(ticks)
		g.give()
		g.keep(g.Build(people, world.Object{Kind: world.Slider}))
		all := split(f, snapshot(f, g.World))
		f.Add(all[0].body, all[1].body, int64(ticks))
	}
	old := split(f, goldenSnapshot)[0]
	f.Add([]byte{}, old.body, int64(old.tick))
	f.Fuzz(func(t *testing.T, start, end []byte, ticks int64) {
		tick := world.Tick(ticks)
		all := []block{{blocks.StateStart, tick, start}, {blocks.StateEnd, tick, end}, {blocks.End, tick, nil}}
		file := seal(blocks.Snapshot, all...)
		if len(start) == 0 {
			file = asVersion1(seal(blocks.Snapshot, all[1:]...))
		}
		requireRefusal(t, restore(file))
		r, err := blocks.NewReader(bytes.NewReader(file), blocks.Snapshot)
		require.NoError(t, err)
		if s, err := tape.ReadState(r); err == nil {
			exercise(t, (*world.World)(server.Wrap(s.State)))
		}
	})
}

// requireRefusal allows only the errors that a file with good checksums may get.
func requireRefusal(t *testing.T, err error) {
	if _, departs := errors.AsType[*replay.MismatchError](err); err != nil && !departs && !errors.Is(err, replay.ErrVersion) {
		require.ErrorIs(t, err, replay.ErrDamaged)
	}
}

func FuzzRecording(f *testing.F) {
	g := newBase(f, 3)
	g.play(20)
	g.keep(g.Build(people, world.Object{Kind: world.Door}))
	start, hooks := snapshot(f, g.World), world.Hooks(stateOf(g.World).Hooks)
	for _, ticks := range []int{1, 8, 40} {
		w, err := replay.Restore(bytes.NewReader(start))
		require.NoError(f, err)
		g.World = w
		g.SetHooks(hooks)
		require.NoError(f, g.setUp(w))
		all := split(f, recorded(f, w, replay.Options{FlushTicks: -1}, func() { g.play(ticks); g.give() }))
		f.Add(all[stateBlocks].body, all[stateBlocks+1].body, uint8(ticks))
	}
	first := split(f, start)
	f.Fuzz(func(t *testing.T, names, ticks []byte, count uint8) {
		last := first[0].tick + world.Tick(count)
		file := seal(blocks.Recording, first[0], first[1], block{blocks.Names, first[0].tick, names}, block{blocks.Ticks, last, ticks}, block{blocks.End, last, nil})
		err := verify(t, file)
		requireRefusal(t, err)
		_, resumeErr := replay.Resume(bytes.NewReader(file))
		require.Equal(t, err == nil, resumeErr == nil)

		w, err := replay.Restore(bytes.NewReader(start))
		require.NoError(t, err)
		for reader, tick := tickReader(t, file), new(tape.Tick); reader.Read(tick) == nil; {
			if tick.Prepare(stateOf(w)) != nil {
				return
			}
			tick.Run(stateOf(w), new(codec.Coder))
		}
		exercise(t, w)
	})
}

// exercise puts everything in a world to use, and checks that it can still be saved and restored.
func exercise(t *testing.T, w *world.World) {
	actors, objects := w.AppendActors(nil), w.AppendObjects(nil)
	if len(actors) == 0 || w.Tick() > tape.MaxTick-100 {
		return
	}
	user := actors[len(actors)-1]
	client, err := w.Connect(user, world.Connection{Reliable: true})
	require.NoError(t, err)
	step := func() {
		w.Step()
		_, _ = w.AppendPacket(nil, client, 0) // rules may need larger packets
	}
	step()
	for range 3 {
		_, _ = w.Spawn(world.Object{Kind: world.Sign}) // ids may have run out
	}
	// Any of these may be refused. None may panic.
	for i, id := range objects {
		o, _ := w.Object(id)
		_ = errors.Join(w.Place(user, o.At), w.Move(actors[i%len(actors)], o.At), w.Shoot(o.At.Add(world.Meters(0, 3, 0)), o.At),
			w.Submit(user, world.Request{Action: world.ActionToggle + world.Action(i%13), Target: id, Code: "1", Player: 5}), w.Unbolt(id), w.Open(id))
		step()
	}
	require.NoError(t, restore(snapshot(t, w)))
	for _, id := range slices.Concat(objects[:len(objects)/2], actors) {
		_ = w.Remove(id)
		step()
	}
	require.NoError(t, restore(snapshot(t, w)))
}

// FuzzLog reorders, repeats and drops a log's blocks, which no checksum notices.
func FuzzLog(f *testing.F) {
	g := newLargeGame(f, 4)
	var log logbook
	recorder, err := replay.RecordLog(g.World, replay.Options{KeyframeTicks: 3}, log.add)
	require.NoError(f, err)
	g.play(7)
	g.give()
	require.NoError(f, recorder.Close())
	all := blocksOf(f, log.whole(), blocks.Log)
	inOrder := make([]byte, len(all))
	for i := range inOrder {
		inOrder[i] = byte(i)
	}
	f.Add(inOrder)
	f.Fuzz(func(t *testing.T, order []byte) {
		var forged []block
		for _, i := range order[:min(len(order), 2*len(all))] {
			forged = append(forged, all[int(i)%len(all)])
		}
		p, err := replay.NewLogPlayer(bytes.NewReader(seal(blocks.Log, forged...)))
		for err == nil {
			err = p.Step()
		}
		if !errors.Is(err, io.EOF) && !errors.Is(err, replay.ErrCutShort) {
			requireRefusal(t, err)
		}
	})
}
