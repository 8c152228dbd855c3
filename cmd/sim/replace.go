package main

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"

	"github.com/latchkey/latchkey/replay/tooling"
)

// replaceFile gives path what write writes, all at once. If anything fails,
// the old file stays as it was. An error from write is returned unchanged.
func replaceFile(path string, write func(io.Writer) error) error {
	target := path
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		target = resolved
	}
	old, err := os.Stat(target)
	if err == nil && !old.Mode().IsRegular() {
		// A device or a pipe is written to, never replaced.
		f, err := os.OpenFile(target, os.O_WRONLY, 0)
		if err != nil {
			return writeError(path, err)
		}
		return cmp.Or(write(f), writeError(path, f.Close()))
	}
	draft := filepath.Join(filepath.Dir(target), ".sim-"+rand.Text())
	f, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return writeError(path, err)
	}
	defer os.Remove(draft)
	if old != nil {
		_ = f.Chmod(old.Mode().Perm()) // not every file system has modes
	}
	buffered := bufio.NewWriter(f)
	if err := cmp.Or(write(buffered), writeError(path, cmp.Or(buffered.Flush(), f.Sync(), f.Close()))); err != nil {
		return err
	}
	return writeError(path, atomic.ReplaceFile(draft, target))
}

// saveFile is replaceFile for bytes at hand.
func saveFile(path string, data []byte) error {
	return replaceFile(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return writeError(path, err)
	})
}

// inputFile is a file that a command reads, and what a message calls it.
type inputFile struct{ path, what string }

// inputsOf lists every file that was read for a scenario or an imported level.
func inputsOf(s *tooling.Scenario) []inputFile {
	var inputs []inputFile
	what := "the level"
	for _, path := range s.LevelFiles {
		inputs, what = append(inputs, inputFile{path, what}), "a file that the level refers to"
	}
	return append(inputs, inputFile{s.File, "the scenario itself"})
}

// spare refuses an output that is one of the command's inputs, under any name.
func spare(flag, out string, inputs ...inputFile) error {
	for _, in := range inputs {
		if sameFile(out, in.path) {
			return fmt.Errorf("%s %s would replace %s", flag, out, in.what)
		}
	}
	return nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// writeError names the file that the user asked for, not its draft.
func writeError(path string, err error) error {
	if err == nil {
		return nil
	}
	if bad, ok := errors.AsType[*fs.PathError](err); ok {
		err = bad.Err
	}
	return fmt.Errorf("writing %s: %w", path, err)
}
