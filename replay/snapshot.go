package replay

import (
	"errors"
	"fmt"
	"io"

	"github.com/latchkey/latchkey/replay/internal/blocks"
	"github.com/latchkey/latchkey/replay/internal/tape"
	"github.com/latchkey/latchkey/world"
)

// Snapshot streams the whole of a world to dst, including the commands given
// and the inputs queued since the last Step. It leaves the world as it was, and
// may be called at any time but from a hook. It costs what exists.
func Snapshot(dst io.Writer, w *world.World) error {
	s, err := stateToSave(w, "take a snapshot")
	if err != nil {
		return err
	}
	out := blocks.NewWriter(dst, blocks.Snapshot)
	tape.WriteState(out, s)
	out.Block(blocks.End, s.Tick, nil)
	if out.Flush(); out.Err() != nil {
		return fmt.Errorf("writing the snapshot: %w", out.Err())
	}
	return nil
}

// Restore reads a snapshot to the end of src and returns a new world, which
// goes on with the events and hashes that the old one would have had. It has no
// hooks and no clients: call [world.World.SetHooks], and connect clients with fresh epochs.
func Restore(src io.Reader) (*world.World, error) {
	in, err := blocks.NewReader(src, blocks.Snapshot)
	if err != nil {
		return nil, err
	}
	s, err := readState(in)
	if err != nil {
		return nil, err
	}
	if err := in.Next(); err != nil {
		return nil, err
	}
	if in.Kind != blocks.End {
		return nil, in.Damaged(errors.New("the file should end here"))
	}
	if err := in.Finish(); err != nil {
		return nil, err
	}
	return worldOf(s.State), nil
}

func readState(in *blocks.Reader) (tape.Saved, error) {
	s, err := tape.ReadState(in)
	if err == nil && s.Hash() != s.SavedHash {
		err = blocks.Damaged(fmt.Errorf("the state at tick %d hashes to %016x, and was saved with the hash %016x", s.Tick, s.Hash(), s.SavedHash))
	}
	return s, err
}
