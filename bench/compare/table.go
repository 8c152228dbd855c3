package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
)

// The two builds.
const (
	then = iota
	now
)

const (
	mainRun  = "Tick/objects=1000000"
	burstRun = "Burst/map=walled/changes=10000"
)

type metric struct {
	side      int
	run, unit string
}

// results has the value of each round.
type results map[metric][]float64

// median is NaN for what was not measured, which meets no target.
func (r results) median(side int, run, unit string) float64 {
	values := slices.Sorted(slices.Values(r[metric{side, run, unit}]))
	if len(values) == 0 {
		return math.NaN()
	}
	return (values[len(values)/2] + values[(len(values)-1)/2]) / 2
}

// table fails if the two builds did not move every player to the same place and emit the same events.
func (r results) table() (string, error) {
	var out strings.Builder
	fmt.Fprintf(&out, "| Measure | %s | Today | Target | Result |\n|---|---:|---:|---|---|\n", release)
	row := func(measure, before, after, target, result string, met bool) {
		verdict := "**missed**"
		if met {
			verdict = "met"
		}
		fmt.Fprintf(&out, "| %s | %s | %s | %s | %s |\n", measure, before, after, target, strings.TrimPrefix(result+": "+verdict, ": "))
	}
	ms := func(side int, run, unit string) string {
		value := r.median(side, run, unit) / 1e6
		if value >= 100 {
			return fmt.Sprintf("%.0f ms", value)
		}
		return fmt.Sprintf("%.3g ms", value)
	}
	faster := func(measure, run, unit string, target float64) {
		ratio := r.median(then, run, unit) / r.median(now, run, unit)
		row(measure, ms(then, run, unit), ms(now, run, unit), fmt.Sprint(target, " times faster"), fmt.Sprintf("%.1f times", ratio), ratio >= target)
	}
	atMost := func(measure, format string, value func(side int) float64, target float64) {
		before := ""
		if !math.IsNaN(value(then)) {
			before = fmt.Sprintf(format, value(then))
		}
		row(measure, before, fmt.Sprintf(format, value(now)), "at most "+fmt.Sprintf(format, target), "", value(now) <= target)
	}
	of := func(run, unit string) func(int) float64 {
		return func(side int) float64 { return r.median(side, run, unit) }
	}
	overMain := func(run string) func(int) float64 {
		return func(side int) float64 { return r.median(side, run, "ns/op") / r.median(side, mainRun, "ns/op") }
	}

	faster("step", mainRun, "step-ns/op", 2)
	faster("building packets", mainRun, "replicate-ns/op", 2)
	faster("a burst of 10,000 changes", burstRun, "ns/op", 3)
	faster("restore", "Restore", "ns/op", 2)
	atMost("heap for each object, clients included", "%.0f B", of(mainRun, "heap-B/object"), 160)
	atMost("longest step while recording, in mean steps", "%.1f", of("Keyframes", "longest-means"), 5)
	atMost("ten times the players, in ticks", "%.1f", overMain("Players"), 12)
	atMost("hardened rules, in default ticks", "%.2f", overMain("Hardened"), 1.5)
	atMost("allocations in a steady tick", "%.0f", of(mainRun, "allocs/op"), 0)
	cores := r.median(now, "TwoCores", "times-one")
	row("packets on two cores, against one", "", fmt.Sprintf("%.2f", cores), "at least 1.60", "", cores >= 1.6)
	fmt.Fprintf(&out, "\nPaced at 50 Hz, a tick takes %s and its 99th percentile %s; the release's take %s and %s.\n",
		ms(now, "Paced", "ns/op"), ms(now, "Paced", "p99-ns"), ms(then, "Paced", "ns/op"), ms(then, "Paced", "p99-ns"))

	for _, run := range []string{mainRun, "Players"} {
		if r.median(then, run, "digest") != r.median(now, run, "digest") {
			return out.String(), errors.New("the two builds have different results in " + run)
		}
	}
	return out.String(), nil
}
