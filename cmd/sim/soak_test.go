package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/replay/soak"
)

func TestSoakCountsWhatItReachedAndNamesTheRest(t *testing.T) {
	got := sim(t, "soak", "--seed", "7", "--runs", "2")
	assert.Equal(t, outcome{exitOK, got.stdout, ""}, got, "there is no progress bar off a terminal")
	assert.Regexp(t, `(?m)^  door_opened +\d+$`, got.stdout)
	assert.Regexp(t, `(?m)^denials, \d+ of 29 reached$`, got.stdout)
	assert.Regexp(t, `(?m)^  not reached: \w+, `, got.stdout)
	assert.Contains(t, got.stdout, "ok: seeds 7 to 8 broke no invariant")
	assert.Equal(t, got, sim(t, "soak", "--seed", "7", "--runs", "2"))
}

func TestSoakRefusesBadUsage(t *testing.T) {
	for args, want := range map[string]string{
		"--runs 0": "at least 1", "--seed=-1": "--seed", "--seed 18446744073709551615 --runs 2": "the last seed",
		"a.yaml --runs 2": "cannot go with files", "missing.yaml": "missing.yaml",
	} {
		got := sim(t, strings.Fields("soak "+args)...)
		assert.Equal(t, outcome{exitBadInput, "", got.stderr}, got, args)
		assert.Contains(t, got.stderr, want)
	}
}

func TestSoakRunsEveryFile(t *testing.T) {
	bad := save(t, "bad.yaml", "objects: [{id: a, kind: door, link: x}, {id: b, kind: door, link: x, open: true}]")
	good := save(t, "good.yaml", "objects: [{id: a, kind: door}]\nsteps: [{tick: 1, do: open, target: a}]")
	got := sim(t, "soak", bad, good)
	assert.Equal(t, outcome{exitBadInput, "ok: " + good + " broke no invariant\n", got.stderr}, got)
	assert.Contains(t, got.stderr, "bad.yaml:1")
}

func TestASoakFailurePrintsItsSeedEvenIfItsFileCannotBeWritten(t *testing.T) {
	t.Chdir(t.TempDir())
	failure := &soak.Failure{Invariant: "seal", Tick: 3, Detail: "door1 leaks", Scenario: []byte("ticks: 3\n")}
	for out, want := range map[string]string{"": "is in soak-42.yaml", filepath.Join("no", "such"): "error: writing"} {
		var stdout, stderr strings.Builder
		c := &console{ctx: t.Context(), stdout: &stdout, stderr: &stderr}
		assert.Equal(t, exitFailed, c.report((&soakCommand{Out: out}).keep(c, 42, failure)))
		assert.Equal(t, "FAIL: seed 42: the invariant \"seal\" broke at tick 3: door1 leaks\n", stdout.String())
		assert.Contains(t, stderr.String(), want)
	}
	written, err := os.ReadFile("soak-42.yaml")
	require.NoError(t, err)
	assert.Equal(t, failure.Scenario, written)
}
