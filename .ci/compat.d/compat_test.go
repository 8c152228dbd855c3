// .ci/compat puts this file among the released tests of package replay, whose helpers it uses.

package replay_test

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/stretchr/testify/require"

	oldreplay "released/replay"
	oldtest "released/replay/replaytest"
	oldworld "released/world"
	oldreplica "released/world/replica"

	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/replay/replaytest"
	"github.com/latchkey/latchkey/world"
)

// requireSame compares the fields that the release has, but for those named.
func requireSame(t *testing.T, released, now any, except ...string) {
	t.Helper()
	fields := func(of any) map[string]string {
		values := map[string]string{}
		for field := range reflect.TypeOf(released).Fields() {
			values[field.Name] = fmt.Sprint(reflect.ValueOf(of).FieldByName(field.Name))
		}
		for _, name := range except {
			delete(values, name)
		}
		return values
	}
	require.Equal(t, fields(released), fields(now))
}

func TestCompatRecordingsAndSnapshots(t *testing.T) {
	for seed := range uint64(12) {
		g := newGame(t, 100+seed)
		var midway []byte
		file := recorded(t, g.World, oldreplay.Options{KeyframeTicks: 150}, func() {
			g.play(200)
			g.give()
			midway = snapshot(t, g.World)
			g.play(200)
		})
		then := newPlayer(t, file)
		now, err := replay.NewPlayer(bytes.NewReader(file))
		require.NoError(t, err)
		for then.Step() == nil {
			require.NoError(t, now.Step(), "seed %d", seed)
			require.Len(t, now.Events(), len(then.Events()))
			for i, e := range then.Events() {
				requireSame(t, e, now.Events()[i])
			}
		}
		require.ErrorIs(t, now.Step(), io.EOF)
		w, err := replay.ResumeFrom(bytes.NewReader(midway), bytes.NewReader(file))
		require.NoError(t, err)
		require.Equal(t, g.Hash(), w.Hash())
	}
}

// TestCompatScenariosAndTheirGoldenFiles is a game's own test suite, on the day that it upgrades.
func TestCompatScenariosAndTheirGoldenFiles(t *testing.T) {
	t.Setenv(replaytest.UpdateVariable, "")
	paths, err := filepath.Glob("../examples/scenarios/*/*.yaml")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range append(paths, "../cmd/sim/tour.yaml") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			golden := filepath.Join(t.TempDir(), "golden.rec")
			require.NoError(t, os.WriteFile(golden, oldtest.Run(t, path), 0o600))
			replaytest.Golden(t, golden, replaytest.Run(t, path))
		})
	}
}

func TestCompatReplica(t *testing.T) {
	w, err := world.New(world.Config{})
	require.NoError(t, err)
	player, err := w.AddActor(world.Actor{At: world.Meters(0, 0, -3), Player: 1})
	require.NoError(t, err)
	ids, err := w.Load(
		world.Object{Kind: world.Door, Owner: 2, Group: 3, Key: "iron", Code: "0451"},
		world.Object{Kind: world.Sign, At: world.Meters(2, 1, -2), Text: "Welcome"},
		world.Object{Kind: world.Mannequin, At: world.Meters(-2, 0, -2)},
		world.Object{Kind: world.Storage, At: world.Meters(-2, 0, -3)},
		world.Object{Kind: world.Slider, At: world.Meters(9, 0, 0), Yaw: world.Degrees(33)},
		world.Object{Kind: world.Wall, At: world.Meters(0, 0, 9), Size: world.Meters(4, 3, 0.2)},
		world.Object{Kind: world.Switch, At: world.Meters(0, 3, 5)})
	require.NoError(t, err)
	door, sign, mannequin := ids[0], ids[1], ids[2]
	client, err := w.Connect(player, world.Connection{Epoch: 7})
	require.NoError(t, err)
	view, err := oldreplica.New(oldreplica.Config{Epoch: 7})
	require.NoError(t, err)

	random, heard := rand.New(rand.NewPCG(1, 1)), map[string]int{}
	lossy := func(receive func([]byte) error) func([]byte, error) {
		return func(packet []byte, err error) {
			require.NoError(t, err)
			if len(packet) > 0 && random.IntN(5) > 0 {
				require.NoError(t, receive(packet))
			}
		}
	}
	run := func(ticks int) {
		for range ticks {
			w.Step()
			lossy(view.Receive)(w.AppendPacket(nil, client, 0))
			for _, e := range view.Step() {
				heard[fmt.Sprint(e.Kind, " ", e.Reason)]++
			}
			lossy(func(packet []byte) error { return w.Receive(client, packet) })(view.AppendPacket(nil, 0))
		}
		require.Equal(t, fmt.Sprint(w.AppendObjects(nil)), fmt.Sprint(view.AppendObjects(nil)))
		for _, id := range w.AppendObjects(nil) {
			want, _ := w.Object(id)
			got, _ := view.Object(oldworld.ID(id))
			requireSame(t, got, want, "Occupants", "Holder", "Armed")
		}
	}
	ask := func(action oldworld.Action, target world.ID, r oldworld.Request) {
		r.Action, r.Target = action, oldworld.ID(target)
		_, err := view.Submit(r)
		require.NoError(t, err)
		run(150)
	}

	run(50)
	ask(oldworld.ActionToggle, door, oldworld.Request{Open: true})
	ask(oldworld.ActionWrite, sign, oldworld.Request{Text: "<b>Shop</b>\nÜnï"})
	ask(oldworld.ActionDress, mannequin, oldworld.Request{Outfit: oldworld.Outfit{Pose: 3}})
	require.NoError(t, w.Lock(door))
	ask(oldworld.ActionToggle, door, oldworld.Request{})
	require.NoError(t, w.Remove(sign))
	_, err = w.Spawn(world.Object{Kind: world.Note, At: world.Meters(1, 1, -2), Text: "Back soon"})
	require.NoError(t, err)
	ask(oldworld.ActionToggle, door, oldworld.Request{Code: "0451"})
	require.Equal(t, []int{4, 1}, []int{heard["accepted allowed"], heard["denied locked"]}, "%v", heard)
}
