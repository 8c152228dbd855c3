package replay_test

import (
	"bytes"
	"errors"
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

// Both targets mutate the bodies of blocks and seal them afresh, and go on
// past a wrong hash, so that their inputs reach the systems.

func FuzzSnapshot(f *testing.F) {
	for _, ticks := range []int{0, 30, 90} {
		g := newGame(f, 2)
		g.play(ticks)
		g.give()
		g.keep(g.Build(people, world.Object{Kind: world.Slider}))
		f.Add(split(f, snapshot(f, g.World))[0].body, int64(ticks))
	}
	f.Fuzz(func(t *testing.T, body []byte, tick int64) {
		file := seal(blocks.Snapshot, block{blocks.StateEnd, world.Tick(tick), body}, block{blocks.End, world.Tick(tick), nil})
		if err := restore(file); err != nil {
			require.ErrorIs(t, err, replay.ErrDamaged)
		}
		r, err := blocks.NewReader(bytes.NewReader(file), blocks.Snapshot)
		require.NoError(t, err)
		if s, _, err := tape.ReadState(r); err == nil {
			exercise(t, (*world.World)(server.Wrap(s)))
		}
	})
}

func FuzzRecording(f *testing.F) {
	g := newGame(f, 3)
	g.play(20)
	g.keep(g.Build(people, world.Object{Kind: world.Door}))
	start := snapshot(f, g.World)
	for _, ticks := range []int{1, 8, 40} {
		w, err := replay.Restore(bytes.NewReader(start))
		require.NoError(f, err)
		g.World = w
		all := split(f, recorded(f, w, replay.Options{FlushTicks: -1}, func() { g.play(ticks); g.give() }))
		f.Add(all[1].body, all[2].body, uint8(ticks))
	}
	first := split(f, start)[0]
	f.Fuzz(func(t *testing.T, names, ticks []byte, count uint8) {
		last := first.tick + world.Tick(count)
		file := seal(blocks.Recording, first, block{blocks.Names, first.tick, names}, block{blocks.Ticks, last, ticks}, block{blocks.End, last, nil})
		err := verify(t, file)
		if _, departs := errors.AsType[*replay.MismatchError](err); err != nil && !departs {
			require.ErrorIs(t, err, replay.ErrDamaged)
		}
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
			w.Submit(user, world.Request{Action: world.ActionToggle + world.Action(i%5), Target: id, Code: "1"}), w.Unbolt(id), w.Open(id))
		step()
	}
	require.NoError(t, restore(snapshot(t, w)))
	for _, id := range slices.Concat(objects[:len(objects)/2], actors) {
		_ = w.Remove(id)
		step()
	}
	require.NoError(t, restore(snapshot(t, w)))
}
