package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/latchkey/latchkey/replay/soak"
	"github.com/latchkey/latchkey/replay/tooling"
)

const (
	defaultSeed = 1
	defaultRuns = 100
)

type soakCommand struct {
	Files []string `arg:"" optional:"" name:"file" help:"Scenario files to run against the invariants, in place of random ones."`
	Seed  *uint64  `placeholder:"N" help:"The first seed; by default 1. Each run takes the next."`
	Runs  *int64   `placeholder:"N" help:"How many seeds to run; by default 100."`
	Out   string   `placeholder:"FILE" help:"Where a failure's shrunk scenario goes; by default soak-SEED.yaml."`
}

// Run stops at the first seed that fails, but runs every file.
func (s *soakCommand) Run(c *console) error {
	first, runs := *cmp.Or(s.Seed, new(uint64(defaultSeed))), *cmp.Or(s.Runs, new(int64(defaultRuns)))
	switch {
	case len(s.Files) > 0 && (s.Seed != nil || s.Runs != nil || s.Out != ""):
		return errors.New("--seed, --runs and --out are for random runs, and cannot go with files")
	case len(s.Files) > 0:
		return s.soakFiles(c)
	case runs < 1:
		return fmt.Errorf("--runs is %d; it must be at least 1", runs)
	case uint64(runs-1) > math.MaxUint64-first:
		return fmt.Errorf("%d runs from seed %d would pass the last seed, %d", runs, first, uint64(math.MaxUint64))
	}
	var tester soak.Soak
	bar, next := progressBar(c.stderr, runs), first
	failure, err := tester.Seeds(c.ctx, first, uint64(runs), func(seed uint64) {
		next = seed + 1
		_ = bar.Add(1) // progress is not worth failing for
	})
	if _ = bar.Clear(); err != nil {
		c.say(fmt.Sprintf("%d runs were clean; go on with --seed %d", next-first, next))
		return err
	} else if failure != nil {
		return s.keep(c, next, failure)
	}
	verdict := fmt.Sprintf("ok: seeds %d to %d broke no invariant in %d ticks\n", first, next-1, tester.Ticks())
	if tester.Undecided() > 0 {
		verdict = fmt.Sprintf("runs that ended early, where the rules leave the outcome open: %d\n%s", tester.Undecided(), verdict)
	}
	return c.print([]byte(reached("events", tester.Events()) + reached("denials", tester.Denials()) + verdict))
}

func progressBar(stderr io.Writer, runs int64) *progressbar.ProgressBar {
	if f, ok := stderr.(*os.File); !ok || !term.IsTerminal(int(f.Fd())) {
		return progressbar.DefaultSilent(runs)
	}
	return progressbar.NewOptions64(runs, progressbar.OptionSetWriter(stderr), progressbar.OptionSetDescription("soak"),
		progressbar.OptionShowCount(), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
}

// keep reports a failure before it writes the file, so that the seed is never lost.
func (s *soakCommand) keep(c *console, seed uint64, failure *soak.Failure) error {
	if err := c.print(fmt.Appendf(nil, "FAIL: seed %d: %s\n", seed, failure)); err != nil {
		return err
	}
	path := cmp.Or(s.Out, fmt.Sprintf("soak-%d.yaml", seed))
	if err := saveFile(path, failure.Scenario); err != nil {
		_ = c.report(err) // the failed check decides the exit code
	} else {
		c.say(tooling.Terminal("The shrunk scenario is in " + path + ". Give it to sim soak to fail again, or to sim run for its timeline."))
	}
	return exitFailed
}

func (s *soakCommand) soakFiles(c *console) error {
	worst := exitOK
	for _, path := range s.Files {
		var tester soak.Soak
		failure, err := tester.File(c.ctx, path)
		switch name := tooling.Terminal(path); {
		case failure != nil:
			err = cmp.Or[error](c.print(fmt.Appendf(nil, "FAIL: %s: %s\n", name, failure)), exitFailed)
		case err != nil:
		case tester.Undecided() > 0:
			err = c.print(fmt.Appendf(nil, "ok: %s broke no invariant before tick %d, whose outcome the rules leave open\n", name, tester.Ticks()))
		default:
			err = c.print(fmt.Appendf(nil, "ok: %s broke no invariant\n", name))
		}
		if worst = max(worst, c.report(explain(path, err))); worst == exitInterrupted {
			break
		}
	}
	return worst
}

// reached lists counts, and then the names of those that are zero.
func reached[K interface {
	~uint8
	String() string
}](title string, counts map[K]int64) string {
	var rows strings.Builder
	var missed []string
	for _, key := range slices.Sorted(maps.Keys(counts)) {
		if counts[key] == 0 {
			missed = append(missed, key.String())
		} else {
			fmt.Fprintf(&rows, "  %-17s %10d\n", key.String(), counts[key])
		}
	}
	if len(missed) > 0 {
		fmt.Fprintf(&rows, "  not reached: %s\n", strings.Join(missed, ", "))
	}
	return fmt.Sprintf("%s, %d of %d reached\n%s\n", title, len(counts)-len(missed), len(counts), &rows)
}
