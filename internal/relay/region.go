package relay

import (
	"cmp"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/wire"
)

// minJournal is how many entries a journal may always hold. That of a crowded
// region may hold two for each member, beyond which pages cost less.
const minJournal = 256

// region is what the relay keeps of a region while some client watches it.
type region struct {
	cell     wire.Cell
	members  []member // in order of id
	watchers []*Client

	// Entries are numbered from the region's creation. Those from base up to head
	// are in the journal, which is nil when every watcher has read them all.
	base, head uint64
	journal    *journal
	flush      uint64 // the last flush that wrote to the journal
}

type member struct {
	id    components.ID
	entry uint32 // the low bits of the number of its newest entry; checked on use, so it may wrap
}

// journal holds a region's changes, encoded once for all its watchers.
type journal struct {
	entries []entry
	records []byte
	behind  int // watchers that have entries to read
}

// entry is one change to an object, or to a link by the id of its first door.
type entry struct {
	tick       components.Tick
	start, end int // in records
	note
	use use
}

// note names something that a client has been told, or is owed.
type note struct {
	id    components.ID
	whole bool // all of the object, or that it is gone; otherwise a door's motion
}

// use says what a watcher does with an entry.
type use uint8

const (
	useCopy   use = iota // its records are still true
	useSkip              // a later entry says all that it said
	useLookUp            // what is true must be looked up, for each client
)

func (g *region) find(id components.ID) (int, bool) {
	return slices.BinarySearchFunc(g.members, id, func(m member, id components.ID) int { return cmp.Compare(m.id, id) })
}

// supersede makes an object a member, if it is not one, and notes that the next
// entry is about it. It returns the member's index.
func (g *region) supersede(id components.ID, whole bool) int {
	i, found := g.find(id)
	if !found {
		g.members = slices.Insert(g.members, i, member{id: id})
	}
	entries := g.journal.entries
	if at := uint64(g.members[i].entry - uint32(g.base)); at < uint64(len(entries)) && entries[at].id == id {
		entries[at].use = useSkip
		if entries[at].whole && !whole {
			entries[at].use = useLookUp
		}
	}
	g.members[i].entry = uint32(g.head)
	return i
}

func (g *region) add(tick components.Tick, n note, records []byte) {
	j := g.journal
	e := entry{tick: tick, start: len(j.records), end: len(j.records) + len(records), note: n}
	if len(records) == 0 {
		e.use = useLookUp
	}
	j.entries, j.records = append(j.entries, e), append(j.records, records...)
	g.head++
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
}

// openJournal readies a region for this flush's entries and wakes its watchers.
func (r *Relay) openJournal(g *region) {
	if g.flush == r.flushes {
		return
	}
	g.flush = r.flushes
	if g.journal == nil {
		j := r.spareJournals.take()
		g.journal, j.entries, j.records = j, slices.Grow(j.entries, headroom), slices.Grow(j.records, 4*headroom)
	}
	g.trim()
	g.journal.behind = len(g.watchers)
	for _, client := range g.watchers {
		client.awake = true
	}
}

// caughtUp notes that a watcher that was behind needs no more of the journal.
func (r *Relay) caughtUp(g *region) {
	j := g.journal
	if j.behind--; j.behind == 0 {
		g.base, g.journal = g.head, nil
		j.entries, j.records = emptied(j.entries), emptied(j.records)
		r.spareJournals.give(j)
	}
}

// watch adds a watcher to a region, which is built if it had none.
func (r *Relay) watch(client *Client, cell wire.Cell) watch {
	g := r.regions[cell]
	if g == nil {
		g = r.spareRegions.take()
		*g = region{cell: cell, members: r.membersOf(cell), watchers: slices.Grow(g.watchers, headroom)}
		r.regions[cell] = g
	}
	g.watchers = append(g.watchers, client)
	return watch{g, g.head}
}

// unwatch takes a watcher off a region, which is dropped if it has no other.
func (r *Relay) unwatch(client *Client, w watch) {
	g := w.region
	if w.read < g.head {
		r.caughtUp(g)
	}
	last := len(g.watchers) - 1
	g.watchers[slices.Index(g.watchers, client)], g.watchers[last] = g.watchers[last], nil
	g.watchers = g.watchers[:last]
	if last == 0 {
		delete(r.regions, g.cell)
		r.giveMembers(g.members)
		g.members = nil
		r.spareRegions.give(g)
	}
}
