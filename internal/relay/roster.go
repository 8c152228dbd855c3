package relay

import "fmt"

// MaxClients is how many clients one world can have at a time.
const MaxClients = 1 << 20

// roster finds a client by the low bits of its id, which costs less than a map.
// Ids rise, skipping those whose slot is taken, so none returns before they wrap.
type roster struct {
	headers []header // a power of two of them, at most half in use
	count   int
	last    uint32
}

func newRoster() roster { return roster{headers: make([]header, 2)} }

func (r *roster) headerOf(id uint32) *header { return &r.headers[id&uint32(len(r.headers)-1)] }

// add gives a client its id.
func (r *roster) add(client *Client) error {
	if r.count >= MaxClients {
		return fmt.Errorf("%d clients are connected, which is the limit", r.count)
	}
	if r.count++; 2*r.count > len(r.headers) {
		old := *r
		r.headers = make([]header, 2*len(old.headers))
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
