package main

import (
	"bufio"
	"context"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/cmd/sim/internal/tabs/tabstest"
	"github.com/latchkey/latchkey/cmd/sim/internal/view"
	"github.com/latchkey/latchkey/world"
)

// served is a sim serve that is running.
type served struct {
	address string
	stop    func()         // as a signal would
	wait    func() outcome // for it to exit
}

func serve(t *testing.T, args ...string) served {
	t.Helper()
	ctx, stop := context.WithTimeout(t.Context(), 5*time.Minute)
	stdout, writer := io.Pipe()
	exited := make(chan outcome, 1)
	go func() {
		var stderr strings.Builder
		code := execute(ctx, append([]string{"serve", "--listen", "127.0.0.1:0"}, args...), writer, &stderr)
		_ = writer.Close()
		exited <- outcome{code: code, stderr: stderr.String()}
	}()
	s := served{stop: stop, wait: sync.OnceValue(func() outcome { return <-exited })}
	t.Cleanup(func() { s.wait() })
	url, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		require.FailNow(t, s.wait().stderr)
	}
	require.Regexp(t, `^http://127\.0\.0\.1:\d+/\n$`, url)
	s.address = strings.Trim(strings.TrimPrefix(url, "http://"), "/\n")
	return s
}

func (s served) hello(t *testing.T) view.Hello {
	t.Helper()
	return tabstest.NextJSON[view.Hello](tabstest.Open(t, s.address))
}

func TestABadStepStopsTheServerAndKeepsWhatWasPlayed(t *testing.T) {
	out := filepath.Join(t.TempDir(), "game.rec")
	s := serve(t, "--record", out, save(t, "bad.yaml", `
objects: [{id: near, kind: door, at: [0, 0, 0], link: pair}]
steps: [{tick: 3, do: spawn, object: {id: far, kind: door, at: [100, 0, 0], link: pair}}]`))
	tabstest.Open(t, s.address)
	assert.Equal(t, exitBadInput, s.wait().code)
	assert.Contains(t, s.wait().stderr, "bad.yaml:3")
	assert.Contains(t, sim(t, "replay", "verify", out).stdout, "ticks 0 to 2")
}

func TestServeTellsALevelFromAScenarioByItsContent(t *testing.T) {
	for want, content := range map[string]string{
		"a scenario": `{"name": "a scenario"}`,
		"world.json": `{"type": "map", "orientation": "orthogonal", "width": 4, "height": 4, "tilewidth": 16, "tileheight": 16, "tilesets": [],
			"layers": [{"type": "objectgroup", "name": "things", "objects": [{"id": 1, "type": "door", "x": 16, "y": 16, "width": 16, "height": 16}]}]}`,
	} {
		assert.Equal(t, want, serve(t, save(t, "world.json", content)).hello(t).Title)
	}
}

func TestALevelsNamedRoomsReachThePage(t *testing.T) {
	project := save(t, "castle.ldtk", `{"jsonVersion": "1.5.3", "defaultGridSize": 16, "worldLayout": "Free", "defs": {}, "levels": [
		{"identifier": "Cellar", "worldX": 160, "worldY": 0, "pxWid": 64, "pxHei": 32, "layerInstances": [
			{"__identifier": "Walls", "__type": "IntGrid", "__cWid": 4, "__cHei": 2, "__gridSize": 16, "intGridCsv": [1, 1, 1, 1, 0, 0, 0, 0]}]}]}`)
	assert.Equal(t, []view.Room{{Name: "Cellar", At: view.Vec{12000, 0, 1000}, Size: view.Vec{4000, 3000, 2000}}}, serve(t, project).hello(t).Rooms)
}

func TestServeRefusesBadInputBeforeItPrintsAnAddress(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer taken.Close()
	scenario, recording := save(t, "a.yaml", "ticks: 1"), filepath.Join(t.TempDir(), "a.rec")
	require.Equal(t, exitOK, sim(t, "run", scenario, "--record", recording).code)
	whole, err := os.ReadFile(recording)
	require.NoError(t, err)

	for want, args := range map[string][]string{
		"needs a host and a port":        {"--listen", "8080"},
		"choose another address":         {"--listen", taken.Addr().String()},
		"missing.json":                   {"missing.json"},
		`did you mean "objects"`:         {save(t, "b.yaml", "objcts: []")},
		"as a level":                     {save(t, "c", "\x00\x01")},
		"cut short":                      {save(t, "d.rec", string(whole[:10]))},
		"--map needs a level":            {"--map", "{}"},
		"would replace the file":         {scenario, "--record", scenario},
		"--record and --map do not":      {recording, "--record", "out"},
		filepath.Join("no", "such", "x"): {"--listen", "127.0.0.1:0", "--record", filepath.Join("no", "such", "x")},
	} {
		got := sim(t, append([]string{"serve"}, args...)...)
		assert.Equal(t, outcome{exitBadInput, "", got.stderr}, got, want)
		assert.Contains(t, got.stderr, want)
	}
}

func TestTheBuiltInMapHasEveryKindAndClass(t *testing.T) {
	s, err := loadWorld("", "")
	require.NoError(t, err)
	assert.Empty(t, s.Warnings)
	kinds, classes := map[world.Kind]bool{}, map[world.Class]bool{}
	for _, o := range s.Objects {
		kinds[o.Kind] = true
	}
	for _, a := range s.Actors {
		classes[a.Class] = true
	}
	assert.Len(t, kinds, int(world.Fixture))
	assert.Len(t, classes, int(world.Vehicle)+1)
}
