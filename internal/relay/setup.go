package relay

import (
	"bytes"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/internal/wire"
)

// settings is what the relay has worked out from the rules and the manifest.
type settings struct {
	policy
	leastCap [wire.Protocol2 + 1]int
	probeGap components.Tick
	columns  []column // by the store's

	setup        []byte // encoded when a client first needs it
	setupVersion uint64
	setupStale   bool
}

// policy is the rules that say who is sent what. When one changes, every view is sent afresh.
type policy struct {
	singleplayer bool
	hideOwners   bool
	secretRange  components.Length
	viewRegions  int
	viewMargin   components.Length
}

// column is how one component travels. The zero value does not.
type column struct {
	component wire.Component
	needs     Access
}

// Reconfigure must follow a change to the rules or the manifest.
func (r *Relay) Reconfigure() {
	rules, s := &r.store.Rules, &r.settings
	s.probeGap = r.milliseconds(60)
	s.leastCap[wire.Protocol1] = max(s.leastCap[wire.Protocol1], wire.MinUpdate(rules)) // longer signs may remain

	columns, component := make([]column, len(r.store.Manifest.Components)), wire.Component(0)
	s.leastCap[wire.Protocol2] = max(s.leastCap[wire.Protocol2], s.leastCap[wire.Protocol1])
	for i, d := range r.store.Manifest.Components {
		if d.Visibility != components.VisibleToNone {
			component++
			columns[i] = column{component, accessFor(d.Visibility)}
			s.leastCap[wire.Protocol2] = max(s.leastCap[wire.Protocol2], wire.MinUpdateFor(d.Layout))
		}
	}
	now := policy{rules.Singleplayer, rules.HideOwners, rules.SecretRange, rules.ViewRegions, rules.ViewMargin}
	afresh := now != s.policy || len(columns) < len(s.columns) || !slices.Equal(s.columns, columns[:len(s.columns)])
	s.policy, s.columns, s.setupStale = now, columns, true

	if afresh {
		for _, g := range r.regions {
			r.repopulate(g)
		}
		r.actors.refreshAll(r)
	}
	for _, g := range r.regions {
		for i := range g.secrets {
			g.secrets[i].horizon = horizon{} // barriers may have changed
		}
	}
	for client := range r.clients.all {
		if afresh {
			client.viewBounds, client.actorsVersion, client.lookAt = nowhere(), 0, 0
			client.startOver()
		}
		if client.extended() {
			r.encodeSetup()
			client.awake = true
		}
	}
}

// repopulate sorts a region's objects into members and secrets again, and trusts none of its journal's records.
func (r *Relay) repopulate(g *region) {
	r.spare.giveMembers(g.members)
	g.secrets = g.secrets[:0]
	r.populate(g)
	if g.journal != nil {
		for i := range g.journal.entries {
			e := &g.journal.entries[i]
			e.end = e.start
		}
	}
}

// encodeSetup must come before a client of protocol 2 is served.
func (r *Relay) encodeSetup() {
	if s := &r.settings; s.setupStale {
		if setup := wire.EncodeSetup(&r.store.Rules, &r.store.Manifest); !bytes.Equal(setup, s.setup) {
			s.setup, s.setupVersion = setup, s.setupVersion+1
		}
		s.setupStale = false
	}
}

// setupProgress is how much of the setup a client has.
type setupProgress struct {
	version      uint64
	sent, acked  int
	welcomeSince uint64 // the first packet of this version
}

func (p *setupProgress) note(end int) note {
	return note{components.ID(end), wire.Span{First: wire.Component(p.version), Last: wire.Component(p.version >> 16)}, topicSetup}
}

// arrived relies on a client refusing a part unless it has all before it.
func (p *setupProgress) arrived(n note) {
	if n.span == p.note(0).span {
		p.acked = max(p.acked, int(n.id))
		p.sent = max(p.sent, p.acked)
	}
}

func (p *setupProgress) lost(n note) {
	if n.span == p.note(0).span && int(n.id) > p.acked {
		p.sent = p.acked
	}
}

// setupDelay is for how many packets of a join the setup gives way to objects, if none of them needs it.
const setupDelay = 8

// withSetup fills a packet of protocol 2.
func (t *Task) withSetup() bool {
	client, p := t.client, &t.client.setup
	if p.acked == len(t.settings.setup) {
		return t.fill()
	}
	if t.limit -= wire.MaxSetupFrame; client.flights.sent < setupDelay && client.actorSync == nil && !t.anyValues() {
		return t.fill() && t.setup()
	}
	return t.setup() && t.fill()
}

func (r *Relay) anyValues() bool {
	for i, c := range r.settings.columns {
		if c.component != 0 && r.store.CountValues(store.Column(i)) > 0 {
			return true
		}
	}
	return len(r.store.Manifest.Reasons) > 0
}

// setup writes as much of the setup as fits, in the room that withSetup has kept for its frame.
func (t *Task) setup() bool {
	client, p, setup := t.client, &t.client.setup, t.settings.setup
	if p.sent == len(setup) {
		return true
	}
	end := min(len(setup), p.sent+t.limit-t.writer.Len())
	if end <= p.sent || client.flights.bulky >= pageWindow {
		return false
	}
	t.writer.SetupPart(wire.SetupPart{Version: p.version, Size: len(setup), Offset: p.sent, Bytes: setup[p.sent:end]})
	client.flights.notes.push(p.note(end))
	p.sent, t.limit, t.hasSetup, t.bulky = end, t.limit+wire.MaxSetupFrame, true, true
	return end == len(setup)
}

// requireSetup has the client refuse a packet that it could not read for want of the setup.
func (t *Task) requireSetup() {
	if p, size := &t.client.setup, len(t.settings.setup); t.needsSetup && !t.hasSetup && p.acked < size {
		t.writer.SetupPart(wire.SetupPart{Version: p.version, Size: size, Offset: size})
	}
}
