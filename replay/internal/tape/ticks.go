package tape

import (
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/replay/internal/blocks"
)

// Tick is all that went into one tick, and what came of it.
type Tick struct {
	Commands []server.Command
	Inputs   server.Inputs
	Verdicts []server.Verdict
	Outcome  Outcome

	// Paused is the tick as far as its last pause, if it had one. Of its outcome only the hash is known.
	Paused *Tick
}

// TickReader reads the ticks among a recording's blocks.
type TickReader struct {
	items
	end   int64
	trail trail
}

// NewTickReader reads from r's next block up to the block at an offset, which is where the file was found to stop.
func NewTickReader(r *blocks.Reader, end int64) *TickReader {
	reader := &TickReader{end: end}
	reader.items = items{blocks: r, next: reader.nextBlock}
	return reader
}

func (r *TickReader) nextBlock() error {
	for r.blocks.NextOffset() < r.end {
		if err := r.blocks.Next(); err != nil || r.blocks.Kind == blocks.Ticks {
			return err
		}
		if r.blocks.Kind == blocks.StateEnd {
			r.trail = trail{}
		}
	}
	return io.EOF
}

// Read replaces t with the next tick, and reuses its lists. When no whole tick
// is left it returns [io.EOF], and only t.Paused means anything.
func (r *TickReader) Read(t *Tick) error {
	t.Inputs.Clear()
	*t = Tick{Inputs: t.Inputs, Verdicts: t.Verdicts[:0]}
	for e := entry(0); e != entryTick && r.err == nil; {
		r.read(func(c *codec.Coder) {
			codec.Uint(c, "entry", &e)
			r.check(r.readEntry(c, e, t))
		})
		if in := &t.Inputs; max(len(in.Moves), len(in.Shots), len(in.Requests)) > server.MaxQueued {
			r.check(fmt.Errorf("a tick has more than %d inputs of one sort", server.MaxQueued))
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

func (r *TickReader) readEntry(c *codec.Coder, e entry, t *Tick) error {
	switch e {
	case entryCommand:
		command := grow(&t.Commands)
		if VisitCommand(c, command); command.Op == server.OpLoad || command.Op == server.OpSpawn {
			readList(&r.items, "object", visitObject, appendTo(&command.Objects, math.MaxInt))
		}
	case entryMoves:
		return r.trail.readMoves(c, &t.Inputs.Moves)
	case entryShot:
		VisitShot(c, grow(&t.Inputs.Shots))
	case entryRequest:
		VisitRequest(c, grow(&t.Inputs.Requests))
	case entryVerdict:
		VisitVerdict(c, grow(&t.Verdicts))
	case entryTick:
		t.Outcome.visit(c)
	case entryPause:
		t.Paused = &Tick{Commands: slices.Clip(t.Commands), Inputs: t.Inputs}
		t.Inputs = server.Inputs{}
		codec.Word(c, "hash", &t.Paused.Outcome.Hash)
	default:
		return fmt.Errorf("an entry is of the unknown type %d", e)
	}
	return nil
}
