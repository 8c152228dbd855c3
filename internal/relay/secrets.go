package relay

import (
	"cmp"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/internal/wire"
)

const (
	lookMilliseconds   = 400  // between a client's looks for secrets, at most
	lingerMilliseconds = 3000 // for which it keeps one that it no longer sees, so that none flickers
)

// secret is one that a client holds, or may still hold. Those that it has not seen have no record.
type secret struct {
	id     components.ID
	state  secretState
	stale  bool            // it has changed while out of sight
	home   wire.Area       // as last sent, or else as first seen
	at     components.Vec  // likewise
	seenAt components.Tick // by a look
	since  uint64          // the last packet before it began to go
}

type secretState uint8

const (
	secretShown secretState = iota
	secretHidden
	secretDestroyed // in the client's sight
)

// isSecret reports whether the rules keep an object from those who do not see it. A link is as secret as any of its doors.
func (r *Relay) isSecret(o store.Object) bool {
	return r.settings.secretRange > 0 && slices.ContainsFunc(o.Group(), store.Object.IsSecret)
}

// sees reports whether a body sees an object or a door linked with it, within the range of secrets.
func (r *Relay) sees(viewer *components.Body, o store.Object) bool {
	for _, member := range o.Group() {
		if viewer != nil && geom.CompareDistance(viewer.At, member.Placement().At, r.settings.secretRange) <= 0 &&
			r.query.Sees(viewer, member) {
			return true
		}
	}
	return false
}

func (client *Client) findSecret(id components.ID) (int, bool) {
	return slices.BinarySearchFunc(client.secrets, id, func(s secret, id components.ID) int { return cmp.Compare(s.id, id) })
}

func (client *Client) holdsSecret(id components.ID) bool {
	i, found := client.findSecret(id)
	return found && client.secrets[i].state == secretShown
}

// show returns the record of a secret that the client sees now. The pointer is good until the next call.
// A new one has its home at once, since the client may hold it from before it was a secret, and no page may drop it.
func (r *Relay) show(client *Client, o store.Object) *secret {
	i, found := client.findSecret(o.ID())
	if !found {
		client.secrets = slices.Insert(client.secrets, i, secret{id: o.ID(), state: secretHidden, home: r.home(o), at: o.Placement().At})
	}
	s := &client.secrets[i]
	s.state, s.stale, s.seenAt = secretShown, s.stale || s.state != secretShown, client.lookedAt
	return s
}

func (client *Client) dismiss(s *secret, state secretState) {
	s.state, s.since = state, client.flights.sent
	client.schedule(note{id: s.id, topic: topicSecret})
}

func (g *region) secretChanged(id components.ID) {
	for _, w := range g.watchers {
		w.client.secretChanged(id)
	}
}

func (client *Client) secretChanged(id components.ID) {
	if client.holdsSecret(id) {
		client.schedule(note{id: id, topic: topicSecret})
	}
}

// secretMoved follows a secret's move to another region. One that is hidden is
// not kept from the view's reach, or the wider view would show that it moved.
func (r *Relay) secretMoved(client *Client, o store.Object, from wire.Area) {
	if !r.isSecret(o) || r.seesSecret(client, o) {
		client.migrate(o.ID(), from, false)
	}
	client.secretChanged(o.ID())
}

func (r *Relay) seesSecret(client *Client, o store.Object) bool {
	own, exists := r.store.Actor(client.actor)
	return exists && r.sees(own.Body(), o)
}

// secretDestroyed tells a client that saw it at its last look. For any other it lingers as if it were still there.
func (client *Client) secretDestroyed(id components.ID) {
	if i, found := client.findSecret(id); found && client.secrets[i].state == secretShown && client.secrets[i].seenAt == client.lookedAt {
		client.dismiss(&client.secrets[i], secretDestroyed)
	}
}

// seemsInReach reports whether a secret that has been removed unseen, and lingers, was within a client's reach.
func (r *Relay) seemsInReach(client *Client, id components.ID) bool {
	i, _ := client.findSecret(id)
	own, exists := r.store.Actor(client.actor)
	return exists && client.holdsSecret(id) && geom.CompareDistance(own.Body().At, client.secrets[i].at, r.store.Rules.Reach) <= 0
}

// secret writes a secret that its client sees at this moment, or that it is gone.
func (t *Task) secret(n note) bool {
	client := t.client
	i, found := client.findSecret(n.id)
	if !found {
		return true
	}
	o, exists := t.store.Object(n.id)
	switch s := &client.secrets[i]; {
	case exists && !t.isSecret(o): // it is no secret any more
		client.secrets = slices.Delete(client.secrets, i, i+1)
		client.schedule(note{id: n.id, topic: topicWhole})
		return true
	case s.state != secretShown:
		if !t.gone(n.id, s.state == secretDestroyed) {
			return false
		}
		t.sent(n)
	case !exists || !t.seesNow(o):
		s.stale = true
		client.migrantArrived(n.id, wire.MaxCounter) // no record is coming, and a wide view would show that it moved
		return true
	case !t.whole(o, 0):
		return false
	default:
		for _, member := range o.Group() {
			shown, home := t.show(client, member), t.home(o)
			if shown.home != home {
				client.migrate(shown.id, shown.home, false)
			}
			shown.stale, shown.home, shown.at = false, home, member.Placement().At
			t.sent(note{id: shown.id, topic: topicSecret})
		}
	}
	return true
}

func (t *Task) seesNow(o store.Object) bool {
	t.Lock()
	defer t.Unlock()
	return t.home(o).Meets(t.client.view) && t.sees(t.client.viewer, o)
}

func (client *Client) secretArrived(id components.ID, packet uint64) {
	if i, found := client.findSecret(id); found && client.secrets[i].state != secretShown && packet > client.secrets[i].since {
		client.secrets = slices.Delete(client.secrets, i, i+1)
	}
}

func (client *Client) appendSecretsIn(dst []components.ID, cell wire.Cell) []components.ID {
	for i := range client.secrets {
		if client.secrets[i].home.Has(cell) {
			dst = append(dst, client.secrets[i].id)
		}
	}
	return dst
}
