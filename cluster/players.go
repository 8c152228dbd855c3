package cluster

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/cespare/xxhash/v2"

	"github.com/latchkey/latchkey/cluster/internal/link"
	"github.com/latchkey/latchkey/world"
)

// players indexes the ledger's seats, and has what is not durable about them.
type players struct {
	clients []*client // in order of arrival, which is the order of their requests
	online  map[world.PlayerID]*client
	owners  map[world.ID]world.PlayerID
	absent  map[world.PlayerID]world.Tick // since when
	leaving []world.ClientID              // dismissed in this tick, and still known to the world
}

// expectPlayers starts a run, in which nobody has connected yet. The last
// run's clients were never disconnected, so it does what that would have done.
func (h *host) expectPlayers() {
	h.players = players{online: map[world.PlayerID]*client{}, owners: map[world.ID]world.PlayerID{}, absent: map[world.PlayerID]world.Tick{}}
	for player, s := range h.ledger.Seats {
		if s.Actor != 0 {
			h.owners[s.Actor], h.absent[player] = player, h.world.Tick()
		}
	}
	if h.world.Rules().StorageRecheck == 0 {
		return
	}
	for _, actor := range slices.Sorted(maps.Keys(h.owners)) {
		if a, _ := h.world.Actor(actor); a.Holding != 0 {
			_ = h.world.Release(a.Holding) // it is there, and held
		}
	}
}

// seat records a player's seat, and sends any client of theirs to find it.
func (h *host) seat(player world.PlayerID, s seat) {
	if old := h.ledger.Seats[player].Actor; old != s.Actor {
		delete(h.owners, old)
		delete(h.absent, player)
		if c := h.online[player]; c != nil {
			h.dismiss(c, retry("the player's actor has left the world"))
		}
		if s.Actor != 0 {
			h.owners[s.Actor], h.absent[player] = player, h.world.Tick()
		}
	}
	h.note(note{Player: player, Seat: s})
}

// admit answers a client's hello.
func (h *host) admit(c *client) {
	player := c.pass.ID
	s := h.ledger.Seats[player]
	switch {
	case c.gone.Load():
		return
	case !c.pass.Guest && c.pass.world != h.name && !slices.Contains(s.Been, c.pass.world):
		h.node.metrics.refusals.WithLabelValues("world").Inc()
		h.tell(c, refused(errors.New("the token is for another world")))
		return
	case s.Away != "" && slices.ContainsFunc(h.ledger.Outbox, func(t traveller) bool { return t.Player == player }):
		h.tell(c, retry("the player is on the way to another world"))
		return
	case s.Away != "":
		h.tell(c, link.Notice{Type: link.Moved, World: s.Away})
		return
	}
	actor, err := h.embody(c.pass.Player, s)
	connection := world.Connection{Epoch: rand.Uint32(), Reliable: true, Protocol: 2, Actors: h.game.Actors}
	if err == nil {
		c.id, err = h.world.Connect(actor, connection)
	}
	if err != nil {
		h.node.metrics.refusals.WithLabelValues("game").Inc()
		h.tell(c, refused(err))
		return
	}
	if old := h.online[player]; old != nil {
		h.dismiss(old, refused(errors.New("the player has connected again elsewhere")))
	}
	delete(h.absent, player)
	h.clients, h.online[player] = append(h.clients, c), c
	h.tell(c, link.Notice{Type: link.Welcome, World: h.name, Actor: actor, Player: player, Epoch: connection.Epoch})
	if h.game.Connect != nil {
		h.game.Connect(actor)
	}
}

// embody returns a player's actor, which it adds if they have none. What the game
// has since given the actor stands until the player comes with other credentials.
func (h *host) embody(p Player, s seat) (_ world.ID, err error) {
	credentials := world.Credentials{Player: p.ID, Group: p.Group, Admin: p.Admin, Keys: p.Keys, Tags: p.Tags}
	// The log keeps the digest, so it must not depend on the fields that Player may gain.
	digest := xxhash.Sum64(fmt.Appendf(nil, "%d %t %q %q", p.Group, p.Admin, p.Keys, p.Tags))
	switch _, exists := h.world.Actor(s.Actor); {
	case exists && s.Credentials == digest:
		return s.Actor, nil
	case exists:
		err = h.world.SetCredentials(s.Actor, credentials)
	default:
		s.Actor, err = h.addActor(p)
	}
	if err != nil {
		return 0, err
	}
	s.Credentials = digest
	h.seat(p.ID, s)
	return s.Actor, nil
}

