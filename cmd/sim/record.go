package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/latchkey/latchkey/replay/tooling"
)

// run plays a scenario, and records it if asked to.
func (r *runCommand) run(ctx context.Context, s *tooling.Scenario) (result *tooling.Result, err error) {
	if r.Record == "" {
		return tooling.Run(ctx, s)
	}
	if err := spareFromRecording(r.Record, inputsOf(s)); err != nil {
		return nil, err
	}
	err = writeRecording(r.Record, func(dst io.Writer) error {
		result, err = tooling.Record(ctx, s, dst)
		return err
	})
	return result, err
}

// spareFromRecording is [spare] for --record, which swallows the file to be played when its own is forgotten.
func spareFromRecording(out string, inputs []inputFile) error {
	if err := spare("--record", out, inputs...); err != nil {
		return err
	}
	info, err := os.Stat(out)
	holdsSomethingElse := err == nil && info.Mode().IsRegular() && info.Size() > 0 && notRecording(out, "") == nil
	if holdsSomethingElse && (namesScenario(out) || namesLevel(out) || hasExtension(out, ".json")) {
		return fmt.Errorf("--record %s would replace what looks like a scenario or a level; name the recording first, as in --record game.rec %[1]s", out)
	}
	return nil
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

// liveFile is a recording of a game that cannot be run again. It is written under its own name from
// the start, so that a crash leaves it. A file that had the name stands aside until this one is complete.
type liveFile struct {
	*os.File
	path    string // as the user gave it
	older   string // where the file that had the name is now, if there was one
	regular bool   // or else a device or a pipe, which is only ever written to
}

func createLive(path string) (_ *liveFile, err error) {
	f, target := &liveFile{path: path, regular: true}, path
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		target = resolved
	}
	old, err := os.Stat(target)
	switch {
	case err != nil:
		f.File, err = os.OpenFile(target, os.O_WRONLY|os.O_CREATE, 0o666)
	case !old.Mode().IsRegular():
		f.regular = false
		f.File, err = os.OpenFile(target, os.O_WRONLY, 0)
	default:
		f.older = unusedName(target + ".old")
		if err := os.Rename(target, f.older); err != nil {
			return nil, writeError(path, err)
		}
		if f.File, err = os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, old.Mode().Perm()); err != nil {
			return nil, errors.Join(writeError(path, err), os.Rename(f.older, target))
		}
	}
	return f, writeError(path, err)
}

func unusedName(wanted string) string {
	for name, n := wanted, 2; ; name, n = fmt.Sprint(wanted, n), n+1 {
		if _, err := os.Lstat(name); err != nil {
			return name
		}
	}
}

// finish closes the file after its recorder, and deletes the older one if this one is complete.
func (f *liveFile) finish(recorderErr error) error {
	var syncErr error
	if f.regular {
		syncErr = f.Sync()
	}
	if err := cmp.Or(recorderErr, syncErr, f.Close()); err != nil || f.older == "" {
		return writeError(f.path, err)
	}
	return os.Remove(f.older)
}

// discard leaves things as they were before createLive.
func (f *liveFile) discard() error {
	_ = f.Close() // nothing of it is kept
	switch {
	case f.older != "":
		return os.Rename(f.older, f.Name())
	case f.regular:
		return os.Remove(f.Name())
	}
	return nil
}
