package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// outcome is what a call of sim leaves behind.
type outcome struct {
	code           exitCode
	stdout, stderr string
}

func sim(t *testing.T, args ...string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	code := execute(t.Context(), args, &stdout, &stderr)
	return outcome{code, stdout.String(), stderr.String()}
}

// save writes a file in a folder of its own and returns its path.
func save(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func TestHelpAndVersionAreResults(t *testing.T) {
	for args, want := range map[string]string{
		"--help": "Usage: sim <command>", "import -h": "Usage: sim import <file>", "--version": "sim ", "schema": `"$schema"`,
		"help": "Usage: sim <command>", "help replay diff": "Usage: sim replay diff", "version": "sim ",
	} {
		got := sim(t, strings.Fields(args)...)
		assert.Equal(t, outcome{exitOK, got.stdout, ""}, got, args)
		assert.Contains(t, got.stdout, want)
	}
}

func TestBadUsageExitsWithTwo(t *testing.T) {
	for args, want := range map[string]string{
		"": `Run "sim --help"`, "rnu": `did you mean "run"?`, "run --jsno": `did you mean "--json"?`, "import": `Run "sim import --help"`,
		"run missing.yaml": "missing.yaml", "import missing.ldtk": "missing.ldtk",
	} {
		got := sim(t, strings.Fields(args)...)
		assert.Equal(t, outcome{exitBadInput, "", got.stderr}, got, args)
		assert.Contains(t, got.stderr, want)
	}
}

func TestAFileGivenToTheWrongCommandIsNamedForWhatItIs(t *testing.T) {
	recording := filepath.Join(t.TempDir(), "tour.rec")
	require.Equal(t, exitOK, sim(t, "run", "--record", recording).code)
	for path, want := range map[string]string{
		recording: "is a recording, not a scenario", "../../world/level/testdata/cell.tmx": "is a level, not a scenario",
	} {
		for _, command := range []string{"run", "soak"} {
			got := sim(t, command, path)
			assert.Equal(t, outcome{exitBadInput, "", got.stderr}, got, command)
			assert.Contains(t, got.stderr, want)
		}
	}
}

func TestAnInterruptedRunPrintsNoResult(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var stdout, stderr strings.Builder
	code := execute(ctx, []string{"run"}, &stdout, &stderr)
	assert.Equal(t, outcome{exitInterrupted, "", "interrupted\n"}, outcome{code, stdout.String(), stderr.String()})
}

func TestOutputThatCannotBeWrittenIsAnError(t *testing.T) {
	closed, err := os.Create(filepath.Join(t.TempDir(), "out"))
	require.NoError(t, err)
	require.NoError(t, closed.Close())
	var stderr strings.Builder
	assert.Equal(t, exitBadInput, execute(t.Context(), []string{"run"}, closed, &stderr))
	assert.Contains(t, stderr.String(), "writing the output")
}
