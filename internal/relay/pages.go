package relay

import (
	"cmp"
	"math"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/internal/wire"
)

const (
	// maxPageScraps bounds the ranges that lost pages add to those of whole regions.
	maxPageScraps = 256
	// patience is how many packets of waiting bring a page as far forward as being a region nearer.
	patience = 64
)

// pendingPage is a range of a region that a client is to be sent.
type pendingPage struct {
	wire.Page
	since uint64 // the last packet before it was scheduled; zero for one that was lost, which has had its wait
}

func wholePage(cell wire.Cell) wire.Page {
	return wire.Page{Cell: cell, First: 1, Last: math.MaxUint32}
}

// schedulePage has part of a region sent again, if it is still in view. A range
// that overlaps another stays apart from it, or a long page could be started
// afresh for ever. When there are too many, all those of the region merge.
func (client *Client) schedulePage(page wire.Page, since uint64) {
	covers := func(p pendingPage) bool { return p.Cell == page.Cell && p.First <= page.First && p.Last >= page.Last }
	if !client.view.Has(page.Cell) || slices.ContainsFunc(client.pages, covers) {
		return
	}
	merged, crowded := pendingPage{page, since}, len(client.pages) >= len(client.watches)+maxPageScraps
	client.pages = slices.DeleteFunc(client.pages, func(p pendingPage) bool {
		merges := p.Cell == page.Cell && (crowded || p.First-1 == page.Last || page.First-1 == p.Last)
		if merges {
			merged.First, merged.Last, merged.since = min(merged.First, p.First), max(merged.Last, p.Last), min(merged.since, p.since)
		}
		return merges
	})
	client.pages, client.awake = append(client.pages, merged), true
}

// pages writes the pending ranges of regions, by nearness and by how long they have waited.
func (t *Task) pages() bool {
	client := t.client
	if len(client.pages) == 0 || client.flights.bulky >= pageWindow {
		return len(client.pages) == 0
	}
	for len(client.pages) > 0 {
		i := t.nextPage()
		if !t.pageAround(&client.pages[i].Page) {
			return false
		}
		client.pages = slices.Delete(client.pages, i, i+1)
	}
	return true
}

func (t *Task) nextPage() (next int) {
	pages, at, size := t.client.pages, t.client.at(), t.store.Rules.RegionSize
	var bestRank uint64
	var bestSquare int64
	for i := range pages {
		square := squareDistanceTo(pages[i].Cell, size, at)
		rank := pages[i].since + uint64(math.Sqrt(float64(square)))*patience/uint64(size)
		if i == 0 || cmp.Or(cmp.Compare(rank, bestRank), cmp.Compare(square, bestSquare), cmp.Compare(pages[i].First, pages[next].First)) <= 0 {
			next, bestRank, bestSquare = i, rank, square
		}
	}
	return next
}

// pageAround writes as much of a range as fits, and leaves the rest in it. A page
// makes a client drop what it leaves out, so the ranges go around the ids of
// things that the client may rightly hold there and that are not members.
func (t *Task) pageAround(rest *wire.Page) bool {
	client := t.client
	i := 0
	for client.watches[i].cell != rest.Cell {
		i++
	}
	g := client.watches[i].region
	t.apart = client.appendSecretsIn(client.appendMigrantsFrom(t.apart[:0], g.cell), g.cell)
	slices.Sort(t.apart)
	for _, id := range t.apart {
		if _, member := slices.BinarySearch(g.members, id); member || id < rest.First || id > rest.Last {
			continue
		}
		if part := (wire.Page{Cell: g.cell, First: rest.First, Last: id - 1}); id > rest.First && !t.page(g, &part) {
			rest.First = part.First
			return false
		}
		if id == rest.Last {
			return true
		}
		rest.First = id + 1
	}
	return t.page(g, rest)
}

func (t *Task) page(g *region, rest *wire.Page) bool {
	if !t.fits(t.writer.Mark(), wire.MaxPage) {
		return false
	}
	page, start := *rest, t.writer.Len()
	for members := g.membersIn(page); len(members) > 0 && page.Last == rest.Last; members = members[len(t.members):] {
		// An object takes 12 bytes or so.
		t.members = t.store.AppendObjects(t.members[:0], members[:min(len(members), 8+(t.limit-t.writer.Len())/12)])
		for i, o := range store.Prefetching(t.members) {
			if t.client.protocol.HasKind(o.Kind()) && !t.whole(o, wire.MaxPage) {
				if t.writer.Len() == start {
					return false
				}
				page.Last, rest.First = members[i]-1, members[i]
				break
			}
		}
	}
	t.writer.Page(page)
	t.client.flights.pages.push(page)
	t.bulky = true
	return page.Last == rest.Last
}

// migrant is an object that has moved to other regions, which its client is not
// yet known to have heard. Until it is, no page or view may drop it from the old ones.
// Under protocol 2 one that is destroyed counts too, since a page cannot say that it was.
type migrant struct {
	id        components.ID
	destroyed bool
	from      wire.Area // holds every home that the client may have for it
	since     uint64    // the last packet before its latest move
	writtenIn uint64    // the last packet that said where it is
}

// These bound the list of a client that acknowledges nothing, and what a mass removal costs each client.
const (
	maxMigrants  = 4096
	maxDestroyed = 512
)

func (client *Client) findMigrant(id components.ID) (int, bool) {
	return slices.BinarySearchFunc(client.migrants, id, func(m migrant, id components.ID) int { return cmp.Compare(m.id, id) })
}

// migrate follows an object's move. A note of it must be on its way.
func (client *Client) migrate(id components.ID, from wire.Area, destroyed bool) {
	m := migrant{id: id, destroyed: destroyed, from: from, since: client.flights.sent}
	if i, found := client.findMigrant(id); found {
		m.from = from.Union(client.migrants[i].from)
		client.migrants[i] = m
	} else if len(client.migrants) < maxMigrants {
		client.migrants = slices.Insert(client.migrants, i, m)
	}
}

func (client *Client) migrantArrived(id components.ID, packet uint64) {
	if i, found := client.findMigrant(id); found && packet > client.migrants[i].since {
		client.migrants = slices.Delete(client.migrants, i, i+1)
		if client.viewWidened {
			client.viewWidened = false
			client.announceView()
		}
	}
}

// migrantWritten reports whether a note is of a migrant that the packet has already.
func (t *Task) migrantWritten(n note) bool {
	i, found := t.client.findMigrant(n.id)
	return found && n.topic == topicWhole && t.client.migrants[i].writtenIn > t.client.flights.sent
}

func (client *Client) appendMigrantsFrom(dst []components.ID, cell wire.Cell) []components.ID {
	for i := range client.migrants {
		if client.migrants[i].from.Has(cell) {
			dst = append(dst, client.migrants[i].id)
		}
	}
	return dst
}

// safeView returns the view, widened to wherever the client may hold a migrant that the packet does not have.
func (t *Task) safeView() wire.Area {
	client, view := t.client, t.client.view
	for _, m := range client.migrants {
		if m.writtenIn <= client.flights.sent && !m.destroyed && !client.view.Empty() {
			view = view.Union(m.from)
		}
	}
	client.viewWidened = client.viewWidened || view != client.view
	return view
}
