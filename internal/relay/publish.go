package relay

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/internal/wire"
)

// entryFor returns an entry about an object of some kind at a place.
func entryFor(n note, kind components.Kind, at components.Vec) entry {
	e := entry{note: n, x: at.X, z: at.Z, protocol: wire.Protocol1}
	if n.topic == topicValues || !wire.Protocol1.HasKind(kind) {
		e.protocol = wire.Protocol2
	}
	return e
}

// Withdraw takes an object out of the regions where it was. Their watchers hear
// that it is gone, unless they see where it went.
func (r *Relay) Withdraw(change *Change, destroyed bool) {
	id, from, secret := change.ID, change.Before.Home, change.Before.Record.Secret
	e := entryFor(note{id: id, topic: topicWhole}, change.Kind, components.Vec{})
	o, _ := r.store.Object(id)
	for _, g := range r.watched(from) {
		// A secret's link may have come or gone with another of its doors, so it can be on either list.
		if g.unlist(id, true); g.unlist(id, false) || !secret {
			r.openJournal(g)
			g.outdate(id, e.note)
			r.record(g, e, nil)
		}
		for _, w := range g.watchers {
			switch client := w.client; {
			case client.holdsSecret(id) && destroyed:
				client.secretDestroyed(id)
			case client.holdsSecret(id):
				r.secretMoved(client, o, from)
			case client.protocol < e.protocol:
			case !destroyed && r.isSecret(o) && r.seesSecret(client, o):
				r.show(client, o) // it may hold it from before it was a secret, which no look has noticed yet
				r.secretMoved(client, o, from)
			case secret:
			case !destroyed || client.extended() && len(client.migrants) < maxDestroyed:
				client.migrate(id, from, destroyed)
				client.schedule(e.note)
			}
		}
	}
}

// Publish tells the watchers of an object, or of the link whose first door it is, its news.
func (r *Relay) Publish(o store.Object, news News) {
	group, secret := o.Group(), r.isSecret(o)
	n := note{id: o.ID(), topic: topicMotion}
	if news == NewRecord {
		n.topic = topicWhole
	}
	regions := r.watched(r.home(o))
	if r.encoder.Reset(); len(regions) > 0 && !secret {
		r.encodeForAll(group, news)
	}
	for _, g := range regions {
		if news == NewRecord {
			r.relist(g, group, secret)
		}
		if secret {
			for _, member := range group {
				g.secretChanged(member.ID())
			}
			continue
		}
		r.openJournal(g)
		for _, member := range group {
			g.outdate(member.ID(), n)
		}
		r.record(g, entryFor(n, o.Kind(), o.Placement().At), r.encoder.Bytes())
		if news == NewRecord && r.encoder.Len() > 0 {
			g.forgetAccess(group)
		}
	}
}

// encodeForAll writes nothing if clients may differ in what they are told. Where
// owners are hidden that goes for every record, or its form would show who has none.
func (r *Relay) encodeForAll(group []store.Object, news News) {
	if news == NewMotion {
		r.writeMotion(&r.encoder, group)
		return
	}
	for _, o := range group {
		if r.settings.hideOwners || r.store.HasValues(o.ID()) {
			r.encoder.Reset()
			return
		}
		r.describe(&r.Own.object, o)
		r.encoder.Object(&r.Own.object)
	}
}

// relist puts objects on the right one of a region's lists. Those who held one that has become secret lose it, unless they see it.
func (r *Relay) relist(g *region, group []store.Object, secret bool) {
	for _, o := range group {
		if r.list(g, o, secret); !g.unlist(o.ID(), !secret) || !secret {
			continue
		}
		e := entryFor(note{id: o.ID(), topic: topicWhole}, o.Kind(), o.Placement().At)
		r.openJournal(g)
		g.outdate(e.id, e.note)
		r.record(g, e, nil)
		for _, w := range g.watchers {
			w.client.lookAt = 0
		}
	}
}

// PublishValues tells the watchers of an object that components which all may see have changed.
func (r *Relay) PublishValues(o store.Object, span wire.Span) {
	e, secret := entryFor(note{o.ID(), span, topicValues}, o.Kind(), o.Placement().At), r.isSecret(o)
	for _, g := range r.watched(r.home(o)) {
		if secret {
			g.secretChanged(e.id)
			continue
		}
		r.openJournal(g)
		g.outdate(e.id, e.note)
		g.withholdRecords(o.Group()[0].ID())
		r.record(g, e, nil)
	}
}

// PublishPrivate follows a change to parts of an object that not everyone may know, or
// to who may know them. It goes by no journal, so that strangers notice nothing.
func (r *Relay) PublishPrivate(o store.Object, changed Access, span wire.Span) {
	for _, g := range r.watched(r.home(o)) {
		g.withholdRecords(o.Group()[0].ID())
		for _, w := range g.watchers {
			if r.settings.hideOwners || w.client.extended() {
				r.review(w.client, o, changed, span)
			}
		}
	}
}

// withholdRecords has an object looked up where the journal has it whole, since those records say that it has no components.
func (g *region) withholdRecords(id components.ID) {
	if e, _ := g.last(id); e != nil && e.topic == topicWhole {
		e.end = e.start
	}
}

// EndTick follows each tick's flush.
func (r *Relay) EndTick() { r.recycleJournals() }
