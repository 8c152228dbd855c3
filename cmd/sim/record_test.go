//go:build unix

package main

import (
	"bufio"
	"flag"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/cmd/sim/internal/tabs/tabstest"
	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/world"
)

// tickNews is what the tests need of a tab's messages.
type tickNews struct {
	Tick    world.Tick `json:"tick"`
	Warning string     `json:"warning"`
}

// process is a sim serve of its own, which a test may kill, and a tab that watches it.
type process struct {
	*exec.Cmd
	tab    tabstest.Tab
	stderr *bufio.Reader
}

// spawn runs the test binary as sim serve. A shell first runs what is in setUp.
func spawn(t *testing.T, setUp string, args ...string) process {
	t.Helper()
	self := []string{"-c", setUp + `exec "$@"`, "sh", os.Args[0], "-test.run=^" + t.Name() + "$", "serve", "--listen", "127.0.0.1:0"}
	cmd := exec.CommandContext(t.Context(), "sh", append(self, args...)...)
	stdout, err := cmd.StdoutPipe()
	require.NoError(t, err)
	stderr, err := cmd.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	url, err := bufio.NewReader(stdout).ReadString('\n')
	require.NoError(t, err)
	return process{cmd, tabstest.Open(t, strings.Trim(strings.TrimPrefix(url, "http://"), "/\n"), "watch"), bufio.NewReader(stderr)}
}

// becomeSim does not return in a process that spawn started.
func becomeSim() {
	if flag.Arg(0) == "serve" {
		os.Args = append(os.Args[:1], flag.Args()...)
		main()
	}
}

func (p process) await(isIt func(tickNews) bool) tickNews {
	for {
		if n := tabstest.NextJSON[tickNews](p.tab); isIt(n) {
			return n
		}
	}
}

// infoOf plays a recording to its end.
func infoOf(t *testing.T, path string) replay.Info {
	t.Helper()
	file, err := os.Open(path)
	require.NoError(t, err)
	defer file.Close()
	player, err := replay.NewPlayer(file)
	require.NoError(t, err)
	require.NoError(t, player.Seek(player.Info().Last))
	return player.Info()
}

func contentOf(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(content)
}

func TestAKilledServerLeavesItsLastSecondAndTheOlderRecording(t *testing.T) {
	becomeSim()
	out := save(t, "game.rec", "an older recording")
	require.NoError(t, os.WriteFile(out+".old", []byte("one from another crash"), 0o600))
	p := spawn(t, "", "--record", out)
	seen := p.await(func(n tickNews) bool { return n.Tick >= 55 })
	require.NoError(t, p.Process.Kill())
	require.Error(t, p.Wait())
	assert.Greater(t, infoOf(t, out).Last, seen.Tick-50)
	assert.Equal(t, []string{"one from another crash", "an older recording"}, []string{contentOf(t, out+".old"), contentOf(t, out+".old2")})
}

func TestClosingTheTerminalCompletesTheRecordingWhichThenReplacesTheOlder(t *testing.T) {
	becomeSim()
	if signal.Ignored(syscall.SIGHUP) {
		t.Skip("the tests run under nohup")
	}
	out := save(t, "game.rec", "an older recording")
	p := spawn(t, "", "--record", out)
	seen := p.await(func(n tickNews) bool { return n.Tick >= 3 })
	require.NoError(t, p.Process.Signal(syscall.SIGHUP))
	require.NoError(t, p.Wait())
	info := infoOf(t, out)
	assert.False(t, info.CutShort)
	assert.GreaterOrEqual(t, info.Last, seen.Tick)
	assert.NoFileExists(t, out+".old")
	assert.Equal(t, "viewer", serve(t, out).hello(t).Mode)
}

func TestAFullDiskIsReportedAtOnceAndTheGameGoesOn(t *testing.T) {
	becomeSim()
	out := filepath.Join(t.TempDir(), "game.rec")
	p := spawn(t, "ulimit -f 16; ", "--record", out, save(t, "fast.yaml", "config: {tick_rate: 200}\nobjects: [{id: board, kind: sign, at: [0, 0, 0]}]\nsteps:"+
		strings.Repeat("\n  - {tick: 110, do: set_text, target: board, text: "+strings.Repeat("a", 400)+"}", 60)))
	failed := p.await(func(n tickNews) bool { return n.Warning != "" })
	assert.Regexp(t, "the recording has stopped at tick .*game.rec: file too large", failed.Warning)
	for line := ""; line != "warning: "+failed.Warning+"\n"; {
		var err error
		line, err = p.stderr.ReadString('\n')
		require.NoError(t, err)
	}
	p.await(func(n tickNews) bool { return n.Tick > failed.Tick })
	assert.GreaterOrEqual(t, infoOf(t, out).Last, world.Tick(100))
	require.NoError(t, p.Process.Signal(syscall.SIGTERM))
	require.EqualError(t, p.Wait(), "exit status 2")
}

func TestAServerThatCannotStartLeavesTheOlderRecording(t *testing.T) {
	out := save(t, "game.rec", "an older recording")
	assert.Equal(t, exitBadInput, sim(t, "serve", "--record", out, "--listen", serve(t).address).code)
	assert.Equal(t, "an older recording", contentOf(t, out))
}
