package relay

import (
	"cmp"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/query"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/internal/wire"
)

// Access is the parts of an object that not everyone may know.
type Access uint8

// The parts.
const (
	AccessOwners   Access = 1 << iota // its owner and group, where the rules hide them
	accessGuest                       // that one is a guest of its lock
	accessPassers                     // the components that are visible to passers
	accessManagers                    // those that are visible to managers

	// accessInRecord is the parts that are in the object's own record.
	accessInRecord = AccessOwners | accessGuest
)

func accessFor(visibility components.Visibility) Access {
	switch visibility {
	case components.VisibleToPassers:
		return accessPassers
	case components.VisibleToManagers:
		return accessManagers
	}
	return 0
}

// accessTo returns the parts that an object has and a client may know. For a stranger there are none.
func (r *Relay) accessTo(client *Client, o store.Object) (access Access) {
	id, manages := o.ID(), query.Manages(o, client.who)
	if lock := o.Lock(); r.settings.hideOwners && manages && (lock.Owner != 0 || lock.Group != 0) {
		access = AccessOwners
	}
	if !client.extended() {
		return access
	}
	var has Access
	for column := range r.store.Values(id) {
		has |= r.settings.columns[column].needs
	}
	switch {
	case manages:
		access |= has
	case has&accessPassers != 0 && r.query.Passes(o, client.class, client.who):
		access |= accessPassers
	}
	if has != 0 && o.HasGuest(client.who.Player) {
		access |= accessGuest
	}
	return access
}

func (client *Client) setAccess(id components.ID, access Access) {
	switch {
	case access == 0:
		delete(client.access, id)
	case client.access == nil:
		client.access = map[components.ID]Access{id: access}
	default:
		client.access[id] = access
	}
}

// forgetAccess follows records that are encoded for all, and so leave everyone a stranger.
func (g *region) forgetAccess(group []store.Object) {
	for _, w := range g.watchers {
		for _, o := range group {
			delete(w.client.access, o.ID())
		}
	}
}

// review schedules what a client gains or loses of an object, and the changes to the parts that it keeps.
func (r *Relay) review(client *Client, o store.Object, changed Access, span wire.Span) {
	id := o.ID()
	now, had := r.accessTo(client, o), client.access[id]
	if now != had {
		client.setAccess(id, now)
		span = wire.AllComponents()
	}
	switch news := now ^ had | now&changed; {
	case news == 0:
	case r.isSecret(o):
		client.secretChanged(id)
	case news&accessInRecord != 0:
		client.schedule(note{id: id, topic: topicWhole})
	default:
		client.schedule(note{id, span, topicValues})
	}
}

// refreshCredentials follows a change to an actor that has clients.
func (r *Relay) refreshCredentials(u *user, who components.Credentials) {
	for _, client := range u.clients {
		old := client.who
		client.who = who // the store replaces its lists, and never changes one
		same := old.Player == who.Player && old.Group == who.Group && old.Admin == who.Admin && slices.Equal(old.Keys, who.Keys)
		if !same {
			client.scheduleCredentials()
		}
		if same || !r.settings.hideOwners && !client.extended() {
			continue
		}
		review := func(id components.ID) {
			if o, ok := r.store.Object(id); ok && (r.settings.hideOwners || r.store.HasValues(id)) {
				r.review(client, o, 0, wire.Span{})
			}
		}
		for i := range client.watches {
			for _, id := range client.watches[i].region.members {
				review(id)
			}
		}
		for i := range client.secrets {
			review(client.secrets[i].id)
		}
	}
}

// Value is one of the components that travel. Its bytes are good until the world changes.
type Value struct {
	Component wire.Component
	Needs     Access // zero if all may see it
	Bytes     []byte
}

// appendVisible appends those of an object's or an actor's components that some access shows, in order.
func (r *Relay) appendVisible(dst []Value, id components.ID, access Access) []Value {
	start := len(dst)
	for column, data := range r.store.Values(id) {
		if c := r.settings.columns[column]; c.component != 0 && c.needs&^access == 0 {
			dst = append(dst, Value{c.component, c.needs, data})
		}
	}
	if len(dst) > start+1 {
		slices.SortFunc(dst[start:], func(a, b Value) int { return cmp.Compare(a.Component, b.Component) })
	}
	return dst
}
