package main

import (
	_ "embed"
	"fmt"

	"github.com/latchkey/latchkey/replay/tooling"
)

//go:embed tour.yaml
var tour []byte

type runCommand struct {
	Files  []string `arg:"" optional:"" name:"file" help:"Scenario files, in YAML or JSON."`
	JSON   bool     `help:"Print one JSON object for each event, instead of a timeline."`
	Record string   `help:"Record the run in this file, for sim replay." placeholder:"OUT"`
}

// Run runs every file, whatever came of those before it, and returns the worst outcome.
func (r *runCommand) Run(c *console) error {
	if r.Record != "" && len(r.Files) > 1 {
		return fmt.Errorf("--record takes one scenario, and %d were given", len(r.Files))
	}
	if len(r.Files) == 0 {
		s, err := tooling.Parse("built-in tour", tour)
		if err != nil {
			return err
		}
		return r.play(c, s, true)
	}
	worst, passed := exitOK, 0
	for i, path := range r.Files {
		s, err := tooling.Load(path)
		if err == nil {
			err = r.play(c, s, i == 0)
		}
		code := c.report(explain(path, err))
		if worst = max(worst, code); code == exitInterrupted {
			return code
		} else if code == exitOK {
			passed++
		}
	}
	if len(r.Files) > 1 && !r.JSON {
		if err := c.print(fmt.Appendf(nil, "\n%d of %d scenarios passed\n", passed, len(r.Files))); err != nil {
			return err
		}
	}
	return worst
}

// play prints nothing until the run has ended, so bad input gives no partial result.
func (r *runCommand) play(c *console, s *tooling.Scenario, first bool) error {
	result, err := r.run(c.ctx, s)
	if err != nil {
		return err
	}
	var output []byte
	switch {
	case r.JSON:
		output = result.AppendJSON(nil)
	case first:
		output = result.AppendTimeline(nil)
	default:
		output = result.AppendTimeline([]byte("\n"))
	}
	if err := c.print(output); err != nil {
		return err
	}
	c.warn(result.Warnings)
	for _, failure := range result.Failures {
		c.say(failure.String())
	}
	if len(result.Failures) > 0 {
		return exitFailed
	}
	return nil
}
