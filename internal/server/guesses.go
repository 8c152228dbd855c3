package server

import (
	"cmp"
	"maps"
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

// Compare gives the order of guessers in a file.
func (g Guesser) Compare(other Guesser) int {
	return cmp.Or(cmp.Compare(g.Player, other.Player), cmp.Compare(g.Actor, other.Actor))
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

// Guesses holds the records of those who have guessed wrong lately. The zero value is empty.
type Guesses struct {
	records map[Guesser]GuessRecord
	sum     uint64 // of their hashes

	ending  map[components.Tick][]Guesser // whose record may end in each tick
	through components.Tick               // the last tick given to Forget
}

// Records returns every record in order. The caller must not change their lists.
func (g *Guesses) Records() []GuessRecord {
	return slices.SortedFunc(maps.Values(g.records), func(a, b GuessRecord) int { return a.Compare(b.Guesser) })
}

// Of returns a copy of a guesser's record, which is blank if there is none.
func (g *Guesses) Of(who Guesser) GuessRecord {
	record := g.records[who]
	record.Guesser, record.Wrong = who, slices.Clone(record.Wrong)
	return record
}

// Put adds or replaces a record.
func (g *Guesses) Put(r GuessRecord) {
	if g.records == nil {
		g.records, g.ending = map[Guesser]GuessRecord{}, map[components.Tick][]Guesser{}
	}
	if old, ok := g.records[r.Guesser]; ok {
		g.sum -= old.hash()
	}
	g.records[r.Guesser] = r
	g.sum += r.hash()
	end := max(r.ForgetAt, g.through+1)
	g.ending[end] = append(g.ending[end], r.Guesser)
}

// Forget drops the records that have ended by now. Their order makes no difference to a sum.
func (g *Guesses) Forget(now components.Tick) {
	if now != g.through+1 { // the first tick since a restore
		for end := range g.ending {
			if end < now {
				g.forget(end, now)
			}
		}
	}
	g.forget(now, now)
	g.through = now
}

func (g *Guesses) forget(end, now components.Tick) {
	for _, who := range g.ending[end] {
		if r, ok := g.records[who]; ok && r.ForgetAt <= now {
			g.sum -= r.hash()
			delete(g.records, who)
		}
	}
	delete(g.ending, end)
}
