package replaytest

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"testing"

	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/replay/internal/inspect"
	"github.com/latchkey/latchkey/systems"
	"github.com/latchkey/latchkey/world"
)

// Rerun runs a game's systems and handlers, as they are today, over a recording.
// The first tick at which they come to another state or other events fails the
// test, which names the objects and fields that differ.
//
// setUp is given the world just before its first Step. It should register what the
// game would after a restore, and change nothing else. What hooks did is taken from the recording.
func Rerun(t testing.TB, recording []byte, setUp func(*world.World) error) {
	t.Helper()
	p, err := replay.NewPlayer(bytes.NewReader(recording))
	must(t, err)
	must(t, p.Seek(p.Info().Last))
	r := &rerunner{declared: inspect.StateOf(p.World()).Declarations(), pairing: inspect.Pair(p.Info().Names, nil), setUp: setUp}
	must(t, p.Seek(p.Info().First))
	r.recorded = inspect.StateOf(p.World())
	must(t, r.restoreFrom(r.recorded))
	for r.recorded.Journal = r; err == nil && r.err == nil; {
		err = cmp.Or(t.Context().Err(), p.Step())
	}
	// A crash leaves a recording cut short, and that is often the one to run again.
	if errors.Is(err, io.EOF) || errors.Is(err, replay.ErrCutShort) {
		err = nil
	}
	if err = cmp.Or(err, r.err); err != nil {
		t.Error(err)
	}
}

// rerunner is the journal of the world that replays the recording.
type rerunner struct {
	twin
	recorded *server.State
	declared []store.Declaration // by the recording's end
	pairing  *inspect.Pairing
	setUp    func(*world.World) error // nil once called
	err      error
}

// Command keeps a later declaration from undoing today's.
func (r *rerunner) Command(c *server.Command) {
	if c.Op != server.OpDeclare || r.setUp != nil {
		r.twin.Command(c)
	}
}

// Begin sets the twin up after all that the recording will declare, so that its values keep their bytes.
func (r *rerunner) Begin(in *server.Inputs) {
	if r.setUp != nil {
		for _, d := range r.declared {
			r.err = cmp.Or(r.err, systems.Declare(r.state, d))
		}
		if err := r.setUp(worldOf(r.state)); err != nil {
			r.err = fmt.Errorf("setting the world up: %w", err)
		}
		r.setUp = nil
	}
	r.twin.Begin(in)
}

// maxListed is the most fields that a failure lists.
const maxListed = 20

func (r *rerunner) End(events []world.Event) {
	if r.err != nil {
		return
	}
	again := r.tick.Rerun(r.state)
	var lines []string
	for _, differences := range []iter.Seq[inspect.Difference]{r.pairing.Events(events, again), r.pairing.States(r.recorded, r.state)} {
		for d := range differences {
			if len(lines) == maxListed {
				break
			}
			lines = append(lines, fmt.Sprintf("tick %d: %s", r.recorded.Tick, d.Sentence("the recording", "this run")))
		}
	}
	if len(lines) > 0 {
		r.err = errors.New("the game's code no longer does what was recorded:\n" + strings.Join(lines, "\n"))
	}
}
