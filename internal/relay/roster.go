package relay

import "fmt"

// MaxClients is how many clients one world can have at a time.
const MaxClients = 1 << 20

// roster finds a client by the low bits of its id, which costs less than a map.
// Ids rise, skipping those whose slot is taken, so none returns before they wrap.
type roster struct {
	slots []*Client // a power of two of them, at most half in use
	count int
	last  uint32
}

func newRoster() roster { return roster{slots: make([]*Client, 2)} }

func (r *roster) slot(id uint32) **Client { return &r.slots[id&uint32(len(r.slots)-1)] }

// add gives a client its id.
func (r *roster) add(client *Client) error {
	if r.count >= MaxClients {
		return fmt.Errorf("%d clients are connected, which is the limit", r.count)
	}
	if r.count++; 2*r.count > len(r.slots) {
		old := r.slots
		r.slots = make([]*Client, 2*len(old))
		for _, other := range old {
			if other != nil {
				*r.slot(other.id) = other
			}
		}
	}
	for r.last++; r.last == 0 || *r.slot(r.last) != nil; {
		r.last++
	}
	client.id, *r.slot(r.last) = r.last, client
	return nil
}

func (r *roster) find(id uint32) (*Client, error) {
	if client := *r.slot(id); client != nil && client.id == id {
		return client, nil
	}
	return nil, fmt.Errorf("no client has id %d", id)
}

func (r *roster) remove(client *Client) {
	*r.slot(client.id) = nil
	r.count--
}

// all yields every client, in no set order.
func (r *roster) all(yield func(*Client) bool) {
	for _, client := range r.slots {
		if client != nil && !yield(client) {
			return
		}
	}
}
