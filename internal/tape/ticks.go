package tape

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/blocks"
	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/internal/server"
)

// Tick is all that went into one tick, and what came of it.
type Tick struct {
	Commands []server.Command
	Inputs   server.Inputs // a move's To is relative to its actor until Prepare
	Verdicts []server.Verdict
	Outcome  Outcome

	// Paused is the tick as far as its last pause, if it had one. Of its outcome only the hash is known.
	Paused *Tick
}

// TickReader reads the ticks among a recording's blocks.
type TickReader struct{ items }

// NewTickReader reads from r's next block up to the block at an offset, which is where the file was found to stop.
func NewTickReader(r *blocks.Reader, end int64) *TickReader {
	return &TickReader{items{blocks: r, next: func() error {
		for r.NextOffset() < end {
			if err := r.Next(); err != nil || r.Kind == blocks.Ticks {
				return err
			}
		}
		return io.EOF
	}}}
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
		return readMoves(c, &t.Inputs.Moves)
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

func readMoves(c *codec.Coder, moves *[]server.Move) error {
	var count uint32
	if codec.Uint(c, "moves", &count); count > movesPerEntry {
		return fmt.Errorf("an entry has %d moves, and the limit is %d", count, movesPerEntry)
	}
	var actor int64
	for ; count > 0 && c.Err() == nil; count-- {
		var step int64
		codec.Int(c, "actor", &step)
		if actor += step >> motionBits; actor < 0 || actor > math.MaxUint32 {
			return errors.New("a move's actor is out of range")
		}
		m := grow(moves)
		if m.Actor, m.Motion = components.ID(actor), server.Motion(step&(1<<motionBits-1)); m.Motion == server.Turn {
			codec.Int(c, "yaw", &m.Yaw)
		} else {
			codec.Vec(c, "to", &m.To)
		}
	}
	return nil
}
