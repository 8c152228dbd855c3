package cluster

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/nats-io/nats.go"

	"github.com/latchkey/latchkey/cluster/internal/broker"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/world"
)

// Travel takes an actor out of this world now, and puts it at a place in another,
// with its credentials and components and a new id. A player's client follows it.
// It may be called wherever [world.World.Remove] may, in a system or a handler too.
//
// It arrives exactly once, whichever node dies meanwhile, and waits for as long as the
// other world is not running. If that world cannot take it, it comes back to where it stood.
func (w *World) Travel(actor world.ID, to string, at world.Vec) error {
	h := w.host
	state, exists := w.Actor(actor)
	_, _, listed := h.node.leases.Owner(to)
	switch {
	case !exists:
		return fmt.Errorf("there is no actor %d: %w", actor, world.ReasonUnknownActor)
	case !listed || to == h.name:
		return fmt.Errorf("there is no other world named %.80q", to)
	case len((*server.Handle)(w.World).State().Riders(actor)) > 0:
		return fmt.Errorf("vehicle %d cannot travel, since what is mounted on it would be lost", actor)
	}
	a, _ := w.ActorDefinition(actor)
	definition, err := json.Marshal(a)
	if err != nil {
		return err
	}
	if len(definition) > maxPartyBytes {
		return fmt.Errorf("actor %d takes %d bytes, and the limit for a traveller is %d", actor, len(definition), maxPartyBytes)
	}
	if err := w.Remove(actor); err != nil {
		return err
	}
	player := h.owners[actor]
	h.depart(traveller{To: to, Actor: definition, Dead: state.Dead, At: &at, Player: player, Seat: h.ledger.Seats[player]})
	return nil
}

// depart puts a traveller in the outbox, and leaves their player a forwarding address.
func (h *host) depart(t traveller) {
	t.Number = max(h.ledger.Sent[t.To], h.ledger.Born) + 1
	if t.Player != 0 {
		t.Seat.Been = union(t.Seat.Been, []string{h.name})
		h.reseat(t.Player, seat{Away: t.To, Been: t.Seat.Been})
	}
	h.note(note{Departed: &t})
}

// reseat gives a travelling player a seat. One who was also let in
// here by another token has an actor too many, and that token still holds.
func (h *host) reseat(player world.PlayerID, s seat) {
	old := h.ledger.Seats[player]
	s.Been = union(s.Been, old.Been)
	h.seat(player, s)
	if _, exists := h.world.Actor(old.Actor); exists && h.game.Leave != nil {
		h.game.Leave(old.Actor)
	}
}

func union(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

// maxPartyBytes keeps a party, which may exceed it by one traveller, within one message.
const maxPartyBytes = 256 << 10

// party is the oldest travellers from one world to another, in order of number.
// The sender repeats it until it is answered, and the receiver skips the numbers that it has had.
type party struct {
	From       string      `json:"from"`
	Travellers []traveller `json:"travellers"`
}

func travelSubject(worldName string) string { return "latchkey.travel." + broker.Token(worldName) }

// dispatchTravellers sends a party to each world that is owed one, once their departure is confirmed.
func (h *host) dispatchTravellers() {
	for i := range h.ledger.Outbox {
		to := h.ledger.Outbox[i].To
		if h.couriers[to] {
			continue
		}
		p, size := party{From: h.name}, 0
		for _, t := range h.ledger.Outbox[i:] {
			if t.To == to && size < maxPartyBytes {
				p.Travellers, size = append(p.Travellers, t), size+len(t.Actor)+(maxNameBytes+3)*len(t.Seat.Been)
			}
		}
		h.couriers[to] = true
		h.open.effects = append(h.open.effects, func() { h.tasks.Go(func() { h.deliver(to, p) }) })
	}
}

func (h *host) deliver(to string, p party) {
	data := mustJSON(p)
	err := broker.Retry(h.life, func(ctx context.Context) error {
		_, err := h.node.broker.Conn().RequestWithContext(ctx, travelSubject(to), data)
		return err
	})
	if err != nil {
		return // the run is over, and the next one has the outbox
	}
	h.post(h.life, func() {
		delete(h.couriers, to)
		h.note(note{Delivered: &receipt{to, p.Travellers[len(p.Travellers)-1].Number}})
		h.open.urgent = true // their clients are waiting to hear where to go
	})
}

// receiveTravellers answers a party once its arrival is confirmed. So an old owner that hears it too never does.
func (h *host) receiveTravellers(m *nats.Msg) {
	var p party
	if err := json.Unmarshal(m.Data, &p); err != nil {
		h.log.Error("a party of travellers is unreadable", "error", err)
		return
	}
	h.post(h.life, func() {
		for _, t := range p.Travellers {
			if t.Number <= h.ledger.Received[p.From] {
				continue
			}
			if err := h.arrive(t, p.From); err != nil {
				h.log.Error("a traveller cannot enter", "from", p.From, "error", err)
				if t.At == nil {
					return // it was sent back already, so it waits in the other world's outbox
				}
				t.To, t.At = p.From, nil
				h.depart(t)
			}
			h.note(note{Received: &receipt{p.From, t.Number}})
		}
		h.open.effects = append(h.open.effects, func() { _ = m.Respond(nil) }) // a lost answer is asked for again
	})
}

func (h *host) arrive(t traveller, from string) error {
	var a world.Actor
	if err := json.Unmarshal(t.Actor, &a); err != nil {
		return err
	}
	if a.ID = 0; t.At != nil {
		a.At = *t.At
	}
	actor, err := h.world.AddActor(a)
	if err != nil {
		return err
	}
	if t.Dead {
		_ = h.world.Kill(actor) // it is there and alive
	}
	h.node.metrics.arrivals.Inc()
	if t.Player != 0 {
		h.reseat(t.Player, seat{Actor: actor, Been: t.Seat.Been, Credentials: t.Seat.Credentials})
	}
	if h.game.Arrive != nil {
		h.game.Arrive(actor, from)
	}
	return nil
}
