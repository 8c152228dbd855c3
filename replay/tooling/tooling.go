// Package tooling is how cmd/sim reaches the private parts of replay. It is no
// part of the API: its types are internal, and any of it may change. Games use
// packages replay, scenario and replaytest.
package tooling

import (
	"errors"
	"io"

	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/replay/internal/blocks"
	"github.com/latchkey/latchkey/replay/internal/inspect"
	"github.com/latchkey/latchkey/replay/internal/journal"
	"github.com/latchkey/latchkey/replay/internal/quote"
	"github.com/latchkey/latchkey/world"
)

type (
	// Line is one line that a run prints.
	Line = journal.Line
	// Names gives ids their names.
	Names = journal.Names
	// Source turns a world's or a client's events into lines.
	Source = journal.Source
)

// End returns a run's last line.
func End(tick world.Tick, hash uint64) Line { return journal.End(tick, hash) }

// IsRecording reports whether a file starts as a recording does, sound or not.
func IsRecording(file io.Reader) bool {
	_, err := blocks.NewReader(file, blocks.Recording)
	return !errors.Is(err, blocks.ErrFormat)
}

// StateOf returns what is underneath a world.
func StateOf(w *world.World) *server.State { return inspect.StateOf(w) }

// Entity gives every field of an object or an actor on one line.
func Entity(s *server.State, names Names, id world.ID) string { return inspect.Entity(s, names, id) }

// Fields returns what visit lists, with names for ids.
func Fields(names Names, visit func(*codec.Coder)) []codec.Field { return inspect.Fields(names, visit) }

// Terminal makes users' text safe to print.
func Terminal(text string) string { return quote.Terminal(text) }
