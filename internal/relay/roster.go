package relay

import (
	"fmt"
	"unsafe"

	"github.com/latchkey/latchkey/components"

	"github.com/latchkey/latchkey/internal/prefetch"
)

// MaxClients is how many clients one world can have at a time.
const MaxClients = 1 << 20

// roster finds a client by the low bits of its id, which costs less than a map.
// Ids rise, skipping those whose slot is taken, so none returns before they wrap.
type roster struct {
	headers []header // a power of two of them, at most half in use
	hints   []hint   // one for each header
	count   int
	last    uint32
}

// hint says what to prefetch for a client that has news. Only a flush writes it, so any task may read it.
type hint struct {
	tick   components.Tick
	client *Client
	watch  *watch
	notes  *note
}

func newRoster() roster { return roster{headers: make([]header, 2), hints: make([]hint, 2)} }

// wake follows news in one of a client's regions.
func (r *roster) wake(client *Client, watch int, now components.Tick) {
	client.awake = true
	r.hints[client.id&uint32(len(r.hints)-1)] = hint{now, client, &client.watches[watch], unsafe.SliceData(client.flights.notes.items)}
}

// prefetchAfter asks for the state of a client that a host going in order of id will soon serve,
// if it has news, or has just had some and so is about to acknowledge it.
func (r *roster) prefetchAfter(id uint32, now components.Tick) {
	const ahead = 8
	if h := &r.hints[(id+ahead)&uint32(len(r.hints)-1)]; h.tick >= now-1 {
		h.prefetch()
	}
}

func (h *hint) prefetch() {
	if h.client != nil {
		prefetch.All(h.client)
		prefetch.All(h.watch)
		prefetch.Line(h.notes)
	}
}

func (r *roster) headerOf(id uint32) *header { return &r.headers[id&uint32(len(r.headers)-1)] }

// add gives a client its id.
func (r *roster) add(client *Client) error {
	if r.count >= MaxClients {
		return fmt.Errorf("%d clients are connected, which is the limit", r.count)
	}
	if r.count++; 2*r.count > len(r.headers) {
		old := *r
		r.headers, r.hints = make([]header, 2*len(old.headers)), make([]hint, 2*len(old.headers))
		for other := range old.all {
			r.place(other)
		}
	}
	for r.last++; r.last == 0 || r.headerOf(r.last).client != nil; {
		r.last++
	}
	client.id, client.client = r.last, client
	r.place(client)
	return nil
}

func (r *roster) place(client *Client) {
	to := r.headerOf(client.id)
	*to, client.header = *client.header, to
}

func (r *roster) find(id uint32) (*header, error) {
	if s := r.headerOf(id); s.client != nil && s.id == id {
		return s, nil
	}
	return nil, fmt.Errorf("no client has id %d", id)
}

// remove leaves the client a header of its own, since requests that have entered the tick still name it.
func (r *roster) remove(client *Client) {
	own := *client.header
	*client.header, client.header = header{}, &own
	r.hints[client.id&uint32(len(r.hints)-1)] = hint{}
	r.count--
}

// all yields every client, in no set order.
func (r *roster) all(yield func(*Client) bool) {
	for i := range r.headers {
		if client := r.headers[i].client; client != nil && !yield(client) {
			return
		}
	}
}
