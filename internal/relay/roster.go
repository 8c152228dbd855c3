package relay

import "fmt"

// MaxClients is how many clients one world can have at a time.
const MaxClients = 1 << 20

// roster finds a client by the low bits of its id, which costs less than a map.
// Ids rise, skipping those whose slot is taken, so none returns before they wrap.
type roster struct {
	seats []seat // a power of two of them, at most half in use
	count int
	last  uint32
}

func newRoster() roster { return roster{seats: make([]seat, 2)} }

func (r *roster) seatOf(id uint32) *seat { return &r.seats[id&uint32(len(r.seats)-1)] }

// add gives a client its id.
func (r *roster) add(client *Client) error {
	if r.count >= MaxClients {
		return fmt.Errorf("%d clients are connected, which is the limit", r.count)
	}
	if r.count++; 2*r.count > len(r.seats) {
		old := *r
		r.seats = make([]seat, 2*len(old.seats))
		for other := range old.all {
			r.place(other)
		}
	}
	for r.last++; r.last == 0 || r.seatOf(r.last).client != nil; {
		r.last++
	}
	client.id, client.client = r.last, client
	r.place(client)
	return nil
}

func (r *roster) place(client *Client) {
	to := r.seatOf(client.id)
	*to, client.seat = *client.seat, to
}

func (r *roster) find(id uint32) (*seat, error) {
	if s := r.seatOf(id); s.client != nil && s.id == id {
		return s, nil
	}
	return nil, fmt.Errorf("no client has id %d", id)
}

// remove leaves the client a seat of its own, since requests that have entered the tick still name it.
func (r *roster) remove(client *Client) {
	own := *client.seat
	*client.seat, client.seat = seat{}, &own
	r.count--
}

// all yields every client, in no set order.
func (r *roster) all(yield func(*Client) bool) {
	for i := range r.seats {
		if client := r.seats[i].client; client != nil && !yield(client) {
			return
		}
	}
}
