package relay

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/internal/wire"
)

// packer fills one packet. Its methods report whether they wrote all they had.
type packer struct {
	*Relay
	client *Client
	writer wire.Writer
	limit  int             // what the records may reach
	links  []components.ID // written whole in this packet
}

// AppendPacket appends a client's next packet, or nothing if it has nothing to
// hear or must acknowledge some first.
func (r *Relay) AppendPacket(dst []byte, id uint32, maxBytes int) ([]byte, error) {
	client, err := r.clients.find(id)
	if err != nil {
		return dst, err
	}
	limit, err := wire.Cap(maxBytes, r.leastCap)
	if err != nil {
		return dst, err
	}
	r.Flush() // the host may have given commands since Step
	at, f := r.follow(client), &client.flights
	probing := r.probe(client)
	if !client.awake || f.full() {
		return dst, nil
	}

	p := &r.packer
	p.Relay, p.client, p.limit, p.links = r, client, limit-1, p.links[:0]
	notes, pages := f.notes.len(), f.pages.len()
	p.begin()
	empty := p.writer.Len()
	done := p.outcomes() && p.changes() && p.repairs() && (probing || f.count() < pageWindow) && p.pages(at)
	client.awake = !done
	if p.writer.Len() == empty && !client.viewDue {
		return dst, nil
	}
	p.writer.End()

	f.launch(flight{r.store.Tick, int32(f.notes.len() - notes), int32(f.pages.len() - pages)})
	client.viewDue = false
	if client.reliable {
		r.acknowledge(client, wire.Ack{Newest: f.sent})
	}
	return append(dst, p.writer.Bytes()...), nil
}

// begin writes what a client must have before it can use a packet, until it is known to have it.
func (p *packer) begin() {
	client := p.client
	p.writer.Begin(client.epoch, wire.Header{Number: client.flights.sent + 1})
	if client.flights.acked == 0 {
		p.writer.Welcome(&wire.Welcome{Tick: p.store.Tick, Rules: p.store.Rules, Reliable: client.reliable})
	}
	if client.flights.acked < client.viewSince {
		p.writer.View(client.view)
	}
}

// fits takes back what was written since a mark unless it leaves some bytes spare.
func (p *packer) fits(mark wire.Mark, spare int) bool {
	if p.writer.Len()+spare <= p.limit {
		return true
	}
	p.writer.Rewind(mark)
	return false
}

func (p *packer) outcomes() bool {
	inbox := &p.client.inbox
	if !inbox.due {
		return true
	}
	for i, answers := 0, inbox.answers.front(inbox.answers.len()); i < len(answers); i++ {
		if answer := &answers[i]; answer.due {
			mark := p.writer.Mark()
			if p.writer.Outcome(answer.Outcome); !p.fits(mark, 0) {
				return false
			}
			answer.due = false
		}
	}
	inbox.due = false
	return true
}

func (p *packer) changes() bool {
	for watches := range slices.Chunk(p.client.watches, 64) {
		// Which regions have news is as good as random, so a branch on each would mostly be mispredicted.
		var behind uint64
		for i, w := range watches {
			behind |= (w.read - w.region.head) >> 63 << (i & 63)
		}
		for ; behind != 0; behind &= behind - 1 {
			if !p.journal(&watches[bits.TrailingZeros64(behind)]) {
				return false
			}
		}
	}
	return true
}

// journal writes the entries that a watcher has yet to read.
func (p *packer) journal(w *watch) bool {
	g, now := w.region, p.store.Tick
	if w.read < g.base {
		w.read = g.base
		p.client.owePage(wholePage(g.cell))
	}
	for j := g.journal; w.read < g.head; w.read++ {
		switch e := &j.entries[w.read-g.base]; e.use {
		case useCopy:
			mark, age := p.writer.Mark(), min(now-e.tick, components.Tick(store.MaxTicks)+1) // longer than any swing
			if p.writer.Copy(j.records[e.start:e.end], components.Ticks(age)); !p.fits(mark, 0) {
				return false
			}
			p.client.flights.notes.push(e.note)
		case useLookUp:
			if !p.lookUp(e.note) {
				return false
			}
		}
	}
	p.caughtUp(g)
	return true
}

func (p *packer) repairs() bool {
	for owed := &p.client.owed; owed.len() > 0; owed.drop(1) {
		if !p.lookUp(owed.front(1)[0]) {
			return false
		}
	}
	return true
}

// lookUp writes what is true now of the object that a note names.
func (p *packer) lookUp(n note) bool {
	mark := p.writer.Mark()
	switch o, exists := p.store.Object(n.id); {
	case exists && p.home(o).Meets(p.client.view):
		if !p.group(o, n.whole, 0) {
			return false
		}
	case n.whole:
		if p.writer.Gone(n.id); !p.fits(mark, 0) {
			return false
		}
	default:
		return true // its going is told by another entry, or by the view
	}
	p.client.flights.notes.push(n)
	return true
}

// group writes an object and the doors linked with it, unless the packet has them.
func (p *packer) group(o store.Object, whole bool, spare int) bool {
	mark, group := p.writer.Mark(), o.Group()
	linked := len(group) > 1
	if linked && slices.Contains(p.links, group[0].ID()) {
		return true
	}
	if p.write(&p.writer, group, whole); !p.fits(mark, spare) {
		return false
	}
	if linked && whole {
		p.links = append(p.links, group[0].ID())
	}
	return true
}

// pages writes the owed ranges of regions, nearest region first.
func (p *packer) pages(at components.Vec) bool {
	owed, size := &p.client.owedPages, p.store.Rules.RegionSize
	slices.SortStableFunc(*owed, func(a, b wire.Page) int {
		return cmp.Or(cmp.Compare(distanceTo(b.Cell, size, at), distanceTo(a.Cell, size, at)), cmp.Compare(b.First, a.First))
	})
	for last := len(*owed) - 1; last >= 0; last-- {
		if p.writer.Len()+wire.MaxPage > p.limit || !p.page(&(*owed)[last]) {
			return false
		}
		*owed = (*owed)[:last]
	}
	return true
}

// page writes as much of a range as fits, and leaves the rest in it.
func (p *packer) page(owed *wire.Page) bool {
	g, page := p.regions[owed.Cell], *owed
	first, _ := g.find(owed.First)
	for i := first; i < len(g.members) && g.members[i].id <= page.Last; i++ {
		id := g.members[i].id
		if o, _ := p.store.Object(id); !p.group(o, true, wire.MaxPage) {
			if i == first {
				return false
			}
			page.Last, owed.First = id-1, id
		}
	}
	p.writer.Page(page)
	p.client.flights.pages.push(page)
	return page.Last == owed.Last
}
