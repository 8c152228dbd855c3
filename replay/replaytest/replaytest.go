// Package replaytest helps a game's own tests: it runs scenario files, compares
// recordings with golden ones, runs a game's code again over a recording, and
// checks that a world survives a restore at every tick.
//
// Call its functions from the test's goroutine.
package replaytest

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/replay/internal/play"
	"github.com/latchkey/latchkey/replay/internal/script"
)

// UpdateVariable names the environment variable that, set to 1, makes [Golden] write its file.
const UpdateVariable = "LATCHKEY_UPDATE"

// Run runs a scenario file, fails the test for each check that fails, and
// returns a recording of the run. To look at the events themselves, use package scenario.
func Run(t testing.TB, path string) (recording []byte) {
	t.Helper()
	s, err := script.Load(path)
	must(t, err)
	var file bytes.Buffer
	result, err := play.Record(t.Context(), s, &file)
	must(t, err)
	report(t, result)
	return file.Bytes()
}

// RunSynced runs and checks a scenario file under [Sync].
func RunSynced(t testing.TB, path string) {
	t.Helper()
	s, err := script.Load(path)
	must(t, err)
	runner, err := play.New(s)
	must(t, err)
	Sync(t, runner.World())
	result, err := runner.Finish(t.Context())
	must(t, err)
	report(t, result)
}

func report(t testing.TB, result *play.Result) {
	t.Helper()
	for _, warning := range result.Warnings {
		t.Log("warning: " + warning)
	}
	for _, failure := range result.Failures {
		t.Error(failure.String())
	}
}

// Golden fails the test unless a recording agrees with the one kept at path, and
// that one still replays. It compares what happened, not bytes, and names the
// tick, object and field where they part. See [UpdateVariable].
func Golden(t testing.TB, path string, recording []byte) {
	t.Helper()
	if os.Getenv(UpdateVariable) == "1" {
		must(t, replay.Verify(t.Context(), bytes.NewReader(recording)))
		must(t, os.MkdirAll(filepath.Dir(path), 0o777))
		must(t, os.WriteFile(path, recording, 0o666))
		return
	}
	golden, err := os.ReadFile(path)
	if err != nil {
		t.Fatalf("%v\nTo make the golden recording, set %s=1 and run the test again.", err, UpdateVariable)
	}
	if faults := compare(t, golden, recording); len(faults) > 0 {
		t.Errorf("this run (B) does not agree with %s (A):\n%s\nIf that is intended, set %s=1 and run the test again.",
			path, strings.Join(faults, "\n"), UpdateVariable)
	}
}

func compare(t testing.TB, golden, recording []byte) (faults []string) {
	found, err := replay.Diff(t.Context(), bytes.NewReader(golden), bytes.NewReader(recording))
	for _, d := range found.Differences {
		faults = append(faults, d.String())
	}
	if err != nil {
		return append(faults, err.Error())
	}
	// Diff looks only at the ticks that both have.
	a, errA := replay.NewPlayer(bytes.NewReader(golden))
	b, errB := replay.NewPlayer(bytes.NewReader(recording))
	if errA == nil && errB == nil && a.Info().First != b.Info().First {
		faults = append(faults, "they start at different ticks")
	}
	return faults
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
