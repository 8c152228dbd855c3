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
	Outcome  Outcome

	// Paused is the tick as far as its last pause, if it had one. Of its outcome only the hash is known.
	Paused *Tick
}

// TickReader reads the ticks among a recording's blocks.
type TickReader struct {
	sectionReader
	end   int64
	trail trail

	tick *Tick   // being read
	last section // of the record last read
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
	for r.tick, r.last = t, 0; r.last != tickEnd && r.err == nil; {
		if t.Version == 1 {
			r.readVersion1Entry()
		} else {
			r.next(tickObjects, r.take)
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
	t, follows := r.tick, r.last
	switch r.last = of; of {
	case tickCommands:
		t.Version.Command(c, grow(&t.Commands))
	case tickObjects:
		if follows != tickCommands && follows != tickObjects {
			return errors.New("an object belongs to no command")
		}
		t.Version.Object(c, grow(&t.Commands[len(t.Commands)-1].Objects))
	case tickMoves:
		if err := r.trail.readMoves(c, &t.Inputs.Moves); err != nil {
			return err
		}
	case tickShots:
		VisitShot(c, grow(&t.Inputs.Shots))
	case tickRequests:
		t.Version.Request(c, grow(&t.Inputs.Requests))
	case tickVerdicts:
		VisitVerdict(c, grow(&t.Verdicts))
	case tickEnd:
		t.Outcome.visit(c)
	default:
		t.Paused = &Tick{Commands: slices.Clip(t.Commands), Inputs: t.Inputs}
		t.Inputs = server.Inputs{}
		codec.Word(c, "hash", &t.Paused.Outcome.Hash)
	}
	return checkQueues(&t.Inputs)
}
