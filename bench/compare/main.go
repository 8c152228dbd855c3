// Compare runs today's benchmarks against today's library and against the
// release, built from history, by turns. It prints the table of targets in
// docs/performance.md, and each benchmark's own line on standard error.
// Run it from the top of the repository.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

const release = "9d55267"

// runs are the benchmarks behind the table. Each does a fixed amount of work, so that both builds get the same inputs.
var runs = []struct {
	name       string
	iterations int
	onlyToday  bool
	once       bool // it takes too long to repeat
}{
	{name: mainRun, iterations: 2000},
	{name: "Hardened", iterations: 2000, onlyToday: true},
	{name: burstRun, iterations: 20},
	{name: "Restore", iterations: 2},
	{name: "TwoCores", iterations: 5, onlyToday: true},
	{name: "Keyframes", iterations: 1},
	{name: "Players", iterations: 300, once: true},
	{name: "Paced", iterations: 1000, once: true},
}

func main() {
	rounds := flag.Int("rounds", 3, "how often to run each benchmark; the table has the medians")
	flag.Parse()
	if err := compare(context.Background(), *rounds); err != nil {
		log.Fatal(err)
	}
}

func compare(ctx context.Context, rounds int) (err error) {
	dir, err := os.MkdirTemp("", "latchkey-compare")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	binaries := [...]string{then: filepath.Join(dir, "then.test"), now: filepath.Join(dir, "now.test")}
	if err := build(ctx, dir, binaries); err != nil {
		return err
	}
	all := results{}
	for round := range rounds {
		for _, run := range runs {
			for side, binary := range binaries {
				if side == then && run.onlyToday || round > 0 && run.once {
					continue
				}
				pattern := "^Benchmark" + strings.ReplaceAll(run.name, "/", "$/^") + "$"
				out, err := output(ctx, ".", binary, "-test.run=^$", "-test.bench="+pattern, fmt.Sprintf("-test.benchtime=%dx", run.iterations))
				if err != nil {
					return err
				}
				fmt.Fprintln(os.Stderr, filepath.Base(binary), all.add(side, run.name, out))
			}
		}
	}
	table, err := all.table()
	fmt.Print(table)
	return err
}

// build compiles today's benchmarks twice: in place, and in a copy of the release.
func build(ctx context.Context, dir string, binaries [2]string) error {
	archive, tree := filepath.Join(dir, "release.tar"), filepath.Join(dir, "release")
	if err := os.MkdirAll(filepath.Join(tree, "bench"), 0o700); err != nil {
		return err
	}
	sources, err := filepath.Glob("bench/*.go")
	if err != nil {
		return err
	}
	for _, command := range [][]string{
		{".", "git", "archive", "--output", archive, release, "--", ":!bench"},
		{tree, "tar", "-xf", archive},
		append(append([]string{".", "cp"}, sources...), filepath.Join(tree, "bench")),
		{tree, "go", "test", "-c", "-trimpath", "-tags", "released", "-o", binaries[then], "./bench"},
		{".", "go", "test", "-c", "-o", binaries[now], "./bench"},
	} {
		if _, err := output(ctx, command[0], command[1], command[2:]...); err != nil {
			return err
		}
	}
	return nil
}

func output(ctx context.Context, dir, program string, args ...string) (string, error) {
	command := exec.CommandContext(ctx, program, args...)
	command.Dir = dir
	out, err := command.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%v: %w\n%s", command, err, out)
	}
	return string(out), nil
}

// add takes in what a benchmark printed, and returns its line of results.
func (r results) add(side int, run, printed string) string {
	for line := range strings.Lines(printed) {
		if fields := strings.Fields(line); len(fields) > 2 && strings.HasPrefix(line, "Benchmark") {
			for i := 2; i+1 < len(fields); i += 2 {
				if value, err := strconv.ParseFloat(fields[i], 64); err == nil {
					m := metric{side, run, fields[i+1]}
					r[m] = append(r[m], value)
				}
			}
			return strings.Join(fields, " ")
		}
	}
	return ""
}
