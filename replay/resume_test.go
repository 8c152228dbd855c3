package replay_test

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/replica"
)

func resumeFrom(saved, recording []byte) (*world.World, error) {
	return replay.ResumeFrom(bytes.NewReader(saved), bytes.NewReader(recording))
}

func TestEverySnapshotAndFlushResumeToTheLaterOfTheTwo(t *testing.T) {
	g := newGame(t, 6)
	g.play(5)
	snapshots := [][]byte{snapshot(t, g.World)}
	flushed := [][]byte{nil}
	g.give()
	var file bytes.Buffer
	recorder, err := replay.Record(&file, g.World, replay.Options{KeyframeTicks: 3})
	require.NoError(t, err)
	build := func() { g.keep(g.Build(people, world.Object{Kind: world.Note})) }
	step := func() { g.Step() }
	for range 4 {
		for _, act := range []func(){g.give, build, g.request, step, step} {
			act()
			require.NoError(t, recorder.Flush())
			snapshots, flushed = append(snapshots, snapshot(t, g.World)), append(flushed, file.Bytes())
		}
	}
	for flush := 1; flush < len(flushed); flush++ {
		w, err := replay.Resume(bytes.NewReader(flushed[flush]))
		require.NoError(t, err)
		require.Equal(t, snapshots[flush], snapshot(t, w), "flush %d", flush)
		for taken := range snapshots {
			w, err := resumeFrom(snapshots[taken], flushed[flush])
			require.NoError(t, err)
			require.Equal(t, snapshots[max(taken, flush)], snapshot(t, w), "snapshot %d, flush %d", taken, flush)
		}
	}
}

func TestASnapshotThatDoesNotBelongIsRefused(t *testing.T) {
	g, other := newGame(t, 1), newGame(t, 2)
	early := snapshot(t, g.World)
	g.play(5)
	file := recorded(t, g.World, replay.Options{}, func() { g.play(5) })

	_, err := resumeFrom(early, file)
	require.EqualError(t, err, "recording: it starts at tick 5, and the snapshot is of tick 0")
	other.play(10)
	_, err = resumeFrom(snapshot(t, other.World), file)
	requireMismatch(t, err, 10, "another world")
}

const victimVariable = "LATCHKEY_TEST_VICTIM_FOLDER"

// TestVictim is the process that TestAKilledProcessResumesInAnother kills. It plays without end.
func TestVictim(t *testing.T) {
	folder := os.Getenv(victimVariable)
	if folder == "" {
		t.Skip("runs only as a child process")
	}
	file, err := os.Create(filepath.Join(folder, "recording"))
	require.NoError(t, err)
	g := newGame(t, 7)
	recorder, err := replay.Record(file, g.World, replay.Options{KeyframeTicks: 70})
	require.NoError(t, err)
	g.play(100)
	require.NoError(t, os.WriteFile(filepath.Join(folder, "snapshot"), snapshot(t, g.World), 0o600))
	for recorder.Err() == nil {
		g.play(100)
		fmt.Println("flushed", g.Tick()) // ends the process if its parent has gone
	}
}

func killedGame(t *testing.T) (saved, recording []byte) {
	folder := t.TempDir()
	victim := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestVictim$")
	victim.Env = append(os.Environ(), victimVariable+"="+folder)
	output, err := victim.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, victim.Start())
	line, err := bufio.NewReader(output).ReadString('\n')
	require.NoError(t, victim.Process.Kill())
	require.Error(t, victim.Wait())
	require.NoError(t, err)
	require.Equal(t, "flushed 200\n", line)

	saved, err = os.ReadFile(filepath.Join(folder, "snapshot"))
	require.NoError(t, err)
	recording, err = os.ReadFile(filepath.Join(folder, "recording"))
	require.NoError(t, err)
	return saved, recording
}

func TestAKilledProcessResumesInAnother(t *testing.T) {
	if runtime.GOARCH == "wasm" {
		t.Skip("there are no processes here")
	}
	saved, recording := killedGame(t)
	require.ErrorIs(t, verify(t, recording), replay.ErrCutShort)
	w, err := resumeFrom(saved, recording)
	require.NoError(t, err)
	require.GreaterOrEqual(t, w.Tick(), world.Tick(200))
	fromKeyframe, err := replay.Resume(bytes.NewReader(recording))
	require.NoError(t, err)

	g := newGame(t, 7)
	g.play(int(w.Tick()))
	require.Equal(t, snapshot(t, g.World), snapshot(t, w))
	require.Equal(t, snapshot(t, g.World), snapshot(t, fromKeyframe))

	// The game goes on here, and a client comes to see what the server has.
	g.World = w
	client, err := w.Connect(people, world.Connection{Epoch: 2})
	require.NoError(t, err)
	view, err := replica.New(replica.Config{Epoch: 2})
	require.NoError(t, err)
	for tick := range 150 {
		if tick < 50 {
			g.give()
		}
		w.Step()
		deliver(t, view.Receive)(w.AppendPacket(nil, client, 0))
		view.Step()
		deliver(t, func(packet []byte) error { return w.Receive(client, packet) })(view.AppendPacket(nil, 0))
	}
	for _, id := range w.AppendObjects(nil) {
		want, _ := w.Object(id)
		if got, seen := view.Object(id); want.Kind.Usable() && assert.True(t, seen, "id %d", id) {
			assert.Equal(t, []any{want.Open, want.Colliders, want.Locked, want.Bolted, want.Text},
				[]any{got.Open, got.Colliders, got.Locked, got.Bolted, got.Text}, "id %d", id)
		}
	}
}

func deliver(t *testing.T, receive func([]byte) error) func([]byte, error) {
	return func(packet []byte, err error) {
		require.NoError(t, err)
		if len(packet) > 0 {
			require.NoError(t, receive(packet))
		}
	}
}
