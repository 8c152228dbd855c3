package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"

	"github.com/latchkey/latchkey/replay/tooling"
)

// run plays a scenario, and records it if asked to.
func (r *runCommand) run(ctx context.Context, s *tooling.Scenario) (result *tooling.Result, err error) {
	if r.Record == "" {
		return tooling.Run(ctx, s)
	}
	if err := spare("--record", r.Record, inputFile{s.File, "the scenario itself"}, inputFile{s.Level, "the scenario's level"}); err != nil {
		return nil, err
	}
	err = writeRecording(r.Record, func(dst io.Writer) error {
		result, err = tooling.Record(ctx, s, dst)
		return err
	})
	return result, err
}

// writeRecording replaces an old file only with a complete recording. A new
// file has nothing to lose and is written in place, so that a run that is
// killed or interrupted leaves all that it had flushed.
func writeRecording(path string, write func(io.Writer) error) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return replaceFile(path, write)
	}
	err = cmp.Or(write(f), writeError(path, cmp.Or(f.Sync(), f.Close())))
	if err != nil && !errors.Is(err, context.Canceled) {
		_ = os.Remove(path) // the error at hand is the one to report
	}
	return err
}
