package relay

import (
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/prefetch"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/internal/wire"
)

// minJournal is how many entries a journal may always hold. That of a crowded
// region may hold two for each member, beyond which pages cost less.
const minJournal = 256

// journal holds a region's changes, encoded once for all its watchers.
type journal struct {
	entries []entry
	records []byte
	behind  atomic.Int32             // watchers that have entries to read
	region  *region                  // nil once that is dropped
	latest  map[components.ID]uint64 // the number of each object's last entry, once there are too many to search

	// The first room of the lists, so that it comes into the cache with the rest.
	firstRecords [32]byte
	firstEntries [4]entry
}

func newJournal() *journal {
	j := &journal{}
	j.entries, j.records = j.firstEntries[:0], j.firstRecords[:0]
	return j
}

// entry is one change to an object, or to a link by the id of its first door.
type entry struct {
	tick       components.Tick
	start, end int // in records; with none, what is true must be looked up for each client
	note
	x, z       components.Length
	superseded uint32        // how much later comes the entry that says all that this one did; zero if none
	protocol   wire.Protocol // the first that hears of it
}

// last returns an object's last entry, if the journal has one.
func (g *region) last(id components.ID) (*entry, int) {
	j := g.journal
	if j == nil {
		return nil, 0
	}
	if len(j.entries) > headroom {
		if number, ok := j.latest[id]; ok && number >= g.base {
			return &j.entries[number-g.base], int(number - g.base)
		}
		return nil, 0
	}
	for i := len(j.entries) - 1; i >= 0; i-- {
		if j.entries[i].id == id {
			return &j.entries[i], i
		}
	}
	return nil, 0
}

// outdate marks an object's last records as no longer true, ahead of an entry with this note.
func (g *region) outdate(id components.ID, next note) {
	if e, i := g.last(id); e != nil {
		e.end, next.id = e.start, id
		if e.superseded == 0 && next.covers(e.note) {
			e.superseded = uint32(len(g.journal.entries) - i)
		}
	}
}

// record adds an entry to a journal that is open.
func (r *Relay) record(g *region, e entry, records []byte) {
	j := g.journal
	e.tick, e.start, e.end = r.store.Tick, len(j.records), len(j.records)+len(records)
	j.entries, j.records = append(j.entries, e), append(j.records, records...)
	g.head++
	switch {
	case len(j.entries) == headroom+1:
		g.indexJournal()
	case len(j.entries) > headroom:
		j.latest[e.id] = g.head - 1
	}
}

func (g *region) indexJournal() {
	j := g.journal
	if clear(j.latest); j.latest == nil {
		j.latest = map[components.ID]uint64{}
	}
	for i := range j.entries {
		j.latest[j.entries[i].id] = g.base + uint64(i)
	}
}

// trim drops the older half of a journal that some watcher has let grow too long.
func (g *region) trim() {
	j := g.journal
	limit := max(minJournal, 2*len(g.members))
	if len(j.entries) <= limit {
		return
	}
	dropped := len(j.entries) - limit/2
	start := j.entries[dropped].start
	g.base += uint64(dropped)
	j.entries, j.records = slices.Delete(j.entries, 0, dropped), slices.Delete(j.records, 0, start)
	for i := range j.entries {
		j.entries[i].start -= start
		j.entries[i].end -= start
	}
	g.indexJournal()
}

// openJournal readies a region for this flush's entries and wakes its watchers.
func (r *Relay) openJournal(g *region) {
	if g.flush == r.flushes {
		return
	}
	g.flush = r.flushes
	if g.journal == nil {
		if g.journal = r.spare.journals.take(); g.journal == nil {
			g.journal = newJournal()
		}
		g.journal.region, r.journals = g, append(r.journals, g.journal)
	}
	g.trim()
	g.journal.behind.Store(int32(len(g.watchers)))
	for _, w := range g.watchers {
		client := w.client
		client.unread[w.watch/64] |= 1 << (w.watch % 64)
		r.clients.wake(client, w.watch, r.store.Tick)
	}
}

// recycleJournals takes back those that every watcher has read.
func (r *Relay) recycleJournals() {
	r.journals = slices.DeleteFunc(r.journals, func(j *journal) bool {
		if j.behind.Load() > 0 {
			return false
		}
		if g := j.region; g != nil {
			g.base, g.journal = g.head, nil
		}
		if len(j.latest) > minJournal {
			j.latest = nil
		}
		j.entries, j.records, j.region = emptied(j.entries), emptied(j.records), nil
		r.spare.journals.give(j)
		return true
	})
}

// changes writes the unread entries of every region, nearest region first.
func (t *Task) changes() bool {
	for i := range t.client.unreadWatches { // so that their cache misses overlap
		j := t.client.watches[i].region.journal
		prefetch.Line(&j.entries[len(j.entries)-1])
	}
	for i := range t.client.unreadWatches {
		if !t.journal(i) {
			return false
		}
	}
	return true
}

// unreadWatches yields the index of each watch that has entries to read.
func (client *Client) unreadWatches(yield func(int) bool) {
	for word, unread := range client.unread {
		for ; unread != 0; unread &= unread - 1 {
			if !yield(64*word + bits.TrailingZeros64(unread)) {
				return
			}
		}
	}
}

// journal writes the entries that a watcher has yet to read. It goes in rounds,
// so that an object that changes all the time cannot keep moving to the back.
func (t *Task) journal(index int) bool {
	client := t.client
	w := &client.watches[index]
	g := w.region
	if w.read < g.base {
		w.read, w.round, w.scanned = g.base, 0, 0
		client.schedulePage(wholePage(g.cell), client.flights.sent)
	}
	for ; w.read < g.head; w.read, w.round, w.scanned = w.read+1, w.round-1, max(1, w.scanned)-1 {
		if w.round == 0 {
			w.round = uint32(g.head - w.read)
		}
		switch e := &g.journal.entries[w.read-g.base]; {
		case e.protocol > client.protocol, e.superseded != 0 && e.superseded < w.round:
		case e.start == e.end:
			if !t.lookUp(e.note) {
				return false
			}
		default:
			mark, age := t.writer.Mark(), min(t.store.Tick-e.tick, components.Tick(store.MaxTicks)+1) // longer than any swing
			if t.writer.Copy(g.journal.records[e.start:e.end], components.Ticks(age)); !t.fits(mark, 0) {
				return false
			}
			client.flights.notes.push(e.note)
		}
	}
	client.unread[index/64] &^= 1 << (index % 64)
	g.journal.behind.Add(-1)
	return true
}
