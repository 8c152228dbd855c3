package main

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const hostileSign = `
name: "a \e[2J title"
ticks: 120
objects: [{id: "sign\e[1m", kind: sign, text: "\e[2J\u202e"}, {id: front, kind: door}]
steps: [{tick: 70, do: open, target: front}]`

// recordingOf runs a scenario, and returns the path and the contents of its recording.
func recordingOf(t *testing.T, scenario string) (path, contents string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "run.rec")
	require.Equal(t, exitOK, sim(t, "run", save(t, "run.yaml", scenario), "--record", path).code)
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return path, string(data)
}

func TestVerifyPrintsTheServersLinesOfTheRun(t *testing.T) {
	path := filepath.Join(t.TempDir(), "tour.rec")
	run := sim(t, "run", "--json", "--record", path)
	require.Equal(t, sim(t, "run", "--json"), run)
	lines := slices.DeleteFunc(slices.Collect(strings.Lines(run.stdout)), func(line string) bool {
		return strings.Contains(line, `"event":"state"`) || strings.Contains(line, `"client":`)
	})
	assert.Equal(t, outcome{exitOK, strings.Join(lines, ""), ""}, sim(t, "replay", "verify", path, "--json"))
	assert.Contains(t, sim(t, "replay", "verify", path).stdout, "replay as recorded")
}

func TestARecordingThatIsCutShortReplaysToItsLastFlushAndFails(t *testing.T) {
	whole, contents := recordingOf(t, hostileSign)
	cut := save(t, "cut.rec", contents[:len(contents)-60])
	for args, want := range map[string]string{
		"verify": "ticks 0 to 100 replay", "verify --json": `"event":"door_opened"`, "show": "complete   false", "show --tick 70": "open true",
		"show --tick 110": "", "diff " + whole: "last tick is 120 in A and 100 in B",
	} {
		got := sim(t, slices.Concat([]string{"replay"}, strings.Fields(args), []string{cut})...)
		assert.Equal(t, exitFailed, got.code, args)
		assert.Contains(t, got.stdout, want)
		assert.NotContains(t, got.stdout, `"event":"end"`)
		assert.Contains(t, got.stderr, "cut short after tick 100")
	}
}

func TestABadRecordingIsBadInput(t *testing.T) {
	whole, contents := recordingOf(t, hostileSign)
	for want, path := range map[string]string{
		"damaged":        save(t, "a", contents[:500]+"oops"+contents[504:]),
		"bytes follow":   save(t, "b", contents+"oops"),
		"newer version":  save(t, "c", contents[:8]+"\x09"+contents[9:]),
		"not a Latchkey": save(t, "d", hostileSign),
		"regular file":   t.TempDir(),
		"missing.rec":    "missing.rec",
	} {
		for _, args := range [][]string{{"verify", "--json"}, {"show"}, {"diff", whole}} {
			got := sim(t, slices.Concat([]string{"replay"}, args, []string{path})...)
			assert.Equal(t, outcome{exitBadInput, "", got.stderr}, got, want)
			assert.Contains(t, got.stderr, want)
		}
	}
}

func TestDiffExitsWithOneWhenRecordingsPart(t *testing.T) {
	a, _ := recordingOf(t, hostileSign)
	b, _ := recordingOf(t, strings.Replace(hostileSign, "tick: 70", "tick: 71", 1))
	assert.Equal(t, outcome{exitOK, "the recordings agree on ticks 0 to 120\n", ""}, sim(t, "replay", "diff", a, a))
	got := sim(t, "replay", "diff", a, b)
	assert.Equal(t, exitFailed, got.code)
	assert.True(t, strings.HasPrefix(got.stdout, "tick 70: front: open is true in A and false in B\n"), got.stdout)
}

func TestShowKeepsTextAsText(t *testing.T) {
	path, _ := recordingOf(t, hostileSign)
	assert.Contains(t, sim(t, "replay", "show", path).stdout, "title      a \\x1b[2J title\nticks      0 to 120")
	state := sim(t, "replay", "show", path, "--tick", "0").stdout
	assert.Contains(t, state, `sign\x1b[1m: kind sign`)
	assert.Contains(t, state, `text "\x1b[2J\u202e"`)
	assert.Contains(t, state, "open false")

	got := sim(t, "replay", "show", path, "--tick", "121")
	assert.Equal(t, exitBadInput, got.code)
	assert.Contains(t, got.stderr, "has ticks 0 to 120, and no tick 121")
}

func TestComponentsAreReadWithNoneOfTheGamesCode(t *testing.T) {
	const path = "../../replay/testdata/v2.recording"
	assert.Equal(t, exitOK, sim(t, "replay", "verify", path).code)
	assert.Contains(t, sim(t, "replay", "show", path).stdout, "components health {points} on ")
	assert.Contains(t, sim(t, "replay", "show", path, "--tick", "0").stdout, "health.points 1000")
}

func TestOnlyAWholeRecordingReplacesAFile(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	old, fresh := save(t, "old.rec", "precious"), filepath.Join(t.TempDir(), "new.rec")
	for _, path := range []string{old, fresh} {
		require.Equal(t, exitInterrupted, execute(ctx, []string{"run", "--record", path}, io.Discard, io.Discard))
	}
	kept, err := os.ReadFile(old)
	require.NoError(t, err)
	assert.Equal(t, "precious", string(kept))
	assert.Contains(t, sim(t, "replay", "verify", fresh).stderr, "cut short after tick 0")

	require.Equal(t, exitOK, sim(t, "run", "--record", old).code)
	assert.Equal(t, exitOK, sim(t, "replay", "verify", old).code)
}

func TestRecordRefusesWhatWouldLoseSomething(t *testing.T) {
	scenario, out := save(t, "a.yaml", hostileSign), filepath.Join(t.TempDir(), "out.rec")
	for want, args := range map[string][]string{
		"takes one scenario":  {scenario, scenario, "--record", out},
		"the scenario itself": {scenario, "--record", scenario},
		"writing " + out:      {scenario, "--record", filepath.Join(out, "below")},
		"same state":          {save(t, "b.yaml", "objects: [{id: a, kind: door, link: x}, {id: b, kind: door, link: x, open: true}]"), "--record", out},
	} {
		got := sim(t, append([]string{"run"}, args...)...)
		assert.Equal(t, outcome{exitBadInput, "", got.stderr}, got, want)
		assert.Contains(t, got.stderr, want)
		assert.NoFileExists(t, out)
	}
}

func TestRecordDoesNotSwallowTheFileToBePlayed(t *testing.T) {
	for _, name := range []string{"a.yaml", "a.json", "castle.LDtk", "Barricades.dat"} {
		path := save(t, name, "precious")
		for _, command := range [][]string{{"run"}, {"run", save(t, "b.yaml", "ticks: 1")}, {"serve", "--listen", "127.0.0.1:0"}} {
			got := sim(t, append(command, "--record", path)...)
			assert.Equal(t, exitBadInput, got.code)
			assert.Contains(t, got.stderr, "name the recording first")
		}
		kept, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, "precious", string(kept))
	}
	oddlyNamed := save(t, "game.dat", "")
	for range 2 {
		assert.Equal(t, exitOK, sim(t, "run", "--record", oddlyNamed).code, "an empty file or a recording may be replaced")
	}
}
