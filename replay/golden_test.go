package replay_test

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/replay/internal/blocks"
	"github.com/latchkey/latchkey/replay/replaytest"
	"github.com/latchkey/latchkey/world"
)

// The golden files are embedded, so that their tests run where there is no file system.
var (
	//go:embed testdata/v*
	goldenFiles embed.FS
	//go:embed testdata/v1.recording
	goldenRecording []byte
	//go:embed testdata/v1.snapshot
	goldenSnapshot []byte
)

func golden(tb testing.TB, name string) []byte {
	data, err := goldenFiles.ReadFile("testdata/" + name)
	require.NoError(tb, err)
	return data
}

const goldenTicks = 1000

// goldenGames play the games of the golden files. Each snapshot has events pending and inputs queued.
var goldenGames = map[string]func(*testing.T) (recording, midway []byte){"v1": playVersionOne, "v2": playVersionTwo}

func playVersionOne(t *testing.T) (recording, midway []byte) {
	g := newGame(t, 1)
	rules := stateOf(g.World).Rules
	for _, rule := range rules.Added() {
		require.NoError(t, rules.SetAdded(store.NamedRule{Name: rule.Name}))
	}
	stateOf(g.World).Refile(func() { stateOf(g.World).Rules = rules })
	// Enough objects for the states to be compressed.
	_, err := g.Load(slices.Repeat([]world.Object{{Kind: world.Gate, At: world.Meters(500, 0, 0)}}, 150)...)
	require.NoError(t, err)
	options := replay.Options{Title: "every feature", Names: map[world.ID]string{truck: "truck", front: "front"}, KeyframeTicks: 300, FlushTicks: 100}
	return recorded(t, g.World, options, func() {
		g.play(goldenTicks / 2)
		g.give()
		g.keep(g.Build(people, world.Object{Kind: world.Note}))
		g.allow(g.Shoot(g.spot(), g.spot()))
		g.allow(g.Open(truck))
		for range 12 {
			g.allow(g.Toggle(people, front, true)) // a flood
		}
		midway = snapshot(t, g.World)
		g.play(goldenTicks / 2)
		g.give()
	}), midway
}

func playVersionTwo(t *testing.T) (recording, midway []byte) {
	b := newBase(t, 1)
	// Enough objects for the keyframes to be spread over ticks.
	_, err := b.Load(slices.Repeat([]world.Object{{Kind: world.Gate, At: world.Meters(500, 0, 0)}}, 300)...)
	require.NoError(t, err)
	options := replay.Options{Title: "a base", Names: map[world.ID]string{vault: "vault"}, KeyframeTicks: 200, FlushTicks: 1}
	return recorded(t, b.World, options, func() {
		b.play(300)
		_, err := world.Register[struct{}](b.World, "late", world.VisibleToNone)
		require.NoError(t, err)
		b.give()
		midway = snapshot(t, b.World)
		b.play(200)
		b.give()
	}), midway
}

func hashesOf(t *testing.T, recording []byte) (hashes string) {
	p := newPlayer(t, recording)
	for p.Step() == nil {
		if w := p.World(); w.Tick()%100 == 0 {
			hashes += fmt.Sprintf("%d %016x\n", w.Tick(), w.Hash())
		}
	}
	require.ErrorIs(t, p.Step(), io.EOF)
	return hashes
}

// writeNew refuses to replace a file, since one that was released stands for users' own.
func writeNew(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return fmt.Errorf("%w; a golden file is never overwritten, and only one that was never released may be deleted", err)
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}

func TestUpdateGoldenFiles(t *testing.T) {
	if os.Getenv(replaytest.UpdateVariable) != "1" {
		t.Skipf("set %s=1 to write the golden files of a new version", replaytest.UpdateVariable)
	}
	version := fmt.Sprint("v", blocks.Version)
	recording, midway := goldenGames[version](t)
	for name, data := range map[string][]byte{".recording": recording, ".snapshot": midway, ".hashes": []byte(hashesOf(t, recording))} {
		assert.NoError(t, writeNew("testdata/"+version+name, data))
	}
}

func TestAGoldenFileIsNeverOverwritten(t *testing.T) {
	path := filepath.Join(t.TempDir(), "v1.hashes")
	require.NoError(t, writeNew(path, []byte("released")))
	require.ErrorIs(t, writeNew(path, []byte("changed")), fs.ErrExist)
	kept, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, "released", string(kept))
}

func TestPinnedHashes(t *testing.T) {
	for version, play := range goldenGames {
		pinned := string(golden(t, version+".hashes"))
		assert.Equal(t, pinned, hashesOf(t, golden(t, version+".recording")), "%s replayed", version)
		recording, _ := play(t)
		assert.Equal(t, pinned, hashesOf(t, recording), "%s played afresh", version)
	}
}

func TestEachGoldenSnapshotContinuesItsRecordingInEitherVersion(t *testing.T) {
	for version, play := range goldenGames {
		stored := golden(t, version+".recording")
		fromKeyframe, err := replay.Resume(bytes.NewReader(stored))
		require.NoError(t, err)
		fresh, freshMidway := play(t)
		for _, pair := range [][2][]byte{{golden(t, version+".snapshot"), stored}, {golden(t, version+".snapshot"), fresh}, {freshMidway, stored}} {
			fromSnapshot, err := resumeFrom(pair[0], pair[1])
			require.NoError(t, err, version)
			assert.Equal(t, fromKeyframe.Hash(), fromSnapshot.Hash(), version)
		}
		found, _, err := diff(t, stored, fresh)
		require.NoError(t, err)
		assert.Empty(t, found.Differences, version)
	}
}
