package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/latchkey/latchkey/replay/tooling"
)

// exitCode is also an error, which a command returns once it has said what went wrong.
type exitCode int

const (
	exitOK          exitCode = 0
	exitFailed      exitCode = 1 // a check failed
	exitBadInput    exitCode = 2 // also bad usage, and any other error
	exitInterrupted exitCode = 130
)

func (e exitCode) Error() string { return fmt.Sprintf("exit code %d", int(e)) }

// console is what a command has of its process.
type console struct {
	ctx    context.Context // ends on SIGINT or SIGTERM
	stdout io.Writer       // results
	stderr io.Writer       // messages and progress
}

// print writes a result. Unlike a lost message, a lost result is an error.
func (c *console) print(result []byte) error {
	if _, err := c.stdout.Write(result); err != nil {
		return fmt.Errorf("writing the output: %w", err)
	}
	return nil
}

// say writes a message that is already safe for a terminal.
func (c *console) say(message string) { fmt.Fprintln(c.stderr, message) }

func (c *console) warn(warnings []string) {
	for _, warning := range warnings {
		c.say("warning: " + tooling.Terminal(warning))
	}
}

// report tells the user of a command's error, if it has not, and returns the exit code.
func (c *console) report(err error) exitCode {
	if code, reported := errors.AsType[exitCode](err); reported || err == nil {
		return code
	}
	if errors.Is(err, context.Canceled) {
		c.say("interrupted")
		return exitInterrupted
	}
	c.say("error: " + tooling.Terminal(err.Error()))
	return exitBadInput
}
