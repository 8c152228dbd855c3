// Command sim runs Latchkey's scenarios and tools. Run sim --help for a list.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"
)

// commands is the command line. Each command has a method Run(*console) error.
type commands struct {
	Run    runCommand    `cmd:"" help:"Run scenarios and check them. With no file, run the built-in tour."`
	Soak   soakCommand   `cmd:"" help:"Run random worlds, inputs, networks and restores against the invariants."`
	Replay replayCommand `cmd:"" help:"Verify, compare and look into recordings."`
	Import importCommand `cmd:"" help:"Print an LDtk, Tiled or Unturned level as a scenario."`
	Bench  benchCommand  `cmd:"" help:"Time the main workload: players moving and toggling among many doors."`
	Serve  serveCommand  `cmd:"" help:"Serve the playground to browsers, or the viewer for a recording."`
	Node   nodeCommand   `cmd:"" help:"Run durable worlds for players on WebSockets, alone or in a cluster."`
	Audit  auditCommand  `cmd:"" help:"Ask a durable world's log who did what, or export a stretch of it."`
	Schema schemaCommand `cmd:"" help:"Print the JSON Schema of scenario files, for editors."`

	Version kong.VersionFlag `help:"Print the version."`
}

const description = `Latchkey's simulator: doors, locks and signs that cannot be cheated.

Results go to standard output and messages to standard error. The exit code is 0 on success, 1 when a check fails and 2 on bad input or usage.`

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal kills at once
	os.Exit(int(execute(ctx, os.Args[1:], os.Stdout, os.Stderr)))
}

// execute is the whole program, less the process.
func execute(ctx context.Context, args []string, stdout, stderr io.Writer) exitCode {
	c := &console{ctx: ctx, stdout: stdout, stderr: stderr}
	answered := false // by --help or --version
	parser, err := kong.New(&commands{}, kong.Name("sim"), kong.Description(description),
		kong.Vars{"version": "sim " + version()}, kong.Writers(stdout, stderr),
		kong.Exit(func(int) { answered = true }))
	if err != nil {
		return c.report(err)
	}
	command, err := parser.Parse(splitShortFlags(asFlags(args)))
	if answered {
		return exitOK
	}
	if err != nil {
		code := c.report(err)
		c.say(fmt.Sprintf("Run %q for usage.", helpFor(err)))
		return code
	}
	return c.report(command.Run(c))
}

// asFlags reads "help COMMAND" and "version", which the go tool has taught users to type, as the flags.
func asFlags(args []string) []string {
	if len(args) > 0 && (args[0] == "help" || args[0] == "version") {
		return slices.Concat(args[1:], []string{"--" + args[0]})
	}
	return args
}

// splitShortFlags reads -o=FILE as package flag does. The parser would take "=FILE" for the value.
func splitShortFlags(args []string) []string {
	var split []string
	for i, arg := range args {
		switch name, value, given := strings.Cut(arg, "="); {
		case arg == "--":
			return append(split, args[i:]...)
		case given && len(name) == 2 && name[0] == '-' && name != "--":
			split = append(split, name, value)
		default:
			split = append(split, arg)
		}
	}
	return split
}

// helpFor returns the call that explains the command that was misused.
func helpFor(err error) string {
	if misuse, ok := errors.AsType[*kong.ParseError](err); ok && misuse.Context != nil && misuse.Context.Selected() != nil {
		return misuse.Context.Selected().FullPath() + " --help"
	}
	return "sim --help"
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
