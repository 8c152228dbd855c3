package replay

import (
	"errors"
	"fmt"
	"io"

	"github.com/latchkey/latchkey/replay/internal/blocks"
	"github.com/latchkey/latchkey/replay/internal/inspect"
	"github.com/latchkey/latchkey/replay/internal/tape"
	"github.com/latchkey/latchkey/world"
)

// Resume returns the world as it was at a recording's last flush: the last
// complete keyframe, then the ticks since. A file that is cut short is no error,
// since that is what a killed process leaves; for a damaged one, see [Salvage].
// As after [Restore], the world has no hooks and no clients.
func Resume(recording io.ReaderAt) (*world.World, error) {
	w, _, err := resume(recording, blocks.Recording)
	return w, err
}

func resume(src io.ReaderAt, format blocks.Format) (*world.World, Info, error) {
	p, err := open(src, format)
	if err == nil {
		err = p.jump(p.keyframeUpTo(p.info.Last))
	}
	if err != nil {
		return nil, Info{}, err
	}
	w, err := p.playOut(0)
	return w, p.info, err
}

// ResumeFrom is [Resume] from a snapshot that was taken while the recording ran,
// or just before it began. It suits a host that saves snapshots on a schedule
// of its own and records without keyframes. A snapshot that is later than
// the recording's last flush is returned as it is.
func ResumeFrom(snapshot io.Reader, recording io.ReaderAt) (*world.World, error) {
	w, err := Restore(snapshot)
	if err != nil {
		return nil, fmt.Errorf("snapshot: %w", err)
	}
	if w, err = catchUp(w, recording); err != nil {
		return nil, fmt.Errorf("recording: %w", err)
	}
	return w, nil
}

func catchUp(w *world.World, recording io.ReaderAt) (*world.World, error) {
	p, err := open(recording, blocks.Recording)
	if err != nil {
		return nil, err
	}
	s := inspect.StateOf(w)
	switch {
	case s.Tick > p.info.Last:
		return w, nil
	case s.Tick < p.info.First:
		return nil, fmt.Errorf("it starts at tick %d, and the snapshot is of tick %d", p.info.First, s.Tick)
	}
	k := p.keyframeUpTo(s.Tick)
	var hash, commands uint64 // of the recorded world when its entries for the snapshot's coming tick begin
	if k.Tick == s.Tick {
		if err := p.jump(k); err != nil {
			return nil, err
		}
		if hash, commands = p.state.Hash(), p.state.Inputs.Commands; commands > s.Inputs.Commands {
			return p.playOut(0) // the recording's own start is the later of the two
		}
	}
	p.start(s, k.Offset)
	for tick := k.Tick; tick < s.Tick; tick++ {
		if err := p.read(tick); err != nil {
			return nil, err
		}
		hash = p.tick.Outcome.Hash
	}
	if commands == s.Inputs.Commands && hash != s.Hash() {
		return nil, &MismatchError{s.Tick, "the snapshot is of another world: " + tape.HashDeparture(s.Hash(), hash)}
	}
	return p.playOut(s.Inputs.Commands - commands)
}

// playOut plays all that is left, less the first few commands, which the world has had already.
func (p *Player) playOut(had uint64) (*world.World, error) {
	for ; ; had = 0 {
		err := p.read(p.state.Tick)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		p.tick.Commands = p.tick.Commands[min(had, uint64(len(p.tick.Commands))):]
		if err := p.run(); err != nil {
			return nil, err
		}
	}
	p.state.Replayed = false // it is the host's now
	paused := p.tick.Paused
	if paused == nil || had > uint64(len(paused.Commands)) || p.state.Inputs.Queued() > paused.Inputs.Queued() {
		return p.world, nil
	}
	paused.Commands = paused.Commands[had:]
	if err := settle(p.state, paused); err != nil {
		return nil, err
	}
	return p.world, nil
}
