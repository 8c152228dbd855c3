// Package replay saves worlds, records games and plays them back, with the same
// events and hashes on every machine and none of the host's code.
//
//   - [Snapshot] and [Restore] save a world and bring it back.
//   - [Record] follows a live world from any moment.
//   - A [Player] steps and seeks through a recording, and [Verify] checks one.
//   - [Resume] takes a world up where its recording stops, and [Salvage] finds what is sound of a damaged one.
//   - [RecordLog] records into a log whose start can be trimmed.
//   - [Diff] finds where two recordings part.
//
// Clients, hooks and traces are not saved. Files hold every key and code in the
// clear. They are never trusted: a bad one gives an error, not a panic.
// docs/formats.md has the formats.
//
// Nothing here starts a goroutine. A call that is given a world counts as a use
// of that world, which must be by one goroutine at a time.
package replay

import (
	"errors"
	"fmt"

	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/replay/internal/blocks"
	"github.com/latchkey/latchkey/replay/internal/inspect"
	"github.com/latchkey/latchkey/world"
)

// What can be wrong with a file. Match them with errors.Is.
const (
	// ErrCutShort is a file that is sound as far as it goes, but was never finished.
	ErrCutShort = blocks.ErrCutShort
	// ErrDamaged is a file that fails a checksum, breaks a limit or holds what no world could.
	ErrDamaged = blocks.ErrDamaged
	// ErrVersion is a file in a newer format than this build reads.
	ErrVersion = blocks.ErrVersion
	// ErrFormat is some other kind of file.
	ErrFormat = blocks.ErrFormat
)

// stateToSave returns the state of a host's world, or why it cannot be saved now.
func stateToSave(w *world.World, doing string) (*server.State, error) {
	if w == nil || inspect.StateOf(w) == nil {
		return nil, errors.New("the world is nil or zero; make one with world.New")
	}
	s := inspect.StateOf(w)
	if s.InHook {
		return nil, fmt.Errorf("a hook cannot %s; do that after Step returns", doing)
	}
	return s, s.Barred()
}

func worldOf(s *server.State) *world.World { return (*world.World)(server.Wrap(s)) }