func (h *host) addActor(p Player) (_ world.ID, err error) {
	var a world.Actor
	if h.game.Join != nil {
		if a, err = h.game.Join(p); err != nil {
			return 0, err
		}
	}
	a.Player, a.Admin = p.ID, a.Admin || p.Admin
	a.Keys, a.Tags = slices.Concat(p.Keys, a.Keys), slices.Concat(p.Tags, a.Tags)
	if p.Group != 0 {
		a.Group = p.Group
	}
	return h.world.AddActor(a)
}

// tell sends a notice once the tick is confirmed, since it too says something of the world.
func (h *host) tell(c *client, n link.Notice) {
	h.open.held = append(h.open.held, heldMessage{c, message{notice: &n}})
}

// dismiss ends a client's link with a notice. The world hears of it later, since this may be inside Step.
func (h *host) dismiss(c *client, n link.Notice) {
	h.leaving, c.id = append(h.leaving, c.id), 0
	delete(h.online, c.pass.ID)
	h.tell(c, n)
}

func (h *host) disconnectDismissed() {
	for _, id := range h.leaving {
		_ = h.world.Disconnect(id) // it is connected, or else the world is about to fail its tick
	}
	h.leaving = h.leaving[:0]
}

// receivePackets gives the world what its clients have sent. It comes just before Step,
// so that no request is logged before the rate limit has had its say.
func (h *host) receivePackets() {
	for _, c := range h.clients {
		for n := len(c.in); n > 0 && c.id != 0; n-- {
			if err := h.world.Receive(c.id, <-c.in); err != nil {
				h.node.metrics.refusals.WithLabelValues("packet").Inc()
				h.drop(c, refused(err))
			}
		}
		if c.id != 0 && c.gone.Load() {
			h.drop(c, retry("the link was lost"))
		}
	}
}

// drop dismisses a client whose actor stays behind.
func (h *host) drop(c *client, n link.Notice) {
	h.dismiss(c, n)
	h.absent[c.pass.ID] = h.world.Tick()
}

// reviewPlayers notices the actors that the game has removed, and once a second the players who have stayed away.
func (h *host) reviewPlayers(events []world.Event) {
	for i := range events {
		if events[i].Kind == world.EventRemoved {
			h.unseat(events[i].Target)
		}
	}
	now := h.world.Tick()
	if now%world.Tick(h.tickRate) != 0 {
		return
	}
	var left []world.ID
	for player, since := range h.absent {
		if time.Duration(now-since)*(time.Second/time.Duration(h.tickRate)) >= h.game.Linger {
			left = append(left, h.ledger.Seats[player].Actor)
			delete(h.absent, player)
		}
	}
	slices.Sort(left)
	for _, actor := range left {
		if _, exists := h.world.Actor(actor); !exists {
			h.unseat(actor)
		} else if h.game.Leave != nil {
			h.game.Leave(actor)
		}
	}
}

func (h *host) unseat(actor world.ID) {
	if player, owned := h.owners[actor]; owned {
		h.seat(player, seat{Been: h.ledger.Seats[player].Been})
	}
}

// holdPackets makes each client's packet, to be sent when the tick is confirmed.
// A client that is behind gets none: its next one will say all that it missed.
func (h *host) holdPackets() {
	h.clients = slices.DeleteFunc(h.clients, func(c *client) bool { return c.id == 0 })
	h.playerCount.Store(int64(len(h.clients)))
	b := h.open
	for _, c := range h.clients {
		if len(c.out) >= maxBacklog {
			continue
		}
		if cap(b.packets)-len(b.packets) < 256 {
			b.packets = make([]byte, 0, 256+min(64*len(h.clients), 32<<10))
		}
		packet, err := h.world.AppendPacket(b.packets[len(b.packets):], c.id, link.MaxMessageBytes)
		if err != nil {
			h.drop(c, refused(err))
		} else if len(packet) > 0 {
			b.packets, b.held = packet, append(b.held, heldMessage{c, message{packet: packet}})
		}
	}
}
