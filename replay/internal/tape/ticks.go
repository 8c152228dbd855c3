package tape

import (
	"errors"
	"io"
	"slices"

	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/replay/internal/blocks"
)

// Tick is all that went into one tick, and what came of it.
type Tick struct {
	Version  Version // of the file that it is from
	Commands []server.Command
	Inputs   server.Inputs
	Verdicts []server.Verdict
	Calls    []server.Call
	Outcome  Outcome

	// Paused is the tick as far as its last pause, if it had one. Of its outcome only the hash is known.
	Paused *Tick
}

// TickReader reads the ticks among a recording's blocks.
type TickReader struct {
	sectionReader
	end   int64
	trail trail

	tick    *Tick            // being read
	last    section          // of the record last read
	command *server.Command  // the one that a list may go on
	effects []server.Command // of the call to come
}

// NewTickReader reads from r's next block up to the block at an offset, which is where the file was found to stop.
func NewTickReader(r *blocks.Reader, end int64) *TickReader {
	reader := &TickReader{end: end}
	reader.sectionReader = sectionReader{blocks: r, nextBlock: reader.nextTicks}
	return reader
}

func (r *TickReader) nextTicks() error {
	for r.blocks.NextOffset() < r.end {
		if err := r.blocks.Next(); err != nil || r.blocks.Kind == blocks.Ticks {
			return err
		}
		if r.blocks.Kind == blocks.StateStart || r.blocks.Kind == blocks.StateEnd && r.version() == 1 {
			r.trail = trail{}
		}
	}
	return io.EOF
}

// Read replaces t with the next tick, and reuses its lists. When no whole tick
// is left it returns [io.EOF], and only t.Paused means anything.
func (r *TickReader) Read(t *Tick) error {
	t.Inputs.Clear()
	*t = Tick{Version: r.version(), Inputs: t.Inputs, Verdicts: t.Verdicts[:0]}
	for r.tick, r.last, r.command = t, 0, nil; r.last != tickEnd && r.err == nil; {
		if t.Version == 1 {
			r.readVersion1Entry()
		} else {
			r.next(tickCalls, r.take)
		}
	}
	return r.err
}

// grow adds a blank element to a list, and returns it to be filled.
func grow[T any](list *[]T) *T {
	var blank T
	*list = append(*list, blank)
	return &(*list)[len(*list)-1]
}

// take reads one record.
func (r *TickReader) take(of section, c *codec.Coder) error {
	t := r.tick
	if of != tickObjects && of != tickBlueprints {
		r.command = nil
	} else if r.command == nil {
		return errors.New("a list belongs to no command")
	}
	switch r.last = of; of {
	case tickCommands:
		r.command = grow(&t.Commands)
		t.Version.Command(c, r.command)
	case tickEffects:
		r.command = grow(&r.effects)
		t.Version.Command(c, r.command)
	case tickObjects:
		t.Version.Object(c, grow(&r.command.Objects))
	case tickBlueprints:
		grow(&r.command.Blueprints).Visit(c)
	case tickCalls:
		call := grow(&t.Calls)
		VisitCall(c, call)
		call.Commands, r.effects = r.effects, nil
	case tickMoves:
		if err := r.trail.readMoves(c, &t.Inputs.Moves); err != nil {
			return err
		}
	case tickShots:
		t.Version.Shot(c, grow(&t.Inputs.Shots))
	case tickRequests:
		t.Version.Request(c, grow(&t.Inputs.Requests))
	case tickVerdicts:
		VisitVerdict(c, grow(&t.Verdicts))
	case tickEnd:
		if t.Outcome.visit(c); r.effects != nil {
			return errors.New("a command within the tick belongs to no call")
		}
	default:
		t.Paused = &Tick{Commands: slices.Clip(t.Commands), Inputs: t.Inputs}
		t.Inputs = server.Inputs{}
		codec.Word(c, "hash", &t.Paused.Outcome.Hash)
	}
	return checkQueues(&t.Inputs)
}
