package tape

import (
	"fmt"

	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/internal/server"
)

// Version 1 has no sections. Its lists are counted, and each record of a tick starts with its type.

// bare hands take the next record of a version 1 file.
func (in *sectionReader) bare(of section, take func(section, *codec.Coder) error) {
	if in.fill() {
		in.checkRecord(&in.body, take(of, &in.body))
	}
}

// counted hands take each record of a list. It sets nothing aside on the count's word.
func (in *sectionReader) counted(of section, take func(section, *codec.Coder) error) {
	var count uint64
	in.bare(of, func(_ section, c *codec.Coder) error {
		codec.Uint(c, "count", &count)
		return nil
	})
	for ; count > 0 && in.err == nil; count-- {
		in.bare(of, take)
	}
}

func (b *builder) readVersion1(in *sectionReader) {
	for _, list := range [...]section{
		stateActors, stateObjects, stateRetired, stateGuessers, stateTags, stateMoves, stateShots, stateRequests, stateEvents,
	} {
		in.counted(list, b.take)
	}
	in.bare(stateHash, b.take)
}

func (r *TickReader) readVersion1Entry() {
	r.bare(0, func(entry section, c *codec.Coder) error {
		if codec.Uint(c, "entry", &entry); entry < tickCommands || entry > tickPause {
			return fmt.Errorf("an entry is of the unknown type %d", entry)
		}
		return r.take(entry, c)
	})
	if c := r.command; c != nil && (c.Op == server.OpLoad || c.Op == server.OpSpawn) {
		r.counted(tickObjects, r.take)
	}
}
