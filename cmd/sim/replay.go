package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/replay/tooling"
	"github.com/latchkey/latchkey/world"
)

type replayCommand struct {
	Verify verifyCommand `cmd:"" help:"Re-simulate a recording and check every hash, event and keyframe."`
	Diff   diffCommand   `cmd:"" help:"Find the first tick, object and field where two recordings part."`
	Show   showCommand   `cmd:"" help:"Print a summary of a recording, or the state at a tick."`
}

// withRecording lends use an open file.
func withRecording(path string, use func(*os.File) error) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s: a recording must be a regular file", path)
	}
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	return use(f)
}

// withPlayer lends use a player and the standard output, and reports what went wrong with the file.
func withPlayer(c *console, path string, use func(*replay.Player, *bufio.Writer) error) error {
	return withRecording(path, func(f *os.File) error {
		out := bufio.NewWriter(c.stdout)
		p, err := replay.NewPlayer(f)
		if err == nil {
			err = use(p, out)
		}
		if err := out.Flush(); err != nil {
			return fmt.Errorf("writing the output: %w", err)
		}
		if err != nil {
			return judge(c, fmt.Errorf("%s: %w", path, err))
		}
		return nil
	})
}

// judge makes a failed check of a recording that is cut short or does not replay. Any other error is bad input.
func judge(c *console, err error) error {
	if _, departs := errors.AsType[*replay.MismatchError](err); departs || errors.Is(err, replay.ErrCutShort) {
		c.say(tooling.Terminal(err.Error()))
		return exitFailed
	}
	return err
}

type verifyCommand struct {
	File string `arg:"" help:"A recording."`
	JSON bool   `help:"Print the server's events as sim run --json printed them."`
}

// Run prints each tick's lines once that tick has been checked.
func (v *verifyCommand) Run(c *console) error {
	return withPlayer(c, v.File, func(p *replay.Player, out *bufio.Writer) error {
		source, events := tooling.Source{Names: p.Info().Names}, 0
		err := p.Step()
		for ; err == nil; err = cmp.Or(c.ctx.Err(), p.Step()) {
			events += len(p.Events())
			for i := 0; v.JSON && i < len(p.Events()); i++ {
				writeLine(out, source.Event(p.Events()[i]))
			}
		}
		w, complete := p.World(), errors.Is(err, io.EOF)
		switch {
		case v.JSON && complete:
			writeLine(out, tooling.End(w.Tick(), w.Hash()))
		case !v.JSON && (complete || errors.Is(err, replay.ErrCutShort)):
			fmt.Fprintf(out, "ticks %d to %d replay as recorded: %s, hash %016x\n", p.Info().First, w.Tick(), plural(events, "event"), w.Hash())
		}
		if complete {
			return nil
		}
		return err
	})
}

func writeLine(out *bufio.Writer, l tooling.Line) {
	_, _ = out.Write(append(l.AppendJSON(out.AvailableBuffer()), '\n')) // Flush reports any error
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

type diffCommand struct {
	A string `arg:"" help:"A recording."`
	B string `arg:"" help:"Another."`
}

// Run prints what was found even if a recording could not be played to its end.
func (d *diffCommand) Run(c *console) error {
	return withRecording(d.A, func(a *os.File) error {
		return withRecording(d.B, func(b *os.File) error {
			found, err := replay.Diff(c.ctx, a, b)
			if err == nil || len(found.Differences) > 0 {
				if err := c.print(describeComparison(found)); err != nil {
					return err
				}
			}
			if err != nil {
				return judge(c, fmt.Errorf("comparing %s (A) with %s (B): %w", d.A, d.B, err))
			}
			if len(found.Differences) > 0 {
				return exitFailed
			}
			return nil
		})
	})
}

func describeComparison(found replay.Comparison) (text []byte) {
	if len(found.Differences) == 0 {
		return fmt.Appendf(nil, "the recordings agree on ticks %d to %d\n", found.First, found.Last)
	}
	for _, d := range found.Differences {
		text = fmt.Appendln(text, d)
	}
	if found.More {
		text = fmt.Appendln(text, "more fields differ than are listed")
	}
	if found.Rejoined != 0 {
		text = fmt.Appendf(text, "the states agree again from tick %d\n", found.Rejoined)
	}
	return text
}

type showCommand struct {
	File string `arg:"" help:"A recording."`
	Tick *int64 `help:"Print every object and actor as they were at the end of this tick." placeholder:"N"`
}

// Run shows a recording that is cut short as far as it goes, and then says so.
func (s *showCommand) Run(c *console) error {
	return withPlayer(c, s.File, func(p *replay.Player, out *bufio.Writer) error {
		info := p.Info()
		show, tick := showSummary, info.Last
		if s.Tick != nil {
			show, tick = showState, world.Tick(*s.Tick)
		}
		var cut error
		if info.CutShort {
			cut = fmt.Errorf("%w after tick %d", replay.ErrCutShort, info.Last)
		}
		if cut != nil && tick > info.Last {
			return cut
		}
		if err := p.Seek(tick); err != nil {
			return err
		}
		show(out, p)
		return cut
	})
}

func showSummary(out io.Writer, p *replay.Player) {
	info, w := p.Info(), p.World()
	if info.Title != "" {
		fmt.Fprintf(out, "title      %s\n", tooling.Terminal(info.Title))
	}
	seconds := float64(info.Last-info.First) / float64(w.TickRate())
	fmt.Fprintf(out, "ticks      %d to %d (%.2f s at %d a second)\n", info.First, info.Last, seconds, w.TickRate())
	fmt.Fprintf(out, "keyframes  %d\n", len(info.Keyframes))
	fmt.Fprintf(out, "complete   %t\n", !info.CutShort)
	if names := declaredComponents(w); len(names) > 0 {
		fmt.Fprintf(out, "components %s\n", tooling.Terminal(strings.Join(names, ", ")))
	}
	fmt.Fprintf(out, "at the end %s\n", census(w))
}

// declaredComponents lists the game's own, each with its fields and how many have it.
func declaredComponents(w *world.World) (all []string) {
	s := tooling.StateOf(w)
	for column, d := range s.Manifest.Components {
		if store.IsOurs(d.Layout.Name) {
			continue
		}
		var fields []string
		for _, f := range d.Layout.Fields {
			fields = append(fields, f.Name)
		}
		all = append(all, fmt.Sprintf("%s {%s} on %d", d.Layout.Name, strings.Join(fields, ", "), s.CountValues(store.Column(column))))
	}
	slices.Sort(all)
	return all
}

func census(w *world.World) string {
	stats := w.Stats()
	return fmt.Sprintf("%s, %s, hash %016x", plural(stats.Objects, "object"), plural(stats.Actors, "actor"), w.Hash())
}

func showState(out io.Writer, p *replay.Player) {
	w, names := p.World(), tooling.Names(p.Info().Names)
	fmt.Fprintf(out, "tick %d: %s\n", w.Tick(), census(w))
	for _, id := range w.AppendActors(w.AppendObjects(nil)) {
		fmt.Fprintln(out, tooling.Entity(tooling.StateOf(w), names, id))
	}
}
