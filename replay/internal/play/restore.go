package play

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/replay/internal/inspect"
	"github.com/latchkey/latchkey/replay/internal/tape"
)

// ErrRestore means that a world could not be restored from its own snapshot, which no scenario is to blame for.
var ErrRestore = errors.New("the world could not be saved and restored")

// restore puts the world through a snapshot, with what the tick has had so far.
// The copy takes the old state's place, so that whoever holds or records the world follows.
func (r *Runner) restore() error {
	var file bytes.Buffer
	if err := replay.Snapshot(&file, r.world); err != nil {
		return fmt.Errorf("%w: %s", ErrRestore, err.Error())
	}
	copied, err := replay.Restore(&file)
	if err != nil {
		return fmt.Errorf("%w: %s", ErrRestore, err.Error()) // not wrapped, or a Reason in it would pass for a denial
	}
	old, restored := inspect.StateOf(r.world), inspect.StateOf(copied)
	restored.Hooks, restored.Game = old.Hooks, old.Game
	tape.Replace(old, restored)
	return r.Swap(r.world)
}
