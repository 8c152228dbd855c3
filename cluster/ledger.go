package cluster

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/latchkey/latchkey/world"
)

// ledger is the state that a node keeps beside a world: whose actor is whose, and
// who is travelling. It changes only by notes, which are logged with the tick.
type ledger struct {
	// Born is when the world was created, in Unix microseconds. Travellers are numbered from there, so
	// that those of a world that was deleted and made again are not taken for ones that have been seen.
	Born uint64 `json:"born"`

	Seats    map[world.PlayerID]seat `json:"seats"`
	Outbox   []traveller             `json:"outbox"`   // who has left, and is not yet known to have arrived
	Sent     map[string]uint64       `json:"sent"`     // the number of the last traveller to each world
	Received map[string]uint64       `json:"received"` // and from each
}

// seat is what a world knows of a player. Its slice is never changed in place.
type seat struct {
	Actor       world.ID `json:"actor,omitempty"`
	Away        string   `json:"away,omitempty"`        // the world that they left for
	Been        []string `json:"been,omitempty"`        // the worlds that they came through, whose tokens hold here too
	Credentials uint64   `json:"credentials,omitempty"` // a digest of their last token's
}

// traveller is an actor between two worlds.
type traveller struct {
	To     string          `json:"to"`
	Number uint64          `json:"number"`
	Actor  json.RawMessage `json:"actor"` // its definition, where it stood
	Dead   bool            `json:"dead,omitempty"`
	At     *world.Vec      `json:"at,omitempty"` // nil for one that is being sent back
	Player world.PlayerID  `json:"player,omitempty"`
	Seat   seat            `json:"seat,omitzero"`
}

// note is one change to a ledger.
type note struct {
	Player    world.PlayerID `json:"player,omitempty"` // has Seat, or none if that is empty
	Seat      seat           `json:"seat,omitzero"`
	Departed  *traveller     `json:"departed,omitempty"`
	Delivered *receipt       `json:"delivered,omitempty"`
	Received  *receipt       `json:"received,omitempty"`
}

// receipt covers the travellers to or from a world, up to a number.
type receipt struct {
	World  string `json:"world"`
	Number uint64 `json:"number"`
}

func newLedger() *ledger {
	return &ledger{Seats: map[world.PlayerID]seat{}, Sent: map[string]uint64{}, Received: map[string]uint64{}}
}

func (l *ledger) clone() *ledger {
	return &ledger{l.Born, maps.Clone(l.Seats), slices.Clone(l.Outbox), maps.Clone(l.Sent), maps.Clone(l.Received)}
}

func (l *ledger) apply(n note) {
	switch {
	case n.Departed != nil:
		l.Outbox, l.Sent[n.Departed.To] = append(l.Outbox, *n.Departed), n.Departed.Number
	case n.Delivered != nil:
		l.Outbox = slices.DeleteFunc(l.Outbox, func(t traveller) bool { return t.To == n.Delivered.World && t.Number <= n.Delivered.Number })
	case n.Received != nil:
		l.Received[n.Received.World] = n.Received.Number
	case n.Seat.Actor == 0 && n.Seat.Away == "" && len(n.Seat.Been) == 0:
		delete(l.Seats, n.Player)
	default:
		l.Seats[n.Player] = n.Seat
	}
}

// note changes the ledger, and logs that with the tick.
func (h *host) note(n note) {
	h.ledger.apply(n)
	h.open.add(itemNote, mustJSON(n))
}
