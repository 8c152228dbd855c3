package replaytest

import (
	"bytes"
	"fmt"

	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/replay/internal/inspect"
	"github.com/latchkey/latchkey/replay/internal/tape"
	"github.com/latchkey/latchkey/systems"
	"github.com/latchkey/latchkey/world"
)

// twin is the part of a journal that gives a copy of a world all that the world is given.
type twin struct {
	state   *server.State
	tick    tape.Tick // what the game's code has done in it so far
	effects []server.Command
	scratch codec.Coder
}

func worldOf(s *server.State) *world.World { return (*world.World)(server.Wrap(s)) }

// restoreFrom makes the twin a copy of a state, by way of a snapshot.
func (tw *twin) restoreFrom(source *server.State) error {
	var file bytes.Buffer
	if err := replay.Snapshot(&file, worldOf(source)); err != nil {
		return err
	}
	restored, err := replay.Restore(&file)
	if err != nil {
		return fmt.Errorf("the snapshot does not restore: %w", err)
	}
	tw.state = inspect.StateOf(restored)
	return nil
}

func (tw *twin) Command(c *server.Command) {
	_ = systems.Apply(tw.state, new(tape.Clone(c))) // whatever it does differently shows in the state or the events
}

func (tw *twin) Begin(in *server.Inputs) {
	tw.tick = tape.Tick{Version: tape.Latest}
	tape.Queue(tw.state, in)
}

func (tw *twin) Verdict(v server.Verdict) { tw.tick.Verdicts = append(tw.tick.Verdicts, v) }

func (tw *twin) Effect(c *server.Command) { tw.effects = append(tw.effects, tape.Clone(c)) }

func (tw *twin) Call(site server.Site, reason world.Reason) {
	tw.tick.Calls = append(tw.tick.Calls, server.Call{Site: site, Reason: reason, Commands: tw.effects})
	tw.effects = nil
}
