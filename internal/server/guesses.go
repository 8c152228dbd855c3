package server

import (
	"cmp"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/internal/store"
)

// Guesser is who wrong codes count against: the player, so that a new actor
// does not start afresh, or the actor if it has no player id.
type Guesser struct {
	Player components.PlayerID
	Actor  components.ID
}

// GuessRecord is one guesser's recent wrong codes.
type GuessRecord struct {
	Guesser
	Wrong     []components.Tick // oldest first
	LockedOut bool
	ForgetAt  components.Tick // when the record ends, and any lock-out with it
}

// Visit lists the record's fields, on the same terms as [store.ObjectRecord.Visit].
func (r *GuessRecord) Visit(c *codec.Coder) {
	codec.Uint(c, "player", &r.Player)
	codec.Uint(c, "actor", &r.Actor)
	codec.Bool(c, "locked_out", &r.LockedOut)
	codec.Int(c, "forgotten_at", &r.ForgetAt)
	codec.Len(c, "wrong_codes", &r.Wrong, store.MaxListLength)
	for i := range r.Wrong {
		codec.Int(c, "wrong_codes", &r.Wrong[i])
	}
}

func (r *GuessRecord) hash() uint64 {
	var c codec.Coder
	r.Visit(&c)
	return xxhash.Sum64(c.Buf)
}

// Guesses holds the records of those who have guessed wrong lately.
type Guesses struct {
	records    []GuessRecord   // in order of guesser
	sum        uint64          // of their hashes
	nextForget components.Tick // no record ends before this
}

// Records returns every record in order. The caller must not change them.
func (g *Guesses) Records() []GuessRecord { return g.records }

func (g *Guesses) find(who Guesser) (int, bool) {
	return slices.BinarySearchFunc(g.records, who, func(r GuessRecord, who Guesser) int {
		return cmp.Or(cmp.Compare(r.Player, who.Player), cmp.Compare(r.Actor, who.Actor))
	})
}

// Of returns a copy of a guesser's record, which is blank if there is none.
func (g *Guesses) Of(who Guesser) GuessRecord {
	i, ok := g.find(who)
	if !ok {
		return GuessRecord{Guesser: who}
	}
	record := g.records[i]
	record.Wrong = slices.Clone(record.Wrong)
	return record
}

// Put adds or replaces a record.
func (g *Guesses) Put(r GuessRecord) {
	if i, ok := g.find(r.Guesser); ok {
		g.sum -= g.records[i].hash()
		g.records[i] = r
	} else {
		g.records = slices.Insert(g.records, i, r)
	}
	g.sum += r.hash()
	g.nextForget = min(g.nextForget, r.ForgetAt)
}

// Forget drops the records that have ended by now.
func (g *Guesses) Forget(now components.Tick) {
	if len(g.records) == 0 || now < g.nextForget {
		return
	}
	g.nextForget = now.After(store.MaxTicks)
	g.records = slices.DeleteFunc(g.records, func(r GuessRecord) bool {
		if r.ForgetAt <= now {
			g.sum -= r.hash()
			return true
		}
		g.nextForget = min(g.nextForget, r.ForgetAt)
		return false
	})
}
